// Chutes and ladders on the board: drawing them, and moving, adding and deleting them by pointer or by key.

import { edit, editing } from "./answers.js";
import { $, numberIn, onSubmit, svg, toast, update } from "./dom.js";
import { centre, drawnInFull, squareAt, squareBeyond } from "./geometry.js";
import { chute, ladder } from "./jump-art.js";
import { kept, on, same, shown } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ENDS = { from: "start", to: "end" };
const board = $("board");

let jumps = []; // as drawn, which may be ahead of the server
let layout = null; // that they are drawn on
let chosen = null; // the first square of the selected jump
let adding = null; // {from} while a new jump's squares are being picked
let drag = null;
let picking = false; // whether the last press was made while adding

const kindOf = ({ from, to }) => (to > from ? "ladder" : "chute");
const byFoot = (jumps) => jumps.toSorted((a, b) => a.from - b.from);
const find = (from) => jumps.find((jump) => jump.from === from);
const handleOf = (from, end) => board.querySelector(`.handle[data-from="${from}"][data-end="${end}"]`);

/** Why this jump cannot take the place of `old`, if it cannot. */
function objection({ from, to }, old) {
  const { size, loop } = shown.game;
  const last = loop ? size - 1 : size;
  if (Math.max(from, to) > last) return `The board ends at square ${last}.`;
  if (from === to) return "A chute or ladder must lead to another square.";
  if (from === size) return "Nothing can start on the last square.";
  if (find(from) && find(from) !== old) return `A ${kindOf(find(from))} already starts on ${from}.`;
  return null;
}

function picture(jump) {
  const kind = kindOf(jump);
  const attributes = { class: `jump ${kind}${jump.from === chosen ? " chosen" : ""}`, "data-from": jump.from };
  return svg("g", attributes, { ladder, chute }[kind](centre(jump.from), centre(jump.to)));
}

function handle(jump, end) {
  const { x, y } = centre(jump[end]);
  const shared = jumps.filter((other) => other.from === jump[end] || other.to === jump[end]);
  const aside = 36 * (shared.indexOf(jump) - (shared.length - 1) / 2); // so that each can be reached
  const label = `The ${ENDS[end]} of the ${kindOf(jump)} from ${jump.from} to ${jump.to}`;
  return svg(
    "g",
    {
      class: `handle ${kindOf(jump)} ${end}${jump.from === chosen ? " chosen" : ""}`,
      transform: `translate(${x + aside} ${y})`,
      "data-from": jump.from,
      "data-end": end,
      role: "button",
      tabindex: 0,
      "aria-label": label,
    },
    svg("title", {}, label),
    svg("circle", { class: "reach", r: shared.length > 1 ? 22 : 46 }),
    svg("circle", { class: "knob", r: end === "from" ? 18 : 14 }),
  );
}

function hint() {
  if (adding) return adding.from === null ? "Pick the square where it starts." : "Now pick the square where it ends.";
  if (!drawnInFull()) return "This board is too large to draw square by square, so each cell holds several.";
  if (chosen !== null) return "Drag either end, or move it with the arrow keys. Delete removes it.";
  return `${jumps.length ? "Drag either end of a chute or ladder, and watch the odds change. " : ""}Click a square to change what it does.`;
}

function drawForm() {
  const jump = find(chosen);
  $("hint").textContent = hint();
  $("add-jump").setAttribute("aria-pressed", Boolean(adding));
  $("jump-fields").hidden = !(adding || jump);
  $("jump-delete").hidden = !jump;
  $("jump-apply").textContent = jump ? "Move" : "Add";
  $("jump-from").value = (jump ?? adding)?.from ?? "";
  $("jump-to").value = jump?.to ?? "";
  board.classList.toggle("adding", Boolean(adding));
  board.querySelector(".picked")?.classList.remove("picked");
  board.querySelector(`.cell[data-place="${adding?.from}"]`)?.classList.add("picked");
}

/** `end` of the chosen jump gets the keyboard. Without it, the keyboard stays where it was. */
function draw(end = document.activeElement.dataset?.end) {
  const visible = drawnInFull() ? byFoot(jumps) : [];
  update($("jumps"), visible.map(picture));
  update($("handles"), visible.flatMap((jump) => [handle(jump, "from"), handle(jump, "to")]));
  if (end) handleOf(chosen, end)?.focus({ preventScroll: true });
  drawForm();
}

