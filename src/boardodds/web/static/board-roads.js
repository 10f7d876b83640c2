// The way round the board: arrows from square to square, and the signs of stops and safe squares.

import { svg } from "./dom.js";
import { UNIT } from "./geometry.js";

const HEAD = 20; // an arrowhead's length
const SIGN = 14; // a sign's radius
const SHAPES = {
  stop: "M-.41 -1H.41L1 -.41V.41L.41 1H-.41L-1 .41V-.41ZM-.6 0H.6",
  safe: "M0 -1.1L.95 -.75V0Q.95 .8 0 1.2Q-.95 .8 -.95 0V-.75Z",
};

function road({ start, end, points, fork, owner }) {
  const line = points.map(([x, y]) => [UNIT * x, UNIT * y]);
  const [[fromX, fromY], [x, y]] = line.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const head = Math.min(Math.hypot(x - fromX, y - fromY), HEAD);
  const shaft = line.with(-1, [x - 0.9 * head * Math.cos(angle), y - 0.9 * head * Math.sin(angle)]);
  const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI}) scale(${head})`;
  return svg(
    "g",
    { class: `road ${fork ? "fork" : ""}`, "data-from": start, "data-to": end, "data-side": owner },
    svg("polyline", { points: shaft.join(" ") }),
    svg("path", { d: "M0 0L-1 .6V-.6Z", transform }),
  );
}

export const roads = (layout) => layout.roads.map(road);

/** In the cell's top right corner. */
export function signs(cell) {
  const kinds = Object.keys(SHAPES).filter((kind) => cell[kind]);
  return kinds.map((kind, n) => {
    const [x, y] = [UNIT * (cell.x + cell.width) - 6 - SIGN * (1 + 2.2 * n), UNIT * cell.y + 7 + SIGN];
    return svg("path", { class: `sign ${kind}`, d: SHAPES[kind], transform: `translate(${x} ${y}) scale(${SIGN})` });
  });
}
