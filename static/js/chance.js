// The chance of winning. It costs the server far more than a flip, so it is asked for sparingly.
"use strict";

(() => {
  const [chance, wanted] = ["chance", "show-chance"].map(byId);
  if (!chance) return;
  const PAUSE_MS = 200; // It waits for a pause in the flips, so that it never competes with one.
  const REST_MS = 10_000; // A plain battle moves it little. Only a war cuts this short.
  let timer;
  let restUntil = 0;

  function want() {
    clearTimeout(timer);
    chance.hidden = !wanted.checked;
    if (table.isOver() || chance.hidden) return;
    timer = setTimeout(ask, Math.max(PAUSE_MS, restUntil - performance.now()));
  }

  function ask() {
    if (document.hidden) return;
    restUntil = performance.now() + REST_MS;
    htmx.trigger(chance, "wanted");
  }

  byId("controls").addEventListener("redrawn", () => {
    if (table.mood().endsWith("-war")) restUntil = 0;
    want();
  });
  wanted.addEventListener("change", want);
  document.addEventListener("visibilitychange", want);
  addEventListener("load", want);
})();
