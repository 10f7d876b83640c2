// What is kept, and the records that hold it. A new thing to keep is one line in one of these three tables.
//
//   choices       the same for every game
//   game.ID       a game of the user's own: its file, and whatever else was written for it
//   setup.ID      how a game, shipped or not, was last set up
//   results.ID    its answers that took long to get

import { local, put } from "./shelf.js";

export const CHOICES = {
  last: "", // the game that a new tab opens
  seed: 1,
  size: 10_000,
  tab: "charts",
  chart: "finished",
  shade: true,
  players: 0, // as last chosen, which a game takes when it is opened
  pinned: null,
  pinnedFrom: "",
  pinnedTournament: null,
};

/** Writing any of these, or the game file, makes a shipped game the user's own. */
export const WRITTEN = {
  strategy: "",
  position: "",
  trade: "",
};

export const SETUP = {
  work: null, // {text, name, variants, players}, which never changes
  good: null, // the last work that had odds
  past: [],
  future: [],
  seated: false, // until then, `work.players` gives way to the game's usual number
  seats: "shark,balanced,cautious,reckless",
  fromPosition: false,
  tournamentSize: "10000",
  roundLimit: "1000",
  locks: [],
  wantedMean: null, // until one is typed, it is suggested
  wantedBound: "",
  mostChanges: "4",
  goalCounter: "",
  goal: "",
  mySeat: "", // in Play: a seat's number, or "all"
};

export const isWork = (work) =>
  typeof work?.text === "string" && typeof work.name === "string" && Array.isArray(work.variants) && work.players > 0;

/** The keys of a table, each from `saved` if it is of the right sort there. */
export function picked(table, saved) {
  const fits = (value, usual) =>
    usual === null ? value !== undefined : value !== null && typeof value === typeof usual && Array.isArray(value) === Array.isArray(usual);
  return Object.fromEntries(Object.entries(table).map(([key, usual]) => [key, fits(saved?.[key], usual) ? saved[key] : usual]));
}

export const shippedId = (name) => `shipped-${name}`;
export const isOwn = (id) => !id.startsWith(shippedId(""));
export const stemOf = (name) => name.replace(/\.[^.]*$/, "") || "game";

export function readGame(id) {
  const game = local.read(`game.${id}`);
  return isWork(game?.work) ? { ...game, ...picked(WRITTEN, game), id } : null;
}

export function ownGames() {
  const games = local.ids("game").map(readGame).filter(Boolean);
  return games.sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
}

export function freeTitle(title) {
  const taken = new Set(ownGames().map((game) => game.title));
  let free = title;
  for (let n = 2; taken.has(free); n++) free = `${title} ${n}`;
  return free;
}

/** `revision` is new at each writing, so a tab can tell that another has written since. */
export function writeGame(id, { title, stem, work, ...rest }) {
  const revision = crypto.randomUUID();
  const saved = put(`game.${id}`, { title, stem, work, ...picked(WRITTEN, rest), revision, changed: Date.now() });
  return { revision, saved };
}

/** A new game on the list, from a `title`, a `work` and any keys of WRITTEN and SETUP. */
export function addGame(game) {
  const id = crypto.randomUUID();
  const { saved } = writeGame(id, { stem: stemOf(game.work.name), ...game, title: freeTitle(game.title) });
  put(`setup.${id}`, picked(SETUP, game));
  return { id, saved };
}

/** All that is kept of a game but its results. The game's own record has the last word on its file. */
export function wholeGame(id) {
  const [game, setup] = [readGame(id), picked(SETUP, local.read(`setup.${id}`))];
  if (!game) return null;
  return { ...setup, ...game, work: isWork(setup.work) && setup.work.text === game.work.text ? setup.work : game.work };
}

/** Gives a function that brings the game back. */
export function removeGame(id) {
  const records = ["game", "setup", "results"].map((kind) => [`${kind}.${id}`, local.read(`${kind}.${id}`)]);
  for (const [key] of records) local.remove(key);
  return () => records.forEach(([key, value]) => value && put(key, value));
}
