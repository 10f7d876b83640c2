// Building elements. Children are always added as text or nodes, never parsed as markup.

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Make `nodes` the children, in order. Those that are drawn alike already are left alone. */
export function update(parent, nodes) {
  const old = new Map([...parent.children].map((node) => [node.outerHTML, node]));
  const wanted = new Set(nodes.map((node) => old.get(node.outerHTML) ?? node));
  for (const node of [...parent.children]) if (!wanted.has(node)) node.remove();
  [...wanted].forEach((node, n) => parent.children[n] === node || parent.insertBefore(node, parent.children[n]));
}

/** Fill a list with [value, label] pairs. An unchanged list is left alone, so that it can stay open. */
export function offer(select, pairs, chosen) {
  const offered = JSON.stringify(pairs);
  if (select.dataset.offered !== offered) {
    select.dataset.offered = offered;
    select.replaceChildren(...pairs.map(([value, label]) => el("option", { value }, label)));
  }
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/** A message, with what it quotes in backticks set as code. */
export const worded = (text) => el("span", {}, text.split(/`([^`]+)`/).map((part, n) => (n % 2 ? el("code", {}, part) : part)));

/** Only the fields on show must be valid. The browser's own check would let a hidden one stop the form, in silence. */
export function onSubmit(form, act) {
  form.noValidate = true;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if ([...form.elements].every((field) => !field.checkVisibility() || field.reportValidity())) act();
  });
}

export const numberIn = (input) => (input.value === "" ? null : Number(input.value));
export const count = (number) => number.toLocaleString("en-US");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer;

export const clearToast = () => ($("toast").hidden = true);

/** `action` is [its words, what it does]. */
export function toast(text, seconds = 8, action = null) {
  const box = $("toast");
  const act = () => {
    clearToast();
    action[1]();
  };
  box.firstElementChild.replaceChildren(worded(text), action ? el("button", { class: "link", onclick: act }, action[0]) : "");
  box.hidden = false;
  box.lastElementChild.onclick = clearToast;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, 1000 * seconds);
}
