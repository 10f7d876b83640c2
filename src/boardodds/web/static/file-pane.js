// The game file as text, with an error shown at its line.

import { $, el, worded } from "./dom.js";
import { typing } from "./fields.js";
import { change, choose, kept, on, shown } from "./store.js";

const text = $("text");
const lines = $("lines");
const gesture = typing();

function drawText() {
  if (!kept.work) return;
  if (text.value !== kept.work.text) text.value = kept.work.text;
  if (kept.tab !== "file") return;
  const [wanted, drawn] = [text.value.split("\n"), [...lines.children]];
  drawn.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((line, n) => {
    const node = drawn[n] ?? lines.appendChild(el("div"));
    if (node.textContent !== line) node.textContent = line;
  });
}

function drawError() {
  const line = shown.trouble?.line;
  $("text-error").hidden = !line;
  text.setAttribute("aria-invalid", Boolean(line));
  lines.querySelector(".bad")?.classList.remove("bad");
  if (!line) return;
  (lines.children[line - 1] ?? lines.lastElementChild)?.classList.add("bad");
  const comfort = el("small", {}, "The board and the figures are those of the last version that worked.");
  $("text-error").firstElementChild.replaceChildren(worded(shown.trouble.located), shown.odds ? comfort : "");
}

function showLine(line) {
  choose({ tab: "file" });
  const end = text.value.split("\n").slice(0, line).join("\n").length;
  text.setSelectionRange(end, end);
  text.focus({ preventScroll: true });
  lines.querySelector(".bad").scrollIntoView({ block: "center" });
}

text.addEventListener("input", () => change({ text: text.value }, gesture()));
$("text-line").addEventListener("click", () => showLine(shown.trouble.line));

on("work tab", drawText);
on("trouble tab", drawError);
on("show-line", showLine);
