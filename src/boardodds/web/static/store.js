// The open game, its history and the user's choices. Every change is kept in the browser at once.
// A tab writes only what it has changed, and never over a version of a game that it has not seen.

import { CHOICES, freeTitle, isOwn, isWork, picked, readGame, SETUP, wholeGame, writeGame, WRITTEN } from "./records.js";
import { keyOf, local, put, session } from "./shelf.js";

const UNDO_STEPS = 100;
const KEPT_CHARACTERS = 200_000;
const IDENTITY = { id: "", title: "", stem: "game", revision: "" };
const GAME = { ...IDENTITY, ...WRITTEN, ...SETUP };
const UNDONE = { work: null, seats: "", ...WRITTEN }; // what a step of the history holds
const OTHER_TAB = Symbol("another tab");
const listeners = new Map();
let lastGesture = null;
let results = {};

/** `records.js` lists its keys. Read it freely; change it only through the functions here. */
export const kept = { ...CHOICES, ...GAME };

/** What the server last said: the `game` and `odds`, and the work that each is about. */
export const shown = { game: null, gameOf: null, odds: null, oddsOf: null, oddsFrom: null, oddsWidth: 0, income: null, trouble: null };

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const stem = () => kept.stem;

/** A topic is a key of `kept`, or an event such as "open" (another game) or "any". */
export function on(topics, listener) {
  for (const topic of topics.split(" ")) listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
}

export function emit(topic, detail) {
  for (const listener of [...(listeners.get(topic) ?? []), ...(listeners.get("any") ?? [])]) listener(detail);
}

/** The newest steps of a history that are worth their room. */
function recent(steps) {
  let room = KEPT_CHARACTERS;
  return steps.slice(steps.findLastIndex(({ work }) => (room -= work.text.length) < 0) + 1);
}

const trimmed = () => ({ ...kept, past: recent(kept.past), future: recent(kept.future) });
const writing = () => JSON.stringify([kept.work?.text, picked(WRITTEN, kept)]);

/** Go on with the open game under a new name, leaving the one that it was. */
function branch(title) {
  const id = crypto.randomUUID();
  if (!isOwn(kept.id)) for (const kind of ["setup", "results"]) local.remove(`${kind}.${kept.id}`);
  const pinnedFrom = kept.pinnedFrom === kept.id ? id : kept.pinnedFrom;
  Object.assign(kept, { id, pinnedFrom, title: freeTitle(title) });
  put(`results.${id}`, results);
}

function saveGame() {
  const stored = readGame(kept.id);
  const clashes = stored && stored.revision !== kept.revision;
  if (clashes) branch(`${kept.title} (other tab)`);
  else if (!isOwn(kept.id)) branch(kept.id.endsWith("my-game") ? "My game" : `${kept.title} (changed)`);
  const { revision, saved } = writeGame(kept.id, kept);
  Object.assign(kept, { revision, last: kept.id });
  if (!saved) emit("unsaved");
  if (clashes) emit("clash");
}

function save(keys) {
  const choices = keys.filter((key) => key in CHOICES).map((key) => [key, kept[key]]);
  if (choices.length) put("choices", { ...local.read("choices"), ...Object.fromEntries(choices) });
  if (kept.id && keys.some((key) => key in SETUP)) put(`setup.${kept.id}`, picked(SETUP, trimmed()));
  if (!session.write("kept", trimmed())) session.remove("kept"); // a reload must not find an older one
}

/** Set keys of `kept`, with no step of undo. */
export function choose(choices) {
  const before = writing();
  const keys = Object.keys(choices);
  Object.assign(kept, choices);
  const written = writing() !== before;
  if (written) saveGame();
  save(written ? [...keys, "work", "last", "pinnedFrom"] : keys);
  for (const key of keys) emit(key);
  if (written) emit("games");
}

const step = (state = kept) => picked(UNDONE, state);
const differing = (parts) => Object.fromEntries(Object.entries(parts).filter(([key, value]) => !same(value, kept[key])));

function history(parts, gesture) {
  const continues = gesture !== null && gesture === lastGesture;
  let past = continues ? kept.past : [...kept.past, step()].slice(-UNDO_STEPS);
  lastGesture = gesture;
  if (continues && same(step({ ...kept, ...parts }), past.at(-1))) [past, lastGesture] = [past.slice(0, -1), null];
  return { past, future: [] };
}

/** Set `work`, `seats` or keys of WRITTEN, as one step of undo. Steps that share a `gesture`, such as one drag, are one. */
export function revise(parts, gesture = null) {
  const news = differing(parts);
  if (Object.keys(news).length) choose({ ...history(news, gesture), ...news });
}

/** Revise parts of the work. */
export const change = (parts, gesture = null) => revise({ work: { ...kept.work, ...parts } }, gesture);

function travel(from, to) {
  lastGesture = null;
  if (!kept[from].length) return;
  choose({ [from]: kept[from].slice(0, -1), [to]: [...kept[to], step()], ...differing(step(kept[from].at(-1))) });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

export const keptResult = (name) => results[name];

export function keepResult(name, result) {
  results = { ...results, [name]: result };
  put(`results.${kept.id}`, results);
  session.write("results", results);
}

function announce() {
  emit("open");
  for (const key of Object.keys(GAME)) emit(key);
  emit("games");
}

/** Put another game on the page: one of `wholeGame`, or a shipped one. */
export function open(game) {
  Object.assign(kept, picked(GAME, game), { last: game.id });
  lastGesture = null;
  results = local.read(`results.${game.id}`) ?? {};
  session.write("results", results);
  save(["last", "work"]);
  announce();
}

/** Take up what another tab has written to the open game. Undo leads back to this tab's version. */
export function catchUp() {
  const stored = readGame(kept.id);
  if (stored && stored.revision !== kept.revision) {
    const rewritten = stored.work.text !== kept.work.text;
    const news = differing({ ...picked(WRITTEN, stored), work: rewritten ? stored.work : kept.work });
    const steps = Object.keys(news).length ? history(news, OTHER_TAB) : {};
    Object.assign(kept, picked(IDENTITY, stored), steps, news);
    save([]);
    for (const key of Object.keys({ ...steps, ...news })) emit(key);
  }
  emit("games");
}

/** Take these choices before any game is open. */
export function startWith(choices) {
  Object.assign(kept, choices);
  save(Object.keys(choices));
  emit("start");
}

/** After a reload a tab is as it was. A new tab starts from the game that was last opened or changed. */
export function restore() {
  const own = session.read("kept");
  Object.assign(kept, picked(CHOICES, own ?? local.read("choices")));
  if (!isWork(kept.pinned)) kept.pinned = null;
  emit("start");
  if (isWork(own?.work)) {
    Object.assign(kept, picked(GAME, own));
    results = session.read("results") ?? {};
    announce();
    catchUp();
  } else if (wholeGame(kept.last)) open(wholeGame(kept.last));
}

addEventListener("storage", ({ key }) => keyOf(key)?.startsWith("game.") && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
