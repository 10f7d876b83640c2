// An answer on the page, with the inputs that it came from. Once they change it is dimmed, and every
// button and field in it is disabled, so it cannot be saved or applied. Undoing the change revives it.

import { chartWidth } from "./answers.js";
import { ask, latest, refused } from "./api.js";
import { el, worded } from "./dom.js";
import { emit, keepResult, kept, keptResult, on, same } from "./store.js";

const NAMES = {
  text: "the game",
  variants: "the house rules",
  players: "the number of players",
  seed: "the seed",
  policy: "the policies",
  counter: "the goal",
  value: "the goal",
  size: "the size of the run",
  strategies: "the strategies",
  strategy: "your strategy",
  position: "the position",
  trade: "the trade",
  max_rounds: "the round limit",
  lock: "the locks",
  mean: "the target",
  within: "the target",
};
const all = [];
let reviewing = false;

const differences = (one, other) => Object.keys({ ...one, ...other }).filter((key) => !same(one[key], other[key]));

export class Result {
  /**
   * host     the element that holds the answer, and every control that saves or applies it
   * inputs   () => all that the answer depends on, as the body of its request
   * draw     (reply, inputs) => fills the host, and may be async; a null reply empties it
   * route    where `run` asks, or a function that says. Without one, the answer is handed to `show`.
   * sized    whether the route takes the `width` of its charts
   * known    (inputs) => the reply, if it is at hand without asking
   * task     a Task for progress, errors and Cancel, which first says `words`
   * watch    (update) => told of progress; if it returns true, the update is shown as the answer so far
   * when     () => whether it is wanted now. If given, it runs by itself whenever its inputs change.
   * optional whether a refusal goes unsaid
   * keepAs   a name under which it is kept with the game, through a reload
   */
  constructor(options) {
    Object.assign(this, { reply: null, from: null, asked: null, running: null, drawing: false, turn: 0 }, options);
    this.note = el("p", { class: "outdated", role: "status", hidden: true });
    this.fieldset = el("fieldset", { role: "none" });
    this.frame = el("div", { class: "result" }, this.note, this.fieldset);
    this.host.replaceWith(this.frame);
    this.fieldset.append(this.host);
    this.keepUp = latest((superseded) => this.isDue() && this.run(superseded));
    if (this.task && this.when) this.task.again = () => this.run();
    all.push(this);
  }

  /** Whether what is on show answers the inputs as they are now. */
  get fresh() {
    return this.from !== null && !this.drawing && !differences(this.from, this.inputs()).length;
  }

  isDue() {
    return Boolean(kept.work && this.when?.()) && !same(this.asked, this.inputs());
  }

  async show(reply, from) {
    const turn = ++this.turn;
    this.drawing ||= !same(from, this.from); // the old picture stays until the new one is ready
    this.mark();
    await this.draw(reply, from);
    if (turn !== this.turn) return;
    Object.assign(this, { reply, from, drawing: false });
    this.mark();
    emit("result"); // which may be an input of another
  }

  clear() {
    this.stop();
    Object.assign(this, { reply: null, from: null, asked: null, refusal: null });
    return this.show(null, null);
  }

  stop() {
    this.running?.abort();
    this.running = null;
    this.task?.reset();
  }

  async run(superseded) {
    if (!kept.work) return;
    this.stop();
    const [from, running] = [this.inputs(), new AbortController()];
    Object.assign(this, { asked: from, running, refusal: null });
    superseded?.addEventListener("abort", () => {
      if (this.running !== running) return;
      this.stop();
      this.asked = null;
    });
    this.mark();
    const reply = this.known?.(from) ?? (await this.fetch(from, running.signal));
    if (this.running !== running) return;
    this.running = null;
    if (reply && this.keepAs) keepResult(this.keepAs, { reply, from });
    if (reply) await this.show(reply, from);
    else if (this.when && !same(from, this.from)) await this.show(null, null);
    this.mark();
  }

  async fetch(from, signal) {
    const body = this.sized ? { ...from, width: chartWidth() } : from;
    const route = typeof this.route === "function" ? this.route() : this.route;
    const watch = async (update) => (await this.watch?.(update)) && !signal.aborted && this.show(update, from);
    if (this.task) return this.task.follow(this.words, route, body, watch);
    try {
      return await ask(route, body, signal);
    } catch (error) {
      if (!signal.aborted) refused((refusal) => (this.refusal = this.optional ? null : refusal))(error);
      return null;
    }
  }

  mark() {
    const changed = this.from && kept.work ? differences(this.from, this.inputs()) : [];
    const stale = changed.length > 0 || (this.drawing && this.from !== null);
    this.frame.classList.toggle("stale", stale);
    this.fieldset.disabled = stale;
    const waitsForUser = changed.length > 0 && this.route && !this.when && !this.running;
    const names = new Set(changed.map((key) => NAMES[key] ?? "the settings"));
    this.say(this.refusal?.message ?? (waitsForUser ? `Out of date: you have changed ${new Intl.ListFormat("en").format(names)}.` : ""));
  }

  say(words) {
    if (words === this.said) return;
    this.said = words;
    this.note.hidden = !words;
    this.note.replaceChildren(worded(words), el("button", { type: "button", class: "link", onclick: () => this.run() }, "Run again"));
  }

  /** A run that the user began stops once nobody is asking its question, and its error goes. */
  review() {
    if (!this.when && this.asked && !same(this.asked, this.inputs())) {
      if (this.running || this.task?.failed) this.stop();
      this.asked = null;
    }
    this.mark();
    if (this.isDue()) this.keepUp();
  }
}

function reviewAll() {
  if (reviewing) return;
  reviewing = true;
  queueMicrotask(() => {
    reviewing = false;
    if (kept.work) for (const result of all) result.review();
  });
}

on("any", reviewAll);
for (const type of ["input", "change"]) addEventListener(type, reviewAll); // for inputs that are read from a field

on("open", () => {
  for (const result of all) {
    result.clear();
    const left = result.keepAs && keptResult(result.keepAs);
    if (left) result.show(left.reply, left.from);
  }
});
