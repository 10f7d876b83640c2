// On the Money tab: what each property earns, and what to buy next.

import { chartWidth } from "./answers.js";
import { ask, latest } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { $ } from "./dom.js";
import { drawChart } from "./figure.js";
import { emit, kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const task = new Task($("income-task"));
let drawn = null; // the work whose income is on show

const draw = latest(async (superseded) => {
  const work = shown.gameOf;
  if (kept.tab !== "money" || !shown.game?.money || drawn === work) return;
  const reply = await task.run("Working out the rents…", (cancelled) =>
    ask("income", { ...work, width: chartWidth() }, AbortSignal.any([cancelled, superseded])),
  );
  drawn = reply && work;
  shown.income = reply?.income;
  emit("income");
  drawBlocks($("income-table"), reply ?? {});
  await drawChart($("income-chart"), reply?.chart, "income");
});

on("game tab", draw);
