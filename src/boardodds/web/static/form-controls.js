// The controls of the forms. Each takes its value, and a function from a new value to the changes to send.

import { amend, design } from "./design-state.js";
import { el, worded } from "./dom.js";

const COMPARISONS = { "==": "is", ">=": "is at least", "<=": "is at most", ">": "is over", "<": "is under", "!=": "is not" };
const SUBJECTS = { roll: "the throw", square: "the square", round: "the round" };
const WRITTEN = "(a formula)";

export const line = (...children) => el("div", { class: "line" }, children);
export const hint = (text) => text && el("p", { class: "note" }, worded(text));
export const labelled = (words, control) => el("label", { class: "field" }, words, control);
export const spaced = (name) => name.replaceAll("_", " ");
export const numbered = (text) => (/^[-+]?\d{1,15}$/.test(text) ? Number(text) : text);

/** A button that does something other than change the file. */
export const action = (words, onclick, attributes = {}) => Object.assign(el("button", { type: "button", ...attributes }, words), { onclick });

export const button = (words, changes, attributes = {}, afterwards = undefined) =>
  action(words, ({ currentTarget }) => amend(currentTarget, changes, afterwards), attributes);

export const remover = (what, changes) => button("×", changes, { class: "link remove", "aria-label": `Remove ${what}`, title: `Remove ${what}` });

function changing(node, read, changes) {
  node.onchange = ({ currentTarget }) => {
    const value = read(currentTarget);
    amend(currentTarget, () => changes(value));
  };
  return node;
}

export function textBox(value, changes, attributes = {}) {
  const box = el("input", { type: "text", value: String(value ?? ""), autocomplete: "off", ...attributes });
  return changing(box, ({ value }) => value.trim(), changes);
}

/** A whole number or, where the file allows one, a formula. It widens to hold what is in it. */
export function numberBox(value, changes, attributes = {}) {
  const size = String(value ?? "").length > 5 ? "long" : "short";
  const typed = (text) => changes(text === "" ? undefined : numbered(text));
  return textBox(value, typed, { "data-size": size, spellcheck: "false", autocapitalize: "off", ...attributes });
}

export function menu(pairs, chosen, changes, attributes = {}) {
  const options = pairs.map(([value, words]) => el("option", { value, selected: value === chosen }, words));
  return changing(el("select", attributes, options), ({ value }) => value, changes);
}

export function tick(words, checked, changes, attributes = {}) {
  const box = changing(el("input", { type: "checkbox", checked, ...attributes }), ({ checked }) => checked, changes);
  return el("label", { class: "tick" }, box, words);
}

export const counters = () => Object.keys(design.file.counters ?? {});

/** A condition as a sentence to fill in. One that is too intricate for that is shown as it is written. */
export function condition(place, label, words = {}) {
  const written = String(place.get());
  const subjects = { ...SUBJECTS, ...Object.fromEntries(counters().map((name) => [name, spaced(name)])) };
  const whole = { doubles: "the dice show doubles", ...words };
  const parts = () => String(place.get()).match(/^([\p{L}\p{N}_]+)\s*(==|>=|<=|>|<|!=)\s*(-?\d+)$/u)?.slice(1);
  const rewrite = (n) => (part) => place.set((parts() ?? ["roll", ">=", 4]).with(n, part ?? 0).join(" "));
  const simple = parts() && Object.hasOwn(subjects, parts()[0]) ? parts() : null;
  const chosen = simple?.[0] ?? (Object.hasOwn(whole, written) ? written : WRITTEN);
  const choose = (subject) => {
    if (subject === WRITTEN) return place.set(parts() || written === "doubles" ? `(${written})` : "(roll >= 4)");
    return Object.hasOwn(whole, subject) ? place.set(subject) : rewrite(0)(subject);
  };
  const offered = [...Object.entries(subjects), ...Object.entries(whole), [WRITTEN, "this formula holds"]];
  const subject = menu(offered, chosen, choose, { "aria-label": `${label}: what is tested` });
  if (chosen === WRITTEN) return [subject, textBox(written, place.set, { "aria-label": `${label}: formula`, "data-size": "long", spellcheck: "false" })];
  if (!simple) return [subject];
  return [
    subject,
    menu(Object.entries(COMPARISONS), simple[1], rewrite(1), { "aria-label": `${label}: comparison` }),
    numberBox(simple[2], rewrite(2), { "aria-label": `${label}: number` }),
  ];
}

/** The first of `names` that is free, or else the first with a number. */
export function freeName(names, taken = {}, joiner = "-") {
  let name = names.find((name) => !Object.hasOwn(taken, name));
  for (let n = 2; !name; n++) if (!Object.hasOwn(taken, names[0] + joiner + n)) name = names[0] + joiner + n;
  return name;
}
