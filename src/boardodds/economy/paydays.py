"""Counting each passing of Go on a graph's edges, and the ways out of jail that cost a fine."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.game.economy import Economy
from boardodds.game.model import Game
from boardodds.graph.graph import Graph, Ints, Mask
from boardodds.rules import events as event

PAYDAY = "economy:payday"  # the tag and the counter that mark each passing of Go


def counting_paydays(economy: Economy) -> Game:
    data: dict[str, Any] = economy.game.to_dict()
    data.setdefault("tags", {})[PAYDAY] = [economy.go]
    data.setdefault("on_pass", {})[PAYDAY] = {"add": {PAYDAY: 1}}
    data.setdefault("counters", {})[PAYDAY] = {}
    with economy.game.locating():
        return economy.game.patched(settings={key: data[key] for key in ("tags", "on_pass", "counters")})


def salaries(economy: Economy, graph: Graph, rests_on_go: Mask) -> Ints:
    counters = [counter.name for counter in graph.game.rules.counters]
    paydays = graph.rewards[counters.index(PAYDAY)].astype(np.int64)
    paydays += (economy.terms.salaries_on_landing - 1) * (rests_on_go & (paydays > 0))
    if int(paydays.max()) * economy.terms.salary > 100 * limits.MONEY:
        with economy.game.locating():
            cause = f"one roll can pay over {100 * limits.MONEY:,} in salaries"
            raise LimitError(cause, "Lower the salary, or shorten the moves.", path=("economy", "salary"))
    return paydays * economy.terms.salary


def forced_out(economy: Economy, graph: Graph) -> Mask:
    """The throws that leave jail without meeting its release: they would fail as any other try."""
    rules, forced = graph.game.rules, np.zeros(graph.edges, bool)
    always = [rules.squares + n for n, hold in enumerate(rules.holds) if hold.release == "always"]
    edges, holds = graph.events(event.LEAVE if economy.jail in always else event.LAST_TRY)
    forced[edges[holds == economy.jail]] = True
    return forced
