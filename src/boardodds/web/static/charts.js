// The Charts tab: the game's main chart, and one more of the user's choice.

import { chartWidth, refresh } from "./answers.js";
import { ask, latest, refused } from "./api.js";
import { $, offer } from "./dom.js";
import { drawChart, loadVega } from "./figure.js";
import { choose, kept, on, shown } from "./store.js";

const RESIZED = 40; // pixels

/** Some charts start from one place, and others may focus on one. */
function placeFor(kind) {
  const places = shown.game.layout.cells.map(({ place, label, name }) => [place, `${label && place} ${name}`.trim()]);
  const offered = { start: places, focus: [["", "All"], ...places] }[shown.odds.place_options[kind]];
  $("chart-place-field").hidden = !offered;
  if (offered) offer($("chart-place"), offered, $("chart-place").value);
  return (offered && $("chart-place").value) || null;
}

const drawOther = latest(async (signal) => {
  const kind = $("chart-kind").value;
  if (!kind) return drawChart($("other-chart"));
  const place = placeFor(kind);
  if (shown.odds.also[kind]) return drawChart($("other-chart"), shown.odds.also[kind], kind);
  await ask("chart", { ...shown.oddsOf, pinned: kept.pinned, width: chartWidth(), kind, place }, signal).then(
    ({ chart }) => drawChart($("other-chart"), chart, kind),
    refused((error) => drawChart($("other-chart"), null, kind, error.message)),
  );
});

let drawnOdds = null;

function draw() {
  if (kept.tab !== "charts" || !shown.odds || shown.odds === drawnOdds) return;
  const { kind, chart, kinds } = (drawnOdds = shown.odds);
  offer($("chart-kind"), Object.entries(kinds), kept.chart);
  drawChart($("lead-chart"), chart, kind, "No game finishes, so there is no length to draw.");
  drawOther();
}

let [width, resizeTimer] = [chartWidth(), null];

addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(() => {
    if (!kept.work || Math.abs(chartWidth() - width) < RESIZED) return;
    width = chartWidth();
    refresh();
  }, 200);
});

$("chart-kind").addEventListener("change", ({ target }) => {
  $("chart-place").value = "";
  choose({ chart: target.value });
});
$("chart-place").addEventListener("change", drawOther);
on("game", loadVega);
on("odds tab", draw);
on("chart", drawOther);
