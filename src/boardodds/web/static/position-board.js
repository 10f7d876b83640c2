// A position on the board, and the tools that change it by a click on a square.

import { standTokens } from "./board-tokens.js";
import { $, offer, onSubmit } from "./dom.js";
import { drawDeeds } from "./holdings.js";
import { pair } from "./position-form.js";
import { build, giveDeed, isHold, mortgage, offerDeed, stand } from "./position-moves.js";
import { amend, table } from "./position.js";
import { kept, on, shown } from "./store.js";

const TOOLS = {
  deed: { act: giveDeed, forPlayer: true, hint: "Click a property to give it to this player, and again to take it back." },
  house: { act: build, hint: "Click a street to add a house. After the hotel, its group is cleared." },
  mortgage: { act: mortgage, hint: "Click a property to mortgage it, and again to lift the mortgage." },
  token: { act: stand, forPlayer: true, hint: "Click the square where this player stands." },
  trade: { act: (draft, square) => offerDeed(draft, square, pair()), hint: "Click a property to put it into the trade, and again to take it out." },
};
const form = $("position-tools");
let drawn = null;

const isInUse = () => kept.tab === "money" && kept.fromPosition && Boolean(shown.game?.money);

function useOn(place) {
  const [{ act }, seat] = [TOOLS[form.elements.tool.value], Number($("position-seat").value)];
  amend((draft) => void act(draft, place, seat));
}

function drawTool() {
  const { forPlayer, hint } = TOOLS[form.elements.tool.value];
  $("position-seat").disabled = !forPlayer;
  $("position-hint").textContent = hint;
}

function draw() {
  const now = isInUse() ? table() : null;
  form.hidden = !isInUse();
  document.body.classList.toggle("at-table", isInUse());
  document.body.classList.toggle("table-read", Boolean(now));
  if (now === drawn && (!now || $("tokens").children.length)) return;
  drawn = now;
  if (!now) return;
  const offered = (now.transfers ?? []).flatMap(({ deeds }) => deeds);
  drawDeeds(now.held, now.board.hotel, offered);
  standTokens(now.players.map(({ place }) => place));
  for (const token of $("tokens").children) token.classList.remove("out");
  offer($("position-seat"), now.players.map(({ name }, n) => [n + 1, name]), $("position-seat").value);
  offer($("position-square"), now.board.places.map(([id, name]) => [id, isHold(now, id) ? name || id : `${id} ${name}`]), $("position-square").value);
}

/** While a position is being entered, a click on a square, or Enter there, is for that alone. */
function press(event) {
  const cell = isInUse() && event.target.closest("#board .cell");
  if (!cell) return;
  event.stopPropagation();
  event.preventDefault();
  $("position-square").value = cell.dataset.place;
  useOn(cell.dataset.place);
}

$("table").addEventListener("click", press, true);
$("table").addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && press(event), true);
form.addEventListener("change", drawTool);
onSubmit(form, () => useOn($("position-square").value));
on("any", draw);
drawTool();
