// Keeps a room's page up to date. One request is always waiting at the server for the next change.
"use strict";

(() => {
  const news = byId("news");
  // The least time from one request to the next, whatever the server answers.
  const AFTER_NEWS_MS = 200;
  const AFTER_NO_NEWS_MS = 1000;
  const tab = String(Math.random());
  let mayHaveMissedSome = false;
  let askedAt = performance.now();
  let timer;
  let offerTimer;

  function listen(gap = AFTER_NEWS_MS) {
    clearTimeout(timer);
    // A browser has only six connections to a site, so a hidden tab lets go of its own.
    if (document.hidden) htmx.trigger(news, "htmx:abort");
    else timer = setTimeout(() => htmx.trigger(news, "wanted"), askedAt + gap - performance.now());
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    // In the address, since Chromium holds a request back while another tab waits at the same one.
    detail.parameters.tab = tab;
    if (detail.elt !== news) return;
    askedAt = performance.now();
    detail.parameters.seen = mayHaveMissedSome ? 0 : revisions.seen; // 0 is answered at once.
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, xhr } }) => {
    if (elt !== news) {
      // This tab's own move comes back as its reply and not as news, so if that is lost, ask afresh.
      if (!successful) htmx.trigger(news, "htmx:abort");
    } else if (xhr.status === 404) {
      location.reload();
    } else {
      mayHaveMissedSome = !successful;
      listen(revisions.seen > revisions.whenSent.get(xhr) ? AFTER_NEWS_MS : AFTER_NO_NEWS_MS);
    }
  });

  function show(offer) {
    byId("until-offer")?.remove();
    offer.removeAttribute("hidden");
  }

  function offerStandInLater() {
    const offer = document.querySelector("[data-after]");
    clearTimeout(offerTimer);
    if (!offer) return;
    offerTimer = setTimeout(() => show(offer), 1000 * offer.dataset.after + 200);
  }

  document.addEventListener("htmx:afterSwap", offerStandInLater);
  document.addEventListener("visibilitychange", () => listen());
  addEventListener("pageshow", () => listen());
  offerStandInLater();
})();
