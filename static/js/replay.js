// The replay's chart and arrow keys.
"use strict";

(() => {
  const battles = Number(byId("lead").dataset.battles);
  const wars = byId("lead").dataset.wars.split(",").filter(Boolean).map(Number);
  const plot = byId("lead").querySelector(".plot");
  const SNAP_PIXELS = 6;

  function moveCursor() {
    const x = (1000 * byId("turn").dataset.battle) / battles;
    byId("cursor").setAttribute("x1", x);
    byId("cursor").setAttribute("x2", x);
  }

  byId("controls").addEventListener("redrawn", moveCursor);

  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const clicked = (battles * (clientX - left)) / width;
    const away = (battle) => (Math.abs(battle - clicked) * width) / battles;
    const [war] = wars
      .filter((battle) => away(battle) <= SNAP_PIXELS)
      .sort((a, b) => away(a) - away(b));
    byId("battle").value = war ?? Math.max(0, Math.round(clicked));
    byId("to-battle").click();
    byId("table").scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("keydown", (event) => {
    const button = { ArrowLeft: "back", ArrowRight: "forward" }[event.key];
    if (button && !event.altKey && !event.metaKey && !event.target.matches("input, select"))
      byId(button).click();
  });

  moveCursor();
})();
