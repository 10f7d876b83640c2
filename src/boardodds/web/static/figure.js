// Drawing a Vega-Lite chart, with buttons that save it. Vega is large, so it loads once the board is up.

import { download, el } from "./dom.js";
import { stem } from "./store.js";

const OPTIONS = { renderer: "svg", actions: false, ast: true }; // `ast`: the page's policy forbids eval
const drawn = new WeakMap();
let loading;

export function loadVega() {
  loading ??= new Promise((resolve) => {
    const onerror = () => resolve((loading = null));
    document.head.append(el("script", { type: "module", src: "/static/vega.js", onload: resolve, onerror }));
  });
  return loading;
}

/** Drawing holds up the page, so what is already known is shown first. */
const painted = () => (document.hidden ? null : new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));

async function save(figure, name, format) {
  const { view } = drawn.get(figure);
  const picture =
    format === "svg"
      ? new Blob([await view.toSVG()], { type: "image/svg+xml" })
      : await view.toCanvas(2).then((canvas) => new Promise((resolve) => canvas.toBlob(resolve)));
  download(`${stem()}-${name}.${format}`, picture);
}

function caption(figure, name) {
  const button = (format) => el("button", { class: "link", onclick: () => save(figure, name, format) }, format.toUpperCase());
  return el("figcaption", {}, "Save as", button("png"), button("svg"));
}

/** Replace the figure's chart once the new one is ready. With no `spec`, show `words`, or nothing. */
export async function drawChart(figure, spec, name, words) {
  const turn = Symbol("chart");
  figure.turn = turn;
  if (spec) await Promise.all([loadVega(), painted()]);
  if (figure.turn !== turn) return;
  const drawing = el("div", { class: "drawing" });
  const chart = spec && window.vegaEmbed && (await vegaEmbed(drawing, spec, OPTIONS));
  if (figure.turn !== turn) return chart?.finalize();
  // A finger leaves as soon as it taps, and that hides the tooltip. The click comes later.
  chart?.view?.addEventListener("click", (event, item) => chart.view.tooltip()(null, event, item, item?.tooltip));
  drawn.get(figure)?.finalize();
  drawn.set(figure, chart || undefined);
  figure.dataset.finding = chart ? (spec.description ?? "") : "";
  if (chart) figure.replaceChildren(drawing, caption(figure, name));
  else figure.replaceChildren(...(words ? [el("p", { class: "note" }, words)] : []));
}

addEventListener("pointerdown", () => document.getElementById("vg-tooltip-element")?.classList.remove("visible"));
