"""`runs`, `survival` and `export`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.present.blocks import Block, Grid, Sentence, Title, View
from boardodds.present.wording import number, percent, run_size
from boardodds.results.stored import Export, Runs, Survival

_CURVE_ROWS = 12


def runs(stored: Runs, view: View) -> Iterator[Block]:
    rows = [
        (
            run.run_id,
            run.label,
            run.created[:16].replace("T", " "),
            run.players,
            run_size(run.games, run.rolls),
            "" if run.unfinished is None else number(run.unfinished),
            run.seed,
        )
        for run in stored.runs
    ]
    header = ("Run", "Label", "Made (UTC)", "Seats", "Size", "Unfinished", "Seed")
    yield Grid.of("", header, rows, most=len(rows), words=(0, 1, 2))


def survival(curve: Survival, view: View) -> Iterator[Block]:
    yield Title(f"Run {curve.run_id}, {curve.label}: Kaplan-Meier curve")
    games = counted(curve.games, "game")
    yield Sentence(f"{games}, {curve.censored:,} cut off (censored), {curve.stuck:,} stuck (set aside)")
    if curve.no_winner:
        yield Sentence(f"The curve counts every game that ended, with {curve.no_winner:,} that no one won.")
    last = next((n for n, alive in enumerate(curve.survival) if alive < 0.01), len(curve.survival) - 1)
    bound = "at least " if curve.lower_bound else ""
    rows = [
        (
            number(n),
            percent(curve.survival[n], curve.survival_se[n]),
            bound + number(curve.remaining[n]),
            number(curve.remaining_median[n]),
        )
        for n in range(0, last + 1, last // _CURVE_ROWS + 1)
    ]
    yield Grid("", (f"After {curve.unit}", "Still playing", "Mean to go", "Median to go"), rows, words=())


def export(written: Export, view: View) -> Iterator[Block]:
    yield Sentence(f"Wrote {counted(written.rows, 'row')} of {written.table_name} to {written.file}.")
