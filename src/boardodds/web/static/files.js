// Downloading the game and its report, and undo.

import { ask, askFile } from "./api.js";
import { $, download } from "./dom.js";
import { kept, on, redo, stem, undo } from "./store.js";
import { Task } from "./task.js";

const reporting = new Task($("report-task"));

/** A file with a fault is saved as it stands, so that nothing typed is lost. */
async function downloadGame() {
  const work = kept.work;
  const name = `${stem()}.${work.name.endsWith(".json") ? "json" : "yaml"}`;
  const { text } = await ask("show", work).catch(() => work);
  download(name, new Blob([text], { type: "text/plain" }));
}

export async function downloadReport(route, body) {
  const name = `${stem()}-${route}.html`;
  const page = await reporting.run("Writing the report…", (signal) => askFile(route, body, signal));
  if (page) download(name, page);
  else setTimeout(() => $("report-task").dataset.mood !== "busy" && reporting.say(""), 10_000);
}

function undoKeys(event) {
  const typing = event.target.matches("textarea, input:not([type=checkbox], [type=range])");
  const act = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!act || typing || event.target.closest("dialog") || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  act();
}

$("download-game").addEventListener("click", downloadGame);
$("download-report").addEventListener("click", () => downloadReport("report", { ...kept.work, size: kept.size, seed: kept.seed }));
addEventListener("click", ({ target }) => target.closest?.("#downloads summary") || ($("downloads").open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && ($("downloads").open = false));

$("undo").addEventListener("click", undo);
$("redo").addEventListener("click", redo);
addEventListener("keydown", undoKeys);

on("past future", () => {
  $("undo").disabled = !kept.past.length;
  $("redo").disabled = !kept.future.length;
});
