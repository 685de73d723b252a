// The keyboard in Tactics: a key for each card, and a focus that stays in the hand.
"use strict";

(() => {
  let hadFocus = false;

  document.addEventListener("keydown", (event) => {
    const isOnACard = Boolean(event.target.closest("#hand"));
    // A key that is held down must not play the whole hand.
    if (event.repeat && isOnACard && event.key === "Enter") event.preventDefault();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !table.isInPlay()) return;
    if (/^[1-5]$/.test(event.key)) byId(`card-${event.key}`)?.click();
  });

  document.addEventListener("htmx:beforeSwap", () => {
    hadFocus = Boolean(document.activeElement.closest("#hand"));
  });

  // Near the end the hand shrinks, and the card that had the focus has no successor.
  byId("controls").addEventListener("redrawn", () => {
    if (hadFocus && document.activeElement === document.body) {
      byId("hand").lastElementChild?.focus({ preventScroll: true });
    }
  });
})();
