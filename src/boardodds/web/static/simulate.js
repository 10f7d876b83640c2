// The Simulate tab: a run, drawn against the exact odds as it goes.

import { drawBlocks } from "./blocks.js";
import { $, count, offer, onSubmit, pause, still } from "./dom.js";
import { drawChart } from "./figure.js";
import { Result } from "./results.js";
import { choose, kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const SIZES = [100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
const FRAME = 300; // milliseconds; a run is often over at once, so each report is held for the eye
const task = new Task($("simulate-task"));

const unit = () => (shown.game?.endless ? "rolls" : "games");

async function draw(reply, asked) {
  drawBlocks($("simulate-table"), reply ?? {});
  if (reply && !("done" in reply)) {
    const unfinished = reply.unfinished ? ` ${count(reply.unfinished)} did not finish.` : "";
    task.say(`${count(asked.size)} ${reply.unit} played with seed ${asked.seed}.${unfinished} ${reply.note}`);
  }
  await drawChart($("simulate-chart"), reply?.chart, `simulated-${reply?.kind}`);
}

let shownAt = 0;

async function watch({ done, total }) {
  task.progress(`${count(done)} of ${count(total)} ${unit()} played.`, done / total);
  await pause(still() ? 0 : shownAt + FRAME - performance.now());
  shownAt = performance.now();
  return true;
}

const simulation = new Result({
  host: $("simulation"),
  route: "simulate",
  inputs: () => ({ ...kept.work, size: kept.size, seed: kept.seed }),
  sized: true,
  task,
  words: "Starting…",
  watch,
  draw,
  keepAs: "simulation",
});
const run = () => simulation.run();

$("size").addEventListener("change", ({ target }) => choose({ size: Number(target.value) }));
onSubmit($("simulate-form"), run);

on("start size", () => offer($("size"), SIZES.map((size) => [size, count(size)]), kept.size));
on("game", () => ($("size-unit").textContent = shown.game.endless ? "Rolls" : "Games"));