function select(from) {
  [chosen, adding] = [from, null];
  for (const node of board.querySelectorAll(".jump, .handle")) {
    node.classList.toggle("chosen", node.dataset.from === String(from));
  }
  drawForm();
}

/** Put `jump` in the place of `old`. Either may be missing. */
function put(jump, old, gesture) {
  const why = shown.gameOf !== kept.work && shown.trouble ? "Mend the game file first, or undo." : jump && objection(jump, old);
  if (why) return toast(why);
  jumps = [...jumps.filter((other) => other !== old), ...(jump ? [jump] : [])];
  [chosen, adding] = [old && jump ? jump.from : null, null]; // a new jump is not selected, so Add never turns into Move
  edit({ jumps }, gesture);
  draw();
}

function squareUnder({ clientX, clientY }) {
  return squareAt(new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse()));
}

function pick(square) {
  if (square === null || !drawnInFull()) return;
  if (adding.from !== null) return put({ from: adding.from, to: square });
  const why = objection({ from: square, to: -1 });
  if (why) return toast(why);
  adding = { from: square };
  drawForm();
}

function press(event) {
  if (event.button || !shown.game) return;
  picking = Boolean(adding);
  if (picking) return; // it waits for the click, which a finger that scrolls never gives
  const { from, end } = event.target.closest("[data-from]")?.dataset ?? {};
  select(from === undefined ? null : Number(from));
  if (from === undefined) return;
  handleOf(from, end ?? "from").focus({ preventScroll: true });
  if (!end) return;
  drag = { end, began: find(chosen), gesture: Symbol("drag") };
  board.setPointerCapture(event.pointerId);
}

function move(event) {
  const [square, old] = [drag && squareUnder(event), find(chosen)];
  if (square === null || !old || square === old[drag.end]) return;
  const jump = { ...old, [drag.end]: square };
  if (!objection(jump, old)) put(jump, old, drag.gesture);
}

function release() {
  drag = null;
  catchUp();
}

function giveUp() {
  if (drag && find(chosen) !== drag.began) put(drag.began, find(chosen), drag.gesture);
  else if (!drag && shown.game) select(null);
  drag = null;
}

/** What is typed takes the place of the number that is there. */
function typeInto(field) {
  field.focus();
  field.select();
}

function key(event) {
  const [{ end }, old] = [event.target.dataset, find(chosen)];
  if (!end || !old) return;
  if (ARROWS[event.key]) {
    const moved = (square) => ({ ...old, [end]: square });
    const square = squareBeyond(old[end], ARROWS[event.key], (square) => !objection(moved(square), old));
    if (square !== null) put(moved(square), old);
  } else if (["Delete", "Backspace"].includes(event.key)) remove();
  else if (["Enter", " "].includes(event.key)) typeInto($(`jump-${end}`));
  else return;
  event.preventDefault();
}

function remove() {
  put(null, find(chosen));
  $("add-jump").focus({ preventScroll: true });
}

/** Show the server's jumps, unless it has yet to hear of the latest change. */
function catchUp() {
  if (!shown.game || drag || editing() || (shown.gameOf !== kept.work && !shown.trouble)) return;
  if (same(byFoot(jumps), byFoot(shown.game.jumps)) && same(layout, shown.game.layout)) return;
  ({ jumps, layout } = shown.game);
  if (!find(chosen)) chosen = null;
  draw();
}

board.addEventListener("pointerdown", press);
board.addEventListener("click", (event) => picking && adding && pick(squareUnder(event)));
board.addEventListener("mousedown", (event) => event.preventDefault()); // `press` has placed the keyboard
board.addEventListener("pointermove", move);
board.addEventListener("lostpointercapture", release);
board.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false }); // or the page scrolls
board.addEventListener("keydown", key);
$("table").addEventListener("focusin", ({ target }) => target.dataset.end && select(Number(target.dataset.from)));
addEventListener("keydown", (event) => event.key === "Escape" && giveUp());

$("add-jump").addEventListener("click", () => {
  if (!shown.game) return;
  const was = adding;
  select(null);
  adding = was ? null : { from: null };
  drawForm();
});
$("jump-delete").addEventListener("click", remove);
onSubmit($("jump-form"), () => {
  const jump = { from: numberIn($("jump-from")), to: numberIn($("jump-to")) };
  const isNew = Boolean(adding);
  put(jump, find(chosen));
  if (isNew && !adding) $("add-jump").focus({ preventScroll: true });
});

on("game edited trouble", catchUp);
on("open", () => {
  [chosen, adding, drag, layout] = [null, null, null, null];
});
