// The hand in Tactics: a key for each card, and no second card for a double tap.
"use strict";

(() => {
  const hand = document.getElementById("hand");
  let hadFocus = false;

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || table.isOver()) return;
    if (document.querySelector(".menu").open) return; // It may cover the hand.
    if (/^[1-5]$/.test(event.key)) document.getElementById(`card-${event.key}`)?.click();
  });

  hand.addEventListener("click", () => (hadFocus = hand.contains(document.activeElement)));

  document.getElementById("controls").addEventListener("redrawn", () => {
    holdBack(hand);
    // Near the end the hand shrinks, and the card that had the focus has no successor.
    if (hadFocus && document.activeElement === document.body)
      hand.lastElementChild?.focus({ preventScroll: true });
  });
})();
