// The list of games: the shipped ones, and the user's own, to open, name, copy and delete.

import { ask } from "./api.js";
import { $, el, toast } from "./dom.js";
import { migrate } from "./migration.js";
import { addGame, freeTitle, isOwn, ownGames, readGame, removeGame, shippedId, wholeGame, writeGame } from "./records.js";
import { local } from "./shelf.js";
import { catchUp, change, choose, emit, kept, on, open, shown, startWith } from "./store.js";

const FIRST_GAME = shippedId("chutes");
const BLANK = { name: "my-game", title: "A blank board", text: "name: My game\nsize: 30\novershoot: win\ndice: d6\n" };
const deleted = new Map(); // while the dialog is open: by id, each game with the way to bring it back
let shipped = [];
let drawnPicker = null;

const shippedGame = (id) => shipped.find(({ name }) => shippedId(name) === id);
const newWork = (name, text) => ({ text, name, variants: [], players: kept.players || 1 });

/** One of the user's games opens as it was left. So does a shipped one, but that Players stays as it was chosen. */
export function openGame(id) {
  if (wholeGame(id)) return open(wholeGame(id));
  if (!shippedGame(id)) return openGame(FIRST_GAME);
  const { name, title, text } = shippedGame(id);
  const left = local.read(`setup.${id}`);
  const setup = left?.work?.text === text ? left : { work: newWork(`${name}.yaml`, text) };
  const seating = kept.players ? { work: { ...setup.work, players: kept.players }, seated: true } : {};
  open({ ...setup, ...seating, id, title, stem: name });
}

export function addAndOpen(game) {
  const { id, saved } = addGame(game);
  openGame(id);
  if (!saved) emit("unsaved");
}

/** A file that was opened or imported joins the list, unless it is there already. */
export function begin(name, text) {
  const known = ownGames().find(({ work }) => work.name === name && work.text === text);
  if (known) openGame(known.id);
  else addAndOpen({ title: name, work: newWork(name, text), seated: kept.players > 0 });
}

/** Go to a version of the game `id`. It never takes the place of another game's file. */
export function goBackTo(work, id) {
  const there = readGame(id)?.work ?? shippedGame(id);
  if (id !== kept.id && there?.text !== work.text) return addAndOpen({ title: `${work.name} (pinned)`, work, seated: true });
  if (id !== kept.id) openGame(id);
  choose({ seated: true });
  change(work);
}

export async function listGames() {
  shipped = [...(await ask("games")).games, BLANK];
  const migrated = migrate(shipped);
  if (migrated && !kept.work) {
    startWith(migrated.choices);
    openGame(migrated.id);
  } else if (!kept.work) openGame(kept.last);
  else if (!isOwn(kept.id) && shippedGame(kept.id)?.text !== kept.work.text) openGame(kept.id); // it is of an older release
  emit("games");
}

function drawPicker() {
  if (!kept.work) return;
  const own = ownGames().map(({ id, title }) => [id, title]);
  const others = shipped.map(({ name, title }) => [shippedId(name), title]);
  if (![...own, ...others].some(([id]) => id === kept.id)) own.push([kept.id, kept.title]); // another tab deleted it
  $("my-games").hidden = !own.length;
  if (drawnPicker !== (drawnPicker = JSON.stringify([own, others]))) {
    const option = ([id, title]) => el("option", { value: id.replace(shippedId(""), "") }, title);
    const group = (label, games) => (games.length ? el("optgroup", { label }, games.map(option)) : "");
    $("game").replaceChildren(group("Your games", own), group("Start from", others));
  }
  $("game").value = kept.id.replace(shippedId(""), "");
}

function rename(id, field) {
  const [game, title] = [readGame(id), field.value.trim()];
  if (!game) return;
  field.value = title || game.title;
  if (title) entitle(game, title);
}

function entitle(game, title) {
  const stem = title.replace(/\.(ya?ml|json)$/i, "").replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").toLowerCase();
  if (!writeGame(game.id, { ...game, title, stem: stem || "game" }).saved) emit("unsaved");
  catchUp();
}

function copy(id) {
  const game = wholeGame(id);
  if (!game) return drawList();
  const made = addGame({ ...game, title: `${game.title} (copy)`, past: [], future: [] });
  if (!made.saved) emit("unsaved");
  drawList(made.id, "input");
}

function remove(id) {
  const game = readGame(id);
  if (game) deleted.set(id, { ...game, bringBack: removeGame(id) });
  if (id === kept.id) openGame(FIRST_GAME);
  drawList(id, "button");
}

function bringBack(id) {
  deleted.get(id).bringBack();
  deleted.delete(id);
  drawList(id, "button");
}

function row({ id, title, changed }) {
  const button = (words, act, kind) => el("button", { type: "button", class: kind, onclick: () => act(id) }, words);
  const item = (...children) => el("li", { "data-id": id }, el("div", { role: "group", "aria-label": title }, children));
  if (deleted.has(id)) return item(el("span", { class: "note" }, `“${title}” is deleted.`), button("Bring it back", bringBack));
  const name = el("input", { value: title, maxlength: 80, "aria-label": "Name", onchange: ({ target }) => rename(id, target) });
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const show = () => {
    $("games-dialog").close();
    openGame(id);
  };
  const about = el("small", {}, id === kept.id ? `Open now. Changed ${when}` : `Changed ${when}`);
  return item(el("span", {}, name, about), button("Open", show), button("Copy", copy), button("Delete", remove, "danger"));
}

/** The keyboard goes to the first `part` of the game `id`. */
function drawList(id, part) {
  const games = [...ownGames(), ...deleted.values()].sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  $("games-list").replaceChildren(...games.map(row));
  const focused = id && $("games-list").querySelector(`[data-id="${id}"] ${part}`);
  focused?.focus();
  focused?.select?.();
  drawPicker();
}

$("game").addEventListener("change", ({ target }) => openGame(readGame(target.value) ? target.value : shippedId(target.value)));
$("my-games").addEventListener("click", () => {
  deleted.clear();
  drawList();
  $("games-dialog").showModal();
  $("games-close").focus();
});
$("games-close").addEventListener("click", () => $("games-dialog").close());

let warned = false;
let named = null; // the name in the open game's file

/** The list follows the name in the file, unless the user has called the game something else there. */
function followName() {
  const [before, game] = [named, readGame(kept.id)];
  named = shown.game.title;
  if (before === null || !game || before === named || game.revision !== kept.revision) return;
  const usual = /^( \(changed\))?( \d+)?$/;
  if (game.title.startsWith(before) && usual.test(game.title.slice(before.length))) entitle(game, freeTitle(named));
}

on("games", drawPicker);
on("open", () => (named = null));
on("game", followName);
on("game blank", () => (document.title = `${shown.game?.title ?? kept.title} · boardodds studio`));
on("clash", () => toast(`Another tab has changed this game too. Both are kept: this one is now “${kept.title}”.`, 30));
on("unsaved", () => {
  if (!warned) toast("This browser cannot keep your work. Download the game file before you leave.", 60);
  warned = true;
});
