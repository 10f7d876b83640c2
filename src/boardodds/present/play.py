"""`play`: one game, roll by roll, and with money payment by payment."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.present.blocks import Block, Grid, Listing, Title, View, closing
from boardodds.present.wording import number
from boardodds.results.ledger import Ledger
from boardodds.results.table import printable
from boardodds.results.transcript import Transcript


def transcript(told: Transcript, view: View) -> Iterator[Block]:
    yield Title(f"{told.game}, {counted(told.players, 'player')} (seed {told.seed}, game {told.number:,})")
    yield Listing(lines(told))


def ledger(told: Ledger, view: View) -> Iterator[Block]:
    yield from transcript(told, view)
    rows = [
        (s.name, s.strategy, *map(number, (s.cash, s.worth, s.deeds, s.houses, s.hotels)), s.out_round)
        for s in told.standings
    ]
    header = ("Player", "Strategy", "Cash", "Worth", "Deeds", "Houses", "Hotels", "Bankrupt in round")
    yield Grid.of("", header, rows, words=(0, 1))
    yield from closing(told.assumptions)


def lines(told: Transcript) -> list[str]:
    if isinstance(told, Ledger):
        story = list(_turns(told))
    else:
        story = [f"Round {step.round}, seat {step.seat}: {step.text}." for step in told.steps]
    return [*map(printable, story), ending(told)]


def ending(told: Transcript) -> str:
    length = f"{counted(told.rounds, 'round')} ({counted(told.turns, 'turn')}, {counted(told.rolls, 'roll')})"
    winner, limit = f"Seat {told.winner}", "turn limit"
    if isinstance(told, Ledger):
        limit = "limit"  # of turns or of rounds
        if told.winner:
            standing = told.standings[told.winner - 1]
            winner = printable(f"{standing.name} ({standing.strategy})")
    endings = {
        "finished": f"{winner} wins after {length}.",
        "stuck": f"No one can finish after {length}.",
        "cut off": f"Stopped at the {limit}, after {length}.",
        "out of throws": f"The throws run out after {length}.",
    }
    return endings[told.outcome]


def _turns(told: Ledger) -> Iterator[str]:
    """Under each turn's heading, its rolls; and under each roll, its entries."""
    rolls = [((n, 0), step.round, step.seat, f"  {step.text}") for n, step in enumerate(told.steps, 1)]
    entries = [((e.step, n), e.round, e.seat, f"    {e.text}") for n, e in enumerate(told.entries, 1)]
    turn = None
    for _, round, seat, line in sorted([*rolls, *entries]):
        if (round, seat) != turn:
            turn = (round, seat)
            yield f"Round {round}, {told.standings[seat - 1].name}" if seat else "Before play"
        yield line
