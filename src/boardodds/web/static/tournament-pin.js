// Pinning a tournament, so that later ones show their change from it.

import { drawBlocks } from "./blocks.js";
import { $ } from "./dom.js";
import { Result } from "./results.js";
import { choose, kept, on, same } from "./store.js";
import { tournament } from "./tournament.js";

const played = () => tournament.reply?.pin ?? null;
const isComparable = () => played() && kept.pinnedTournament && !same(played(), kept.pinnedTournament);

const change = new Result({
  host: $("tournament-change"),
  route: "tournament-change",
  inputs: () => ({ now: played()?.figures, pinned: kept.pinnedTournament?.figures }),
  when: isComparable,
  draw: (reply) => drawBlocks($("tournament-change"), reply ?? {}),
});

function drawPin() {
  $("tournament-pinned").hidden = !kept.pinnedTournament;
  $("tournament-pinned").firstChild.textContent = `Pinned: ${kept.pinnedTournament?.label}.`;
}

$("tournament-pin").addEventListener("click", () => choose({ pinnedTournament: played() }));
$("tournament-unpin").addEventListener("click", () => choose({ pinnedTournament: null }));
on("start pinnedTournament", drawPin);
on("any", () => change.from && !isComparable() && change.clear());
