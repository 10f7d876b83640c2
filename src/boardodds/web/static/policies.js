// Under Rules: how each seat chooses. It is `policy` in the work, so every answer follows it.

import { $, el, offer, sentence } from "./dom.js";
import { change, choose, kept, on, same, shown } from "./store.js";

const BUILT_IN = { first: "First option", random: "At random", best: "Best play", "best-alone": "Best, ignoring rivals" };
let standIn = null; // why best play gave way, and the work that came of it

const isBest = (name) => ["best", "best-alone"].includes(name);
const policyName = (name) => (Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : sentence(name.replaceAll("-", " ")));

/** A policy for each seat. A seat that is added plays as the last one does, and one that the game has lost gives way. */
function policiesOf(work, { names, usual }) {
  const chosen = names.includes(work.policy) ? [work.policy] : (work.policy?.split(",") ?? []);
  const known = (name) => (names.includes(name) ? name : usual);
  return Array.from({ length: work.players }, (_, seat) => known(chosen[seat] ?? chosen.at(-1)));
}

/** The work's `policy` for these seats. There is none where all play the game's own. */
function written(seats, { names, usual }) {
  if (!names.length || seats.every((name) => name === usual)) return undefined;
  return new Set(seats).size === 1 ? seats[0] : seats.join(",");
}

export const fittedPolicy = (work, policies) => written(policiesOf(work, policies), policies);

/** Only the odds tell whether best play can be had. */
export function bestMayGiveWay() {
  const { can, policies } = shown.game;
  return can.choices && policiesOf(kept.work, policies).some(isBest) && shown.oddsOf !== kept.work && !shown.trouble;
}

/** Seat a policy that works wherever best play cannot be had, and say so. */
export function doWithoutBest(work, { no_best: cause, policies: [working] }) {
  const { policies } = shown.game;
  const seats = policiesOf(work, policies).map((name) => (isBest(name) ? working : name));
  standIn = { work: { ...work, policy: written(seats, policies) }, cause, working };
  choose({ work: standIn.work });
}

function pick(seat, name) {
  const { policies } = shown.game;
  change({ policy: written(policiesOf(kept.work, policies).with(seat, name), policies) });
}

function draw() {
  const policies = shown.game?.policies;
  $("policies").hidden = !policies?.names.length;
  $("no-best").hidden = !same(standIn?.work, kept.work);
  if ($("policies").hidden) return;
  const [seats, fields] = [policiesOf(kept.work, policies), $("policy-seats").children];
  while (fields.length > seats.length) fields[seats.length].remove();
  seats.forEach((name, seat) => {
    const onchange = ({ target }) => pick(seat, target.value);
    if (!fields[seat]) $("policy-seats").append(el("label", { class: "wide" }, `Seat ${seat + 1}`, el("select", { onchange })));
    offer(fields[seat].lastChild, policies.names.map((name) => [name, policyName(name)]), name);
  });
  if (!standIn) return;
  const instead = `“${policyName(standIn.working)}” plays in its place; Rules has the other policies.`;
  $("no-best").textContent = `Best play cannot be had here: ${standIn.cause}. ${instead}`;
}

on("game blank work", draw);
