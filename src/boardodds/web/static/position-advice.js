// On the Money tab: what the mover of a position should do now.

import { drawBlocks } from "./blocks.js";
import { $, count } from "./dom.js";
import { amended, positionInUse, table } from "./position.js";
import { Result } from "./results.js";
import { on } from "./store.js";
import { Task } from "./task.js";
import { contest } from "./tournament.js";

const task = new Task($("money-advice-task"));

const advice = new Result({
  host: $("money-advice"),
  route: "money-advice",
  inputs: contest,
  task,
  words: "Playing out each option…",
  watch: ({ done, total }) => task.progress(`${count(done)} of ${count(total)} games played.`, done / total),
  draw: (reply) => drawBlocks($("money-advice"), reply ?? {}),
  keepAs: "advice",
});

$("money-advise").addEventListener("click", () => $("tournament-form").reportValidity() && amended().then(() => advice.run()));

on("table position fromPosition", () => {
  $("money-advise").hidden = !positionInUse();
  $("money-advise").textContent = `Advise ${table()?.players[0].name ?? "the mover"}`;
});
