// The changes that can be made to a table. Each keeps the rest of it legal: even houses, and a trade of what is held.

import { Refusal } from "./api.js";
import { usualName } from "./position-text.js";

export const placeName = ({ board }, place) => board.places.find(([id]) => id === String(place))[1] || `Square ${place}`;
export const isHold = ({ board }, place) => board.places.findIndex(([id]) => id === place) >= board.squares;

function refuse(cause, remedy) {
  throw new Refusal({ cause, remedy });
}

function groupOf(table, square) {
  const group = table.board.groups.find(({ squares }) => squares.includes(Number(square)));
  return group ?? refuse(`${placeName(table, square)} has no deed`, "Choose a property.");
}

function holdingOf(table, square) {
  groupOf(table, square);
  return table.held[square] ?? refuse(`no one holds ${placeName(table, square)}`, "Give it to a player first, with Deed.");
}

function clearBuildings(table, square) {
  for (const other of groupOf(table, square).squares) if (table.held[other]) table.held[other].level = 0;
}

/** A trade gives up whatever its giver no longer has. */
export function trimTrade({ transfers, held, players }) {
  for (const transfer of transfers ?? []) {
    transfer.deeds = transfer.deeds.filter((square) => held[square]?.seat === transfer.from);
    transfer.pardons = transfer.pardons.filter((deck) => players[transfer.from - 1].pardons.includes(deck));
  }
}

/** To the seat, or from it back to the bank. */
export function giveDeed(table, square, seat) {
  clearBuildings(table, square);
  if (table.held[square]?.seat === seat) delete table.held[square];
  else table.held[square] = { seat, level: 0, mortgaged: false };
  trimTrade(table);
}

/** One more house, with any that its neighbours need to stay even. After the hotel, the group is bare again. */
export function build(table, square) {
  const [holding, { builds, squares }] = [holdingOf(table, square), groupOf(table, square)];
  if (!builds) refuse(`nothing is built on ${placeName(table, square)}`, "Choose a street.");
  if (holding.level === table.board.hotel) return clearBuildings(table, square);
  for (const other of squares) if (table.held[other]?.seat === holding.seat) table.held[other].level = Math.max(table.held[other].level, holding.level);
  holding.level += 1;
}

export function mortgage(table, square) {
  const holding = holdingOf(table, square);
  holding.mortgaged = !holding.mortgaged;
}

export function stand(table, place, seat) {
  Object.assign(table.players[seat - 1], { place: String(place), tries: 0 });
}

/** The transfer between two seats, which is begun if there is none. */
export function transferOf(table, from, to) {
  table.transfers ??= [];
  const found = table.transfers.find((transfer) => transfer.from === from && transfer.to === to);
  return found ?? table.transfers[table.transfers.push({ from, to, cash: 0, deeds: [], pardons: [] }) - 1];
}

/** Put a deed into the trade between the seats of `pair`, or take it out. */
export function offerDeed(table, square, pair) {
  const { seat } = holdingOf(table, square);
  const within = table.transfers?.find(({ deeds }) => deeds.includes(Number(square)));
  if (within) within.deeds = within.deeds.filter((other) => other !== Number(square));
  else if (pair.includes(seat)) transferOf(table, seat, pair.find((other) => other !== seat)).deeds.push(Number(square));
  else refuse(`${table.players[seat - 1].name} is not in this trade`, "Choose who trades on the Money tab.");
}

/** Keep these seats, in this order. The deeds of any other go back to the bank. */
export function reseat(table, order) {
  const seatOf = (old) => order.indexOf(old) + 1;
  const renamed = (player, old, n) => (player.name === usualName(old - 1) ? { ...player, name: usualName(n) } : player);
  table.players = order.map((old, n) => renamed(table.players[old - 1], old, n));
  const held = Object.entries(table.held).map(([square, holding]) => [square, { ...holding, seat: seatOf(holding.seat) }]);
  table.held = Object.fromEntries(held.filter(([, { seat }]) => seat));
  table.transfers &&= table.transfers.map((t) => ({ ...t, from: seatOf(t.from), to: seatOf(t.to) })).filter(({ from, to }) => from && to);
}

export function addPlayer({ players, board }) {
  players.push({ name: usualName(players.length), cash: board.cash, place: board.start, tries: 0, pardons: [] });
}
