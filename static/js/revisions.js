// Answers may overtake each other, so each names its revision, and a page shows only the latest.
"use strict";

window.revisions = { seen: Number(byId("controls").dataset.seen), whenSent: new WeakMap() };

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  revisions.whenSent.set(detail.xhr, revisions.seen);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.target.matches("#table, #seats")) return;
  // An answer with none, such as a Wi-Fi network's sign-in page, is NaN and is not shown.
  const revision = Number.parseInt(detail.xhr.getResponseHeader("War-Revision"), 10);
  detail.shouldSwap = revision >= revisions.seen;
  if (detail.shouldSwap) revisions.seen = revision;
  // Only restoring a backup can take a game back.
  else if (revision < revisions.whenSent.get(detail.xhr)) location.reload();
});
