// The game file as the forms see it, and the queue of their changes to it.

import { inTurn, tellAbsorbed } from "./answers.js";
import { ask, Refusal } from "./api.js";
import { el, toast, worded } from "./dom.js";
import { change, emit, kept, on, same } from "./store.js";

/** `forms` comes from the schema. `file` is the data of the work `of`, with its house rules in force. `square` is being edited. */
export const design = { forms: null, file: null, of: null, fault: null, square: null };

const complaint = el("p", { class: "alert refusal", role: "alert" });
const watchers = [];
let queue = Promise.resolve();
let waiting = 0;
let renamed = []; // [old path, new key], while changes made on the older forms are still waiting
let opened = Symbol("game");

const isOf = (work) => work?.text === kept.work.text && same(work.variants, kept.work.variants);
const own = (value, key) => (value != null && Object.hasOwn(value, key) ? value[key] : undefined);
export const listed = (value) => (value === undefined ? [] : [value].flat());

function present(path) {
  const now = path.map(String);
  for (const [old, key] of renamed) if (same(old, now.slice(0, old.length))) now[old.length - 1] = key;
  return now;
}

/** A place in the file. `set` and `rename` give the changes to send; no value removes the key. */
export function spot(...path) {
  return {
    get: () => present(path).reduce(own, design.file),
    set: (value) => [{ path: present(path), value }],
    rename: (key) => [{ path: present(path), rename: key }],
    at: (key) => spot(...path, key),
  };
}

/** A place that is written along with the whole of its `parent`, a list or a mapping. */
export function within(parent, key) {
  const set = (value) => {
    const whole = parent.get();
    if (Array.isArray(whole)) return parent.set(value === undefined ? whole.toSpliced(key, 1) : whole.with(key, value));
    return parent.set({ ...whole, [key]: value });
  };
  return { get: () => own(parent.get(), key), set };
}

export function withdrawComplaint() {
  complaint.remove();
  for (const control of document.querySelectorAll(".form [aria-invalid]")) control.removeAttribute("aria-invalid");
}

/** What was typed stays in its field, to be corrected. */
function complain(control, error) {
  const words = `That change was not made. ${error.plain}`;
  if (!control.checkVisibility()) return toast(words, 20);
  if (control.type === "text") control.setAttribute("aria-invalid", true);
  complaint.replaceChildren(worded(words));
  (control.closest(".line") ?? control).after(complaint);
  complaint.scrollIntoView({ block: "nearest" });
}

async function read() {
  design.forms ??= await ask("forms");
  while (!isOf(design.of)) {
    const { work } = kept;
    Object.assign(design, { file: (await ask("amend", work)).file, of: work, fault: null });
  }
  design.fault = null;
}

function enqueue(job) {
  waiting++;
  emit("design-busy", true);
  const done = () => {
    if (--waiting) return;
    renamed = [];
    emit("design");
    emit("design-busy", false);
  };
  const running = queue.then(job).finally(done);
  queue = running.catch(reportError);
}

async function send(makeChanges, game) {
  await read();
  if (game !== opened) return;
  const [{ work }, changes] = [kept, makeChanges()];
  const { text, variants, file } = await ask("amend", { ...work, changes });
  if (game !== opened) return;
  if (!isOf(work)) throw new Refusal({ cause: "the game changed meanwhile", remedy: "Try again." });
  for (const { path, rename } of changes) if (rename) renamed.push([path, rename]);
  Object.assign(design, { file, of: { text, variants } });
  change({ text, variants });
  tellAbsorbed(work, { variants });
}

/** One step of undo. `makeChanges` is called in its turn, so it builds on the changes before it. */
export function amend(control, makeChanges, afterwards = () => {}) {
  const game = opened;
  withdrawComplaint();
  enqueue(async () => {
    try {
      await inTurn(() => send(makeChanges, game));
      afterwards();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complain(control, error);
    }
  });
}

/** For a change that a form itself turns down. */
export function refuse(cause, remedy) {
  throw new Refusal({ cause, remedy });
}

/** The file is read only while some form `isOpen`. */
export const watchFile = (isOpen) => watchers.push(isOpen);

export function readFile() {
  if (!kept.work || !watchers.some((isOpen) => isOpen())) return;
  if (isOf(design.of) && !design.fault) return waiting || emit("design");
  withdrawComplaint();
  enqueue(() =>
    read().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      design.fault = error;
    }),
  );
}

on("open", () => {
  opened = Symbol("game");
  Object.assign(design, { file: null, of: null, fault: null });
});
on("work tab", readFile);
on("design-busy", (busy) => document.querySelectorAll(".form").forEach((form) => form.setAttribute("aria-busy", busy)));
