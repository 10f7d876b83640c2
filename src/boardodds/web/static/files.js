// Choosing, opening, importing and downloading games, and undo.

import { ask, askFile, refused, upload } from "./api.js";
import { $, download, numberIn, offer, onSubmit, sentence, toast, worded } from "./dom.js";
import { change, kept, on, redo, shown, stem, undo } from "./store.js";
import { Task } from "./task.js";

const FIRST_GAME = "chutes";
const OWN = "";
const TABLE = /\.(csv|tsv|xlsx?|ods)$/i;
const BLANK = { name: "my-game", title: "A blank board", text: "name: My game\nsize: 30\novershoot: win\ndice: d6\n" };
const reporting = new Task($("report-task"));
const complain = refused((error) => toast(error.filed));
let shipped = [];

function begin(name, text) {
  change({ text, name, variants: [], players: 1 });
}

function beginShipped(name) {
  begin(`${name}.yaml`, shipped.find((game) => game.name === name).text);
}

/** A changed game is listed apart from the shipped one, so that choosing that one starts afresh. */
function drawPicker() {
  if (!kept.work) return;
  const { name, text } = kept.work;
  const original = shipped.find((game) => `${game.name}.yaml` === name);
  const own = original?.text === text ? [] : [[OWN, original && original !== BLANK ? `${original.title} (changed)` : name]];
  offer($("game"), [...own, ...shipped.map((game) => [game.name, game.title])], own.length ? OWN : original.name);
  $("undo").disabled = !kept.past.length;
  $("redo").disabled = !kept.future.length;
}

export async function listGames() {
  shipped = [...(await ask("games")).games, BLANK];
  if (kept.work) drawPicker();
  else beginShipped(FIRST_GAME);
}

async function open(file) {
  if (TABLE.test(file.name)) return importBoard(file);
  begin(file.name, (await ask("open", await upload(file))).text);
}

function importChosen() {
  const file = $("import-file").files[0] ?? new File([$("import-text").value], "board.txt");
  const sheet = $("import-sheet").value || null;
  return importBoard(file, { size: numberIn($("import-size")), start: numberIn($("import-start")), sheet });
}

async function importBoard(file, known = {}) {
  const { text, jumps, assumptions, notes } = await ask("import", { ...(await upload(file)), ...known });
  $("import-dialog").close();
  begin(file.name.replace(/(\.[^.]*)?$/, ".yaml"), text);
  const assumed = assumptions.length ? [`the studio has assumed that ${assumptions.join("; ")}`] : [];
  toast(["the board is imported", ...jumps, ...assumed, ...notes].map((said) => `${sentence(said)}.`).join(" "), 60);
}

function showImportError(error) {
  $("import-error").hidden = !error;
  $("import-error").replaceChildren(worded(error?.located ?? ""));
}

/** A file with a fault is saved as it stands, so that nothing typed is lost. */
async function downloadGame() {
  const { text } = await ask("show", kept.work).catch(() => kept.work);
  download(`${stem()}.${kept.work.name.endsWith(".json") ? "json" : "yaml"}`, new Blob([text], { type: "text/plain" }));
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
  if (!act || typing || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  act();
}

$("game").addEventListener("change", ({ target }) => {
  const changed = target.options[0].value === OWN;
  beginShipped(target.value);
  if (changed) toast("Undo brings back the game that you were working on.");
});
$("open").addEventListener("click", () => $("open-file").click());
$("open-file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await open(target.files[0]).catch(complain);
  target.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length || $("import-dialog").open) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]).catch(complain);
});

$("import").addEventListener("click", () => {
  $("import-form").reset();
  showImportError(null);
  $("import-dialog").showModal();
});
$("import-text").addEventListener("input", () => ($("import-file").value = ""));
$("import-cancel").addEventListener("click", () => $("import-dialog").close());
onSubmit($("import-form"), () => importChosen().catch(refused(showImportError)));

$("download-game").addEventListener("click", downloadGame);
$("download-report").addEventListener("click", () => downloadReport("report", { ...kept.work, size: kept.size, seed: kept.seed }));
addEventListener("click", ({ target }) => target.closest?.("#downloads summary") || ($("downloads").open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && ($("downloads").open = false));

$("undo").addEventListener("click", undo);
$("redo").addEventListener("click", redo);
addEventListener("keydown", undoKeys);

on("work", drawPicker);
on("game", () => (document.title = `${shown.game.title} · boardodds studio`));
on("unsaved", () => toast("This browser cannot keep your work. Download the game file before you leave."));
