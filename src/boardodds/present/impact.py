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
        rows = [
            [
                _name(j),
                percent(j.hit),
                number(j.uses, digits=3),
                removals.turns(j.mean_without, j.finish_without),
                signed(j.effect),
            ]
            for j in impact.jumps
        ]
        header = ["Jump", "Games that use it", "Uses in a game", "Turns without it", "Turns it adds"]
        note = "Turns are those of an average solo game."
        if impact.finish < 1:
            header[1] = "Finished games that use it"
            note = "Turns are those of an average finished solo game."
        if removals.changes_finishing(impact.jumps):
            header.append(removals.FINISHING)
            for row, jump in zip(rows, impact.jumps, strict=True):
                row.append(removals.finishing(jump.finish_effect))
            note = removals.FINISHING_NOTE
        yield Grid.of("", header, rows, note, most, shares=removals.bars(impact.jumps[:most]))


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
            header = ["Jump", "Turns with it", "Turns it adds"]
            rows = [[_name(jump), number(jump.mean), signed(jump.change)] for jump in shown]
            if any(jump.finish_change for jump in shown):
                header.append(removals.FINISHING)
                for row, jump in zip(rows, shown, strict=True):
                    row.append(removals.finishing(jump.finish_change))
            ids = [{"from": jump.start, "to": jump.end} for jump in shown]
            yield Grid(title, header, rows, "The largest from each square.", ids=ids)


def _name(jump: Jump) -> str:
    return f"{capital(jump.kind)} {jump_label(jump.start, jump.end)}"
