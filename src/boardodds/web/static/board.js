// The squares of the board, and their shading.

import { roads, signs } from "./board-roads.js";
import { seatSides } from "./board-tokens.js";
import { $, sentence, svg } from "./dom.js";
import { UNIT } from "./geometry.js";
import "./printing.js";
import { choose, kept, on, shown } from "./store.js";

const MARGIN = 6;
const BAND = 26; // the depth of a square's colour on a ring
const PALE = [247, 250, 252];
const DEEP = [92, 158, 214]; // still light enough for black numbers
const HUNDREDTHS = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
let drawn = null;
let tapped = null; // the cell whose words are read out

const box = ({ x, y, width, height }) => ({ x: UNIT * x, y: UNIT * y, width: UNIT * width, height: UNIT * height });

/** A cell's coloured band, and the room that is left. */
function split({ x, y, width, height }, side, depth) {
  const [wide, high] = [width - depth, height - depth];
  return {
    top: [{ x, y, width, height: depth }, { x, y: y + depth, width, height: high }],
    bottom: [{ x, y: y + high, width, height: depth }, { x, y, width, height: high }],
    left: [{ x, y, width: depth, height }, { x: x + depth, y, width: wide, height }],
    right: [{ x: x + wide, y, width: depth, height }, { x, y, width: wide, height }],
  }[side];
}

export function parts(cell) {
  const ring = shown.game.layout.shape === "ring";
  return split(box(cell), ring ? cell.side : "bottom", cell.color ? (ring ? BAND : 20) : 0);
}

function wrap(text, letters, most) {
  const lines = [];
  for (const word of text.split(/\s+/)) {
    if (lines.length && lines.at(-1).length + word.length < letters) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  const cut = (line, n) => (line.length > 15 || (n === most - 1 && lines.length > most) ? `${line.slice(0, 14)}…` : line);
  return lines.slice(0, most).map(cut);
}

/** Lines of text round a point. One that would be too wide is squeezed. */
function block(lines, { x, y }, width, size, kindOf) {
  return lines.map((line, n) => {
    const fit = line.length * size * 0.53 > width && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
    const at = { x, y: y + (n - (lines.length - 1) / 2) * size * 1.08 };
    return svg("text", { class: kindOf(n), "font-size": size, ...at, ...fit }, line);
  });
}

/** A square's name and effects as lines. Where they are many the type is smaller, and each effect begins a line. */
function lettering(name, does, room, ring) {
  const set = (type, letters, most, effects) => {
    const heading = name ? wrap(name, letters, most) : [];
    const all = [...heading, ...effects.filter(Boolean).flatMap((effect) => wrap(effect, letters, Infinity))];
    const lines = all.slice(0, most).map((line, n) => (n === most - 1 && all.length > most ? `${line}…` : line));
    return { lines, named: heading.length, type, fits: all.length <= most };
  };
  const effects = does.split(", ");
  const usual = set(ring ? 18 : 21, Math.min(room.width / 9, 14), room.height > (ring ? 1.2 : 0.9) * UNIT ? 3 : 2, effects);
  return usual.fits || ring ? usual : set(16, Math.min(room.width / 7, 15), Math.max(Math.floor((room.height - 28) / 17), 1), effects);
}

function labels(cell) {
  const [, room] = parts(cell);
  const ring = shown.game.layout.shape === "ring";
  const name = sentence(cell.name) || { start: "Start", end: "Finish" }[cell.role] || "";
  const does = (cell.label && shown.game.actions[cell.place]) || "";
  const { lines, named, type } = lettering(name, name.toLowerCase().includes(does.toLowerCase()) ? "" : does, room, ring);
  const y = ring || cell.height > 1.5 ? room.height / 2 - 2 : room.height - 5 - 0.52 * type * lines.length; // under a jump's end
  const middle = { x: room.x + room.width / 2, y: room.y + y };
  const size = ring ? 17 : shown.game.layout.span > 1 ? 27 : 23;
  const number = shown.game.layout.span > 1 ? cell.place : cell.label;
  return [
    cell.role !== "square" && svg("rect", { class: "outline", ...box(cell) }),
    svg("text", { class: "number", x: room.x + 7, y: room.y + size + 2, "font-size": size }, number),
    ...block(lines, middle, room.width - 10, type, (n) => (n < named ? "name" : "name does")),
    ...signs(cell),
    ring && svg("text", { class: "share", "data-place": cell.place, x: middle.x, y: room.y + room.height - 9 }),
  ];
}

function square(cell, n) {
  return svg(
    "g",
    { class: `cell ${cell.role} ${n % 2 ? "odd" : ""} ${cell.stop ? "stop" : ""}`, "data-place": cell.place, "data-side": cell.owner },
    svg("title", {}, cell.place),
    svg("rect", { class: "face", ...box(cell) }),
    cell.color && svg("rect", { class: "band", fill: cell.color, ...parts(cell)[0] }),
  );
}

function drawBoard() {
  const { layout, actions, title, about } = shown.game;
  $("title").textContent = title;
  $("about").textContent = about;
  if (drawn !== (drawn = JSON.stringify([layout, actions, title]))) drawSquares(layout, title);
  seatSides(shown.gameOf.players);
  drawShading();
}

function drawSquares(layout, title) {
  const [width, height] = [UNIT * layout.width, UNIT * layout.height];
  const middle = { x: width / 2, y: height / 2 };
  const hollow = layout.shape === "ring" && layout.width > 6 && layout.height > 6;
  const banner = hollow ? block(wrap(title, 14, 3), middle, width - 4 * UNIT, width / 18, () => "banner") : [];
  $("board").setAttribute("viewBox", [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN]);
  $("labels").setAttribute("class", layout.shape);
  $("cells").replaceChildren(...layout.cells.map(square));
  $("labels").replaceChildren(...banner, ...roads(layout), ...layout.cells.flatMap(labels).filter(Boolean));
}

function written(rests) {
  return shown.game.endless ? `${(100 * rests).toFixed(1)}%` : HUNDREDTHS.format(rests);
}

/** A few extreme squares must not wash out the rest. On an endless loop, most squares are much alike. */
function scale(rests) {
  const sorted = rests.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))];
  const most = Math.min(at(1), 1.25 * at(0.95) || Infinity);
  return { least: shown.game.endless ? 0.85 * at(0.15) : 0, most, clipped: most < at(1) };
}

