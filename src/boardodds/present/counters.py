"""What a token's counters come to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from boardodds.present.blocks import Figure, View
from boardodds.results.odds import Odds

_HEADLINES = 2


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    chance = partial(Figure, unit="of games", chance=True)
    for reach in odds.reach or ():
        goal = f"{reach.counter} at {reach.value:,} or more"
        yield chance(f"ends {goal}", f"Ends with {goal}", reach.at_end, error=reach.at_end_se)
        yield chance(f"ever {goal}", f"Ever has {goal}", reach.ever, error=reach.ever_se)
    if not view.counters:
        return
    board, endless = odds.board, odds.finish is None
    means = {name: (mean, (board.rewards_se or {}).get(name)) for name, mean in (board.rewards or {}).items()}
    for name, counter in (board.counters or {}).items():
        means.setdefault(name, (counter.mean, counter.mean_se))
    for n, (name, (mean, error)) in enumerate(means.items()):
        unit = "per roll" if endless else "at the end"
        headline = not endless and n < _HEADLINES
        yield Figure(f"reward {name}", f"Average {name}", mean, unit, error, headline=headline, digits=5)
