// What every table shares: its settings, the panels that open over it, and sounds.
// The server draws the table. A tap is sent at once with the turn that is on the screen, and the
// server plays that turn or nothing. So no script keeps a tap for later, or sends one again.
"use strict";

window.table = (() => {
  const controls = byId("controls");
  const main = document.querySelector("main");
  const felt = () => byId("table").firstElementChild;
  const openPanel = () => document.querySelector(".popup[open]");
  const isOver = () => ["victory", "over"].includes(felt().dataset.mood);

  for (const setting of controls.querySelectorAll("[data-remember]")) {
    const key = `war.1.${setting.id}`;
    const property = setting.type === "checkbox" ? "checked" : "value";
    const save = () => localStorage.setItem(key, JSON.stringify(setting[property]));
    try {
      setting[property] = JSON.parse(localStorage.getItem(key)) ?? setting[property];
      setting.addEventListener("change", save);
    } catch {
      // With storage switched off, settings last as long as the page.
    }
  }
  byId("sound").addEventListener("change", ({ target }) => target.checked && playSound("won"));

  function closePanel() {
    openPanel()?.firstElementChild.focus({ preventScroll: true });
    openPanel()?.removeAttribute("open");
  }
  document.addEventListener("click", ({ target }) => target.matches(".close") && closePanel());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());

  // A result rests in view before the next move can sweep it away. Alone, War is as fast as you.
  const BATTLE_REST_MS = 700;
  const ENDING_REST_MS = 900;
  const isResting = () => main.classList.contains("resting");
  let restTimer;

  function rest(milliseconds) {
    main.classList.add("resting");
    clearTimeout(restTimer);
    restTimer = setTimeout(() => main.classList.remove("resting"), milliseconds);
  }

  function restOnResult() {
    const isResult = !["deal", "turning"].includes(felt().dataset.mood);
    if (isOver()) rest(ENDING_REST_MS);
    else if (isResult && main.matches(".shared, .in-room, .tactics")) rest(BATTLE_REST_MS);
  }

  // Children go on drumming on the felt after the last card, so an ending waits until they stop.
  addEventListener("pointerdown", () => isResting() && isOver() && rest(ENDING_REST_MS));

  // Every move is a click on its button, whether a finger, a key or autoplay made it.
  function holdBack(event) {
    const { target } = event;
    const isBehindPanel = openPanel() && target.closest("button") && !target.closest(".popup");
    const isTooSoon = isResting() && target.closest("button[data-seat], #hand, #again");
    if (!isBehindPanel && !isTooSoon) return;
    event.preventDefault();
    event.stopPropagation();
  }
  document.addEventListener("click", holdBack, true);

  function tune() {
    if (isOver() && !felt().querySelector(".crowned")) return "level";
    return felt().hasAttribute("data-deep") ? "deep" : felt().dataset.mood;
  }

  // In company the felt is redrawn for each card that is turned. Only what is new moves or sounds.
  const sides = () => [...felt().querySelectorAll(".side")];
  const shown = () => ({ turn: byId("turn").value, cards: sides().map((s) => s.dataset.card) });
  let before = shown();

  byId("table").addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== byId("table")) return;
    const isNewTurn = before.turn !== byId("turn").value;
    felt().classList.toggle("same", !isNewTurn);
    for (const [seat, side] of sides().entries()) {
      side.classList.toggle("still", side.dataset.card === before.cards[seat]);
    }
    before = shown();
    byId("chance")?.replaceChildren(); // It was for the cards as they lay before.
    if (isNewTurn && byId("sound").checked) playSound(tune());
    if (isNewTurn) restOnResult();
    if (isNewTurn && isOver()) byId("again")?.focus({ preventScroll: true });
    controls.dispatchEvent(new Event("redrawn"));
  });

  const isInPlay = () => !isOver() && !openPanel();
  return { isOver, isInPlay, openPanel, mood: () => felt().dataset.mood };
})();
