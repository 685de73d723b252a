// Autoplay presses Flip, or Forward in a replay. It is off, running, or paused for a war.
"use strict";

(() => {
  const [button, controls, status] = ["autoplay", "controls", "status"].map(byId);
  const AFTER_WAR_MS = 2000; // Time to see, or hear, how the war went.
  const PRESSED = { off: "false", running: "true", paused: "mixed" };
  let state = "off";
  let timer;

  function become(next) {
    clearTimeout(timer);
    // A screen reader could not keep up, so it hears only where autoplay stops.
    if (next === "running") status.setAttribute("aria-live", "off");
    else if (state === "running") {
      status.removeAttribute("aria-live");
      const words = status.firstElementChild.cloneNode(true);
      if (next === "paused")
        words.querySelector(".hidden").append(` ${byId("paused").textContent}`);
      status.replaceChildren(words);
    }
    state = next;
    byId("paused").hidden = state !== "paused";
    button.setAttribute("aria-pressed", PRESSED[state]);
  }

  function run() {
    if (table.openPanel()) {
      timer = setTimeout(run, byId("speed").value);
      return;
    }
    become("running");
    // Only a replay has controls once the game is over, and it starts again.
    byId(table.isOver() ? "start" : "forward").click();
  }

  button.addEventListener("click", () => (state === "off" ? run() : become("off")));
  byId("back")?.addEventListener("click", () => become("off"));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && become("off"));
  document.addEventListener("visibilitychange", () => document.hidden && become("off"));
  controls.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target.matches("button") && !detail.successful) become("off");
  });

  controls.addEventListener("redrawn", () => {
    const mood = table.mood();
    if (state === "off") return;
    if (table.isOver()) return become("off");
    if (mood === "war" && byId("pause-at-wars").checked) return become("paused");
    clearTimeout(timer);
    byId("paused").hidden = true;
    const pace = byId("speed").value * (mood.includes("war") ? 2 : 1);
    timer = setTimeout(run, state === "paused" ? AFTER_WAR_MS : pace);
  });
})();
