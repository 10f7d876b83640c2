// Downloading the game as a PDF to print and play on.

import { askFile } from "./api.js";
import { $, download, el } from "./dom.js";
import { kept, stem } from "./store.js";
import { Task } from "./task.js";

const PAPERS = { a4: "A4", letter: "Letter" };
const host = el("div", { id: "print-task" });
const printing = new Task(host);

async function downloadPrintout(paper) {
  const name = `${stem()}.pdf`;
  const pdf = await printing.run("Drawing the pages…", (signal) => askFile("print", { ...kept.work, paper }, signal));
  if (pdf) download(name, pdf);
  else setTimeout(() => host.dataset.mood !== "busy" && printing.say(""), 10_000);
}

const button = ([paper, name]) =>
  el(
    "button",
    { id: `download-${paper}`, onclick: () => downloadPrintout(paper) },
    `Print and play, ${name}`,
    el("small", {}, "A PDF of the board, the rules and the cards"),
  );

$("download-report").after(...Object.entries(PAPERS).map(button));
$("report-task").after(host);
