// On the Money tab: the players of a position, and the trade that is proposed in it.

import { $, el, offer, sentence, worded } from "./dom.js";
import { badge } from "./holdings.js";
import { addPlayer, isHold, offerDeed, placeName, reseat, stand, transferOf, trimTrade } from "./position-moves.js";
import { usualName } from "./position-text.js";
import { amend, table } from "./position.js";
import { on, shown } from "./store.js";
import { seated } from "./tournament.js";

const MONEY = { type: "number", min: 0, max: 1_000_000_000, inputmode: "numeric" };
let chosenPair = [1, 2];
let built = {}; // by list: what its rows were made for

/** The two seats that trade. */
export function pair() {
  const { transfers, players } = table();
  const [first] = transfers ?? [];
  if (first && !(chosenPair.includes(first.from) && chosenPair.includes(first.to))) chosenPair = [first.from, first.to];
  if (Math.max(...chosenPair) > players.length) chosenPair = [1, 2];
  return chosenPair;
}

/** A control that changes the table with its value, as that was when the user gave it. */
function control(tag, name, attributes, act) {
  const onchange = ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.type === "number" ? Number(target.value) : target.value;
    if (target.reportValidity()) amend((draft) => void act(draft, value));
  };
  return el(tag, { name, ...attributes, onchange });
}

const toggled = (items, item, wanted) => [...items.filter((other) => other !== item), ...(wanted ? [item] : [])];
const pardonBox = (deck, act) =>
  el("label", { class: "tick" }, control("input", "pardon", { type: "checkbox", value: deck }, act), `Jail card (${deck.replaceAll("-", " ")})`);

/** Rows are made again only when `shape` changes, so that a field keeps the keyboard. */
function rows(id, shape, make) {
  if (built[id] !== (built[id] = JSON.stringify(shape))) $(id).replaceChildren(...make());
  return [...$(id).children];
}

function fill(field, value) {
  if (field !== document.activeElement) field.value = value;
}

/** The strategies go with their players. */
function keepSeats(order) {
  amend((draft) => {
    reseat(draft, order);
    return { seats: order.map((seat) => seated()[seat - 1]).join(",") };
  });
  $("position-add").focus({ preventScroll: true });
}

function playerRow(seat, seats, { pardons }) {
  const mine = (draft) => draft.players[seat - 1];
  const keepCard = (deck) => (draft, wanted) => {
    mine(draft).pardons = toggled(mine(draft).pardons, deck, wanted);
    trimTrade(draft);
  };
  const link = (words, order) => el("button", { type: "button", class: "link", onclick: () => keepSeats(order) }, words);
  const rename = (draft, name) => (mine(draft).name = name.trim() || usualName(seat - 1));
  return el(
    "li",
    { role: "group", "aria-label": `Seat ${seat}` },
    badge(seat),
    el("label", {}, "Name", control("input", "name", { maxlength: 40, autocomplete: "off" }, rename)),
    el("label", {}, "Cash", control("input", "cash", { ...MONEY, required: true }, (draft, cash) => (mine(draft).cash = cash))),
    el("label", {}, "Stands on", control("select", "place", {}, (draft, place) => stand(draft, place, seat))),
    el(
      "div",
      { class: "extras" },
      el("label", { class: "inline" }, "Failed tries", control("input", "tries", { type: "number", min: 0 }, (draft, tries) => (mine(draft).tries = tries))),
      pardons.map((deck) => pardonBox(deck, keepCard(deck))),
      seat === 1 ? el("small", {}, "Moves next") : link("Let move next", [...seats.slice(seat - 1), ...seats.slice(0, seat - 1)]),
      seats.length > 2 && link("Remove", seats.filter((other) => other !== seat)),
    ),
  );
}

