// Where things are on the board that is on show. The server's cells are one unit wide; here they are 100.

import { shown } from "./store.js";

export const UNIT = 100;

/** The side of the board at which a seat sits. Both count from 0. */
export function sideOf(seat, players) {
  const { routes, spread } = shown.game.layout;
  const sides = routes.length || 1;
  return (spread ? seat * Math.max(Math.floor(sides / players), 1) : seat) % sides;
}

/** The cell of a square's number, as that side counts, or of a hold's key. */
export function cellOf(place, side = 0) {
  const { cells, apart, span, routes } = shown.game.layout;
  if (routes.length) return cells[routes[side][Number(place)]];
  const hold = cells.find((cell) => cell.role === "hold" && cell.place === place);
  return hold ?? cells[Math.floor((Number(place) - apart) / span) + apart];
}

/** The cell on which a token is drawn. In a hold that lies off the board, it stays on the hold's square. */
export function standOf(place, side = 0) {
  const { held_on: heldOn } = shown.game.layout;
  return cellOf(Object.hasOwn(heldOn, place) ? heldOn[place] : place, side);
}

export const middleOf = ({ x, y, width, height }) => ({ x: UNIT * (x + width / 2), y: UNIT * (y + height / 2) });

export const centre = (place) => middleOf(standOf(place));

/** The square at a point of the board, or null. */
export function squareAt({ x, y }) {
  const within = (value, from, length) => value >= UNIT * from && value < UNIT * (from + length);
  const cell = shown.game.layout.cells.find((cell) => within(x, cell.x, cell.width) && within(y, cell.y, cell.height));
  return cell?.label ? Number(cell.place) : null;
}

/** The nearest square straight ahead that `fits`, or null. */
export function squareBeyond(square, [across, down], fits) {
  const { width, height } = shown.game.layout;
  const { x, y } = centre(square);
  for (let far = UNIT / 4; far < UNIT * Math.max(width, height); far += UNIT / 4) {
    const found = squareAt({ x: x + far * across, y: y + far * down });
    if (found !== null && found !== square && fits(found)) return found;
  }
  return null;
}

/** Whether each square has a cell of its own. Only then are jumps drawn. */
export const drawnInFull = () => shown.game.layout.span === 1;
