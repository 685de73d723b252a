// What every page needs: forms that leave Back and reload working, a message when a request
// fails, and Copy.
"use strict";

window.byId = (id) => document.getElementById(id);

(() => {
  const SLOW_MS = 2500;
  const MOST_KEPT = 100_000; // Characters of a field, since a browser's history is small.
  const DROPPED = "The connection has dropped. Nothing is lost. Try again when it is back.";
  const sender = byId("sender");
  let slowTimer;
  let unloading = -Infinity; // Firefox breaks off its requests as soon as a link is followed.
  let leaving = false;
  let formFailed = false;
  let typed; // The texts of the form that was last sent.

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

  const isPressed = (element) => element.matches("button, #sender");

  // Told to leave, htmx goes on polling, and a poll could start the loading all over again.
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (leaving) event.preventDefault();
    else if (isPressed(event.target)) tellIfSlow();
  });

  // htmx does nothing with a failed request, so say what happened.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, successful } }) => {
    leaving ||= Boolean(
      xhr.getResponseHeader("HX-Refresh") || xhr.getResponseHeader("HX-Redirect"),
    );
    if (leaving || elt.hasAttribute("data-quiet")) return;
    // A poll says nothing in a hidden tab, and never wipes out why a form failed.
    if (!isPressed(elt) && (document.hidden || formFailed)) return;
    formFailed = elt === sender && !successful;
    if (!elt.hasAttribute("data-patient")) clearTimeout(slowTimer);
    const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (successful) tell("");
    else if (performance.now() - unloading > SLOW_MS) tell(isOurs ? xhr.responseText : DROPPED);
  });

  // A browser cannot reload the answer to its own POST, or go Back to it, without sending the form
  // again. So htmx sends every such form. A redirect is followed, and a page is shown in place.
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if ((submitter?.formMethod || form.method) !== "post" || event.defaultPrevented) return;
    event.preventDefault();
    leaving = false;
    const values = new FormData(form);
    if (submitter?.name) values.append(submitter.name, submitter.value);
    const isTooLarge = (value) => new Blob([value]).size > form.dataset.mostBytes;
    if (form.dataset.mostBytes && [...values.values()].some(isTooLarge)) {
      tell(form.dataset.tooLarge);
      return;
    }
    sender.setAttribute("hx-encoding", form.enctype); // A file needs multipart.
    typed = [...values].filter(([, value]) => value.length < MOST_KEPT); // A file has no length.
    const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
    // `request.htmx` holds only for "true", so the view answers as it would with no script.
    const headers = { "HX-Request": "form" };
    htmx.ajax("post", action, { source: sender, values, headers }).catch(() => {}); // Told above.
    tell("");
  });

  sender.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr } = event.detail;
    event.preventDefault();
    const isPage = xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
    if (isPage && xhr.status < 500) showInPlace(xhr.responseText);
  });

  // Unlike a swap, this ends the old page's listeners, and loads the new one's styles and scripts.
  // The window stays, so a script that runs again must have no `const` at its top level.
  function showInPlace(page) {
    clearTimeout(slowTimer);
    leaving = true;
    history.replaceState(null, "");
    window.stop(); // The old page's polls.
    document.open();
    addEventListener("DOMContentLoaded", arrive);
    document.write(page);
    document.close();
  }

  // A refused form stays in its place in the history. Any other answer is a step forward.
  function arrive() {
    const mistake = document.querySelector("[autofocus]") ?? document.querySelector("[role=alert]");
    focusOn(mistake ?? document.querySelector("h1"));
    history.replaceState({ typed }, "");
    if (mistake) return;
    history.pushState(null, "");
    addEventListener("popstate", ({ state }) => state?.typed && location.reload());
  }

  // Back and reload fetch an empty form, since the browser never saw the one shown in place.
  function fillInAgain() {
    const values = new URLSearchParams(history.state.typed);
    history.replaceState(null, "");
    for (const field of document.querySelectorAll("[method=post] :is(input, select, textarea)")) {
      if (field.matches("[type=checkbox], [type=radio]")) {
        field.checked = values.getAll(field.name).includes(field.value);
      } else if (values.has(field.name) && field.type !== "hidden") {
        field.value = values.get(field.name);
      }
    }
  }

  function focusOn(first) {
    if (first.tabIndex < 0) first.tabIndex = -1; // Which lets a text take the focus.
    first.focus();
    first.scrollIntoView({ block: "center" }); // A form's button may cover the screen's edge.
  }

  if (history.state?.typed) fillInAgain();

  // A link may name one of the charts that a result switches between.
  if (location.hash.startsWith("#show-")) byId(location.hash.slice(1))?.click();

  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) {
    byId("go-back").hidden = location.pathname === "/" || history.length === 1;
    byId("go-back").addEventListener("click", () => history.back());
  }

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

  // A visitor who closes the share sheet has had their answer too.
  async function offerShareSheet(url) {
    try {
      await navigator.share({ url });
      return true;
    } catch (error) {
      return error.name === "AbortError";
    }
  }

  document.addEventListener("click", async ({ target }) => {
    if (!target.dataset?.copy) return;
    const box = byId(target.dataset.copy);
    if ("share" in target.dataset && (await offerShareSheet(box.value))) return;
    const wasHidden = box.hidden;
    box.hidden = false;
    const copied = await copy(box);
    box.hidden = wasHidden && copied;
    if (box.hidden) target.focus();
    const note = target.nextElementSibling;
    note.textContent = copied ? "Copied." : "It is selected: copy it from the box.";
  });
})();
