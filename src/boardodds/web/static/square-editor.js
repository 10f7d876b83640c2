// Picking a square, by pointer or by key, and the editor that opens for it.

import { design, readFile, watchFile, withdrawComplaint } from "./design-state.js";
import { $, svg } from "./dom.js";
import { hint } from "./form-controls.js";
import { redraw } from "./form-redraw.js";
import { cellOf, drawnInFull, squareAt, squareBeyond, UNIT } from "./geometry.js";
import { squareForm } from "./square-form.js";
import { emit, kept, on, shown } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BUSY_TABS = ["play", "money"]; // where the board shows a game in progress
const [board, editor, form] = [$("board"), $("square-editor"), $("square-form")];
const ring = svg("rect", { id: "square-ring" });
const phone = matchMedia("(max-width: 759px)");

let chosen = null; // the square in the editor
let reached = 0; // the square that Tab leads to
let pressed = null; // {x, y, on a jump} of a press that may become a click
let hasKeyboard = false;

const lastSquare = () => shown.game.size - (shown.game.loop ? 1 : 0);
const nodeOf = (square) => $("cells").children[shown.game.layout.cells.indexOf(cellOf(square))];
const mayEdit = () => shown.game && !BUSY_TABS.includes(kept.tab);

function drawBoard() {
  if (!shown.game) return close();
  if (chosen > lastSquare()) close();
  reached = Math.min(reached, lastSquare());
  const node = nodeOf(reached);
  node.setAttribute("tabindex", 0);
  node.setAttribute("role", "button");
  if (hasKeyboard) node.focus({ preventScroll: true });
  for (const other of $("cells").querySelectorAll("[tabindex]")) {
    if (other !== node) ["tabindex", "role"].forEach((name) => other.removeAttribute(name));
  }
  if (chosen === null) return ring.remove();
  const cell = cellOf(chosen);
  for (const side of ["x", "y", "width", "height"]) ring.setAttribute(side, UNIT * cell[side]);
  $("labels").after(ring);
  const plain = chosen === shown.game.size ? "The finish." : "Nothing special happens here.";
  $("square-words").textContent = shown.game.squares[chosen] ?? (drawnInFull() ? plain : "");
  Object.assign($("square-number"), { value: chosen, max: lastSquare() });
}

function drawForm() {
  if (chosen === null) return;
  if (design.fault) redraw(form, [hint(`Undo, or mend the game file first. ${design.fault.located}`)]);
  else if (design.file) redraw(form, squareForm(chosen));
}

function show(square) {
  if (!shown.game || square < 0 || square > lastSquare()) return;
  if (form.contains(document.activeElement)) document.activeElement.blur(); // what was typed belongs to the last square
  if (square !== chosen) {
    withdrawComplaint();
    form.replaceChildren();
  }
  chosen = reached = design.square = square;
  editor.hidden = false;
  drawBoard();
  readFile();
  if (phone.matches) ring.scrollIntoView({ block: "nearest" });
  else editor.firstElementChild.scrollIntoView({ block: "nearest" });
}

function close() {
  if (chosen === null) return;
  const hadKeyboard = editor.contains(document.activeElement);
  if (hadKeyboard) document.activeElement.blur();
  chosen = design.square = null;
  editor.hidden = true;
  ring.remove();
  if (hadKeyboard && shown.game) nodeOf(Math.min(reached, lastSquare()))?.focus({ preventScroll: true });
}

function press({ clientX: x, clientY: y, target }) {
  const isFree = mayEdit() && !board.classList.contains("adding");
  pressed = isFree ? { x, y, onJump: Boolean(target.closest("[data-from]")) } : null;
}

/** A click on a chute or ladder is for that, unless squares are being designed. */
function click({ clientX, clientY, target }) {
  const [was, hold] = [pressed, target.closest(".cell.hold")];
  pressed = null;
  if (!was || Math.hypot(clientX - was.x, clientY - was.y) > 12) return;
  if (was.onJump && chosen === null && kept.tab !== "design") return;
  if (hold) return emit("show-part", ["holds", hold.dataset.place]);
  const square = squareAt(new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse()));
  if (square !== null) show(square);
}

function key(event) {
  if (ARROWS[event.key]) {
    reached = squareBeyond(reached, ARROWS[event.key], (square) => cellOf(square) !== cellOf(reached)) ?? reached;
    if (chosen === null) drawBoard();
    else show(reached);
  } else if (["Enter", " "].includes(event.key) && mayEdit()) {
    show(reached);
    editor.focus();
  } else return;
  event.preventDefault();
}

board.addEventListener("pointerdown", press, true);
board.addEventListener("click", click);
$("cells").addEventListener("keydown", key);
addEventListener("focusin", ({ target }) => (hasKeyboard = $("cells").contains(target)));
addEventListener("pointerdown", () => (hasKeyboard = false), true);
editor.addEventListener("keydown", (event) => event.key === "Escape" && close());
$("square-close").addEventListener("click", close);
$("square-before").addEventListener("click", () => show(chosen - 1));
$("square-after").addEventListener("click", () => show(chosen + 1));
$("square-number").addEventListener("change", ({ target }) => target.reportValidity() && show(Number(target.value)));
document.querySelector("[role=tablist]").addEventListener("click", close);

watchFile(() => chosen !== null);
on("open", () => (reached = 0));
on("game blank", drawBoard);
on("design", drawForm);
on("open show-part show-line", close);
on("tab", () => BUSY_TABS.includes(kept.tab) && close());
on("show-square", (square) => {
  show(square);
  editor.focus();
});
