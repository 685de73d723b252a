// The keyboard in Tactics: a key for each card, and a focus that stays in the hand.
"use strict";

(() => {
  const cardInFocus = () => document.activeElement.closest("#hand button");
  let hadFocus;

  document.addEventListener("keydown", (event) => {
    const isOnACard = Boolean(event.target.closest("#hand"));
    // A key that is held down must not play the whole hand.
    if (event.repeat && isOnACard && event.key === "Enter") event.preventDefault();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !table.isInPlay()) return;
    if (/^[1-5]$/.test(event.key)) byId(`card-${event.key}`)?.click();
  });

  document.addEventListener("htmx:beforeSwap", () => {
    hadFocus = cardInFocus();
  });

  // Near the end the hand shrinks, and the card that had the focus has no successor.
  byId("controls").addEventListener("redrawn", () => {
    if (hadFocus && document.activeElement === document.body) {
      byId("hand").lastElementChild?.focus({ preventScroll: true });
    }
    // The focus stays in its place, so a screen reader does not notice that the card is another.
    const card = cardInFocus();
    if (hadFocus && card && card.value !== hadFocus.value) {
      const name = card.querySelector("[aria-label]").getAttribute("aria-label");
      byId("status").querySelector(".hidden").append(` You are on the ${name}.`);
    }
  });
})();
