// The Choices tab: best play, and how much skill counts against luck.

import { isDescribed } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $ } from "./dom.js";
import { drawChart } from "./figure.js";
import { Result } from "./results.js";
import { kept, shown } from "./store.js";
import { Task } from "./task.js";

const task = new Task($("skill-task"));

function draw(reply) {
  const [verdict, ...tables] = reply?.blocks ?? [];
  drawBlocks($("skill-verdict"), { blocks: verdict && [verdict] });
  drawBlocks($("skill-tables"), { blocks: tables, more: reply?.more });
  return drawChart($("skill-chart"), reply?.chart, reply?.kind);
}

new Result({
  host: $("skill-result"),
  route: "skill",
  inputs: () => ({ ...kept.work, policy: undefined, seed: kept.seed }), // it seats its own policies
  when: () => kept.tab === "skill" && isDescribed() && shown.game.can.skill,
  sized: true,
  task,
  words: "Working out best play…",
  watch() {
    task.progress("Weighing skill against luck…", undefined, "Skill is not yet weighed against luck.");
    return true;
  },
  draw,
});
