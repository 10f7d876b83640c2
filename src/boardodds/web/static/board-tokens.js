// Each seat's tokens or pieces on the board.

import { $, svg } from "./dom.js";
import { UNIT, cellOf, middleOf, sideOf, standOf } from "./geometry.js";

const RADIUS = 35;
const COLOURS = 8;

const piecesOf = (place) => (/^\d+(\+\d+)+$/.test(place) ? String(place).split("+") : [String(place)]);

/** Give each side's squares and arrows the colour of the seat that sits there. */
export function seatSides(players) {
  const sides = Array.from({ length: players }, (_, seat) => sideOf(seat, players));
  for (const node of $("board").querySelectorAll("[data-side]")) {
    const seat = sides.indexOf(Number(node.dataset.side));
    for (let colour = 0; colour < COLOURS; colour++) node.classList.toggle(`seat-${colour}`, seat % COLOURS === colour);
  }
}

function token(seat) {
  const parts = [svg("circle", { r: RADIUS }), svg("path", { class: "bars", d: "M-20 -27V27M20 -27V27" }), svg("text", {}, seat + 1)];
  return svg("g", { class: `token seat-${seat % COLOURS}`, "data-seat": seat + 1 }, parts);
}

/** Pair a seat's tokens with its pieces, so that one which has not moved keeps its place. */
function paired(tokens, pieces) {
  const moved = [...pieces];
  const stays = tokens.map(({ dataset }) => (moved.includes(dataset.place) ? moved.splice(moved.indexOf(dataset.place), 1)[0] : null));
  return tokens.map((node, n) => [node, stays[n] ?? moved.shift()]);
}

/** Tokens on one cell shrink to share it. */
function arrange(cell, tokens) {
  const columns = Math.ceil(Math.sqrt(tokens.length));
  const pitch = UNIT * Math.min(Math.min(cell.width, cell.height) / columns, 1.2);
  const scale = Math.min(pitch / (2.1 * RADIUS), cell.width > 1.5 ? 1.3 : 1);
  const middle = middleOf(cell);
  tokens.forEach((node, n) => {
    const x = middle.x + pitch * ((n % columns) - (columns - 1) / 2);
    const y = middle.y + pitch * (Math.floor(n / columns) - (Math.ceil(tokens.length / columns) - 1) / 2);
    node.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  });
}

/** Put every seat's tokens where `places` says: a square, a hold, or pieces as in "0+5+8". */
export function standTokens(places) {
  const pieces = places.map(piecesOf);
  if ($("tokens").children.length !== pieces.flat().length) {
    $("tokens").replaceChildren(...pieces.flatMap((own, seat) => own.map(() => token(seat))));
    seatSides(places.length);
  }
  const standing = new Map();
  pieces.forEach((own, seat) => {
    for (const [node, place] of paired([...$("tokens").querySelectorAll(`[data-seat="${seat + 1}"]`)], own)) {
      const cell = standOf(place, sideOf(seat, places.length));
      node.dataset.place = place;
      node.classList.toggle("held", cellOf(place).role === "hold");
      standing.set(cell, [...(standing.get(cell) ?? []), node]);
    }
  });
  standing.forEach((tokens, cell) => arrange(cell, tokens));
}

/** A seat's place, with the piece that stands on `from` moved to `to`. */
export function withPieceOn(place, from, to) {
  const pieces = piecesOf(place);
  return pieces.with(Math.max(pieces.indexOf(String(from)), 0), to).join("+");
}