function drawPlayers(now) {
  const { players, board, pot } = now;
  const seats = players.map((_, n) => n + 1);
  const places = board.places.map(([id, name]) => [id, isHold(now, id) ? sentence(name || id) : `${id} ${name}`]);
  rows("position-players", [seats, board.pardons], () => seats.map((seat) => playerRow(seat, seats, board))).forEach((row, n) => {
    const field = (name) => row.querySelector(`[name=${name}]`);
    for (const name of ["name", "cash", "tries"]) fill(field(name), players[n][name]);
    offer(field("place"), places, players[n].place);
    field("tries").parentNode.hidden = !isHold(now, players[n].place);
    for (const box of row.querySelectorAll("[name=pardon]")) box.checked = players[n].pardons.includes(box.value);
  });
  $("position-add").disabled = players.length >= shown.game.seats.most;
  $("position-pot").parentNode.hidden = pot === null;
  fill($("position-pot"), pot ?? 0);
}

function tradeRow([from, to], { pardons }) {
  const mine = (draft) => transferOf(draft, from, to);
  return el(
    "li",
    { role: "group" },
    el("b"),
    el("label", {}, "Cash", control("input", "cash", { ...MONEY, placeholder: 0 }, (draft, cash) => (mine(draft).cash = cash))),
    el("label", {}, "Deeds", control("select", "deed", {}, (draft, square) => square && offerDeed(draft, square, [from, to]))),
    el("div", { class: "extras offered" }),
    el("div", { class: "extras" }, pardons.map((deck) => pardonBox(deck, (draft, wanted) => (mine(draft).pardons = toggled(mine(draft).pardons, deck, wanted))))),
  );
}

function drawTrade(now) {
  const { players, held, board, trade_fault: fault } = now;
  const [transfers, [one, other]] = [now.transfers ?? [], pair()];
  const names = players.map(({ name }, n) => [n + 1, name]);
  offer($("trade-one"), names, one);
  offer($("trade-other"), names, other);
  const others = transfers.filter(({ from, to }) => !(pair().includes(from) && pair().includes(to)));
  const ways = [[one, other], [other, one], ...others.map(({ from, to }) => [from, to])];
  rows("trade-rows", [ways, board.pardons], () => ways.map((way) => tradeRow(way, board))).forEach((row, n) => {
    const [from, to] = ways[n];
    const { cash, deeds, pardons } = transferOf({ transfers: [...transfers] }, from, to);
    const spare = Object.keys(held).filter((square) => held[square].seat === from && !deeds.includes(Number(square)));
    const chip = (square) =>
      el("button", { type: "button", title: "Take it out of the trade", onclick: () => amend((draft) => offerDeed(draft, square, ways[n])) }, `${placeName(now, square)} ×`);
    row.ariaLabel = row.firstChild.textContent = `${players[from - 1].name} gives ${players[to - 1].name}`;
    fill(row.querySelector("[name=cash]"), cash || "");
    offer(row.querySelector("select"), [["", spare.length ? "Add one…" : "None to add"], ...spare.map((square) => [square, placeName(now, square)])], "");
    row.querySelector(".offered").replaceChildren(...deeds.map(chip));
    for (const box of row.querySelectorAll("[name=pardon]")) {
      box.checked = pardons.includes(box.value);
      box.parentNode.hidden = !box.checked && !players[from - 1].pardons.includes(box.value);
    }
  });
  $("trade-fault").hidden = !fault;
  $("trade-fault").replaceChildren(worded(sentence(fault ?? "")));
  $("trade-clear").hidden = !transfers.length;
}

function draw() {
  if (!table()) return;
  drawPlayers(table());
  drawTrade(table());
}

/** Another pair begins another trade. */
function choosePair(side, seat) {
  const before = pair();
  amend((draft) => {
    chosenPair = before.includes(seat) ? before.toReversed() : before.with(side, seat);
    if (!before.includes(seat)) draft.transfers = [];
  });
}

$("position-add").addEventListener("click", () => amend(addPlayer));
$("position-pot").addEventListener("change", ({ target }) => target.reportValidity() && amend((draft) => void (draft.pot = Number(target.value))));
$("trade-clear").addEventListener("click", () => amend((draft) => void (draft.transfers = [])));
[$("trade-one"), $("trade-other")].forEach((select, side) => select.addEventListener("change", () => choosePair(side, Number(select.value))));
// Enter gives a field's value to the table, and does not start a tournament.
$("position-form").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input:not([type=checkbox])")) return;
  event.preventDefault();
  event.target.dispatchEvent(new Event("change"));
});
on("table", draw);
