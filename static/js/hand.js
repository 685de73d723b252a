// The keyboard in Tactics: a key for each card, and a focus that stays in the hand.
"use strict";

(() => {
  const hand = byId("hand");

  document.addEventListener("keydown", (event) => {
    const isOnACard = Boolean(event.target.closest("#hand"));
    // A key that is held down must not play the whole hand.
    if (event.repeat && isOnACard && event.key === "Enter") event.preventDefault();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !table.isInPlay()) return;
    if (/^[1-5]$/.test(event.key)) byId(`card-${event.key}`)?.click();
  });

  // The buttons stay and only their cards change, or a screen reader would name the one that has
  // the focus after every move. The status says when that one's card is another.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target !== hand) return;
    detail.shouldSwap = false;
    const drawn = detail.fragment.querySelector("#hand");
    const focused = hand.querySelector(":focus");
    const cardBefore = focused?.value;
    hand.className = drawn.className;
    for (const button of [...hand.children]) redraw(button, drawn.querySelector(`#${button.id}`));
    // Whoever goes first holds a card fewer until they draw.
    hand.append(...[...drawn.children].slice(hand.children.length));
    htmx.process(hand);
    if (!focused) return;
    // When the hand shrinks, the card that had the focus may have no successor.
    if (!focused.isConnected) hand.lastElementChild?.focus({ preventScroll: true });
    else if (focused.value !== cardBefore) tellOf(focused);
  });

  function redraw(button, drawn) {
    if (!drawn) return button.remove();
    button.className = drawn.className;
    if (button.value !== drawn.value) button.replaceChildren(...drawn.childNodes);
    button.value = drawn.value;
  }

  function tellOf(button) {
    const name = button.querySelector("[aria-label]").getAttribute("aria-label");
    byId("status").querySelector(".hidden").append(` You are on the ${name}.`);
  }
})();
