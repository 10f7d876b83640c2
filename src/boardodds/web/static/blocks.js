// Drawing a presenter's blocks. The server has worded everything; `render/studio.py` makes the JSON.

import { el, sentence, worded } from "./dom.js";

const TONES = { aside: "note", warning: "caution" };

/** An estimate's error is set smaller than the figure. */
function withError(text) {
  const at = text.search(/ [±(]/);
  if (at < 0) return text;
  const [figure, error] = [text.slice(0, at), text.slice(at + 1)];
  const sign = error.endsWith("%") && !figure.endsWith("%") ? "%" : ""; // the error may go to a line of its own
  return [figure + sign, " ", el("span", { class: "error" }, error)];
}

export function tile({ key, label, value, text, unit, beside }) {
  let change = [el("b", {}, beside?.change), " ", el("span", {}, `from ${beside?.text}`)];
  if (beside?.change === "same") change = "as pinned";
  if (beside?.unit) change = `pinned: ${beside.text} ${beside.unit}`; // in another unit, so there is no difference to give
  return el(
    "div",
    { "data-key": key, "data-value": value },
    el("dt", {}, label),
    el("dd", {}, el("strong", {}, withError(text)), " ", el("span", {}, unit)),
    (beside?.change || beside?.unit) && el("dd", { class: "change" }, change),
  );
}

function bar(share, longest) {
  const fill = el("i");
  fill.style.setProperty("--share", Math.abs(share) / longest);
  return el("td", { class: share < 0 ? "measure negative" : "measure" }, fill);
}

function grid({ title, header, rows, note, words, shares, ids }, button) {
  const longest = Math.max(0, ...shares.map(Math.abs));
  const aligned = (column) => words.includes(column) && "words";
  const extras = (n) => [longest > 0 && bar(shares[n], longest), button && ids[n] && el("td", {}, button(ids[n]))];
  const line = ([first, ...rest], n) =>
    el("tr", {}, el("th", { scope: "row" }, sentence(first)), rest.map((cell, column) => el("td", { class: aligned(column + 1) }, cell)), extras(n));
  const head = header.some(Boolean) && el("thead", {}, el("tr", {}, header.map((name, column) => el("th", { scope: "col", class: aligned(column) }, name))));
  const table = el("table", {}, title && el("caption", {}, title), head, el("tbody", {}, rows.map(line)));
  return el("div", {}, el("div", { class: "scroll", tabindex: 0 }, table), note && el("p", { class: "note" }, worded(note)));
}

const KINDS = {
  title: ({ text }) => el("h3", {}, worded(text)),
  sentence: ({ text, tone }) => el("p", { class: TONES[tone] }, worded(text)),
  bullets: ({ title, items }) => el("div", { class: "note" }, title, el("ul", {}, items.map((item) => el("li", {}, worded(item))))),
  listing: ({ lines }) => el("pre", { class: "scroll" }, lines.join("\n")),
  tiles: ({ figures }) => el("dl", { class: "tiles" }, figures.map(tile)),
  grid,
};

/** Draw a reply's `blocks`, then its `more`, folded away but for its warnings. `button` makes one from a row's id. */
export function drawBlocks(parent, { blocks = [], more = [] } = {}, button = null) {
  const draw = (block) => KINDS[block.kind](block, button);
  const warns = (block) => block.tone === "warning";
  const folded = more.filter((block) => !warns(block));
  const open = Boolean(parent.querySelector("details")?.open);
  const details = folded.length > 0 && el("details", { open }, el("summary", {}, "More figures"), el("div", { class: "blocks" }, folded.map(draw)));
  parent.classList.add("blocks");
  parent.replaceChildren(...[...blocks, ...more.filter(warns)].map(draw), ...(details ? [details] : []));
}
