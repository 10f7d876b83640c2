// On the Money tab: whole games between strategies, from the start or from a position.

import { ask, refused } from "./api.js";
import { drawBlocks } from "./blocks.js";
import { $, count, el, offer, onSubmit, sentence, toast } from "./dom.js";
import { keepField } from "./fields.js";
import { drawChart } from "./figure.js";
import { downloadReport } from "./files.js";
import { amended, positionInUse } from "./position.js";
import { SETUP } from "./records.js";
import { Result } from "./results.js";
import { setPlayers } from "./rules.js";
import { choose, kept, on, revise, shown, undo } from "./store.js";
import { Task } from "./task.js";
import { offerPin } from "./tournament-pin.js";

const OWN = "own";
const MODEL = "balanced"; // a strategy of one's own starts as a copy of it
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

/** A strategy for each of the game's players. */
export const seated = () => Array.from({ length: kept.work.players }, (_, n) => kept.seats.split(",")[n] || MODEL);

/** Who plays, as the server asks for it. */
export const entrants = () => ({ strategies: seated(), strategy: seated().includes(OWN) ? kept.strategy : "", seed: kept.seed });

/** A strategy of one's own starts as a copy. */
function pick(n, name) {
  const model = shipped.find(({ name }) => name === MODEL).file.replace(/^(name|about):.*\n/gm, "");
  revise({ seats: seated().with(n, name).join(","), strategy: kept.strategy || (name === OWN ? model : "") });
}

function drawSeats() {
  if (!shipped || !shown.game?.money) return;
  const names = seated();
  const offered = [...shipped.map(({ name }) => [name, sentence(name)]), [OWN, "Your own…"]];
  const fields = $("tournament-seats").children;
  while (fields.length > names.length) fields[names.length].remove();
  names.forEach((name, n) => {
    const onchange = ({ target }) => pick(n, target.value);
    if (!fields[n]) $("tournament-seats").append(el("label", {}, `Player ${n + 1}`, el("select", { onchange })));
    offer(fields[n].lastChild, offered, name);
  });
  const about = ({ name, about }) => el("small", {}, el("b", {}, `${sentence(name)}. `), about);
  $("strategy-notes").replaceChildren(...shipped.filter(({ name }) => names.includes(name)).map(about));
  $("strategy-field").hidden = !names.includes(OWN);
  $("seat-add").parentNode.hidden = Boolean(positionInUse());
  $("seat-add").disabled = names.length >= shown.game.seats.most;
  $("seat-remove").disabled = names.length <= shown.game.seats.least;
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
  const typed = kept.position.trim() || kept.trade.trim();
  revise({
    work: { ...kept.work, players: 2 },
    seats: `${MODEL},${MODEL}`,
    position: `players:\n${player("Ada", [...mine, second])}${player("Ben", [...yours, first])}`,
    trade: `transfers:\n${transfer("Ada", "Ben", second)}${transfer("Ben", "Ada", first)}`,
  });
  if (typed) toast("The example has taken the place of what you had typed.", 20, ["Undo that", undo]);
}

/** At a real table no one is known to play better, so the seats begin alike. */
function startFromPosition(fromPosition) {
  choose({ fromPosition, ...(fromPosition && kept.seats === SETUP.seats && { seats: MODEL }) });
}

function drawPart() {
  const part = $("tournament-part").value;
  return drawChart($("tournament-chart"), charts[part], `tournament-${part}`);
}

function draw(reply) {
  charts = reply?.charts ?? {};
  const parts = Object.entries(PARTS).filter(([part]) => part in charts);
  $("tournament-more").hidden = !parts.length;
  if (parts.length) offer($("tournament-part"), parts, $("tournament-part").value);
  if (reply?.tournament) task.say(`${count(reply.tournament.games)} games played with seed ${reply.tournament.seed}.`);
  drawBlocks($("tournament-result"), reply ?? {});
  return drawPart();
}

/** All that a tournament, or the advice on a position, depends on. */
export function contest() {
  const sheets = kept.fromPosition ? { position: kept.position, trade: kept.trade } : { position: "", trade: "" };
  return { ...kept.work, ...entrants(), ...sheets, size: Number(kept.tournamentSize), max_rounds: Number(kept.roundLimit) };
}

export const tournament = new Result({
  host: $("tournament"),
  route: "tournament",
  inputs: contest,
  sized: true,
  task,
  words: "Starting…",
  watch({ done, total }) {
    task.progress(`${count(done)} of ${count(total)} games played.`, done / total);
    return true;
  },
  draw,
  keepAs: "tournament",
});

offerPin(tournament);
offer($("tournament-size"), SIZES.map((size) => [size, count(size)]), kept.tournamentSize);
for (const sheet of SHEETS) keepField($(sheet), sheet);
keepField($("tournament-size"), "tournamentSize");
keepField($("tournament-rounds"), "roundLimit");

$("seat-add").addEventListener("click", () => setPlayers(kept.work.players + 1));
$("seat-remove").addEventListener("click", () => setPlayers(kept.work.players - 1));
$("position-example").addEventListener("click", example);
$("tournament-from").addEventListener("toggle", ({ target }) => target.open === kept.fromPosition || startFromPosition(target.open));
$("tournament-part").addEventListener("change", drawPart);
$("tournament-report").addEventListener("click", () => downloadReport("tournament-report", tournament.from));
onSubmit($("tournament-form"), () => amended().then(() => tournament.run()));

on("fromPosition", () => ($("tournament-from").open = kept.fromPosition));
on("income", () => ($("position-example").disabled = !shown.income));
on("game tab", () => listStrategies().catch(refused((error) => task.say(error.message, "failed"))));
on("game work seats position fromPosition", drawSeats);
