// Draws each figure, and draws it again when its picker or its width changes.
"use strict";

const { figures, pieces } = JSON.parse(document.getElementById("charts").textContent);
const WIDE = 720; // pixels; a figure with less room gets the chart that is drawn for a phone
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
    const [wide, narrow] = choices[choice];
    const size = narrow && holder.clientWidth < WIDE ? "narrow" : "wide";
    if (figure.dataset.drawn === String(choice) && figure.dataset.size === size) return;
    holder.style.minHeight = `${holder.offsetHeight}px`; // or the page would jump
    drawing?.finalize();
    drawing = await vegaEmbed(holder, unpack(size === "wide" ? wide : narrow), OPTIONS);
    // A finger leaves as soon as it taps, and that hides the tooltip. The click comes later.
    drawing.view.addEventListener("click", (event, item) => drawing.view.tooltip()(null, event, item, item?.tooltip));
    holder.style.setProperty("--drawn", `${holder.querySelector("svg").getAttribute("width")}px`);
    holder.style.minHeight = "";
    Object.assign(figure.dataset, { drawn: choice, size });
  }

  const redraw = () => (queue = queue.then(draw, draw));
  picker?.addEventListener("change", redraw);
  addEventListener("resize", redraw);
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

for (const button of document.querySelectorAll("button[data-file]")) {
  button.addEventListener("click", () => {
    const name = button.dataset.file;
    const file = new Blob([JSON.parse(document.getElementById("files").textContent)[name]], { type: "application/octet-stream" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
  });
}

addEventListener("pointerdown", () => document.getElementById("vg-tooltip-element")?.classList.remove("visible"));

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((folded) => (folded.open = true)));

start();
