// The Design tab: a form for each kind of rule.

import { design, spot, watchFile } from "./design-state.js";
import { $, el } from "./dom.js";
import { hint } from "./form-controls.js";
import { field } from "./form-fields.js";
import { redraw } from "./form-redraw.js";
import { openGame } from "./game-list.js";
import { shippedId } from "./records.js";
import { choose, emit, kept, on } from "./store.js";

const host = $("topics");
let wanted = null; // [section, name] of the part to bring into view

/** What the game has of a topic, to be read while its form is closed. */
function contents(keys) {
  const used = keys.filter((key) => design.file[key] !== undefined && key !== "name");
  const named = used.filter((key) => design.forms.fields[key].kind === "entries");
  if (named.length) return named.flatMap((key) => Object.keys(design.file[key])).join(", ").replaceAll("_", " ");
  return used.length && !keys.includes("name") ? "in use" : "";
}

function topic({ title, keys }, n) {
  const fields = keys.map((key) => field(spot(key), design.forms.fields[key])).flat(Infinity);
  const summary = el("summary", {}, title, " ", el("span", { class: "note" }, contents(keys)));
  return el("details", { class: "topic", open: n === 0, "data-part": keys[0] }, summary, el("div", { class: "parts" }, fields));
}

function reveal([section, name]) {
  const details = host.querySelector(`.topic[data-part="${section}"]`);
  details.open = true;
  const part = [...details.lastElementChild.children].find(({ dataset }) => dataset.name === name) ?? details;
  part.scrollIntoView({ block: "nearest" });
  part.querySelector("input")?.focus({ preventScroll: true });
}

function draw() {
  if (kept.tab !== "design") return;
  if (design.fault) return redraw(host, [hint(`The forms need a game file that works. Undo, or mend it on the File tab. ${design.fault.located}`)]);
  if (!design.file) return;
  redraw(host, design.forms.topics.map(topic));
  if (wanted) reveal(wanted);
  wanted = null;
}

watchFile(() => kept.tab === "design");
$("design-square").addEventListener("click", () => emit("show-square", 1));
$("design-blank").addEventListener("click", () => openGame(shippedId("my-game")));
$("more-rules").addEventListener("click", () => {
  choose({ tab: "design" });
  $("tab-design").focus();
});
on("design", draw);
on("open", () => host.replaceChildren());
on("show-part", (part) => {
  wanted = part;
  choose({ tab: "design" });
});
