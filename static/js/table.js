// What play and the replay share: settings, sounds, and moves that fail or come too late.
// The server draws the table. Scripts only press the form's buttons.
"use strict";

const table = (() => {
  const byId = (id) => document.getElementById(id);
  const controls = byId("controls");
  const felt = () => byId("table").firstElementChild.dataset;
  const RETRY_MS = 2000;
  const STALE_TAP_MS = 1500;
  let retry;
  let waiting = false;

  for (const setting of controls.querySelectorAll("[data-remember]")) {
    const key = `war.1.${setting.id}`;
    const property = setting.type === "checkbox" ? "checked" : "value";
    try {
      setting[property] = JSON.parse(localStorage.getItem(key)) ?? setting[property];
      setting.addEventListener("change", () => localStorage.setItem(key, JSON.stringify(setting[property])));
    } catch {
      // With storage switched off, settings last as long as the page.
    }
  }
  byId("sound").addEventListener("change", ({ target }) => target.checked && playSound("won"));

  const settings = controls.querySelector(".settings");
  document.addEventListener("pointerdown", ({ target }) => {
    if (!settings.contains(target)) settings.open = false;
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && settings.open) {
      settings.open = false;
      settings.firstElementChild.focus();
    }
    if (event.repeat && waiting && event.key === "Enter") event.preventDefault();
  });

  controls.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.matches("[data-quiet]")) return;
    // Quick taps wait their turn, but on a slow link the table must not play on long after them.
    const age = performance.now() - event.detail.requestConfig.triggeringEvent.timeStamp;
    if (event.target.id === "forward" && age > STALE_TAP_MS) return event.preventDefault();
    waiting = true;
    clearTimeout(retry);
  });

  controls.addEventListener("htmx:afterRequest", ({ target, detail: { successful, xhr } }) => {
    if (target.matches("[data-quiet]")) return;
    waiting = false;
    if (successful) {
      if (byId("sound").checked) playSound(felt().depth > 1 ? "deep" : felt().mood);
      autoplay.afterMove();
      target.dispatchEvent(new Event("moved", { bubbles: true }));
    } else if ([0, 502, 503, 504].includes(xhr.status) && target.matches("button")) {
      // A move names its turn, so sending it again can never play it twice.
      retry = setTimeout(() => target.click(), RETRY_MS);
    } else autoplay.stop();
  });

  return {
    mood: () => felt().mood,
    isOver: () => ["victory", "over"].includes(felt().mood),
  };
})();
