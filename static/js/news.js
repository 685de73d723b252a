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

  // The page marks what is so, such as who sits here. Only a change in that is worth telling.
  const factsShown = () => [...document.querySelectorAll("[data-fact]")].map((e) => e.dataset);
  const missingFrom = (list) => (each) => !list.some((other) => other.fact === each.fact);
  let facts = factsShown();

  function tell(sentences) {
    if (sentences.length) byId("told").textContent = sentences.join(" ");
  }

  function tellWhatIsNew() {
    const before = facts;
    facts = factsShown();
    const gone = before.filter(missingFrom(facts)).map((each) => each.gone);
    const come = facts.filter(missingFrom(before)).map((each) => each.fact);
    tell([...gone, ...come].filter(Boolean));
  }

  // A seat can change hands with no move, and then the last move is not to be told again.
  const wordsOf = (element) => element?.textContent.trim();
  let status = wordsOf(byId("status"));
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.id !== "status") return;
    detail.shouldSwap = wordsOf(detail.fragment) !== status;
    status = wordsOf(detail.fragment);
  });

  // A button about a stand-in is gone once it is pressed, so the focus goes back to the game.
  byId("controls").addEventListener("click", ({ target }) => {
    if (!target.closest("#stand-in, #come-back")) return;
    document.querySelector("button.flip, #hand button")?.focus({ preventScroll: true });
  });

  function show(offer) {
    tell([`There is a new button: ${wordsOf(offer)}.`]);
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
  document.addEventListener("htmx:afterSwap", tellWhatIsNew);
  document.addEventListener("visibilitychange", () => listen());
  addEventListener("pageshow", () => listen());
  offerStandInLater();
})();
