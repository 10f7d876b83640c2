// A list of effects as sentences to fill in, with buttons that add more.

import { design, listed, refuse, spot, within } from "./design-state.js";
import { el } from "./dom.js";
import { action, button, condition, freeName, hint, line, menu, numberBox, remover, spaced, textBox } from "./form-controls.js";
import { emit } from "./store.js";

const NEW = "(new)";
const namesIn = (section) => Object.keys(design.file[section] ?? {});
const verbOf = (effect) => Object.keys(design.forms.verbs).find((verb) => Object.hasOwn(effect, verb));
const needed = (value) => value ?? refuse("this needs a number", "Type one, or remove the effect with ×.");

/** A new deck, choice, counter or hold: its name, and the changes that make it. A hold lies beside the square being edited. */
export function newPart(section) {
  const { names, keys, new: value } = design.forms.fields[section];
  const name = freeName(names, design.file[section], keys === "word" ? "_" : "-");
  return [name, spot(section, name).set(section === "holds" ? { ...value, at: design.square ?? value.at } : value)];
}

export const somePart = (section) => (namesIn(section).length ? [namesIn(section).at(-1), []] : newPart(section));

/** One effect or a list of them, always as a list. */
function asList(place, { usual, required }) {
  const set = (list) => place.set(list.length === 1 ? list[0] : list.length || usual || required ? list : undefined);
  return { get: () => listed(place.get() ?? usual), set };
}

/** A menu of a section's parts, whose last line makes a new one. */
function partMenu(section, chosen, changes) {
  const noun = design.forms.fields[section]?.noun;
  const pairs = [...namesIn(section).map((name) => [name, spaced(name)]), ...(noun ? [[NEW, `a new ${noun}…`]] : [])];
  const choose = (picked) => {
    const [name, making] = picked === NEW ? newPart(section) : [picked, []];
    return [...making, ...changes(name)];
  };
  const edit = noun && action("Edit", () => emit("show-part", [section, chosen]), { class: "link", "aria-label": `Edit the ${noun} ${chosen}` });
  return [menu(pairs, chosen, choose, { "aria-label": `Which ${noun ?? "group"}` }), edit];
}

/** A number whose sign is picked in words. A formula carries its own sign. */
function signed(place, signs, label) {
  const isBack = () => typeof place.get() === "number" && place.get() < 0;
  const size = () => (isBack() ? -place.get() : place.get());
  const write = (back, amount) => place.set(!back ? amount : typeof amount === "number" ? -amount : `-(${amount})`);
  return [
    menu(signs.map((words) => [words, words]), signs[Number(isBack())], (words) => write(words === signs[1], size()), { "aria-label": signs.join(" or ") }),
    numberBox(size(), (amount) => write(isBack(), needed(amount)), { "aria-label": label }),
  ];
}

function amounts(place, form) {
  return Object.keys(place.get()).flatMap((counter, n) => {
    const amount = within(place, counter);
    const swap = (other) => {
      if (other !== counter && Object.hasOwn(place.get(), other)) refuse("this effect has that counter already", "Change its amount.");
      return place.set(Object.fromEntries(Object.entries(place.get()).map(([name, value]) => [name === counter ? other : name, value])));
    };
    const which = partMenu("counters", counter, swap);
    const box = numberBox(amount.get(), (value) => amount.set(needed(value)), { "aria-label": "Value" });
    return [n > 0 && el("span", { class: "and" }, "and"), ...(form.signs ? [...signed(amount, form.signs, "Amount"), ...which] : [...which, "to", box])];
  });
}

function dice(place) {
  const written = typeof place.get() === "string" ? place.get() : JSON.stringify(place.get());
  const faces = (text) => text.match(/^\[?(-?\d+(?:\s*,\s*-?\d+)+)\]?$/)?.[1].split(",").map(Number);
  return textBox(written, (text) => place.set(faces(text) ?? text), { "aria-label": "Dice", placeholder: "2d6, or faces: 1, 1, 2" });
}

