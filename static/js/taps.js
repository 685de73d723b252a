// The second half of a double tap presses nothing, on this page or the next.
// This loads before the page is drawn, since a button can be pressed as soon as it is seen.
"use strict";

(() => {
  const SOON_MS = 600;
  const NEAR_PIXELS = 40;
  const KEY = "war.1.taps";
  const CONTROLS = "a, button, summary, label, input, select, textarea, [data-seat]";
  // Pressing these fast is what they are for: Flip, a side of the felt, a replay's steps, a text.
  const REPEATING = "[data-seat], [data-repeats], textarea, select";
  const TEXT_BOX = "input:not([type=checkbox], [type=radio])";
  // `presses` has one for each finger. `isSecond` is about the latest tap, whose click is to come.
  let memory = { presses: [], isSecond: false };
  let scrollAtLastTap; // On this page.

  function recall() {
    try {
      memory = JSON.parse(sessionStorage.getItem(KEY)) ?? memory;
    } catch {
      // With storage switched off, the rule holds within one page.
    }
  }

  function remember(change) {
    Object.assign(memory, change);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(memory));
    } catch {
      // As above.
    }
  }

  // Whoever types, or moves on with Tab, means their next press.
  const forget = () => remember({ presses: [] });

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // A page that has only become shorter, as when a fold closes, was not scrolled by anyone.
  function wasScrolled() {
    const most = document.documentElement.scrollHeight - innerHeight;
    return Math.abs(scrollY - Math.min(scrollAtLastTap, most)) > NEAR_PIXELS;
  }

  function judge(event, x, y, repeats) {
    recall();
    const at = performance.timeOrigin + event.timeStamp; // When it was made, however busy we are.
    const isNear = (press) => Math.hypot(press.x - x, press.y - y) < NEAR_PIXELS;
    let presses = memory.presses.filter((press) => Math.abs(at - press.at) < SOON_MS);
    if (wasScrolled()) presses = presses.filter((press) => press.repeats);
    scrollAtLastTap = scrollY;
    const first = presses.find(isNear);
    const isSecond = Boolean(first) && !(first.repeats && repeats);
    if (isSecond) swallow(event);
    else if (event.target.closest(CONTROLS)) presses.push({ x, y, at, repeats });
    // A finger that drums on Flip presses nothing that takes Flip's place, until it has paused.
    if (isSecond && first.repeats) presses.push({ x, y, at, repeats: true });
    remember({ presses, isSecond });
  }

  function onPointer(event) {
    const repeats = Boolean(event.target.closest(`${REPEATING}, ${TEXT_BOX}`));
    if (event.button === 0) judge(event, event.clientX, event.clientY, repeats);
  }

  // A key that presses a control is a tap on its middle.
  function onKey(event) {
    const { key, target } = event;
    if (key === "Tab") forget();
    const isPress = key === "Enter" || (key === " " && !target.matches(TEXT_BOX));
    if (!isPress || !target.matches(CONTROLS)) return;
    const { x, y, width, height } = target.getBoundingClientRect();
    judge(event, x + width / 2, y + height / 2, target.matches(REPEATING));
  }

  // A click that a key or a script made has no `detail`.
  function onRestOfTap(event) {
    recall();
    if (!memory.isSecond || !event.detail) return;
    swallow(event);
    if (event.type === "click") remember({ isSecond: false });
  }

  addEventListener("pointerdown", onPointer, true);
  addEventListener("keydown", onKey, true);
  addEventListener("beforeinput", forget, true);
  addEventListener("mousedown", onRestOfTap, true);
  addEventListener("click", onRestOfTap, true);
})();
