// The Improve tab: tuning the game's length, and what each jump does to it.

import { edit, isDescribed } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $, el, onSubmit, toast } from "./dom.js";
import { keepField } from "./fields.js";
import { drawChart } from "./figure.js";
import { Result } from "./results.js";
import { change, choose, kept, on, shown, undo } from "./store.js";
import { Task } from "./task.js";

const MOST_LOCKS = 200;
const tuning = new Task($("tune-task"));
const weighing = new Task($("impact-task"));

const route = ({ from, to }) => `${from}\u00a0→\u00a0${to}`;
const jumpName = (jump) => `${jump.to > jump.from ? "Ladder" : "Chute"} ${route(jump)}`;
const numberOf = (text) => (text ? Number(text) : null);

function tryButton({ from, to }) {
  const onclick = () => edit({ jumps: [...shown.game.jumps, { from, to }] });
  return el("button", { class: "link", onclick, "aria-label": `Add ${jumpName({ from, to })}` }, "Add it");
}

function drawImpact(impact) {
  drawBlocks($("impact-table"), { blocks: impact?.blocks });
  drawBlocks($("impact-surprises"), { blocks: impact?.additions }, tryButton);
  return drawChart($("impact-chart"), impact?.chart, "impact");
}

new Result({
  host: $("impact"),
  route: "impact",
  inputs: () => kept.work,
  when: () => kept.tab === "improve" && isDescribed() && shown.game.can.impact,
  sized: true,
  task: weighing,
  words: "Trying the board without each one…",
  watch({ done, total, jumps }) {
    weighing.progress("Trying every chute and ladder that could be added…", done / total, "");
    return Boolean(jumps);
  },
  draw: drawImpact,
});

function drawTuned(tuned) {
  if (!tuned) return $("tune-result").replaceChildren();
  const { met, verdict, changes, blocks, text, variants } = tuned;
  const use = () => {
    search.clear();
    change({ text, variants });
    toast("The board is changed.", 8, ["Undo that", undo]);
  };
  const tables = el("div");
  drawBlocks(tables, { blocks });
  $("tune-result").replaceChildren(
    el("p", { class: met ? "verdict" : "alert", role: "status" }, verdict),
    tables,
    changes.length ? el("button", { class: "primary", onclick: use }, "Use this board") : "",
  );
}

/** A lock whose jump has gone counts for nothing, but is kept in case the jump comes back. */
const locked = () => kept.locks.filter((foot) => !isDescribed() || shown.game.jumps.some(({ from }) => from === foot));

const search = new Result({
  host: $("tune-result"),
  route: "tune",
  inputs: () => ({
    ...kept.work,
    mean: numberOf(kept.wantedMean),
    within: numberOf(kept.wantedBound),
    max_changes: numberOf(kept.mostChanges),
    lock: locked(),
    seed: kept.seed,
  }),
  task: tuning,
  words: "Searching…",
  watch: ({ done, total }) => tuning.progress("Searching…", done / total, ""),
  draw: drawTuned,
  keepAs: "tuning",
});

function lock({ from, to }) {
  const onchange = ({ target }) => {
    const others = kept.locks.filter((foot) => foot !== from);
    choose({ locks: target.checked ? [...others, from].sort((a, b) => a - b) : others });
  };
  const box = el("input", { type: "checkbox", value: from, checked: kept.locks.includes(from), onchange });
  return el("label", { class: "tick" }, box, route({ from, to }));
}

function drawControls() {
  const { jumps, can } = shown.game;
  $("tuning").hidden = !can.tune;
  $("weighing").hidden = !can.impact;
  $("tune-locks").replaceChildren(...jumps.toSorted((a, b) => a.from - b.from).slice(0, MOST_LOCKS).map(lock));
  $("tune-locks").parentElement.open ||= locked().length > 0;
  document.querySelector(".length-unit").textContent = shown.gameOf.players > 1 ? "rounds" : "turns";
}

/** Until the user gives an average, the field suggests a game a fifth shorter. */
function suggest() {
  const mean = shown.odds.figures.find(({ key }) => key === "mean")?.value;
  if (kept.wantedMean === null) $("tune-mean").value = mean ? Math.max(Math.round(0.8 * mean), 1) : "";
}

keepField($("tune-mean"), "wantedMean");
keepField($("tune-bound"), "wantedBound");
keepField($("tune-changes"), "mostChanges");
onSubmit($("tune-form"), () => {
  choose({ wantedMean: $("tune-mean").value });
  search.run();
});
on("odds", suggest);
on("game", drawControls);
