// The form for one square.

import { design, listed, refuse, spot } from "./design-state.js";
import { el, svg } from "./dom.js";
import { button, hint, labelled, line, menu, numberBox, numbered, textBox, tick } from "./form-controls.js";
import { effects } from "./form-effects.js";

const COLOURS = { Red: "#d6453d", Orange: "#ee8b2d", Yellow: "#f2d03b", Green: "#3f9e58", Blue: "#3b7fc4", Purple: "#8e5bb5", Grey: "#7b8590" };

const isTag = (key) => Object.hasOwn(design.file.tags ?? {}, key);
const means = (square) => (key) => String(key) === String(square) || key === design.file.names?.[square];
const tagsOf = (square) => Object.keys(design.file.tags ?? {}).filter((tag) => design.file.tags[tag].some(means(square)));
const lastSquare = () => design.file.size - (design.file.track === "loop" ? 1 : 0);
const squaresIn = (text) => text.split(/\s*[,;]\s*|\s+(?:or|and)\s+|(?<=\d)\s+(?=\d)/).filter(Boolean).map(numbered);

/** The square's own entry in a section, which the file may key by the square's name. */
function entry(square, ...section) {
  const place = () => spot(...section, Object.keys(spot(...section).get() ?? {}).find((key) => !isTag(key) && means(square)(key)) ?? square);
  return { get: () => place().get(), set: (value) => place().set(value) };
}

function colours(square) {
  const place = entry(square, "layout", "colors");
  const swatch = ([name, code]) => {
    const dot = svg("svg", { viewBox: "0 0 2 2" }, svg("circle", { cx: 1, cy: 1, r: 1, fill: code }));
    return button(dot, () => place.set(code), { class: "swatch", "aria-label": name, title: name, "aria-pressed": String(place.get() === code) });
  };
  const own = textBox(/^#\w{6}$/.test(place.get()) ? place.get() : "#ffffff", place.set, { type: "color", "aria-label": "Another colour", title: "Another colour" });
  const none = place.get() && button("No colour", () => place.set(undefined), { class: "link" });
  return el("div", { class: "line swatches", role: "group", "aria-label": "Colour" }, Object.entries(COLOURS).map(swatch), own, none);
}

/** Put a square into a list of squares, or take it out. */
function membership(place, square, emptied) {
  return (on) => {
    const others = listed(place.get()).filter((key) => isTag(key) || !means(square)(key));
    const list = on ? [...others, square] : others;
    return place.set(list.length ? list : emptied);
  };
}

function stop(square) {
  const stops = listed(design.file.stops);
  const group = tagsOf(square).find((tag) => stops.includes(tag));
  const words = group ? `A stop, like every “${group}” square` : "A stop: a move ends here, even with steps left";
  return line(tick(words, Boolean(group) || stops.some(means(square)), membership(spot("stops"), square), { disabled: Boolean(group) }));
}

function safety(square) {
  const place = entry(square, "meet_at");
  const usual = () => {
    const tag = Object.keys(design.file.meet_at ?? {}).find((key) => tagsOf(square).includes(key));
    return design.file.meet_at?.[tag] ?? design.file.meet ?? "share";
  };
  const set = (rule) => place.set(rule === usual() ? undefined : rule);
  const rule = place.get() ?? usual();
  const isRough = ["bump", "swap"].includes(design.file.meet);
  const isSafe = isRough ? ["share", "block"].includes(rule) : place.get() === "share";
  const makeSafe = (on) => (isRough ? set(on ? "share" : design.file.meet) : place.set(on ? "share" : undefined));
  const offer = button("Let tokens bump each other elsewhere", () => spot("meet").set("bump"), { class: "link" });
  return {
    tick: [line(tick("Safe: no one is bumped off this square", isSafe, makeSafe)), isSafe && !isRough && line(hint("So far no one is bumped anywhere."), offer)],
    menu: line(labelled("When a token lands on a rival here", menu(design.forms.fields.meet.options, rule, set))),
  };
}

function ways(square) {
  const place = entry(square, "links");
  const next = (steps) => (design.file.track === "loop" ? (square + steps) % design.file.size : Math.min(square + steps, lastSquare()));
  const set = (list) => place.set(list.length > 1 ? list : list[0] === next(1) ? undefined : list[0]);
  const onward = () => listed(place.get() ?? next(1));
  const other = () => [next(5), next(1), Math.max(square - 3, 0)].find((way) => !onward().includes(way));
  const isFork = onward().length > 1;
  const box = textBox(onward().join(", "), (text) => set(squaresIn(text)));
  return {
    fork: line(tick("A fork: the player picks the way on", isFork, (on) => set(on ? [...onward(), other()] : onward().slice(0, 1)))),
    box: el("div", { class: "line", "data-part": "ways" }, labelled(isFork ? "The ways lead to squares" : "The next step leads to square", box)),
    isSet: place.get() !== undefined,
  };
}

function copier(square) {
  const copy = (text) => {
    const others = squaresIn(text);
    if (others.some((other) => typeof other !== "number")) refuse("these are not squares", "Give their numbers, such as 5, 9, 14.");
    const sections = [["on_land"], ["on_pass"], ["layout", "colors"]];
    return others.flatMap((other) => sections.flatMap((section) => entry(other, ...section).set(entry(square, ...section).get())));
  };
  return line(labelled("Copy these effects and this colour to squares", textBox("", copy, { placeholder: "such as 5, 9, 14" })));
}

function groups(square) {
  const ticks = Object.keys(design.file.tags ?? {}).map((tag) => tick(tag, tagsOf(square).includes(tag), membership(spot("tags", tag), square, [])));
  return ticks.length > 0 && el("div", { role: "group", "aria-label": "Groups", class: "parts" }, el("p", { class: "caption" }, "It belongs to the groups"), line(...ticks));
}

/** What the square does because of its groups. A change here is a change to all of their squares. */
function shared(square, section, verb, place) {
  const tags = Object.keys(design.file[section] ?? {}).filter((key) => tagsOf(square).includes(key));
  return tags.map((tag) => effects(spot(section, tag), { label: `${verb} any “${tag}” square (${design.file.tags[tag].length} in all)`, place }));
}

export function squareForm(square) {
  const isEnd = design.file.track !== "loop" && square === design.file.size;
  const name = spot("names", square);
  const look = [line(labelled("Name", textBox(name.get(), (text) => name.set(text || undefined)))), colours(square)];
  if (isEnd) return [look, hint("The game ends here, so this square has no effects. The Design tab has other ways to end it.")];
  const [jump, passing, safe, onward] = [entry(square, "jumps"), entry(square, "on_pass"), safety(square), ways(square)];
  const mayFork = !design.file.pieces;
  const more = [
    effects(passing, { label: "On passing or reaching it", place: "passing" }),
    line(labelled("A chute or ladder leads to square", numberBox(jump.get(), jump.set, { placeholder: "none" }))),
    mayFork && !onward.isSet && onward.box,
    safe.menu,
    groups(square),
    copier(square),
  ];
  return [
    look,
    effects(entry(square, "on_land"), { label: "On landing here", open: true }),
    shared(square, "on_land", "On landing on"),
    shared(square, "on_pass", "On passing", "passing"),
    stop(square),
    mayFork && [onward.fork, onward.isSet && onward.box],
    safe.tick,
    el("details", { open: passing.get() !== undefined }, el("summary", {}, "Passing, copying and more"), el("div", { class: "parts" }, more)),
  ];
}
