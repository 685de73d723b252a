// What every page needs: a message when a request fails, honest forms, and Copy.
"use strict";

// A careful button cannot be pressed just after it has appeared or been pressed, so the second
// half of a double tap never lands on it.
function holdBack(within) {
  const HOLD_MS = 700;
  for (const button of [within, ...within.querySelectorAll("*")].filter((each) =>
    each.matches("[data-careful]"),
  )) {
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), HOLD_MS);
  }
}

(() => {
  holdBack(document.body);
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("[data-careful]");
      if (!button?.hasAttribute("aria-disabled")) return button && holdBack(button);
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  const trouble = document.getElementById("trouble");

  // Told to reload or to go elsewhere, htmx calls its request unsuccessful and goes on polling.
  // Each further poll would start the page's loading all over again.
  let leaving = false;
  let unloading = -Infinity; // Firefox breaks off its requests as soon as a link is followed.
  document.addEventListener("htmx:beforeRequest", (event) => leaving && event.preventDefault());

  const SLOW_MS = 2500;
  let slowTimer;
  function sayIfSlow() {
    clearTimeout(slowTimer);
    slowTimer = setTimeout(
      () => (trouble.textContent ||= "The site is slow to answer. Still trying…"),
      SLOW_MS,
    );
  }
  document.addEventListener(
    "htmx:beforeSend",
    ({ target }) => target.matches("button") && sayIfSlow(),
  );
  addEventListener("beforeunload", () => (unloading = performance.now()));

  addEventListener("pageshow", () => {
    leaving = false;
    clearTimeout(slowTimer);
    trouble.textContent = "";
    setTimeout(openFoldsInUse); // Back fills the form in again just after this event.
  });

  function openFoldsInUse() {
    for (const field of document.querySelectorAll(".fold :is(input, select, textarea)")) {
      if (field.matches("[type=checkbox], [type=radio]") ? field.checked : field.value)
        field.closest(".fold").open = true;
    }
  }

  // htmx does nothing with a failed request, so say what happened.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
    leaving ||= ["HX-Refresh", "HX-Redirect"].some((header) => xhr.getResponseHeader(header));
    if (leaving || elt.hasAttribute("data-quiet") || document.hidden) return;
    if (!elt.hasAttribute("data-patient")) clearTimeout(slowTimer);
    if (!successful && performance.now() - unloading < SLOW_MS) return;
    const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    let message = "The connection has dropped. Nothing is lost, and we will go on when it is back.";
    if (successful) message = "";
    else if (isOurs) message = xhr.responseText;
    if (trouble.textContent !== message) trouble.textContent = message;
  });

  // A double click must not start two runs.
  let lastPost = -Infinity;
  document.addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    if (event.timeStamp - lastPost < 600) event.preventDefault();
    else sayIfSlow();
    lastPost = event.timeStamp;
  });

  async function copy(box) {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      return true;
    } catch {
      // Over plain HTTP, as in a classroom, there is no clipboard API.
      return document.execCommand("copy");
    }
  }

  document.addEventListener("click", async ({ target }) => {
    if (!target.dataset?.copy) return;
    const copied = await copy(document.getElementById(target.dataset.copy));
    document.getElementById("copied").textContent = copied
      ? "Copied."
      : "The link is selected: copy it from the box.";
  });
})();
