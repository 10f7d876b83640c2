// The File tab's reference, with examples to insert.

import { design, spot, watchFile, readFile } from "./design-state.js";
import { $, el, toast } from "./dom.js";
import { button, line } from "./form-controls.js";
import { redraw } from "./form-redraw.js";
import { kept, on, same, undo } from "./store.js";

function example({ title, text, changes }) {
  let replaced = [];
  const insert = () => {
    const differs = ({ path, value }) => spot(...path).get() !== undefined && !same(spot(...path).get(), value);
    replaced = changes.filter(differs).map(({ path }) => `\`${path.join(".")}\``);
    return changes;
  };
  const report = () => toast(replaced.length ? `Inserted, in place of your ${replaced.join(" and ")}.` : "Inserted.", 12, ["Undo that", undo]);
  const heading = line(el("b", { class: "words" }, title), button("Insert", insert, { class: "chip", "aria-label": `Insert: ${title}` }, report));
  return el("div", { class: "entry-form" }, heading, el("pre", {}, text));
}

function draw() {
  if (!design.forms || $("examples").children.length) return;
  $("reference-verbs").append(...Object.keys(design.forms.verbs).flatMap((verb, n) => [n ? ", " : "", el("code", {}, verb)]));
  redraw($("examples"), design.forms.examples.map(example));
}

watchFile(() => kept.tab === "file" && $("reference").open);
$("reference").addEventListener("toggle", readFile);
on("design", draw);
