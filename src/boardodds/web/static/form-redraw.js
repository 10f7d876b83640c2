// Redrawing a form in place, so that the keyboard, an open list and half-typed text all stay as they are.

const USERS_OWN = ["open", "aria-invalid"];
const FOCUSABLE = "summary, button, input, select";

const sortOf = (node) => [node.nodeName, node.getAttribute?.("class"), node.type, node.dataset?.part].join();

function match(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) return old.data === fresh.data || (old.data = fresh.data);
  const isTyped = old.type === "text" && (old.hasAttribute("aria-invalid") || (old === document.activeElement && old.dataset.typing));
  const { value, checked } = fresh;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (USERS_OWN.includes(name) || name === "data-typing" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  Object.assign(old, { onclick: fresh.onclick, onchange: fresh.onchange });
  matchChildren(old, [...fresh.childNodes]);
  if (old.type === "checkbox") old.checked = checked;
  else if (old.matches("input, select") && !isTyped && old.value !== value) old.value = value;
}

function matchChildren(parent, nodes) {
  const spare = [...parent.childNodes].filter((node) => !node.classList?.contains("refusal"));
  const wanted = nodes.map((fresh) => {
    const at = spare.findIndex((old) => sortOf(old) === sortOf(fresh));
    if (at < 0) return fresh;
    const [old] = spare.splice(at, 1);
    match(old, fresh);
    return old;
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (next?.classList?.contains("refusal")) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** If the control that had the keyboard goes, the nearest one that is left takes it. */
export function redraw(host, nodes) {
  const around = [];
  for (let node = document.activeElement; host.contains(node); node = node.parentNode) around.push(node);
  matchChildren(host, nodes.flat(Infinity).filter(Boolean));
  if (!around.length || around[0] === document.activeElement) return;
  const left = around.find((node) => node.isConnected && (node.matches(FOCUSABLE) || node.querySelector(FOCUSABLE)));
  (left?.querySelector(FOCUSABLE) ?? left)?.focus({ preventScroll: true });
}

const mark = (typing) => ({ target }) => target.closest?.(".form") && (target.dataset.typing = typing);
addEventListener("input", mark("yes"), true);
addEventListener("change", mark(""), true);
