// One game, roll by roll, with its tokens on the board.

import { isDescribed } from "./answers.js";
import { standTokens, withPieceOn } from "./board-tokens.js";
import { $, count, el, pause, sentence, still, worded } from "./dom.js";
import { badge, drawHoldings } from "./holdings.js";
import { humans, offerOptions, question } from "./play-choosing.js";
import { bestMayGiveWay } from "./policies.js";
import { positionInUse } from "./position.js";
import { Result } from "./results.js";
import { emit, kept, on, same, shown } from "./store.js";
import { Task } from "./task.js";
import { entrants } from "./tournament.js";

const HOP = 380; // milliseconds
const LOGGED = 30;

let game = null; // the transcript
let number = 1;
let at = 0; // the steps shown
let showing = 0; // counts moves, so that a later one can cut an earlier one short
let auto = false;

let gameFrom = null; // the inputs of the transcript
let picked = { deal: null, picks: [] }; // the user's choices, and the game that they were made in
let choosing = false; // whether the keyboard goes to the next options that are offered

const placesAt = (step) => (step ? game.steps[step - 1].places : game.from);
const decision = () => (game && at === game.steps.length && game.waiting) || null;
const listed = (counters) => Object.entries(counters ?? {}).map(([name, value]) => `${name} ${count(value)}`);

function told(step) {
  const counters = listed(step.counters);
  const entries = [step.why, ...(step.notes ?? [])].filter(Boolean).map((note) => el("span", { class: "entry" }, worded(`${sentence(note)}.`)));
  const words = el("span", {}, `${sentence(step.text)}.`, entries, el("small", {}, [`Round ${step.round}`, ...counters].join(" · ")));
  return [badge(step.seat), words];
}

function drawChoice(waiting) {
  const seats = (waiting?.so_far ?? game?.steps[at - 1])?.seat_counters ?? [];
  const line = (counters, n) => el("li", {}, badge(n + 1), listed(counters).join(" · "));
  $("play-counters").replaceChildren(...(seats.length > 1 ? seats.map(line) : []));
  $("play-take-back").hidden = !gameFrom?.picks?.length;
  offerOptions(waiting, gameFrom, (option) => repick([...gameFrom.picks, option]));
  if (!waiting || !choosing) return;
  choosing = false;
  setTimeout(() => $("play-options").firstChild?.focus({ preventScroll: true })); // once the story is no longer disabled
}

function drawWords() {
  const over = game && at === game.steps.length;
  $("play-position").hidden = !game;
  $("play-back").disabled = !at;
  $("play-next").disabled = $("play-auto").disabled = !game || over;
  $("play-auto").setAttribute("aria-pressed", auto);
  $("play-auto").textContent = auto ? "Pause" : "Play on";
  const steps = game?.steps.slice(Math.max(at - LOGGED, 0), at).reverse() ?? [];
  const waiting = decision();
  if (waiting) $("play-now").replaceChildren(...question(waiting, [`Round ${waiting.round}`, ...listed(waiting.so_far?.counters)].join(" · ")));
  else if (over) $("play-now").replaceChildren(el("strong", {}, game.ending));
  else $("play-now").replaceChildren(...(steps.length ? told(steps.shift()) : []));
  drawChoice(waiting);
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
  standTokens(decision()?.so_far?.places ?? placesAt(step));
  await pause(1.5 * HOP);
  if (auto && mine === showing) show(at + 1);
}

const dealOf = (inputs) => ({ ...inputs, picks: undefined });

function lay(transcript, from) {
  const goesOn = game && transcript && same(dealOf(from), dealOf(gameFrom));
  [game, gameFrom] = [transcript, from];
  if (goesOn) return goOn();
  [at, auto, choosing] = [0, false, false];
  showing++;
  $("tokens").replaceChildren();
  if (game) standTokens(game.from);
  drawWords();
}

/** After a pick, play runs on to the user's next choice. */
function goOn() {
  auto = at < game.steps.length;
  show(auto ? at + 1 : game.steps.length);
}

function repick(picks) {
  picked = { deal: deal(), picks };
  choosing = true;
  emit("deal");
}

const withMoney = () => Boolean(shown.game?.money) && $("play-money").checked;

/** All that decides the game, but for the user's picks. */
const deal = () => ({ ...kept.work, ...(withMoney() ? { ...entrants(), position: positionInUse() } : { seed: kept.seed, humans: humans() }), number });

function inputs() {
  return withMoney() ? deal() : { ...deal(), picks: same(picked.deal, deal()) ? picked.picks : [] };
}

const story = new Result({
  host: $("play-story"),
  route: () => (withMoney() ? "ledger" : "play"),
  inputs,
  when: () => kept.tab === "play" && isDescribed() && !bestMayGiveWay(),
  task: new Task($("play-task")),
  words: "Setting up a game…",
  draw: lay,
});

function advance(onwards) {
  auto = onwards;
  choosing = true;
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
$("play-take-back").addEventListener("click", () => repick(gameFrom.picks.slice(0, -1)));
$("tab-play").addEventListener("click", () => requestAnimationFrame(bringIntoView));

on("open seed seats strategy position", () => (number = 1));
on("game", () => ($("play-money-field").hidden = !shown.game.money));
on("tab", () => (game ? halt() : lay(null, null))); // the Money tab draws its position on the same board
on("any", () => game && !story.drawing && !same(dealOf(gameFrom), deal()) && story.clear()); // its tokens must leave a board that has changed
