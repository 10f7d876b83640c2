// The main figures, the pinned version, and what is wrong with the game.

import { isDescribed, oddsInputs, stopSolving, tryAgain } from "./answers.js";
import { drawBlocks, tile } from "./blocks.js";
import { $, el, sentence, worded } from "./dom.js";
import { goBackTo } from "./game-list.js";
import { Result } from "./results.js";
import { choose, emit, kept, on, same, shown } from "./store.js";
import { SLOW } from "./task.js";

const QUIET = 500; // milliseconds without a change, before warnings are looked for
const SOLVING = $("solving-words").textContent;
let checkTimer, slowTimer;
let settled = null; // the work that has been left alone for that long

function drawFigures(odds) {
  const [first] = odds?.figures ?? [];
  $("figures").replaceChildren(...(odds?.figures ?? []).map(tile));
  $("simulated").hidden = !odds?.simulated;
  $("simulated").textContent = odds?.simulated ? odds.method : "";
  $("glance").replaceChildren(...(first ? [`${first.label}: `, el("strong", {}, first.text), ` ${first.unit}`] : []));
}

function drawWarnings(checkup) {
  $("warnings").replaceChildren(...(checkup?.warnings ?? []).map((text) => el("li", {}, worded(`${sentence(text)}.`))));
}

const figures = new Result({ host: $("figures"), inputs: oddsInputs, draw: drawFigures });

new Result({
  host: $("warnings"),
  route: "check",
  inputs: () => kept.work,
  when: () => settled === kept.work,
  draw: drawWarnings,
  optional: true,
});

/** Odds that are a moment away are not worth a sign, or the cost of dimming every square. */
function drawWaiting() {
  const isStale = !same(shown.oddsFrom, oddsInputs());
  const isWaiting = isStale && !shown.trouble;
  const draw = () => {
    $("solving").hidden = !isWaiting;
    $("table").classList.toggle("waiting", isWaiting);
    $("table").classList.toggle("stale", isStale && shown.odds !== null);
  };
  clearTimeout(slowTimer);
  if (isWaiting) slowTimer = setTimeout(draw, SLOW);
  else draw();
}

function drawState() {
  const { trouble } = shown;
  const busy = shown.oddsOf !== kept.work && !trouble;
  $("figures").setAttribute("aria-busy", busy);
  drawWaiting();
  $("pin").disabled = shown.oddsOf !== kept.work;
  $("trouble").hidden = !trouble || Boolean(trouble.line && kept.tab === "file"); // that tab shows it
  if (!trouble) return;
  const comfort = shown.odds ? el("small", {}, "The figures are those of the last version that worked.") : "";
  $("trouble").firstElementChild.replaceChildren(worded(trouble.located), comfort);
  $("trouble-line").hidden = !trouble.line;
  $("trouble-retry").hidden = !trouble.passing;
}

function drawPin() {
  $("pinned").hidden = !kept.pinned;
  $("pin").textContent = kept.pinned ? "Pin this instead" : "Pin to compare";
  $("pinned-name").textContent = kept.pinned && shown.odds?.pinned ? `Pinned: ${shown.odds.pinned}` : "";
}

/** With no board to show, the card says why. */
function drawBlank() {
  document.body.classList.toggle("blank", !shown.game);
  if (shown.game) return;
  $("title").textContent = kept.title;
  $("about").textContent = "There is no board to show until this game loads.";
}

$("pin").addEventListener("click", () => choose({ pinned: shown.oddsOf, pinnedFrom: kept.id }));
$("unpin").addEventListener("click", () => {
  choose({ pinned: null });
  $("pin").focus();
});
$("restore").addEventListener("click", () => goBackTo(kept.pinned, kept.pinnedFrom));
$("trouble-line").addEventListener("click", () => emit("show-line", shown.trouble.line));
$("trouble-retry").addEventListener("click", tryAgain);
$("solving-cancel").addEventListener("click", stopSolving);

on("odds", () => figures.show(shown.odds, shown.oddsFrom));
on("game blank", drawBlank);
on("work pinned seed odds trouble tab", () => kept.work && drawState());
on("notice", (notice) => {
  $("solving-words").textContent = sentence(notice) || SOLVING;
  $("solving-cancel").hidden = false;
});
on("start open pinned odds", drawPin);
on("work", () => clearTimeout(checkTimer));
on("odds trouble", () => {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(() => {
    settled = isDescribed() && !shown.trouble?.passing ? kept.work : null;
    emit("settled");
  }, QUIET);
});
