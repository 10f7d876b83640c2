// The main figures, the pinned version, and what is wrong with the game.

import { refresh } from "./answers.js";
import { ask, latest, refused } from "./api.js";
import { drawBlocks, tile } from "./blocks.js";
import { $, el, sentence, worded } from "./dom.js";
import { change, choose, emit, kept, on, shown } from "./store.js";

const QUIET = 500; // milliseconds without a change, before warnings are looked for
const SLOW = 600; // milliseconds of waiting, after which the page says that it is working
let checkTimer, slowTimer;

function drawFigures() {
  const { figures, assumptions } = shown.odds;
  $("figures").replaceChildren(...figures.map(tile));
  drawBlocks($("odds-tables"), shown.odds);
  const [{ label, text, unit }] = figures;
  $("glance").replaceChildren(`${label}: `, el("strong", {}, text), ` ${unit}`);
  $("assumptions").textContent = `These odds are exact. ${assumptions.map((said) => `${sentence(said)}.`).join(" ")}`;
}

function drawState() {
  const { trouble } = shown;
  const busy = shown.oddsOf !== kept.work && !trouble;
  $("figures").setAttribute("aria-busy", busy);
  clearTimeout(slowTimer);
  if (busy) slowTimer = setTimeout(() => $("figures").classList.add("slow"), SLOW);
  else $("figures").classList.remove("slow");
  document.body.classList.toggle("stale", Boolean(trouble));
  $("pin").disabled = !shown.odds;
  $("trouble").hidden = !trouble || Boolean(trouble.line && kept.tab === "file"); // that tab shows it
  if (!trouble) return;
  const comfort = shown.odds ? el("small", {}, "The figures are those of the last version that worked.") : "";
  $("trouble").firstElementChild.replaceChildren(worded(trouble.located), comfort);
  $("trouble-line").hidden = !trouble.line;
  $("trouble-simulate").hidden = !(trouble.limit && shown.gameOf === kept.work && kept.work.players > 1);
  $("trouble-retry").hidden = !trouble.passing;
}

function drawPin() {
  $("pinned").hidden = !kept.pinned;
  $("pin").textContent = kept.pinned ? "Pin this instead" : "Pin to compare";
  $("pinned-name").textContent = kept.pinned && shown.odds?.pinned ? `Pinned: ${shown.odds.pinned}` : "";
}

const check = latest(async (signal) => {
  const show = ({ warnings = [] }) => $("warnings").replaceChildren(...warnings.map((text) => el("li", {}, worded(`${sentence(text)}.`))));
  await ask("check", shown.oddsOf, signal).then(show, refused(show));
});

$("pin").addEventListener("click", () => choose({ pinned: shown.oddsOf }));
$("unpin").addEventListener("click", () => {
  choose({ pinned: null });
  $("pin").focus();
});
$("restore").addEventListener("click", () => change(kept.pinned));
$("trouble-line").addEventListener("click", () => emit("show-line", shown.trouble.line));
$("trouble-retry").addEventListener("click", refresh);

on("odds", drawFigures);
on("work odds trouble tab", drawState);
on("start pinned odds", drawPin);
on("work", () => clearTimeout(checkTimer));
on("odds", () => {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, QUIET);
});
