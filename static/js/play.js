// Against the computer: the ways to flip, the ending, and the chance of winning.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const [controls, flipButton, chance] = ["controls", "forward", "chance"].map(byId);
  const SETTLE_MS = 900;
  const REST_MS = 3000; // How long a busy server is spared the chance of winning.
  let chanceTimer;
  let restUntil = 0;

  function flip() {
    flipButton.focus({ preventScroll: true });
    flipButton.click();
  }

  // The stack is redrawn under the finger, which would lose a click; a press is never lost.
  byId("table").addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || table.isOver() || !event.target.closest(".near .stacks")) return;
    event.preventDefault();
    flip();
  });

  document.addEventListener("keydown", (event) => {
    if (![" ", "Enter"].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches(".settling")) event.preventDefault();
    else if (event.target === document.body && !table.isOver()) {
      event.preventDefault();
      flip();
    }
  });

  // The ending appears where the buttons were, so the last taps and keys must not act on it.
  function showEnding(recap) {
    recap.classList.add("settling");
    setTimeout(() => recap.classList.remove("settling"), SETTLE_MS);
    recap.focus({ preventScroll: true });
  }

  // The chance waits for a pause in the flips, so that it never competes with one.
  function wantChance(milliseconds = 0) {
    clearTimeout(chanceTimer);
    if (!chance || table.isOver() || !byId("show-chance").checked) return;
    const wait = Math.max(milliseconds, restUntil - performance.now());
    chanceTimer = setTimeout(() => !document.hidden && htmx.trigger(chance, "wanted"), wait);
  }

  chance?.addEventListener("htmx:afterSwap", () => {
    if (!chance.querySelector("[data-busy]")) return;
    restUntil = performance.now() + REST_MS;
    wantChance();
  });
  byId("show-chance")?.addEventListener("change", () => wantChance());
  document.addEventListener("visibilitychange", () => wantChance());
  addEventListener("load", () => wantChance());

  controls.addEventListener("moved", ({ target }) => {
    wantChance(200);
    if (byId("recap")) showEnding(byId("recap"));
    else if (target !== flipButton) flipButton.focus({ preventScroll: true });
  });
})();
