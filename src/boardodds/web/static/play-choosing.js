// On the Play tab: the user's own seat, its open options, and advice on them.

import { drawBlocks } from "./blocks.js";
import { $, el, offer, sentence } from "./dom.js";
import { keepField } from "./fields.js";
import { badge } from "./holdings.js";
import { Result } from "./results.js";
import { kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const EVERY_SEAT = "all";
let asked = null; // the inputs of the game that is waiting for a choice

/** The seats whose choices the user makes. */
export function humans() {
  if (!shown.game?.can.choices) return [];
  const seats = Array.from({ length: kept.work.players }, (_, n) => n + 1);
  return seats.filter((seat) => kept.mySeat === EVERY_SEAT || kept.mySeat === String(seat));
}

function drawAdvice(reply) {
  drawBlocks($("play-advice"), reply ?? {});
  for (const button of $("play-options").children) button.classList.toggle("advised", Boolean(reply?.best.includes(button.value)));
}

const advice = new Result({
  host: $("play-advice"),
  route: "advice",
  inputs: () => asked ?? {},
  task: new Task($("play-advice-task")),
  words: "Weighing the options…",
  draw: drawAdvice,
});

function optionWords(choice, { option, name, to }) {
  if (choice === "piece") return `Move ${option} → ${to}`;
  return sentence(name);
}

/** What the game is waiting for, in the manner of a step. */
export function question({ seat, choice, so_far: soFar }, counters) {
  const before = soFar?.text ? `${sentence(soFar.text)}. ` : "";
  const asking = choice === "piece" ? "Which piece do you move?" : "What do you choose?";
  return [badge(seat), el("span", {}, before, el("strong", {}, asking), el("small", {}, counters))];
}

/** Offer the options of `decision`, or with null none. `inputs` are those of its game. */
export function offerOptions(decision, inputs, pick) {
  const now = decision && inputs;
  $("play-choice").hidden = !decision;
  if (now === asked) return;
  asked = now;
  advice.clear();
  const button = (option) => el("button", { value: option.option, onclick: () => pick(option.option) }, optionWords(decision.choice, option));
  $("play-options").replaceChildren(...(decision?.options.map(button) ?? []));
  $("play-advise").hidden = !shown.game?.can.skill;
}

function drawSeats() {
  $("play-seat-field").hidden = !shown.game?.can.choices;
  if (!shown.game) return;
  const seats = Array.from({ length: kept.work.players }, (_, n) => [String(n + 1), `You, in seat ${n + 1}`]);
  const every = seats.length > 1 ? [[EVERY_SEAT, "You, in every seat"]] : [];
  offer($("play-seat"), [["", "The computer, in every seat"], ...seats, ...every], kept.mySeat);
  if (kept.mySeat === EVERY_SEAT && !every.length) $("play-seat").value = "1";
}

keepField($("play-seat"), "mySeat");
$("play-advise").addEventListener("click", () => advice.run());
on("game", drawSeats);
