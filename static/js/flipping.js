// The ways to turn a card, beside its button: a tap on one's own side, or a key.
"use strict";

(() => {
  const isShared = Boolean(document.querySelector(".shared"));
  const buttons = [...document.querySelectorAll("#controls [data-seat]")];

  function press(button, event) {
    if (!button || table.isOver()) return;
    event.preventDefault();
    if (!isShared) button.focus({ preventScroll: true });
    button.click();
  }

  // A press, not a click: the felt is redrawn under the finger, and two fingers at once click
  // nothing.
  document.addEventListener("pointerdown", (event) => {
    const touched = event.target
      .closest(isShared ? "[data-seat]" : ".stacks")
      ?.closest("[data-seat]");
    if (event.button === 0)
      press(
        buttons.find((each) => each.dataset.seat === touched?.dataset.seat),
        event,
      );
  });

  function ignoreClickAfterPress(event) {
    if (!event.detail || !event.target.closest("[data-seat]")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  if (isShared) document.addEventListener("click", ignoreClickAfterPress, true);

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (isShared && !event.repeat) {
      // By its letter; or on a keyboard with no Latin letters, by its place.
      const letter = /^[a-z]$/i.test(event.key)
        ? event.key.toUpperCase()
        : event.code.replace("Key", "");
      press(
        buttons.find((each) => each.getAttribute("aria-keyshortcuts") === letter),
        event,
      );
    } else if (!isShared && [" ", "Enter"].includes(event.key) && event.target === document.body) {
      press(buttons[0], event);
    }
  });

  // In company, the quickest player must not wipe a battle away before the others have seen it.
  const [SEEN_MS, WAR_SEEN_MS] = [500, 1200];
  let seenAt = 0;
  document.getElementById("controls").addEventListener("redrawn", () => {
    const taken = document.querySelector(":is(.shared, .in-room) .felt.taken:not(.same)");
    if (taken) seenAt = performance.now() + (taken.querySelector(".wars") ? WAR_SEEN_MS : SEEN_MS);
  });
  document.getElementById("controls").addEventListener("htmx:confirm", (event) => {
    const wait = seenAt - performance.now();
    if (wait <= 0 || !buttons.includes(event.target)) return;
    event.preventDefault();
    setTimeout(() => event.detail.issueRequest(true), wait);
  });

  // After any other move, such as "Next war", the keys go back to flipping.
  document.getElementById("controls").addEventListener("htmx:afterRequest", ({ target }) => {
    if (!isShared && target.matches("button") && !table.isOver())
      buttons[0]?.focus({ preventScroll: true });
  });
})();
