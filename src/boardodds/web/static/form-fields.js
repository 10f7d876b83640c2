// A form for any part of the game file, from the description that the server makes of the schema.

import { design, refuse } from "./design-state.js";
import { el, sentence } from "./dom.js";
import { button, condition, counters, freeName, hint, labelled, line, menu, numberBox, remover, spaced, textBox, tick } from "./form-controls.js";
import { effects, newPart, somePart } from "./form-effects.js";

const isOn = (flag) => flag === true || /^yes$/i.test(flag);

/** A value that is the default is left out of the file. */
const setter = (place, form) => (value) => place.set(value === form.default && !form.required ? undefined : value);

function number(place, form) {
  const set = (value) => {
    if (value === undefined && form.required) refuse("this needs a number", "Type one.");
    return setter(place, form)(value);
  };
  const attributes = { placeholder: form.blank, inputmode: form.minimum >= 0 && "numeric" };
  const box = numberBox(place.get() ?? form.default, set, attributes);
  if (form.inline) return line(el("label", { class: "words" }, el("b", {}, form.label), box));
  return [el("div", { class: form.hint ? "line" : "line narrow" }, labelled(form.label, box)), hint(form.hint)];
}

function text(place, form) {
  return line(labelled(form.label, textBox(place.get(), (typed) => place.set(typed || undefined))));
}

function pick(place, form) {
  return line(labelled(form.label, menu(form.options, place.get() ?? form.default, setter(place, form))));
}

function flag(place, form) {
  return line(tick(form.label, isOn(place.get() ?? form.default), setter(place, form)));
}

/** The first condition on offer is about the newest counter, if there is one. */
function test(place, form) {
  if (form.required) return line(el("span", { class: "words" }, el("b", {}, form.label), condition(place, form.label, form.words)));
  const first = () => (counters().length ? `${counters().at(-1)} ${form.compare ?? ">="} ${form.amount ?? 5}` : "round >= 10");
  const isSet = place.get() !== undefined;
  const box = tick(isSet ? form.label : `${form.label}…`, isSet, (on) => place.set(on ? first() : undefined));
  return line(el("span", { class: "words" }, box, isSet && condition(place, form.label)));
}

/** An extra roll is for the best throw of one die, or for doubles. */
function firstValue(form) {
  if (form.key !== "again") return form.new;
  const [, count, sides] = String(design.file.dice ?? "d6").match(/^(\d*)d(\d+)$/) ?? [];
  return sides ? { when: count > 1 ? "doubles" : `roll == ${sides}` } : form.new;
}

function section(place, form) {
  const isSet = place.get() !== undefined;
  const shown = form.fields.filter(({ needs, key }) => !needs || place.at(needs).get() !== undefined || place.at(key).get() !== undefined);
  const fields = shown.map((part) => field(place.at(part.key), part));
  if (!form.new) return fields;
  return [line(tick(form.label, isSet, (on) => place.set(on ? firstValue(form) : undefined))), isSet && fields];
}

function title(place, key, form) {
  const label = { "aria-label": `Name of the ${form.noun}`, class: "title" };
  const named = (name) => name || refuse(`a ${form.noun} needs a name`, "Type one, or remove it with ×.");
  if (form.titled) return textBox(place.at("name").get() ?? key, (name) => place.at("name").set(named(name)), label);
  if (form.keys === "counters") return menu(counters().map((name) => [name, spaced(name)]), key, place.rename, { "aria-label": "Counter" });
  if (form.keys === "number") return ["On reaching", textBox(key, (value) => place.rename(named(value)), { "aria-label": "Value to reach", "data-size": "short" })];
  if (form.keys !== "word") return textBox(key, (name) => place.rename(named(name)), label);
  const word = (name) => {
    if (!/^\p{L}[\p{L}\p{N}_ ]*$/u.test(named(name))) refuse("rules could not read this name", "Use letters, digits and spaces, and begin with a letter.");
    return name.replace(/ +/g, "_");
  };
  return textBox(spaced(key), (name) => place.rename(word(name)), label);
}

function addition(place, form) {
  const taken = place.get() ?? {};
  if (form.names) return newPart(form.key)[1];
  if (form.keys === "number") return place.at(Math.max(0, ...Object.keys(taken).map(Number)) + 10).set(form.new);
  if (form.keys !== "counters") return place.at(freeName([form.noun], taken)).set(form.new);
  const free = counters().find((name) => !Object.hasOwn(taken, name));
  const [counter, making] = free ? [free, []] : counters().length ? newPart("counters") : somePart("counters");
  return [...making, ...place.at(counter).set(form.new)];
}

function entries(place, form) {
  const entry = (key) =>
    el(
      "div",
      { class: "entry-form", role: "group", "aria-label": `${sentence(form.noun)} ${(form.titled && place.at(key).at("name").get()) || key}`, "data-name": key },
      line(el("span", { class: "words" }, title(place.at(key), key, form)), remover(`this ${form.noun}`, () => place.at(key).set(undefined))),
      ...[field(place.at(key), { ...form.each, required: true })].flat(Infinity),
    );
  const words = `Add ${/^[aeiou]/.test(form.noun) ? "an" : "a"} ${form.noun}`;
  return [hint(form.hint), Object.keys(place.get() ?? {}).map(entry), el("div", { class: "line", "data-part": "add" }, button(words, () => addition(place, form), { class: "chip" }))];
}

const KINDS = { integer: number, formula: number, text, pick, flag, condition: test, section, entries };

/** The nodes, perhaps in nested lists, for the value at `place`. */
export const field = (place, form) => (form.kind === "effects" ? [effects(place, form), hint(form.hint)] : KINDS[form.kind](place, form));
