// A game in progress. It is kept as text; the server reads that into the `table` that the form and the board show.

import { isDescribed } from "./answers.js";
import { ask, Refusal } from "./api.js";
import { $, toast } from "./dom.js";
import { positionText, tradeText } from "./position-text.js";
import { Result } from "./results.js";
import { choose, emit, kept, on, revise, same, shown } from "./store.js";

let read = null; // the last table that the server read, and its inputs
let isNew = true; // until this game's position is first read
let amending = Promise.resolve();

const isOpen = () => Boolean(kept.fromPosition && shown.game?.money);

/** The position that drives the tournament, Play, the next buys and the advice. "" is the game's opening. */
export const positionInUse = () => (kept.fromPosition && kept.position.trim() ? kept.position : "");

const inputsOf = ({ work, position, trade }) => ({ ...work, position, trade });

/** The table as it is now, or null while it is being read or has a fault. */
export const table = () => (isOpen() && same(read?.from, inputsOf(kept)) ? read.reply : null);

/** Resolves once every change that the user has made is in the position. */
export const amended = () => amending;

new Result({
  host: $("position-form"),
  route: "position",
  inputs: () => inputsOf(kept),
  when: () => isOpen() && (isDescribed() || table()),
  known: table,
  draw(reply, from) {
    if (reply) read = { reply, from };
    $("position-form").hidden = !reply;
    const wasTyped = reply && isNew && from.position.trim() && from.position !== positionText(reply, from.position);
    const hasFault = !reply && isOpen() && isDescribed();
    if (wasTyped || hasFault) $("position-text").open = true;
    isNew &&= !reply;
    queueMicrotask(() => emit("table"));
  },
});

async function apply(act) {
  const [before, from] = [table(), inputsOf(kept)];
  if (!before) return;
  const draft = structuredClone(before);
  const others = act(draft);
  const isAlike = (text) => text(draft, "") === text(before, "");
  const parts = {
    work: draft.players.length === kept.work.players ? kept.work : { ...kept.work, players: draft.players.length },
    position: isAlike(positionText) && kept.position.trim() ? kept.position : positionText(draft, kept.position),
    trade: !draft.transfers || (before.transfers && isAlike(tradeText)) ? kept.trade : tradeText(draft, kept.trade),
  };
  const reply = await ask("position", inputsOf(parts));
  if (!same(from, inputsOf(kept))) return;
  read = { reply, from: inputsOf(parts) };
  revise({ ...parts, ...others });
}

/** `act` changes a copy of the table, and may return other keys to revise. A change that breaks the rules is not made. */
export function amend(act) {
  amending = amending
    .then(() => apply(act))
    .catch((error) => (error instanceof Refusal ? toast(`That change was not made. ${error.plain}`) : reportError(error)))
    .then(() => emit("table"));
}

/** The position sets the one count of players. */
function seatItsPlayers() {
  const players = table()?.players.length;
  $("players").disabled = isOpen() && Boolean(positionInUse());
  $("players").title = $("players").disabled ? "The position on the Money tab sets the players" : "";
  if (players && players !== kept.work.players && players <= shown.game.seats.most) choose({ work: { ...kept.work, players } });
}

on("open", () => (isNew = true));
on("table game fromPosition position", seatItsPlayers);
