// The tabs, with the usual arrow keys.

import { $ } from "./dom.js";
import { choose, kept, on, shown } from "./store.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");

function draw() {
  const chosen = $(`tab-${kept.tab}`);
  if (!chosen || (shown.game && chosen.hidden)) return choose({ tab: "charts" });
  document.body.dataset.tab = kept.tab;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(panelOf(tab)).hidden = tab !== chosen;
  }
}

function step(event) {
  const open = tabs.filter((tab) => !tab.hidden);
  const at = open.indexOf(event.target);
  const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  const tab = open.at(to % open.length);
  tab.focus();
  tab.click();
}

for (const tab of tabs) {
  tab.addEventListener("click", () => choose({ tab: panelOf(tab) }));
  tab.addEventListener("keydown", step);
}

on("start tab", draw);
on("game", () => {
  $("tab-skill").hidden = !shown.game.can.skill;
  $("tab-money").hidden = !shown.game.money;
  $("tab-improve").hidden = !(shown.game.can.tune || shown.game.can.impact);
  draw();
});
