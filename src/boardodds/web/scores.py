"""A tournament as the small tables of the Money tab."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardodds.errors import counted
from boardodds.render.wording import number, percent
from boardodds.results.tournament import Tournament, TradeOdds

Table = dict[str, Any]


def tables(result: Tournament) -> list[Table]:
    """Each has a `caption`, a `header` and `rows`. Where it has `shares`, each row gets a bar."""
    seats = list(zip(result.names, result.seats, result.seats_se, strict=True))
    if result.rotates:
        sides = [
            (name + f" ({odds.players} seats)" * (odds.players > 1), odds.chance, odds.chance_se)
            for name, odds in sorted(result.strategies.items(), key=lambda item: -item[1].chance)
        ]
    else:
        names = [f"{name} ({plays})" for name, plays in zip(result.names, result.seating, strict=True)]
        sides = list(zip(names, result.seats, result.seats_se, strict=True))
    sides.append((f"Cut off at {counted(result.max_rounds, 'round')}", 1 - result.finish, result.finish_se))
    made = [_chances("± is one standard error.", "Strategy" if result.rotates else "Player", sides)]
    if result.trade:
        made.append(_trade(result.names, result.trade))
    return made + [_chances("", "Seat", seats)] * result.rotates


def _chances(caption: str, heading: str, sides: Iterable[tuple[str, float, float]]) -> Table:
    names, chances, errors = zip(*sides, strict=True)
    rows = list(zip(names, map(percent, chances, errors), strict=True))
    return {"caption": caption, "header": [heading, "Share of all games"], "rows": rows, "shares": chances}


def _trade(names: Iterable[str], trade: TradeOdds) -> Table:
    rows = []
    for n, name in enumerate(names):
        low, high = trade.change_interval[n]
        change = "+" * (trade.change[n] > 0) + number(100 * trade.change[n], 100 * trade.change_se[n])
        verdict = "gains" if low > 0 else "loses" if high < 0 else "unclear"
        rows.append((name, percent(trade.seats[n], trade.seats_se[n]), change.replace("-", "−"), verdict))
    caption = f"The same games, with the trade made first: {'; '.join(trade.transfers)}."
    if trade.may_deal_anyway:
        caption += " Without it, these strategies may still strike a like deal; friedman never trades."
    return {"caption": caption, "header": ["Player", "Wins", "Change, in points", "At 95%"], "rows": rows}
