// Setting up a game. The length and the fields "Goal" and "Most battles" are one choice, so
// whichever was touched last holds, and the other shows it.
"use strict";

(() => {
  const form = byId("id_preset").form;
  const { goal, "max-battles": lastBattle, preset: lengths } = form.elements;
  const usual = { goal: goal.placeholder, lastBattle: lastBattle.placeholder };
  const changed = () => form.dispatchEvent(new Event("change"));

  function showLength() {
    const rules = new URLSearchParams(form.querySelector("[name=preset]:checked")?.dataset.rules);
    goal.placeholder = rules.has("goal") ? `${rules.get("goal")} of every 52 cards` : usual.goal;
    lastBattle.placeholder = rules.get("max-battles") ?? usual.lastBattle;
  }

  byId("id_preset").addEventListener("click", ({ target }) => {
    if (target.name !== "preset") return;
    goal.value = "";
    lastBattle.value = "";
    changed();
  });

  form.addEventListener("input", ({ target }) => {
    if (target !== goal && target !== lastBattle) return;
    lengths.value = "classic";
    form.querySelector("[name=preset]:checked").checked = !goal.value && !lastBattle.value;
    changed();
  });

  // A game's link would do the same, but lose the name that was typed.
  form.querySelector(".games").addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    const rules = new URLSearchParams(link.search);
    for (const field of byId("house-rules").querySelectorAll("select, input")) {
      field.value = field === lastBattle ? "" : (rules.get(field.name) ?? "");
    }
    lengths.value = rules.has("max-battles") ? "sprint" : "classic";
    changed();
  });

  form.addEventListener("change", showLength);
  showLength();

  // Back and reload fill the form in again just after this event, and tell nobody.
  addEventListener("pageshow", () => {
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") setTimeout(changed);
  });
})();
