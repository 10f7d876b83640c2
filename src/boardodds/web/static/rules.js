// The controls for players, dice, size, seed, overshoot and the file's variants.

import { edit, editing } from "./answers.js";
import { $, el, offer, sentence } from "./dom.js";
import { change, choose, kept, on, shown } from "./store.js";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "2d4", "2d6", "3d6"];
const OTHER = "other";
let drawn = null;
let typingSize = false; // the answer to an earlier change must not wipe it

function diceName(dice) {
  const [count, sides] = dice.split("d");
  return count ? `${count} × d${sides}` : `One d${sides}`;
}

const plain = (name) => sentence(name.replaceAll("-", " "));

/** The one count of players. The next game that is opened takes it too, if it can seat that many. */
export function setPlayers(players) {
  choose({ players, seated: true });
  change({ players });
}

/** Turn one variant on, if any, and with it its rivals and `others` off. */
function use(variant, others = []) {
  const off = [...others.map((other) => other.name), ...(variant?.rivals ?? [])];
  const rest = kept.work.variants.filter((name) => !off.includes(name));
  change({ variants: variant ? [...rest, variant.name] : rest });
}

function tick(variant) {
  const onchange = ({ target }) => (target.checked ? use(variant) : use(null, [variant]));
  const box = el("input", { type: "checkbox", value: variant.name, onchange });
  const words = el("span", {}, plain(variant.name), el("small", {}, sentence(variant.about)));
  return el("label", { class: "tick" }, box, words);
}

function list(title, variants) {
  const onchange = ({ target }) => use(variants[target.selectedIndex - 1], variants);
  const select = el("select", { onchange, "aria-label": title });
  const label = ({ name, title }) => (title === name ? plain(name) : title);
  offer(select, [["", "Standard"], ...variants.map((variant) => [variant.name, label(variant)])], "");
  [variants[0].usual, ...variants.map(({ about }) => about)].forEach((about, n) => (select.options[n].dataset.about = sentence(about)));
  return el("label", { class: "wide" }, title, select, el("small"), variants[0].caveat && el("small", {}, variants[0].caveat));
}

/** A variant in use that the file no longer has stays on show, so that it can be turned off. */
function drawVariants() {
  const offered = shown.game?.variants ?? [];
  const lost = shown.trouble ? kept.work.variants.filter((name) => !offered.some((known) => known.name === name)) : [];
  const variants = [...offered, ...lost.map((name) => ({ name, about: "", rivals: [] }))];
  if (drawn === (drawn = JSON.stringify(variants))) return;
  const titles = new Set(variants.map(({ choice }) => choice).filter(Boolean));
  const ticked = variants.filter(({ choice }) => !choice);
  $("choices").replaceChildren(...[...titles].map((title) => list(title, variants.filter(({ choice }) => choice === title))));
  $("house-rules").lastElementChild.replaceChildren(...ticked.map(tick));
  $("house-rules").hidden = !ticked.length;
}

function drawChosen() {
  if (!kept.work) return;
  const { variants, players } = kept.work;
  const { least, most } = shown.game?.seats ?? { least: players, most: players };
  offer($("players"), Array.from({ length: most - least + 1 }, (_, n) => [least + n, String(least + n)]), players);
  $("players-field").hidden = least === most;
  for (const box of $("house-rules").querySelectorAll("input")) box.checked = variants.includes(box.value);
  for (const select of $("choices").querySelectorAll("select")) {
    select.value = variants.findLast((name) => [...select.options].some(({ value }) => value === name)) ?? "";
    select.nextElementSibling.textContent = select.selectedOptions[0].dataset.about ?? "";
  }
}

function drawKeys() {
  if (!shown.game || editing() || (shown.gameOf !== kept.work && !shown.trouble)) return;
  const { dice, overshoot, size, can } = shown.game;
  const usual = DICE.map((name) => [name, diceName(name)]);
  const own = !DICE.includes(dice) && dice !== "none";
  offer($("dice"), [...usual, [OTHER, "Other…"]], own ? OTHER : dice);
  $("dice-field").hidden = !can.dice;
  $("own-dice-field").hidden = !own && document.activeElement !== $("own-dice");
  if (own) $("own-dice").value = dice;
  $("overshoot-field").hidden = !can.overshoot;
  $("squares-field").hidden = !can.size;
  $("jump-form").hidden = !can.jumps;
  if (!typingSize) $("squares").value = size;
  $("overshoot").value = overshoot;
}

$("players").addEventListener("change", ({ target }) => setPlayers(Number(target.value)));
$("overshoot").addEventListener("change", ({ target }) => edit({ overshoot: target.value }));
for (const event of ["input", "change", "blur"]) $("squares").addEventListener(event, () => (typingSize = event === "input"));
$("squares").addEventListener("change", ({ target }) => target.reportValidity() && edit({ size: Number(target.value) }));
$("seed").addEventListener("input", ({ target }) => target.checkValidity() && choose({ seed: Number(target.value) }));
$("seed").addEventListener("change", ({ target }) => target.reportValidity());
$("own-dice").addEventListener("change", ({ target }) => edit({ dice: target.value }));
$("dice").addEventListener("change", ({ target }) => {
  $("own-dice-field").hidden = target.value !== OTHER;
  if (target.value !== OTHER) edit({ dice: target.value });
});

const wide = matchMedia("(min-width: 760px)");
$("rules").open = wide.matches;
wide.addEventListener("change", () => ($("rules").open = wide.matches));

on("start seed", () => document.activeElement === $("seed") || ($("seed").value = kept.seed));
on("game trouble", drawVariants);
on("work game trouble", drawChosen);
on("game edited", drawKeys);
