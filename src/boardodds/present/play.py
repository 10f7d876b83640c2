"""`play`: one game, roll by roll, and with money payment by payment."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted, listing
from boardodds.present.blocks import Block, Grid, Listing, Sentence, Title, View, closing
from boardodds.present.wording import joined, number, option_label
from boardodds.results.ledger import Ledger
from boardodds.results.table import printable
from boardodds.results.transcript import Decision, Step, Transcript


def transcript(told: Transcript, view: View) -> Iterator[Block]:
    yield Title.of(told.game, told.players, f"seed {told.seed}, game {told.number:,}")
    if told.policies:
        humans = told.humans or ()
        seats = ["picks" if seat in humans else policy for seat, policy in enumerate(told.policies, 1)]
        yield Sentence(f"Policies, by seat: {', '.join(seats)}.")
    yield Listing(lines(told, with_reasons=True))


def ledger(told: Ledger, view: View) -> Iterator[Block]:
    yield from transcript(told, view)
    rows = [
        (s.name, s.strategy, *map(number, (s.cash, s.worth, s.deeds, s.houses, s.hotels)), s.out_round)
        for s in told.standings
    ]
    header = ("Player", "Strategy", "Cash", "Worth", "Deeds", "Houses", "Hotels", "Bankrupt in round")
    yield Grid.of("", header, rows, words=(0, 1))
    yield from closing(told.assumptions)


def lines(told: Transcript, with_reasons: bool = False) -> list[str]:
    if isinstance(told, Ledger):
        story = list(_turns(told))
    else:
        story = [line(step, with_reasons) for step in told.steps]
    if told.waiting and told.waiting.so_far and told.waiting.so_far.text:
        story.append(f"Round {told.waiting.round}, seat {told.waiting.seat}: {told.waiting.so_far.text} …")
    return [*map(printable, story), ending(told)]


def line(step: Step, with_reason: bool) -> str:
    reason = f" [{step.why}]" if with_reason and step.why else ""
    return f"Round {step.round}, seat {step.seat}: {step.text}{reason}."


def asking(decision: Decision) -> str:
    options = [option_label(offer.option, offer.name) for offer in decision.options]
    return f"Seat {decision.seat} is to choose for {decision.choice}: {' or '.join(options)}."


def ending(told: Transcript) -> str:
    sentences = [printable(asking(told.waiting)) if told.waiting else _outcome(told)]
    if told.scores:
        out = (told.steps[-1].out if told.steps else None) or ()
        scores = [f"{score:,}{' (out)' if seat in out else ''}" for seat, score in enumerate(told.scores, 1)]
        sentences.append(f"{'Scores, by seat' if told.players > 1 else 'Score'}: {' / '.join(scores)}.")
    if told.unused_picks:
        sentences.append(printable(f"Picks not used: {listing(told.unused_picks)}."))
    return " ".join(sentences)


def _outcome(told: Transcript) -> str:
    length = f"{counted(told.rounds, 'round')} ({counted(told.turns, 'turn')}, {counted(told.rolls, 'roll')})"
    winner, limit = f"Seat {told.winner}", "turn limit"
    if isinstance(told, Ledger):
        limit = "limit"  # of turns or of rounds
        if told.winner:
            standing = told.standings[told.winner - 1]
            winner = printable(f"{standing.name} ({standing.strategy})")
    if told.winners:
        return f"Seats {joined([str(seat) for seat in told.winners])} share the win after {length}."
    endings = {
        "no winner": f"No one wins: the game ends after {length}.",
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
    for _, round, seat, text in sorted([*rolls, *entries]):
        if (round, seat) != turn:
            turn = (round, seat)
            yield f"Round {round}, {told.standings[seat - 1].name}" if seat else "Before play"
        yield text
