// The Charts tab: the game's main chart, and one more of the user's choice.

import { chartWidth, oddsInputs, refresh } from "./answers.js";
import { drawBlocks } from "./blocks.js";
import { $, offer, sentence } from "./dom.js";
import { drawChart, loadVega } from "./figure.js";
import { Result } from "./results.js";
import { choose, kept, on, same, shown } from "./store.js";
import { Task } from "./task.js";

const RESIZED = 40; // pixels

let [width, resizeTimer] = [chartWidth(), null];
let drawnOdds = null;

/** Some charts start from one place, and others may focus on one. */
function offerPlaces() {
  const places = shown.game.layout.cells.map(({ place, label, name }) => [place, `${label && place} ${name}`.trim()]);
  const offered = { start: places, focus: [["", "All"], ...places] }[shown.odds.place_options[$("chart-kind").value]];
  $("chart-place-field").hidden = !offered;
  offer($("chart-place"), offered ?? [], $("chart-place").value);
}

function drawLead(odds) {
  const said = odds?.assumptions.map((assumption) => `${sentence(assumption)}.`);
  $("assumptions").textContent = odds ? `${odds.method} ${said.join(" ")}` : "";
  drawBlocks($("odds-tables"), odds ?? {});
  return drawChart($("lead-chart"), odds?.chart, odds?.kind, odds && "No game finishes, so there is no length to draw.");
}

const lead = new Result({ host: $("lead"), inputs: oddsInputs, draw: drawLead });

new Result({
  host: $("other-chart"),
  route: "chart",
  inputs: () => ({ ...oddsInputs(), kind: $("chart-kind").value, place: $("chart-place").value || null, seed: kept.seed, width }),
  when: () => kept.tab === "charts" && shown.odds === drawnOdds && same(shown.oddsFrom, oddsInputs()) && $("chart-kind").value,
  known: ({ kind }) => shown.odds?.also[kind] && { chart: shown.odds.also[kind] },
  task: new Task($("chart-task"), { discreet: true }),
  words: "Working out the chart…",
  draw: (reply, asked) => drawChart($("other-chart"), reply?.chart, asked?.kind),
});

function draw() {
  if (kept.tab !== "charts" || !shown.odds || shown.odds === drawnOdds) return;
  drawnOdds = shown.odds;
  width = shown.oddsWidth;
  offer($("chart-kind"), Object.entries(shown.odds.kinds), kept.chart);
  $("chart-picker").hidden = !$("chart-kind").value;
  offerPlaces();
  lead.show(shown.odds, shown.oddsFrom);
}

addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => {
    if (!kept.work || Math.abs(chartWidth() - width) < RESIZED) return;
    refresh();
  }, 200);
});

$("chart-kind").addEventListener("change", ({ target }) => {
  $("chart-place").value = "";
  if (shown.odds) offerPlaces();
  choose({ chart: target.value });
});
on("open", () => ($("chart-picker").hidden = true));
on("game", loadVega);
on("odds tab", draw);
