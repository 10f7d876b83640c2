// In a game with money: each player's cash, and who holds what on the board.

import { parts } from "./board.js";
import { $, count, el, sentence, svg } from "./dom.js";
import { cellOf } from "./geometry.js";

const PLATE = 24;

export const badge = (seat) => el("b", { class: `seat seat-${(seat - 1) % 8}` }, seat);

function buildings(level, hotel, room) {
  const [many, wide] = level === hotel ? [1, 40] : [level, Math.min(room / level - 3, 14)];
  const roof = (_, n) => svg("path", { d: `M${24 + n * (wide + 3)} 20v-9l${wide / 2} -7l${wide / 2} 7v9z` });
  return Array.from({ length: many }, roof);
}

/** A plate in the owner's colour, with its number and what stands there. */
function deed(square, { seat, level, mortgaged }, hotel, offered) {
  const [, { x, y, width, height }] = parts(cellOf(square));
  const built = mortgaged ? "mortgaged" : level === hotel ? "a hotel" : `${level} house${level === 1 ? "" : "s"}`;
  return svg(
    "g",
    {
      class: `deed seat-${(seat - 1) % 8}${mortgaged ? " mortgaged" : ""}${offered ? " offered" : ""}`,
      transform: `translate(${x + 3} ${y + height - PLATE - 3})`,
      "data-place": square,
      role: "img",
      "aria-label": `Square ${square}: seat ${seat}, ${built}${offered ? ", in the trade" : ""}`,
    },
    svg("rect", { width: width - 6, height: PLATE }),
    svg("text", { x: 6, y: PLATE / 2 }, seat),
    mortgaged ? svg("text", { class: "word", x: 21, y: PLATE / 2, textLength: 68 }, built) : buildings(level, hotel, width - 32),
  );
}

/** `held` is by square. The squares that are `offered` are part of a trade. */
export function drawDeeds(held, hotel, offered = []) {
  const owned = Object.entries(held).filter(([, holding]) => holding);
  $("deeds").replaceChildren(...owned.map(([square, holding]) => deed(square, holding, hotel, offered.includes(Number(square)))));
}

/** As things stand after so many steps. A game without money shows nothing. */
export function drawHoldings(game, at) {
  const steps = game?.cash ? game.steps.slice(0, at) : [];
  const out = steps.flatMap(({ bankrupt }) => bankrupt);
  const purse = (cash, n) => {
    const strategy = el("small", {}, sentence(game.standings[n].strategy));
    return el("li", {}, badge(n + 1), el("span", {}, out.includes(n + 1) ? "Bankrupt" : count(cash), strategy));
  };
  drawDeeds(Object.assign({}, game?.deeds, ...steps.map(({ deeds }) => deeds)), game?.hotel);
  $("play-cash").replaceChildren(...((steps.at(-1) ?? game)?.cash ?? []).map(purse));
  [...$("tokens").children].forEach((token, n) => token.classList.toggle("out", out.includes(n + 1)));
}
