// Draws each figure, and draws it again when its picker changes.
"use strict";

const { figures, pieces } = JSON.parse(document.getElementById("charts").textContent);
const OPTIONS = { renderer: "svg", actions: false, ast: true }; // the interpreter needs no eval

// The opposite of `packed` in page.py. It makes copies, because Vega writes to the rows that it is given.
function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(unpack);
  if ("$" in value) return unpack(pieces[value.$]);
  if ("$keys" in value) return value.rows.map((row) => Object.fromEntries(value.$keys.map((key, n) => [key, row[n]])));
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpack(part)]));
}

function mount(figure, choices) {
  const holder = figure.querySelector(".chart");
  const picker = figure.querySelector("select");
  let drawing = null;
  let queue = Promise.resolve();

  async function draw() {
    const choice = picker ? picker.selectedIndex : 0;
    if (figure.dataset.drawn === String(choice)) return;
    holder.style.minHeight = `${holder.offsetHeight}px`; // or the page would jump
    drawing?.finalize();
    drawing = await vegaEmbed(holder, unpack(choices[choice]), OPTIONS);
    holder.style.minHeight = "";
    figure.dataset.drawn = choice;
  }

  const redraw = () => (queue = queue.then(draw, draw));
  picker?.addEventListener("change", redraw);
  for (const button of figure.querySelectorAll("button[data-step]")) {
    button.addEventListener("click", () => {
      picker.selectedIndex = (picker.selectedIndex + Number(button.dataset.step) + picker.length) % picker.length;
      redraw();
    });
  }
  return redraw();
}

async function start() {
  for (const [number, figure] of document.querySelectorAll("figure").entries()) {
    await mount(figure, figures[number]).catch(console.error);
    await new Promise((resolve) => setTimeout(resolve)); // let the page paint between charts
  }
  document.body.dataset.ready = "true";
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((folded) => (folded.open = true)));

start();
