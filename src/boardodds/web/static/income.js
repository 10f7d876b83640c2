// On the Money tab: what each property earns, and what to buy next.

import { isDescribed } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $ } from "./dom.js";
import { drawChart } from "./figure.js";
import { positionInUse } from "./position.js";
import { Result } from "./results.js";
import { emit, kept, shown } from "./store.js";
import { Task } from "./task.js";

function draw(reply) {
  shown.income = reply?.income;
  emit("income");
  drawBlocks($("income-table"), reply ?? {});
  return drawChart($("income-chart"), reply?.chart, "income");
}

new Result({
  host: $("income"),
  route: "income",
  inputs: () => ({ ...kept.work, position: positionInUse() }),
  when: () => kept.tab === "money" && isDescribed() && shown.game.money,
  sized: true,
  task: new Task($("income-task")),
  words: "Working out the rents…",
  draw,
});
