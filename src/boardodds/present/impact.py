"""`impact`: a row for each jump, square and card, then the largest surprises."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.present import removals
from boardodds.present.blocks import MOST_ROWS, Block, Grid, Sentence, Title, View, closing, notes
from boardodds.present.wording import capital, jump_label, number, percent, signed
from boardodds.results.impact import Impact, Jump, Surprise

_TOP = 5
_SURPRISES = {
    "ladder": "New ladders that would lengthen the game",
    "chute": "New chutes that would shorten it",
}


def present(impact: Impact, view: View) -> Iterator[Block]:
    yield Title(f"{impact.game}: {_headline(impact)}")
    yield from tables(impact, view)
    if impact.surprises and impact.finish:
        count = counted(impact.surprise_count or 0, "added jump")
        yield Sentence(
            f"{count} would surprise. The table `surprises` lists more than are shown here.", "aside"
        )
    yield from notes(impact.notes)
    yield from closing(impact.assumptions)


def tables(impact: Impact, view: View) -> Iterator[Block]:
    yield from existing(impact, view)
    yield from surprises(impact, view)


def existing(impact: Impact, view: View) -> Iterator[Block]:
    """What the board has already."""
    yield from jumps(impact, view)
    yield from removals.tables(impact, view)


def _headline(impact: Impact) -> str:
    if impact.finish is None:
        return "how often each jump, square and card acts"
    if not impact.finish:
        return "no game can finish"
    among = "" if impact.finish == 1 else f", in the {percent(impact.finish)} of games that finish"
    return f"{number(impact.mean)} turns on average{among}"


def jumps(impact: Impact, view: View) -> Iterator[Block]:
    most = MOST_ROWS if view.full else len(impact.jumps)
    if not impact.jumps:
        if not (impact.squares or impact.cards):
            yield Sentence("The game has no jumps, no squares with effects and no cards.")
    elif impact.finish is None:
        uses = [(jump_label(jump.start, jump.end), number(jump.uses)) for jump in impact.jumps]
        yield Grid.of("", ("Jump", "Uses per roll"), uses, most=most)
    else:
        games, game = (
            ("Finished games", "finished solo game") if impact.finish < 1 else ("Games", "solo game")
        )
        columns = {
            "Jump": [_name(jump) for jump in impact.jumps],
            f"{games} that use it": [percent(jump.hit) for jump in impact.jumps],
            "Uses in a game": [number(jump.uses, digits=3) for jump in impact.jumps],
            **removals.turns_and_finishing(impact.jumps),
        }
        note = f"Turns are those of an average {game}."
        if removals.FINISHING in columns:
            note = removals.FINISHING_NOTE
        yield Grid.by_column("", columns, note, most=most, shares=removals.bars(impact.jumps[:most]))


def surprises(impact: Impact, view: View) -> Iterator[Block]:
    if impact.surprises is None or not impact.finish:
        return
    if impact.left_out:
        count = counted(impact.left_out, "new jump")
        yield Sentence(
            f"Left out: {count} that would move the mean by trapping tokens, or by saving the long games.",
            "aside",
        )
    if not impact.surprises:
        other = "other " if impact.left_out else ""
        yield Sentence(f"No {other}added ladder would lengthen the game, and no added chute shorten it.")
    for kind, title in _SURPRISES.items():
        largest: dict[int, Surprise] = {}
        for surprise in impact.surprises:
            if surprise.kind == kind:
                largest.setdefault(surprise.start, surprise)
        if shown := list(largest.values())[: _TOP if view.top is None else view.top]:
            columns = {
                "Jump": [_name(jump) for jump in shown],
                "Turns with it": [number(jump.mean) for jump in shown],
                "Turns it adds": [signed(jump.change) for jump in shown],
            }
            if any(jump.finish_change for jump in shown):
                columns[removals.FINISHING] = [removals.finishing(jump.finish_change) for jump in shown]
            ids = [{"from": jump.start, "to": jump.end} for jump in shown]
            yield Grid.by_column(title, columns, "The largest from each square.", most=len(shown), ids=ids)


def _name(jump: Jump) -> str:
    return f"{capital(jump.kind)} {jump_label(jump.start, jump.end)}"
