// The pace of the table, in play and in a replay: keys, taps, autoplay and trying again.
// The server draws the table. This only presses the form's buttons.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const [table, controls, forward, autoplay, status, chance] =
    ["table", "controls", "forward", "autoplay", "status", "chance"].map(byId);
  const felt = () => table.firstElementChild.dataset;
  const isOver = () => ["victory", "over"].includes(felt().mood);
  const isAutoplaying = () => autoplay.getAttribute("aria-pressed") === "true";
  const RETRY_MS = 2000;
  const REST_MS = 3000; // How long a busy server is spared the chance of winning.
  let nextPress, chanceTimer;
  let waiting = false;
  let restUntil = 0;

  function pressLater(button, milliseconds) {
    clearTimeout(nextPress);
    nextPress = setTimeout(() => button.click(), milliseconds);
  }

  // Settings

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

  // Autoplay

  function setAutoplay(on) {
    clearTimeout(nextPress);
    autoplay.setAttribute("aria-pressed", on);
    // A screen reader could not keep up, so it hears only where autoplay stops.
    if (on) status.setAttribute("aria-live", "off");
    else if (status.hasAttribute("aria-live")) {
      status.removeAttribute("aria-live");
      status.replaceChildren(status.textContent);
    }
  }

  let pausedAtWar = false;
  autoplay.addEventListener("click", () => {
    pausedAtWar = false;
    setAutoplay(!isAutoplaying());
    if (isAutoplaying()) (isOver() ? controls.querySelector("[value=start]") : forward).click();
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    pausedAtWar = false;
    if (isAutoplaying()) setAutoplay(false);
  });

  function goOn() {
    const { mood } = felt();
    if (pausedAtWar && mood !== "war") {
      // The player has fought the war, and hears how it went before autoplay goes on.
      pausedAtWar = false;
      if (!isOver()) nextPress = setTimeout(() => autoplay.click(), 2000);
    } else if (isAutoplaying()) {
      pausedAtWar = mood === "war" && byId("pause-at-wars").checked;
      if (pausedAtWar || isOver()) {
        setAutoplay(false);
        forward.focus({ preventScroll: true });
      } else pressLater(forward, byId("speed").value * (mood.includes("war") ? 2 : 1));
    }
  }

  // The chance of winning waits for a pause in the flips, so that it never competes with one.

  function wantChance(milliseconds) {
    clearTimeout(chanceTimer);
    if (!chance || isOver() || !byId("show-chance").checked) return;
    const wait = Math.max(milliseconds, restUntil - performance.now());
    chanceTimer = setTimeout(() => !document.hidden && htmx.trigger(chance, "wanted"), wait);
  }
  chance?.addEventListener("htmx:afterSwap", () => {
    if (!chance.querySelector("[data-busy]")) return;
    restUntil = performance.now() + REST_MS;
    wantChance(0);
  });
  byId("show-chance")?.addEventListener("change", () => wantChance(0));
  document.addEventListener("visibilitychange", () => wantChance(0));
  addEventListener("load", () => wantChance(0));

  // Moves

  controls.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (target === chance) return;
    waiting = true;
    clearTimeout(nextPress);
    clearTimeout(chanceTimer);
  });

  controls.addEventListener("htmx:afterRequest", ({ target, detail: { successful, xhr } }) => {
    if (target === chance) return;
    waiting = false;
    if (!successful) {
      // A move names its turn, so sending it again can never play it twice.
      if ([0, 502, 503, 504].includes(xhr.status)) pressLater(target, RETRY_MS);
      else setAutoplay(false);
      return;
    }
    if (byId("sound").checked) playSound(felt().depth > 1 ? "deep" : felt().mood);
    goOn();
    wantChance(200);
    if (byId("recap")) byId("recap").focus({ preventScroll: true });
    else if (controls.method === "post" && target !== forward) forward.focus({ preventScroll: true });
  });

  function flip() {
    if (byId("recap")) return;
    forward.focus({ preventScroll: true });
    forward.click();
  }

  // The stack is redrawn under the finger, which would lose a click; a press is never lost.
  table.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.target.closest(".near .stacks")) return;
    event.preventDefault();
    flip();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && settings.open) {
      settings.open = false;
      settings.firstElementChild.focus();
    }
    if (![" ", "Enter"].includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && waiting) {
      event.preventDefault(); // A held key must not pile up flips.
    } else if (event.target === document.body && controls.method === "post" && !byId("recap")) {
      event.preventDefault();
      flip();
    }
  });
})();
