"""Results as tables for a page: headed in words, with their figures written out."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from boardodds.errors import shorten
from boardodds.render.charts.cases import Case, labels_of, unit_of
from boardodds.render.charts.wins import CUT_OFF, sides_of
from boardodds.render.wording import number, percent, place_label
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.odds import QUANTILES, Odds
from boardodds.results.table import Table, cell_text, printable
from boardodds.results.tournament import Tournament

MOST_ROWS, _MOST_COLUMNS = 150, 14
_SIMULATED = "\u2003simulated"
_PLACE_COLUMNS = {
    "rest": "Rests",
    "transit": "Transits",
    "arrival_share": "Share of arrivals",
    "turn_end": "Share of turn ends",
    "hit": "Ever reached",
}


@dataclass(frozen=True)
class Sheet:
    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    @classmethod
    def of(
        cls,
        title: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Any]],
        note: str = "",
        most: int = MOST_ROWS,
    ) -> Sheet:
        kept = list(islice(rows, most + 1))
        note += f" Only the first {most:,} rows are shown." * (len(kept) > most)
        note += f" Only the first {_MOST_COLUMNS} columns are shown." * (len(header) > _MOST_COLUMNS)
        cells = [tuple(map(_written, row[:_MOST_COLUMNS])) for row in (header, *kept[:most])]
        return cls(title, cells[0], tuple(cells[1:]), note.strip())

    @classmethod
    def from_table(cls, title: str, table: Table, note: str = "", most: int = MOST_ROWS) -> Sheet:
        header = [column.replace("_", " ").capitalize() for column in table.columns]
        return cls.of(title, header, table.rows, note, most)

    @property
    def wordy(self) -> list[bool]:
        """Whether each column holds words, and not figures."""
        return [
            any(cell[:1].isalpha() and cell not in ("unknown", "never") for cell in column[1:])
            for column in zip(self.header, *self.rows, strict=True)
        ]


def _written(cell: Any) -> str:
    if isinstance(cell, float):
        return number(cell) if math.isfinite(cell) else ""
    return shorten(cell_text(cell), 160)


def odds_sheets(cases: Sequence[Case], solos: Sequence[Case]) -> Iterator[Sheet]:
    """`solos` are the same rules with one token alone on the board."""
    results = _labelled(cases)
    if races := [(label, odds) for label, odds in results if odds.finish is not None]:
        yield from _race_sheets(races, unit_of(cases))
    boards = [(label, odds) for label, odds in _labelled(solos) if odds.places]
    if len(solos) > 1 and boards:
        yield _rests_sheet(
            [
                (label, case.odds)
                for label, case in zip(labels_of(solos), solos, strict=True)
                if case.odds.places
            ]
            or boards
        )
    elif boards:
        yield from _board_sheets(boards[0][1], boards[1][1] if len(boards) > 1 else None)


def _labelled(cases: Sequence[Case]) -> list[tuple[str, Odds]]:
    """A simulation follows its exact figures, and is labelled only as that."""
    labels = labels_of(cases) if len(cases) > 1 else [cases[0].odds.method.title()]
    return [
        (label if odds is case.odds else _SIMULATED if len(cases) > 1 else "Simulated", odds)
        for label, case in zip(labels, cases, strict=True)
        for odds in case.results
    ]


def _race_sheets(races: Sequence[tuple[str, Odds]], unit: str) -> Iterator[Sheet]:
    lengths = [(label, odds, odds.length.rounds) for label, odds in races if odds.length]
    errors = "± is one standard error." * any(odds.games for _, odds in races)
    rows = [
        (
            label,
            percent(odds.finish, odds.finish_se),
            number(r.mean, r.mean_se),
            number(r.sd, r.sd_se),
            *map(number, (r.median, r.mode, r.min)),
        )
        for label, odds, r in lengths
    ]
    rows += [(label, "0%", "", "", "", "", "") for label, odds in races if not odds.length]
    yield Sheet.of(
        f"Length, in {unit}s",
        ("", "Finish", "Mean", "Standard deviation", "Median", "Likeliest", "Shortest"),
        rows,
        errors,
    )
    if lengths:
        levels = [f"{100 * float(level):g}%" for level in QUANTILES]
        rows = [(label, *(number(r.quantiles[level]) for level in QUANTILES)) for label, _, r in lengths]
        yield Sheet.of(f"The {unit} by which a share of finished games are over", ("", *levels), rows)
    if (seats := max(odds.players for _, odds in races)) > 1:
        chances = [
            [*map(percent, odds.seats or (), odds.seats_se or [None] * seats), *[""] * (seats - odds.players)]
            for _, odds in races
        ]
        names, labels = [f"Seat {seat + 1}" for seat in range(seats)], [label for label, _ in races]
        if seats > max(len(races), 6) and len(races) <= 2:
            yield Sheet.of(
                "Each seat’s chance of winning", ("", *labels), zip(names, *chances, strict=True), errors
            )
        else:
            yield Sheet.of(
                "Each seat’s chance of winning",
                ("", *names),
                ((a, *b) for a, b in zip(labels, chances, strict=True)),
                errors,
            )


def _counting(odds: Odds) -> Callable[..., str]:
    return percent if odds.finish is None else number


def _rests_sheet(boards: Sequence[tuple[str, Odds]]) -> Sheet:
    def rest(odds: Odds, key: str) -> str:
        place = (odds.places or {}).get(key)
        return _counting(odds)(place.rest, place.rest_se) if place else ""

    places = boards[0][1].places or {}
    rows = (
        (place_label(key, place.name), *(rest(odds, key) for _, odds in boards))
        for key, place in places.items()
    )
    bases = " or ".join(sorted({odds.board.basis or "" for _, odds in boards}))
    return Sheet.of(f"Rests {bases}, for one token alone", ("Place", *(label for label, _ in boards)), rows)


def _board_sheets(odds: Odds, run: Odds | None) -> Iterator[Sheet]:
    board, count = odds.board, _counting(odds)
    for name, kind in (("places", "Place"), ("tags", "Tag")):
        if not (figures := getattr(board, name)):
            continue
        keys = [k for k in _PLACE_COLUMNS if getattr(next(iter(figures.values())), k) is not None]
        seen = getattr(run.board, name) if run else None
        order = figures if len(figures) <= MOST_ROWS else sorted(figures, key=lambda key: -figures[key].rest)
        rows = (
            [place_label(key, figures[key].name)]
            + [
                (count if k in ("rest", "transit") else percent)(
                    getattr(figures[key], k), getattr(figures[key], f"{k}_se")
                )
                for k in keys
            ]
            + ([count(seen[key].rest, seen[key].rest_se)] if seen else [])
            for key in order
        )
        header = [kind, *map(_PLACE_COLUMNS.get, keys), *(["Simulated rests"] if seen else [])]
        yield Sheet.of(
            f"{name.title()}, for one token alone",
            list(map(str, header)),
            rows,
            f"Rests and transits are {board.basis}.",
        )
    if board.jumps:
        uses = ((jump.start, jump.end, count(jump.uses, jump.uses_se)) for jump in board.jumps)
        yield Sheet.of("Jumps", ("From", "To", f"Uses {board.basis}"), uses)
    if board.holds:
        ways = (
            (w.hold, w.label, count(w.entries, w.entries_se), percent(w.share, w.share_se))
            for w in board.holds
        )
        yield Sheet.of("Ways into holds", ("Hold", "Way in", f"Entries {board.basis}", "Share"), ways)


def impact_sheets(impact: Impact) -> Iterator[Sheet]:
    def finishing(chance: float | None) -> str:
        return "" if chance in (None, impact.finish) else f" ({percent(chance)} finish)"

    if impact.jumps and impact.mean is not None:
        rows = (
            (
                f"{j.start} → {j.end}",
                j.kind,
                j.uses,
                percent(j.hit),
                number(j.mean_without) + finishing(j.finish_without),
                _change(j.effect),
            )
            for j in impact.jumps
        )
        header = (
            "Jump",
            "Kind",
            "Uses in a game",
            "Games that use it",
            "Mean turns without it",
            "Turns it adds",
        )
        yield Sheet.of(
            "Each jump", header, rows, f"With every jump, a solo game lasts {number(impact.mean)} turns."
        )
    if impact.surprises:
        surprises = (
            (f"{s.start} → {s.end}", s.kind, number(s.mean) + finishing(s.finish), _change(s.change))
            for s in impact.surprises[:10]
        )
        yield Sheet.of(
            "The largest surprises", ("New jump", "Kind", "Mean turns with it", "Turns it adds"), surprises
        )


def _change(turns: float | None) -> str:
    return "" if turns is None else f"{turns:+,.2f}".replace("-", "−")


def income_sheet(income: Income) -> Sheet:
    rows = (
        (name, level, f"{group.cost[n]:,.0f}", group.income[n], group.payback[n], group.total_payback[n])
        for name, group in income.groups.items()
        for n, level in enumerate(group.levels)
    )
    header = ("Group", "Level", "The step’s cost", "Income", "Payback of the step", "Payback of it all")
    return Sheet.of(
        "Each group", header, rows, "Income is from one opponent’s roll, and paybacks are in such rolls."
    )


def tournament_sheets(results: Mapping[str, Tournament]) -> Iterator[Sheet]:
    """`results` are by label."""
    several, errors = len(results) > 1, "± is one standard error."
    rows = []
    for label, result in results.items():
        low, high = result.finish_interval
        sides = [
            *sides_of(result),
            (CUT_OFF, 1 - result.finish, result.finish_se, (1 - high, 1 - low)),
        ]
        rows += [
            [label * (n == 0)] * several + [name, percent(chance, error), f"{ends[0]:.2%} to {ends[1]:.2%}"]
            for n, (name, chance, error, ends) in enumerate(sides)
        ]
    yield Sheet.of(
        "Wins", ["Tournament"] * several + ["Who", "Share of all games", "95% interval"], rows, errors
    )
    for result in () if several else results.values():
        if trade := result.trade:
            changes = (
                (
                    name,
                    percent(trade.seats[n], trade.seats_se[n]),
                    number(100 * trade.change[n], 100 * trade.change_se[n]),
                )
                for n, name in enumerate(result.names)
            )
            note = " ".join(f"{shorten(printable(transfer), 200)}." for transfer in trade.transfers)
            yield Sheet.of("The trade", ("Player", "Wins after it", "Change, in points"), changes, note)
        if result.groups:
            figures = ("held", "winner_held", "holder_wins")
            groups = (
                (name, *(percent(getattr(group, key), getattr(group, f"{key}_se")) for key in figures))
                for name, group in result.groups.items()
            )
            header = ("Group", "Anyone held it", "The winner held it", "Its holder won")
            yield Sheet.of(
                "Whole groups at the first bankruptcy", header, groups, "Shares of finished games."
            )
