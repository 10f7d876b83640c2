// Opening a file: a game as it is, and anything else as a list of chutes and ladders.

import { ask, refused, upload } from "./api.js";
import { $, numberIn, onSubmit, sentence, toast, worded } from "./dom.js";
import { begin } from "./game-list.js";

const TABLE = /\.(csv|tsv|xls[xmb]?|ods)$/i;
const WORKBOOK = /\.(xls[xmb]?|ods)$/i;
const complain = refused((error) => toast(error.filed));

/** An import that needs more to go on moves to the dialog, which has the fields for it. */
async function open(file) {
  const opened = TABLE.test(file.name) ? { list: true } : await ask("open", await upload(file));
  if (!opened.list) return begin(file.name, opened.text);
  await importBoard(file).catch(refused((error) => showDialog(file, error)));
}

async function importBoard(file, known = {}) {
  const { text, jumps, assumptions, notes } = await ask("import", { ...(await upload(file)), ...known });
  $("import-dialog").close();
  begin(file.name.replace(/(\.[^.]*)?$/, ".yaml"), text);
  const assumed = assumptions.length ? [`the studio has assumed that ${assumptions.join("; ")}`] : [];
  toast(["the board is imported", ...jumps, ...assumed, ...notes].map((said) => `${sentence(said)}.`).join(" "), 60);
}

function importChosen() {
  const file = $("import-file").files[0] ?? new File([$("import-text").value], "board.txt");
  const sheet = (WORKBOOK.test(file.name) && $("import-sheet").value) || null;
  return importBoard(file, { size: numberIn($("import-size")), start: numberIn($("import-start")), sheet });
}

function showError(error) {
  $("import-error").hidden = !error;
  $("import-error").replaceChildren(worded(error?.located ?? ""));
}

const offerSheet = () => ($("import-sheet-field").hidden = !WORKBOOK.test($("import-file").files[0]?.name ?? ""));

function showDialog(file, error) {
  const chosen = new DataTransfer();
  if (file) chosen.items.add(file);
  $("import-form").reset();
  $("import-file").files = chosen.files;
  offerSheet();
  showError(error);
  $("import-dialog").showModal();
  if (!$("import-sheet-field").hidden) $("import-sheet").focus();
}

$("open").addEventListener("click", () => $("open-file").click());
$("open-file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) open(file).catch(complain);
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length || $("import-dialog").open) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]).catch(complain);
});

$("import").addEventListener("click", () => showDialog());
$("import-file").addEventListener("change", offerSheet);
$("import-text").addEventListener("input", () => {
  $("import-file").value = "";
  offerSheet();
});
$("import-cancel").addEventListener("click", () => $("import-dialog").close());
onSubmit($("import-form"), () => importChosen().catch(refused(showError)));
