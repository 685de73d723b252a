// The ways to turn a card, beside its button: a tap on one's own side, or a key.
"use strict";

(() => {
  const isShared = Boolean(document.querySelector(".shared"));
  const buttons = [...document.querySelectorAll("#controls [data-seat]")];

  function press(button, event) {
    if (!button || !table.isInPlay()) return;
    event.preventDefault();
    button.click();
  }

  // A press and not a click: two fingers at once click nothing, nor does one on a redrawn felt.
  document.addEventListener("pointerdown", (event) => {
    const seat = event.target.closest(isShared ? "[data-seat]" : ".side")?.dataset.seat;
    const button = buttons.find((each) => each.dataset.seat === seat);
    if (event.button === 0) press(button, event);
  });

  // The same finger's click comes later, when the turn that it pressed may be over.
  function ignoreClickAfterPress(event) {
    if (!event.detail || !event.target.closest("[data-seat]")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  if (isShared) document.addEventListener("click", ignoreClickAfterPress, true);

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isShared) {
      // By its letter; or on a keyboard with no Latin letters, by its place.
      const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
      const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === letter);
      press(button, event);
    } else if ([" ", "Enter"].includes(event.key) && event.target === document.body) {
      press(buttons[0], event);
    }
  });
})();
