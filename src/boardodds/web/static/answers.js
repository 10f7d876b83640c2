// Keeping the board and the figures in step with the work. A work that fails leaves the last good ones.

import { ask, follow, latest, Refusal, refused } from "./api.js";
import { clearToast, toast } from "./dom.js";
import { doWithoutBest, fittedPolicy } from "./policies.js";
import { change, choose, emit, kept, on, same, shown, undo } from "./store.js";

let waiting = null; // changes from the controls that are not yet sent
let sending = false;
let complained = false; // of the last edit
let edited = null; // the work that the last edit made, and its description
let opened = new AbortController(); // aborted when another game is opened, whose page its replies must not reach
let drawnFor = null; // the `opened` of the game on the board
let solving = null; // aborted to give up on the odds

export const editing = () => sending;

let rewriting = Promise.resolve();

/** The board and the forms both rewrite the file. Each `job` waits for the last, and so builds on it. */
export function inTurn(job) {
  const done = rewriting.then(job);
  rewriting = done.catch(() => {});
  return done;
}

function trouble(error) {
  shown.trouble = error;
  emit("trouble");
}

/** Whether the board on show is that of the work as it is now. */
export const isDescribed = () => shown.game !== null && shown.gameOf === kept.work;

/** All that the main odds depend on. */
export const oddsInputs = (work = kept.work) => ({ ...work, pinned: kept.pinned, seed: kept.seed });

/** True if there is a new game to draw. */
async function describe(work, signal) {
  if (work === shown.gameOf) return false;
  const game = same(edited?.work, work) ? edited.game : await ask("describe", work, signal);
  if (work === kept.work && reseat(game)) return false;
  Object.assign(shown, { game, gameOf: work });
  drawnFor = opened;
  return true;
}

/** Give the game a number of players that it can seat, and policies that it has. True if that changed the work. */
function reseat({ seats: { least, usual, most }, policies }) {
  const { work, seated } = kept;
  const players = seated && work.players >= least ? Math.min(work.players, most) : usual;
  const policy = fittedPolicy({ ...work, players }, policies);
  const differs = players !== work.players || policy !== work.policy;
  if (differs) choose({ seated: true, work: { ...work, players, policy } });
  else if (!seated) choose({ seated: true });
  return differs;
}

async function mainOdds(body, signal) {
  solving = new AbortController();
  emit("notice", "");
  let last;
  for await (last of follow("odds", body, AbortSignal.any([signal, solving.signal]))) if ("notice" in last) emit("notice", last.notice);
  return last;
}

export function stopSolving() {
  solving?.abort(new Refusal({ cause: "you cancelled the odds", remedy: "The game can still be changed and played." }, true));
}

async function solve(work, signal) {
  const [from, width] = [oddsInputs(work), chartWidth()];
  const odds = await mainOdds({ ...from, width, also: kept.chart }, signal);
  if (odds.no_best) return work === kept.work && doWithoutBest(work, odds);
  Object.assign(shown, { odds, oddsOf: work, oddsFrom: from, oddsWidth: width });
  choose({ good: work });
  emit("odds");
}

export function chartWidth() {
  const panel = document.querySelector("[role=tabpanel]:not([hidden])");
  return Math.round(Math.min(Math.max(panel.clientWidth, 280), 900));
}

async function answer(work, signal) {
  const isNew = await describe(work, signal);
  if (shown.gameOf !== work) return; // it was reseated, and is asked for again
  const solved = solve(work, signal); // the server works while the board is drawn
  if (isNew) emit("game");
  await solved;
}

/** A game that has never worked has no board, and must not borrow the last game's. */
function blank() {
  Object.assign(shown, { game: null, gameOf: null });
  emit("blank");
}

export const refresh = latest(async (superseded) => {
  const [work, signal] = [kept.work, AbortSignal.any([superseded, opened.signal])];
  try {
    await answer(work, signal);
    trouble(null);
  } catch (error) {
    refused(trouble)(error);
    if (drawnFor === opened || signal.aborted) return;
    blank();
    if (kept.good && !same(kept.good, work)) await answer(kept.good, signal).catch(refused(() => {}));
    emit("trouble");
  }
});

export function tryAgain() {
  trouble(null);
  refresh();
}

/** Write new `jumps`, `dice`, `size` or `overshoot` into the file. One that the game cannot take is dropped. */
export async function edit(changes, gesture = null) {
  if (drawnFor !== opened) return emit("edited"); // it was made on the last game's board
  waiting = { changes: { ...waiting?.changes, ...changes }, gesture };
  if (sending) return;
  sending = true;
  while (waiting) await inTurn(sendWaiting);
  sending = false;
  emit("edited");
}

async function sendWaiting() {
  if (!waiting) return; // another game was opened
  const [next, work, { signal }] = [waiting, kept.work, opened];
  waiting = null;
  await ask("edit", { ...work, ...next.changes }).then(
    (reply) => signal.aborted || accept(work, reply, next),
    refused((error) => {
      complained = true;
      toast(`That change was not made. ${error.message}`);
    }),
  );
}

export function tellAbsorbed(before, after) {
  const absorbed = before.variants.filter((name) => !after.variants.includes(name));
  const said = `Your change alters the house rule ${absorbed.join(", ")}, so that rule is now part of the game itself.`;
  if (absorbed.length) toast(said, 20, ["Undo that", undo]);
}

function accept(work, reply, { changes, gesture }) {
  if (work.text !== kept.work.text || !same(work.variants, kept.work.variants)) {
    if (work.text === kept.work.text) waiting ??= { changes, gesture }; // the rules changed meanwhile
    return;
  }
  if (complained) clearToast();
  complained = false;
  tellAbsorbed(work, reply);
  edited = { work: { ...work, text: reply.text, variants: reply.variants }, game: reply.game };
  change({ text: reply.text, variants: reply.variants }, gesture);
}

on("open", () => {
  opened.abort();
  [opened, waiting] = [new AbortController(), null];
  Object.assign(shown, { gameOf: null, odds: null, oddsOf: null, oddsFrom: null, income: null });
  clearToast();
  trouble(null);
});
on("work pinned seed", () => kept.work && (shown.trouble?.passing ? tryAgain() : refresh()));