function drawShading() {
  const { layout, endless, squares } = shown.game;
  const rests = !layout.routes.length && shown.odds?.shading?.length === layout.cells.length ? shown.odds.shading : null;
  const { least, most, clipped } = scale(rests ?? [0]);
  const shading = kept.shade && most > 0;
  const depth = (value) => Math.min(Math.max((value - least) / (most - least), 0), 1);
  const unit = endless ? "of rolls end here" : "landings in a one-player game";
  [...$("cells").children].forEach((node, n) => {
    const { place, label, name } = layout.cells[n];
    const colour = shading && PALE.map((pale, part) => Math.round(pale + (DEEP[part] - pale) * depth(rests[n])));
    const called = name ? `${label} ${name}`.trim() : label ? `Square ${label}` : "A square of the ring";
    const figure = rests ? `: ${written(rests[n])} ${unit}` : "";
    node.children[0].firstChild.data = [called + figure, label && squares[place]].filter(Boolean).join(". ");
    node.children[1].style.fill = colour ? `rgb(${colour})` : "";
  });
  $("labels").querySelectorAll(".share").forEach((node, n) => (node.textContent = shading ? written(rests[n]) : ""));
  $("shade").checked = kept.shade;
  $("shade").closest(".legend").hidden = !rests;
  $("scale").hidden = !shading;
  if (!shading) return;
  $("scale-low").textContent = least ? `≤ ${written(least)}` : "0";
  $("scale-high").textContent = `${written(most)}${clipped ? "+" : ""} ${endless ? "of rolls" : "a game"}`;
}

function readOut(cell) {
  tapped = cell;
  $("readout").textContent = cell?.firstChild.textContent ?? "";
}

$("shade").addEventListener("change", ({ target }) => choose({ shade: target.checked }));
$("cells").addEventListener("click", ({ target }) => readOut(target.parentNode));
on("work tab", () => readOut(null));
on("game", drawBoard);
on("odds shade", drawShading);
on("odds", () => readOut(tapped));
