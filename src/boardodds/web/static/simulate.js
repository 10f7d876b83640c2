// The Simulate tab: a run, drawn against the exact odds as it goes.

import { chartWidth } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $, count, offer, onSubmit, pause, still } from "./dom.js";
import { drawChart } from "./figure.js";
import { choose, kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const SIZES = [100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
const FRAME = 300; // milliseconds; a run is often over at once, so each report is held for the eye
const task = new Task($("simulate-task"));

const unit = () => (shown.game?.endless ? "rolls" : "games");

async function draw(reply) {
  drawBlocks($("simulate-table"), reply);
  await drawChart($("simulate-chart"), reply.chart, `simulated-${reply.kind}`);
}

async function watch(update) {
  task.progress(`${count(update.done)} of ${count(update.total)} ${unit()} played.`, update.done / update.total);
  await Promise.all([draw(update), pause(still() ? 0 : FRAME)]);
}

async function run() {
  const { size, seed } = kept;
  const result = await task.follow("Starting…", "simulate", { ...kept.work, size, seed, width: chartWidth() }, watch);
  if (!result) return;
  const unfinished = result.unfinished ? ` ${count(result.unfinished)} did not finish.` : "";
  task.say(`${count(size)} ${unit()} played with seed ${seed}.${unfinished} ${result.note}`);
  await draw(result);
}

function clear() {
  task.reset();
  $("simulate-table").replaceChildren();
  drawChart($("simulate-chart"));
}

$("size").addEventListener("change", ({ target }) => choose({ size: Number(target.value) }));
$("trouble-simulate").addEventListener("click", () => {
  choose({ tab: "simulate" });
  $("simulate").scrollIntoView({ block: "nearest" });
  run();
});
onSubmit($("simulate-form"), run);

on("start", () => offer($("size"), SIZES.map((size) => [size, count(size)]), kept.size));
on("game", () => ($("size-unit").textContent = shown.game.endless ? "Rolls" : "Games"));
on("work", clear);
