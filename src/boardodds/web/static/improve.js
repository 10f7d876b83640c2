// The Improve tab: tuning the game's length, and what each jump does to it.

import { chartWidth, edit } from "./answers.js";
import { latest } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { $, el, numberIn, onSubmit } from "./dom.js";
import { drawChart } from "./figure.js";
import { change, kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const MOST_LOCKS = 200;
const tuning = new Task($("tune-task"));
const weighing = new Task($("impact-task"));
let weighed = null; // the work whose impact is on show

const route = ({ from, to }) => `${from}\u00a0→\u00a0${to}`;
const jumpName = (jump) => `${jump.to > jump.from ? "Ladder" : "Chute"} ${route(jump)}`;
const lockedFeet = () => [...$("tune-locks").querySelectorAll(":checked")].map(({ value }) => Number(value));

function tryButton({ from, to }) {
  const onclick = () => edit({ jumps: [...shown.game.jumps, { from, to }] });
  return el("button", { class: "link", onclick, "aria-label": `Add ${jumpName({ from, to })}` }, "Add it");
}

function drawImpact({ blocks, additions, chart } = {}) {
  drawBlocks($("impact-table"), { blocks });
  drawBlocks($("impact-surprises"), { blocks: additions }, tryButton);
  drawChart($("impact-chart"), chart, "impact");
}

const weigh = latest(async (superseded) => {
  if (kept.tab !== "improve" || !shown.gameOf || weighed === shown.gameOf) return;
  const work = shown.gameOf;
  let soFar;
  superseded.addEventListener("abort", () => weighing.reset());
  const result = await weighing.follow("Trying the board without each one…", "impact", { ...work, width: chartWidth() }, (update) => {
    if (update.jumps) drawImpact((soFar = update));
    weighing.progress("Trying every chute and ladder that could be added…", update.done / update.total, "");
  });
  weighed = result && work;
  drawImpact(result ?? soFar);
});

function drawTuned({ met, verdict, changes, blocks, text, variants }) {
  const use = () => {
    change({ text, variants });
    tuning.say("The board is changed. Undo brings back the old one.");
  };
  const tables = el("div");
  drawBlocks(tables, { blocks });
  $("tune-result").replaceChildren(
    el("p", { class: met ? "verdict" : "alert", role: "status" }, verdict),
    tables,
    changes.length ? el("button", { class: "primary", onclick: use }, "Use this board") : "",
  );
}

async function tune() {
  const wish = { mean: numberIn($("tune-mean")), within: numberIn($("tune-bound")), max_changes: numberIn($("tune-changes")) };
  $("tune-result").replaceChildren();
  const watch = ({ done, total }) => tuning.progress("Searching…", done / total, "");
  const result = await tuning.follow("Searching…", "tune", { ...kept.work, ...wish, lock: lockedFeet(), seed: kept.seed }, watch);
  if (result) drawTuned(result);
}

function drawLocks() {
  const locked = lockedFeet();
  const lock = ({ from, to }) =>
    el("label", { class: "tick" }, el("input", { type: "checkbox", value: from, checked: locked.includes(from) }), route({ from, to }));
  $("tune-locks").replaceChildren(...shown.game.jumps.toSorted((a, b) => a.from - b.from).slice(0, MOST_LOCKS).map(lock));
  document.querySelector(".length-unit").textContent = shown.gameOf.players > 1 ? "rounds" : "turns";
}

/** Until the user gives an average, the field suggests a game a fifth shorter. */
function suggest() {
  const mean = shown.odds.figures.find(({ key }) => key === "mean")?.value;
  $("tune-mean").defaultValue = mean ? Math.max(Math.round(0.8 * mean), 1) : "";
}

onSubmit($("tune-form"), tune);
on("odds", suggest);
on("game", drawLocks);
on("game tab", weigh);
on("work", () => {
  tuning.reset();
  $("tune-result").replaceChildren();
});
