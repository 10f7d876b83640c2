// The main figures, the pinned version, and what is wrong with the game.

import { isDescribed, oddsInputs, refresh } from "./answers.js";
import { drawBlocks, tile } from "./blocks.js";
import { $, el, sentence, worded } from "./dom.js";
import { goBackTo } from "./game-list.js";
import { Result } from "./results.js";
import { choose, emit, kept, on, shown } from "./store.js";

const QUIET = 500; // milliseconds without a change, before warnings are looked for
const SLOW = 600; // milliseconds of waiting, after which the page says that it is working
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

function drawState() {
  const { trouble } = shown;
  const busy = shown.oddsOf !== kept.work && !trouble;
  $("figures").setAttribute("aria-busy", busy);
  clearTimeout(slowTimer);
  if (busy) slowTimer = setTimeout(() => $("figures").classList.add("slow"), SLOW);
  else $("figures").classList.remove("slow");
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
$("trouble-retry").addEventListener("click", refresh);

on("odds", () => figures.show(shown.odds, shown.oddsFrom));
on("game blank", drawBlank);
on("work odds trouble tab", drawState);
on("start open pinned odds", drawPin);
on("work", () => clearTimeout(checkTimer));
on("odds trouble", () => {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(() => {
    settled = isDescribed() ? kept.work : null;
    emit("settled");
  }, QUIET);
});
