// Keeps a replay's place in the address bar, so that a reload opens at the same place.
"use strict";

(() => {
  let timer;
  document.addEventListener("htmx:afterSettle", () => {
    // Browsers limit how often the address may change, so it waits for a pause.
    clearTimeout(timer);
    const { url } = document.querySelector("[data-url]").dataset;
    timer = setTimeout(() => history.replaceState(null, "", url), 150);
  });
})();
