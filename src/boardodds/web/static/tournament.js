// On the Money tab: whole games between strategies, from the start or from a position.

import { chartWidth } from "./answers.js";
import { ask, refused } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { $, count, el, numberIn, offer, onSubmit, sentence, toast } from "./dom.js";
import { drawChart } from "./figure.js";
import { downloadReport } from "./files.js";
import { choose, kept, on, shown } from "./store.js";
import { Task } from "./task.js";

const OWN = "own";
const MODEL = "balanced"; // a strategy of one's own starts as a copy of it
const [FEWEST, MOST] = [2, 8];
const SIZES = [100, 1_000, 10_000, 100_000, 1_000_000];
const SHEETS = ["strategy", "position", "trade"];
const PARTS = {
  cash: "Money over time",
  length: "How long a game takes",
  groups: "What the winners held",
  wins: "Who wins",
  trade: "What the trade changes",
};
const task = new Task($("tournament-task"));
let shipped = null;
let charts = {};

const seated = () => kept.seats.split(",");
const seat = (names) => choose({ seats: names.join(",") });

/** Who plays, as the server asks for it. */
export const entrants = () => ({ strategies: seated(), strategy: kept.strategy, seed: kept.seed });

function drawSeats() {
  if (!shipped) return;
  const names = seated();
  const offered = [...shipped.map(({ name }) => [name, sentence(name)]), [OWN, "Your own…"]];
  const fields = $("tournament-seats").children;
  while (fields.length > names.length) fields[names.length].remove();
  names.forEach((name, n) => {
    const onchange = ({ target }) => seat(seated().with(n, target.value));
    if (!fields[n]) $("tournament-seats").append(el("label", {}, `Player ${n + 1}`, el("select", { onchange })));
    offer(fields[n].lastChild, offered, name);
  });
  const about = ({ name, about }) => el("small", {}, el("b", {}, `${sentence(name)}. `), about);
  $("strategy-notes").replaceChildren(...shipped.filter(({ name }) => names.includes(name)).map(about));
  $("strategy-field").hidden = !names.includes(OWN);
  if (names.includes(OWN) && !kept.strategy) {
    choose({ strategy: shipped.find(({ name }) => name === MODEL).file.replace(/^(name|about):.*\n/gm, "") });
  }
  $("seat-add").disabled = names.length >= MOST;
  $("seat-remove").disabled = names.length <= FEWEST;
}

async function listStrategies() {
  if (shipped || !shown.game?.money || kept.tab !== "money") return;
  shipped = (await ask("strategies")).strategies;
  drawSeats();
}

/** Each of the first two players holds what the other needs for a group, and they swap. */
function example() {
  const groups = Object.values(shown.income.groups).filter(({ squares, kind }) => kind === "street" && squares.length > 1);
  if (groups.length < 2) return toast("This board has too few groups of streets for the example.");
  const [[first, ...mine], [second, ...yours]] = groups.slice(groups.length / 2 - 1).map(({ squares }) => squares);
  const player = (name, deeds) => `  - {name: ${name}, cash: 900, deeds: [${deeds.join(", ")}]}\n`;
  const transfer = (from, to, deed) => `  - {from: ${from}, to: ${to}, deeds: [${deed}]}\n`;
  choose({
    seats: `${MODEL},${MODEL}`,
    position: `players:\n${player("Ada", [...mine, second])}${player("Ben", [...yours, first])}`,
    trade: `transfers:\n${transfer("Ada", "Ben", second)}${transfer("Ben", "Ada", first)}`,
  });
}

function drawPart() {
  const part = $("tournament-part").value;
  return drawChart($("tournament-chart"), charts[part], `tournament-${part}`);
}

function drawResult(result = { charts: {} }) {
  charts = result.charts;
  const parts = Object.entries(PARTS).filter(([part]) => part in charts);
  $("tournament-more").hidden = !parts.length;
  if (parts.length) offer($("tournament-part"), parts, $("tournament-part").value);
  drawBlocks($("tournament-result"), result);
  drawPart();
}

function clear() {
  task.reset();
  drawResult();
}

async function run() {
  const asked = { size: Number($("tournament-size").value), max_rounds: numberIn($("tournament-rounds")) };
  const from = $("tournament-from").open && { position: kept.position, trade: kept.trade };
  clear();
  const body = { ...kept.work, ...entrants(), ...asked, ...from, width: chartWidth() };
  const result = await task.follow("Starting…", "tournament", body, ({ done, total, blocks }) => {
    task.progress(`${count(done)} of ${count(total)} games played.`, done / total);
    drawBlocks($("tournament-result"), { blocks });
  });
  if (!result) return;
  task.say(`${count(result.tournament.games)} games played with seed ${result.tournament.seed}.`);
  $("tournament-report").onclick = () => downloadReport("tournament-report", body);
  drawResult(result);
}

for (const sheet of SHEETS) {
  $(sheet).addEventListener("input", ({ target }) => choose({ [sheet]: target.value }));
  on(`start ${sheet}`, () => $(sheet).value === kept[sheet] || ($(sheet).value = kept[sheet]));
}

offer($("tournament-size"), SIZES.map((size) => [size, count(size)]), 10_000);
$("seat-add").addEventListener("click", () => seat([...seated(), MODEL]));
$("seat-remove").addEventListener("click", () => seat(seated().slice(0, -1)));
$("position-example").addEventListener("click", example);
$("tournament-part").addEventListener("change", drawPart);
onSubmit($("tournament-form"), run);

on("start", () => ($("tournament-from").open = Boolean(kept.position)));
on("income", () => ($("position-example").disabled = !shown.income));
on("game tab", () => listStrategies().catch(refused((error) => task.say(error.message, "failed"))));
on("seats", drawSeats);
on("work seats", clear);
