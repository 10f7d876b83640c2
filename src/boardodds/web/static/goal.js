// On the Charts tab: the chance that a counter reaches a goal.

import { isDescribed } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $, offer, onSubmit, sentence } from "./dom.js";
import { keepField } from "./fields.js";
import { Result } from "./results.js";
import { kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const goal = new Result({
  host: $("goal-result"),
  route: "goal",
  inputs: () => ({ ...kept.work, counter: $("goal-counter").value, value: Number(kept.goal), seed: kept.seed }),
  task: new Task($("goal-task")),
  words: "Working out the chance…",
  draw: (reply) => drawBlocks($("goal-result"), reply ?? {}),
});

keepField($("goal-counter"), "goalCounter");
keepField($("goal-value"), "goal");
onSubmit($("goal-form"), () => isDescribed() && goal.run());

on("game blank", () => {
  const goals = shown.game?.goals ?? [];
  $("goal").hidden = !goals.length;
  offer($("goal-counter"), goals.map((name) => [name, sentence(name)]), kept.goalCounter);
});
