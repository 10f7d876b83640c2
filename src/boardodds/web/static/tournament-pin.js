// Pinning a tournament, so that later ones show their change from it.

import { drawBlocks } from "./blocks.js";
import { $ } from "./dom.js";
import { Result } from "./results.js";
import { choose, kept, on, same } from "./store.js";

function drawPin() {
  $("tournament-pinned").hidden = !kept.pinnedTournament;
  $("tournament-pinned").firstChild.textContent = `Pinned: ${kept.pinnedTournament?.label}.`;
}

/** `tournament` is the Result that can be pinned. */
export function offerPin(tournament) {
  const played = () => tournament.reply?.pin ?? null;
  const isComparable = () => played() && kept.pinnedTournament && !same(played(), kept.pinnedTournament);
  const change = new Result({
    host: $("tournament-change"),
    route: "tournament-change",
    inputs: () => ({ now: played()?.figures, pinned: kept.pinnedTournament?.figures }),
    when: isComparable,
    draw: (reply) => drawBlocks($("tournament-change"), reply ?? {}),
  });
  $("tournament-pin").addEventListener("click", () => choose({ pinnedTournament: played() }));
  on("any", () => change.from && !change.drawing && !isComparable() && change.clear());
}

$("tournament-unpin").addEventListener("click", () => choose({ pinnedTournament: null }));
on("start pinnedTournament", drawPin);
