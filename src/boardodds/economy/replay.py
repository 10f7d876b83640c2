"""A ledger replayed: after each step, every seat's cash and the deeds that changed."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict, dataclass, replace
from typing import Any

from boardodds.economy.position import Position, opening, read_position
from boardodds.economy.sheets import Source
from boardodds.game.economy import Economy, economy_of
from boardodds.game.model import Game
from boardodds.results.ledger import Entry, Ledger


@dataclass(frozen=True)
class Holding:
    seat: int
    level: int = 0
    mortgaged: bool = False


def holdings_of(economy: Economy, position: Position) -> dict[int, Holding]:
    """By square."""
    return {
        deed.square: Holding(
            position.owners[deed.number] + 1,
            position.levels.get(deed.number, 0),
            deed.number in position.mortgaged,
        )
        for deed in economy.deeds
        if deed.number in position.owners
    }


def replay(ledger: Ledger, game: Game, position: Source | None = None) -> dict[str, Any]:
    """The JSON of `play`, with its entries sorted into steps: their words, and what they changed."""
    economy, reply = economy_of(game), ledger.to_dict()
    start = opening(economy, ledger.players) if position is None else read_position(economy, position)[0]
    cash, held = [player.cash for player in start.players], holdings_of(economy, start)
    reply |= {"cash": cash, "deeds": {square: asdict(holding) for square, holding in held.items()}}
    holdings: dict[int, Holding | None] = dict(held)
    by_step = _by_step(ledger)
    for n, step in enumerate(reply["steps"]):
        changed = {}
        for entry in by_step[n]:
            cash = list(entry.cash)
            if entry.square is not None:
                before = holdings.get(entry.square)
                if (after := _after(entry, before)) != before:
                    holdings[entry.square] = after
                    changed[entry.square] = asdict(after) if after else None
        step |= {"notes": [entry.text for entry in by_step[n]], "cash": cash, "deeds": changed}
        step["bankrupt"] = [entry.giver for entry in by_step[n] if entry.event == "bankrupt"]
    del reply["entries"]
    return reply | {"hotel": economy.hotel}


def _by_step(ledger: Ledger) -> dict[int, list[Entry]]:
    """What is paid before a turn's first throw goes with that throw."""
    steps, grouped = ledger.steps, defaultdict(list)
    for entry in ledger.entries:
        last = steps[entry.step - 1] if entry.step else None
        same_turn = last is not None and (last.round, last.seat) == (entry.round, entry.seat)
        step = entry.step - 1 if same_turn else entry.step
        grouped[min(step, len(steps) - 1)].append(entry)
    return grouped


def _after(entry: Entry, held: Holding | None) -> Holding | None:
    if entry.event in ("buy", "auction") and isinstance(entry.giver, int):
        return Holding(entry.giver)
    if held is None:
        return None
    match entry.event:
        case "deed":
            return replace(held, seat=entry.taker) if isinstance(entry.taker, int) else None
        case "build" | "sell":
            return replace(held, level=held.level + (1 if entry.event == "build" else -1))
        case "mortgage" | "lift":
            return replace(held, mortgaged=entry.event == "mortgage")
    return held