function controls(place, form) {
  if (form.kind === "entries") return amounts(place, form);
  if (form.of) return partMenu(form.of, String(place.get()), place.set);
  if (form.signs) return signed(place, form.signs, "Squares to move");
  if (form.kind === "formula") return [numberBox(place.get(), (value) => place.set(needed(value)), { "aria-label": `${form.label} ${form.after ?? ""}`.trim() })];
  if (form.kind === "condition") return condition(place, form.label);
  if (form.kind === "dice") return [dice(place)];
  return form.kind === "flag" && [false, "no"].includes(place.get()) ? ["(switched off in the file)"] : [];
}

function row(list, n, where) {
  const place = within(list, n);
  const verb = verbOf(place.get());
  const form = design.forms.verbs[verb];
  const value = within(place, verb);
  const others = Object.keys(place.get()).filter((key) => ![verb, "then", "else"].includes(key));
  const earlier = () => list.set(list.get().toSpliced(n - 1, 2, list.get()[n], list.get()[n - 1]));
  const after = Math.abs(value.get()) === 1 ? form.after?.replace(/s$/, "") : form.after;
  const tools = el(
    "span",
    { class: "tools" },
    n > 0 && button("↑", earlier, { class: "link", "aria-label": "Do this sooner", title: "Do this sooner" }),
    remover("this effect", () => place.set(undefined)),
  );
  return el(
    "li",
    { "data-part": verb },
    line(el("span", { class: "words" }, form.label, controls(value, form), after), tools),
    others.length > 0 && hint(`The file also gives this effect \`${others.join("`, `")}\`, which is kept.`),
    form.kind === "effects" && effects(value, { place: form.place, required: true }),
    verb === "if" && effects(within(place, "then"), { label: "then", place: where, required: true }),
    verb === "if" && effects(within(place, "else"), { label: "otherwise", place: where }),
  );
}

function fits(verb) {
  const { track, links, tags, pieces } = design.file;
  if (verb === "advance_to") return track === "loop" && !links;
  if (verb === "next") return Object.keys(tags ?? {}).length > 0 && !links;
  return verb !== "hold" || !pieces;
}

function adders(list, verb, where) {
  const form = design.forms.verbs[verb];
  const add = (first) => () => {
    const [name, making] = form.of ? somePart(form.of) : [null, []];
    const effect = { [verb]: form.kind === "entries" ? { [name]: first } : (name ?? first) };
    if (verb === "if") Object.assign(effect, { then: [] }, where === "early" && { if: "round >= 2" });
    return [...making, ...list.set([...list.get(), effect])];
  };
  return Object.entries(form.adds).map(([words, first]) => button(form.signs && form.of ? `${words} a counter` : words, add(first), { class: "chip" }));
}

/** `place` names the verbs that may be used. With `open`, the usual ones are on show from the start. */
export function effects(at, { label = "", place = null, open = false, default: usual, required = false }) {
  const list = asList(at, { usual, required });
  const allowed = design.forms.places[place ?? "usual"];
  const verbs = Object.keys(design.forms.verbs).filter((verb) => allowed.includes(verb) && fits(verb));
  const chips = (verbs) => el("div", { class: "line chips" }, verbs.flatMap((verb) => adders(list, verb, place)));
  const shown = verbs.filter((verb) => open && !design.forms.verbs[verb].rare);
  return el(
    "div",
    { class: "effects", role: "group", "aria-label": label || "Effects" },
    label && el("p", { class: "caption" }, label),
    el("ol", {}, list.get().map((_, n) => row(list, n, place))),
    open && chips(shown),
    el("details", { class: "adding" }, el("summary", {}, open ? "More effects" : "Add an effect"), chips(verbs.filter((verb) => !shown.includes(verb)))),
  );
}

// A list of effects to add closes once one is picked.
addEventListener("click", ({ target }) => {
  const list = target.closest?.("details.adding .chip")?.closest("details");
  if (!list) return;
  list.open = false;
  list.firstElementChild.focus({ preventScroll: true });
});
