// One game, roll by roll, with its tokens on the board.

import { isDescribed } from "./answers.js";
import { standTokens, withPieceOn } from "./board-tokens.js";
import { $, count, el, pause, sentence, still } from "./dom.js";
import { badge, drawHoldings } from "./holdings.js";
import { Result } from "./results.js";
import { emit, kept, on, shown } from "./store.js";
import { Task } from "./task.js";
import { entrants } from "./tournament.js";

const HOP = 380; // milliseconds
const LOGGED = 30;

let game = null; // the transcript
let number = 1;
let at = 0; // the steps shown
let showing = 0; // counts moves, so that a later one can cut an earlier one short
let auto = false;

const placesAt = (step) => (step ? game.steps[step - 1].places : game.from);

function told(step) {
  const counters = Object.entries(step.counters ?? {}).map(([name, value]) => `${name} ${count(value)}`);
  const entries = (step.notes ?? []).map((note) => el("span", { class: "entry" }, `${sentence(note)}.`));
  const words = el("span", {}, `${sentence(step.text)}.`, entries, el("small", {}, [`Round ${step.round}`, ...counters].join(" · ")));
  return [badge(step.seat), words];
}

function drawWords() {
  const over = game && at === game.steps.length;
  $("play-position").hidden = !game;
  $("play-back").disabled = !at;
  $("play-next").disabled = $("play-auto").disabled = !game || over;
  $("play-auto").setAttribute("aria-pressed", auto);
  $("play-auto").textContent = auto ? "Pause" : "Play on";
  const steps = game?.steps.slice(Math.max(at - LOGGED, 0), at).reverse() ?? [];
  const now = over ? [el("strong", {}, game.ending)] : steps.length ? told(steps.shift()) : [];
  $("play-now").replaceChildren(...now);
  $("play-log").replaceChildren(...steps.map((step) => el("li", {}, told(step))));
  drawHoldings(game, at);
  if (!game) return;
  $("play-count").textContent = `Game ${number} of seed ${game.seed}: step ${count(at)} of ${count(game.steps.length)}`;
  Object.assign($("play-slider"), { max: game.steps.length, value: at });
}

/** Show the game after so many steps. A single step forwards is walked through its transits. */
async function show(step) {
  const mine = ++showing;
  const walked = step === at + 1 && !still() ? game.steps[at] : null;
  at = step;
  auto &&= at < game.steps.length;
  drawWords();
  for (const place of walked?.via.slice(0, 6) ?? []) {
    const before = placesAt(step - 1);
    standTokens(before.with(walked.seat - 1, withPieceOn(before[walked.seat - 1], walked.from, place)));
    await pause(HOP);
    if (mine !== showing) return;
  }
  standTokens(placesAt(step));
  await pause(1.5 * HOP);
  if (auto && mine === showing) show(at + 1);
}

function lay(transcript) {
  [game, at, auto] = [transcript, 0, false];
  showing++;
  $("tokens").replaceChildren();
  if (game) standTokens(game.from);
  drawWords();
}

const withMoney = () => Boolean(shown.game?.money) && $("play-money").checked;

const story = new Result({
  host: $("play-story"),
  route: () => (withMoney() ? "ledger" : "play"),
  inputs: () => ({ ...kept.work, ...(withMoney() ? entrants() : { seed: kept.seed }), number }),
  when: () => kept.tab === "play" && isDescribed(),
  task: new Task($("play-task")),
  words: "Setting up a game…",
  draw: lay,
});

function advance(onwards) {
  auto = onwards;
  if (at < game.steps.length) show(at + 1);
}

function halt(step = at) {
  auto = false;
  if (game) show(step);
}

function begin(which) {
  number = which;
  emit("deal");
}

/** On a phone, the board goes to the top, so that it, the buttons and the story are seen together. */
function bringIntoView() {
  if (matchMedia("(max-width: 759px)").matches) $("board").scrollIntoView({ block: "start" });
}

$("play-next").addEventListener("click", () => advance(false));
$("play-auto").addEventListener("click", () => (auto ? halt() : advance(true)));
$("play-back").addEventListener("click", () => halt(at - 1));
$("play-slider").addEventListener("input", ({ target }) => halt(Number(target.value)));
$("play-new").addEventListener("click", () => begin(number + 1));
$("tab-play").addEventListener("click", () => requestAnimationFrame(bringIntoView));

on("open seed seats strategy", () => (number = 1));
on("game", () => ($("play-money-field").hidden = !shown.game.money));
on("tab", () => kept.tab === "play" || halt());
on("any", () => game && !story.drawing && !story.fresh && story.clear()); // its tokens must leave a board that has changed
