// A job that takes a while: its progress bar, its Cancel button and its error.

import { follow, Refusal } from "./api.js";
import { el, sentence, worded } from "./dom.js";

export const SLOW = 600; // milliseconds of waiting, after which the page says that it is working

export class Task {
  /** One that is `discreet` shows only once a job proves slow. */
  constructor(host, { discreet = false } = {}) {
    this.discreet = discreet;
    this.bar = el("progress", { "aria-label": "Progress" });
    this.words = el("span", { role: "status" });
    this.button = el("button", { type: "button", onclick: () => this.cancel() }, "Cancel");
    this.restart = el("button", { type: "button", onclick: () => this.again() }, "Start again");
    this.again = null; // for a job that has no button of its own to start it
    this.host = host;
    host.classList.add("task");
    host.append(this.words, this.bar, this.button, this.restart);
    this.say("");
  }

  say(text, mood = "done") {
    this.words.replaceChildren(worded(text));
    if (this.discreet && mood === "busy") this.timer ??= setTimeout(() => (this.host.hidden = false), SLOW);
    else {
      clearTimeout(this.timer);
      this.timer = null;
      this.host.hidden = !text;
    }
    this.host.dataset.mood = mood;
    this.bar.hidden = this.button.hidden = mood !== "busy";
    this.restart.hidden = !(this.again && ["cancelled", "failed"].includes(mood));
  }

  get failed() {
    return this.host.dataset.mood === "failed";
  }

  cancel() {
    this.controller?.abort();
    this.say(this.reached ? `Cancelled. ${this.reached}` : "Cancelled.", "cancelled");
    if (this.again) this.restart.focus();
  }

  reset() {
    this.controller?.abort();
    this.say("");
  }

  /** `reached` is what stays on show if the job is then cancelled. */
  progress(text, share, reached = text) {
    Object.assign(this, { reached, doing: text });
    this.say(text, "busy");
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  }

  /** The result of `job(signal)`, or null if it was cancelled, refused or replaced by another. */
  async run(words, job) {
    this.controller?.abort();
    const { signal } = (this.controller = new AbortController());
    this.progress(words, undefined, "");
    try {
      const result = await job(signal);
      signal.throwIfAborted();
      this.say("");
      return result;
    } catch (error) {
      if (signal.aborted) return null;
      if (!(error instanceof Refusal)) throw error;
      this.say(error.filed, "failed");
      return null;
    }
  }

  /** Run a route that reports progress. `watch` is given each report. */
  follow(words, route, body, watch = () => {}) {
    return this.run(words, async (signal) => {
      let last;
      for await (last of follow(route, body, signal)) {
        if ("notice" in last) this.say(sentence(last.notice) || this.doing, "busy");
        else if ("done" in last) await watch(last);
      }
      return last;
    });
  }
}
