// For runs: a ticket for each visit to a form, figures that change in place, folds that print open.
"use strict";

(() => {
  // The server starts one run for each ticket. Whoever comes Back and presses again wants another.
  addEventListener("pageshow", () => {
    const visit = crypto.getRandomValues(new Uint32Array(4)).join("-");
    for (const ticket of document.getElementsByName("ticket")) ticket.value = visit;
  });

  // A screen reader loses its place when an element is replaced, so only what differs is changed.
  function update(shown, fresh) {
    if (shown.isEqualNode(fresh)) return;
    if (shown.nodeType === Node.TEXT_NODE) {
      shown.data = fresh.data;
      return;
    }
    for (const { name, value } of fresh.attributes) shown.setAttribute(name, value);
    const parts = [...fresh.childNodes];
    if (shapeOf(shown) !== shapeOf(fresh)) shown.replaceChildren(...parts);
    else for (const [index, part] of parts.entries()) update(shown.childNodes[index], part);
  }
  const shapeOf = (element) => [...element.childNodes].map((part) => part.nodeName).join();

  byId("progress")?.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!detail.successful) return;
    const reply = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
    update(target.firstElementChild, reply.body.firstElementChild);
  });

  let opened = [];
  addEventListener("beforeprint", () => {
    opened.push(...document.querySelectorAll("details:not([open])"));
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    opened = [];
  });
})();
