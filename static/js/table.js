// What every table shares: the menu, sounds, the ending, and moves that fail or come too late.
// The server draws the table. Scripts only press the form's buttons.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: the table's other scripts use it.
const table = (() => {
  const byId = (id) => document.getElementById(id);
  const controls = byId("controls");
  const felt = () => byId("table").firstElementChild;
  const RETRY_MS = 2000;
  const STALE_TAP_MS = 1500;
  const SETTLE_MS = 900;
  const retries = new Map();
  let waiting = false;
  let turnSent;

  for (const setting of controls.querySelectorAll("[data-remember]")) {
    const key = `war.1.${setting.id}`;
    const property = setting.type === "checkbox" ? "checked" : "value";
    try {
      setting[property] = JSON.parse(localStorage.getItem(key)) ?? setting[property];
      setting.addEventListener("change", () =>
        localStorage.setItem(key, JSON.stringify(setting[property])),
      );
    } catch {
      // With storage switched off, settings last as long as the page.
    }
  }
  byId("sound").addEventListener("change", ({ target }) => target.checked && playSound("won"));

  const menu = controls.querySelector(".menu");
  document.addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target)) menu.open = Boolean(target.closest(".at-table .rules"));
  });
  menu.addEventListener("toggle", () => menu.open && holdBack(menu));

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && menu.open) {
      menu.open = false;
      menu.firstElementChild.focus();
    }
    if (event.repeat && waiting && event.key === "Enter") event.preventDefault();
  });

  controls.addEventListener("htmx:beforeRequest", (event) => {
    if (!event.target.matches("button")) return;
    // Quick taps wait their turn, but on a slow link the table must not play on long after them.
    const age = performance.now() - event.detail.requestConfig.triggeringEvent.timeStamp;
    if (event.target.id === "forward" && age > STALE_TAP_MS) return event.preventDefault();
    waiting = true;
    turnSent = byId("turn").value;
    clearTimeout(retries.get(event.target));
  });

  controls.addEventListener("htmx:beforeOnLoad", () => (waiting = false));
  controls.addEventListener("htmx:afterRequest", ({ target, detail: { successful, xhr } }) => {
    if (!target.matches("button")) return;
    waiting = false;
    // A move names its turn, so it is safe to send again, unless a room's news has brought the
    // next.
    const turn = turnSent;
    const retry = () => byId("turn").value === turn && target.click();
    if ([0, 502, 503, 504].includes(xhr.status)) retries.set(target, setTimeout(retry, RETRY_MS));
    else if (!successful) controls.dispatchEvent(new Event("refused"));
  });

  // In company the felt is redrawn for each card that is turned. Only what is new may move or
  // sound.
  const cards = () => [...felt().querySelectorAll(".side")].map((side) => side.dataset.card);
  let seen = { turn: byId("turn").value, cards: cards() };

  byId("table").addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== byId("table")) return;
    const isSameTurn = seen.turn === byId("turn").value;
    felt().classList.toggle("same", isSameTurn);
    felt()
      .querySelectorAll(".side")
      .forEach((side, seat) => {
        side.classList.toggle("still", side.dataset.card === seen.cards[seat]);
      });
    seen = { turn: byId("turn").value, cards: cards() };
    if (!isSameTurn && byId("sound").checked)
      playSound(felt().dataset.depth > 1 ? "deep" : felt().dataset.mood);
    const again = document.querySelector(".again");
    if (again && !isSameTurn) settle(again);
    controls.dispatchEvent(new Event("redrawn"));
  });

  // Nothing at the ending can be pressed until the tapping has stopped.
  function settle(again) {
    const stop = new AbortController();
    let timer;
    function wait(event) {
      if (event?.key === " ") event.preventDefault();
      clearTimeout(timer);
      timer = setTimeout(() => {
        again.classList.remove("settling");
        stop.abort();
      }, SETTLE_MS);
    }
    again.classList.add("settling");
    again.focus({ preventScroll: true });
    for (const type of ["pointerdown", "keydown"])
      document.addEventListener(type, wait, { signal: stop.signal });
    wait();
  }

  return {
    mood: () => felt().dataset.mood,
    isOver: () => ["victory", "over"].includes(felt().dataset.mood),
  };
})();
