// Keeps a room's page up to date. One request is always waiting at the server for the next change.
"use strict";

(() => {
  const news = document.getElementById("news");
  // The least time from one request to the next, whatever the server answers. The first request
  // waits too, since its answer may be to load the page again.
  const AFTER_NEWS_MS = 200;
  const AFTER_NO_NEWS_MS = 1000;
  const tab = String(Math.random());
  const seenWhenSent = new WeakMap(); // For each request.
  let seen = Number(news.dataset.seen);
  // While the page was not listening, a backup may have been restored and the game played on, so
  // that the same revision now stands for another table.
  let wasCutOff = false;
  let askedAt = performance.now();
  let timer;
  let offerTimer;

  function listen(gap = AFTER_NEWS_MS) {
    clearTimeout(timer);
    if (document.hidden) {
      // A browser has only six connections to a site, so a hidden tab lets go of its own.
      wasCutOff = true;
      htmx.trigger(news, "htmx:abort");
    } else {
      timer = setTimeout(() => htmx.trigger(news, "wanted"), askedAt + gap - performance.now());
    }
  }

  news.addEventListener("htmx:configRequest", ({ detail }) => {
    askedAt = performance.now();
    detail.parameters.seen = wasCutOff ? 0 : seen; // No room is at 0, so that is answered at once.
  });

  news.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
    if (xhr.status === 404) return location.reload();
    if (!successful) wasCutOff = true;
    listen(seen > seenWhenSent.get(xhr) ? AFTER_NEWS_MS : AFTER_NO_NEWS_MS);
  });

  // In the address, since Chromium holds a request back while another tab waits at the same one.
  document.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.tab = tab));

  // This tab's own move comes back as its reply and not as news, so if that is lost, ask afresh.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== news && !detail.successful) htmx.trigger(news, "htmx:abort");
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => seenWhenSent.set(detail.xhr, seen));

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const revision = Number(detail.xhr.getResponseHeader("War-Revision"));
    if (!revision) {
      // Such as a Wi-Fi network's sign-in page, which must not take the table's place.
      if (detail.requestConfig.elt === news) detail.shouldSwap = false;
    } else if (revision < seenWhenSent.get(detail.xhr)) {
      // The room has gone back, so a backup was restored.
      detail.shouldSwap = false;
      location.reload();
    } else {
      // Replies and news may overtake each other.
      detail.shouldSwap = revision > seen || (wasCutOff && revision === seen);
      seen = Math.max(seen, revision);
      wasCutOff = false;
    }
  });

  function offerStandInLater() {
    const offer = document.querySelector("[data-after]");
    clearTimeout(offerTimer);
    if (offer)
      offerTimer = setTimeout(() => (offer.hidden = false), 1000 * offer.dataset.after + 200);
  }

  document.addEventListener("htmx:afterSwap", offerStandInLater);
  document.addEventListener("visibilitychange", () => listen());
  addEventListener("pageshow", () => {
    listen();
    offerStandInLater();
  });
})();
