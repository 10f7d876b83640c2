// Work that the first release kept: one record, whose undo history may run through several games.
// The record is marked and left where it is, so that release can still read it.

import { addGame, CHOICES, isWork, ownGames, picked, WRITTEN } from "./records.js";

const KEY = "boardodds.studio.1";
const RELEASED_GAMES = [1121128744, 175687360, 2253121567, 1129634009, 1112779019, 1129913365, 2076265127]; // by fingerprint
const fingerprint = (text) => [...text].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 2 ** 32, 0);
const works = (list) => (Array.isArray(list) ? list.filter(isWork) : []);
const hasMoney = ({ text }) => /^\W*economy\W*:/m.test(text);

/** Each stretch of the history that is about one game. Choosing a game afresh begins another. */
function stretches(history, isShipped) {
  const found = [];
  for (const work of history) {
    const stretch = found.at(-1);
    const afresh = stretch && work.text !== stretch.at(-1).text && (isShipped(work) || work.text === stretch[0].text);
    if (stretch?.[0].name === work.name && !afresh) stretch.push(work);
    else found.push([work]);
  }
  return found;
}

function gamesIn(saved, shipped) {
  const isShipped = ({ text }) => RELEASED_GAMES.includes(fingerprint(text)) || shipped.some((game) => game.text === text);
  const history = [...works(saved.past), saved.work, ...works(saved.future).reverse()];
  const games = stretches(history, isShipped).map((stretch) => {
    const at = stretch.includes(saved.work) ? stretch.indexOf(saved.work) : stretch.length - 1;
    return { work: stretch[at], past: stretch.slice(0, at), future: stretch.slice(at + 1).reverse() };
  });
  if (isWork(saved.pinned) && !history.some(({ text }) => text === saved.pinned.text)) games.push({ work: saved.pinned, past: [], future: [] });

  // A strategy, position and trade belonged to no game. They go to the one with money.
  const sheets = picked(WRITTEN, saved);
  const typed = Object.values(sheets).some(Boolean);
  let holder = hasMoney(saved.work) ? games.find(({ work }) => work === saved.work) : games.findLast(({ work }) => hasMoney(work));
  if (typed && !holder) {
    const { name, text } = shipped.find(hasMoney);
    games.push((holder = { work: { text, name: `${name}.yaml`, variants: [], players: 1 }, past: [], future: [] }));
  }
  const current = games.find(({ work }) => work === saved.work);
  if (isWork(saved.good) && current.past.some(({ text }) => text === saved.good.text)) current.good = saved.good;
  current.isCurrent = true;
  if (holder && typeof saved.seats === "string") {
    const players = saved.seats.split(",").length;
    Object.assign(holder, sheets, { seats: saved.seats, fromPosition: Boolean(sheets.position), work: { ...holder.work, players } });
  }
  const isWorthKeeping = (game) => game === current || (typed && game === holder) || !isShipped(game.work);
  return games.filter(isWorthKeeping).map((game) => {
    const step = (work) => ({ work, seats: game.seats ?? saved.seats, ...picked(WRITTEN, game) });
    return { ...game, title: game.work.name, seated: true, past: game.past.map(step), future: game.future.map(step) };
  });
}

function migrateFrom(storage, shipped) {
  let saved;
  try {
    saved = JSON.parse(storage().getItem(KEY));
  } catch {
    return null; // storage is off, or holds something else
  }
  if (!isWork(saved?.work) || saved.migrated) return null;
  const writing = (game) => JSON.stringify([game.work.text, picked(WRITTEN, game)]);
  const added = gamesIn(saved, shipped).map((game) => {
    const known = ownGames().find((other) => writing(other) === writing(game));
    return { ...(known ? { id: known.id, saved: true } : addGame(game)), isCurrent: game.isCurrent };
  });
  try {
    if (added.every((game) => game.saved)) storage().setItem(KEY, JSON.stringify({ ...saved, migrated: true }));
  } catch {
    // With no room for the mark, the next visit finds these games on the list already.
  }
  const { id } = added.find(({ isCurrent }) => isCurrent);
  return { id, choices: { ...picked(CHOICES, saved), pinned: isWork(saved.pinned) ? saved.pinned : null } };
}

/** Adds the games to the list. Gives the `id` of the one that was open and the `choices`, or null if there is nothing new. */
export function migrate(shipped) {
  const [ofThisTab, ofAnyTab] = [() => sessionStorage, () => localStorage].map((storage) => migrateFrom(storage, shipped));
  return ofThisTab ?? ofAnyTab;
}
