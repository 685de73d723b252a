// What every page needs: a message when a request fails, honest forms, and Copy.
"use strict";

const byId = (id) => document.getElementById(id);

(() => {
  const SLOW_MS = 2500;
  const DOUBLE_CLICK_MS = 600;
  const DROPPED = "The connection has dropped. Nothing is lost. Try again when it is back.";
  let slowTimer;
  let lastPost = -Infinity;
  let unloading = -Infinity; // Firefox breaks off its requests as soon as a link is followed.
  let leaving = false;

  // It is an alert only while it has words, since a screen reader would stop at an empty one.
  function tell(message) {
    if (byId("trouble").textContent === message) return;
    const alert = document.createElement("p");
    alert.setAttribute("role", "alert");
    alert.textContent = message;
    byId("trouble").replaceChildren(message && alert);
  }

  function tellIfSlow() {
    clearTimeout(slowTimer);
    slowTimer = setTimeout(() => tell("The site is slow to answer. Still trying…"), SLOW_MS);
  }

  function openFoldsInUse() {
    for (const field of document.querySelectorAll(".fold :is(input, select, textarea)")) {
      const isUsed = field.matches("[type=checkbox], [type=radio]") ? field.checked : field.value;
      if (isUsed) field.closest(".fold").open = true;
    }
  }

  addEventListener("pageshow", () => {
    leaving = false;
    clearTimeout(slowTimer);
    tell("");
    setTimeout(openFoldsInUse); // Back fills the form in again just after this event.
  });

  addEventListener("beforeunload", () => {
    unloading = performance.now();
  });

  // Told to reload, htmx goes on polling, and each poll would start the loading all over again.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (leaving) event.preventDefault();
    else if (event.target.matches("button")) tellIfSlow();
  });

  // htmx does nothing with a failed request, so say what happened.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
    leaving ||= Boolean(xhr.getResponseHeader("HX-Refresh"));
    if (leaving || elt.hasAttribute("data-quiet") || document.hidden) return;
    if (!elt.hasAttribute("data-patient")) clearTimeout(slowTimer);
    const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (successful) tell("");
    else if (performance.now() - unloading > SLOW_MS) tell(isOurs ? xhr.responseText : DROPPED);
  });

  document.addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    if (event.timeStamp - lastPost < DOUBLE_CLICK_MS) event.preventDefault();
    else tellIfSlow();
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
    const box = byId(target.dataset.copy);
    if ("share" in target.dataset && navigator.share) {
      navigator.share({ url: box.value }).catch(() => {}); // It fails if the visitor cancels.
      return;
    }
    const copied = await copy(box);
    const note = target.nextElementSibling;
    note.textContent = copied ? "Copied." : "It is selected: copy it from the box.";
  });
})();
