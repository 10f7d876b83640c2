"""Cases that share their axes: overlaid in one panel, or with a panel each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from boardodds import limits
from boardodds.errors import BoardOddsError, counted
from boardodds.phrases import phrase
from boardodds.present.comparison import unit_of
from boardodds.present.wording import capital, mean_of, number
from boardodds.render.charts.captions import any_lost, caveats, method, subject
from boardodds.render.charts.cases import Case, facet_columns, fitting, labels_of, overlaid
from boardodds.render.charts.curves import Window, outruns, rounds_of
from boardodds.render.charts.marks import DOT, LINE, WHISKER, hover
from boardodds.render.charts.specs import (
    Rows,
    Spec,
    amount,
    colored,
    mark,
    panel,
    share_of,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import BLUE, RED, SKY
from boardodds.results.odds import Odds


def races(cases: Sequence[Case]) -> list[Case]:
    if any(case.odds.length and not case.odds.length.rounds.pmf for case in cases):
        raise BoardOddsError("this result has no distribution to draw", phrase("Solve without {mean_only}."))
    if all(case.odds.finish is None for case in cases):
        cause = "this game is endless, so it has no length"
        remedy = phrase("Try {chart(board)} or {chart(landings)}.")
    else:
        verb = "is won" if any_lost(cases) else "finishes"
        cause = f"no game here {verb}, so there is no length"
        remedy = phrase("Try {chart(board)}.")
    return fitting(cases, lambda odds: odds.length, cause, remedy)


def run_figures(run: Odds) -> str:
    """A simulation's own mean, and its longest game."""
    rounds = rounds_of(run)
    return f"mean {mean_of(rounds)}, longest game {number(rounds.max)}"


@dataclass(frozen=True)
class Panels:
    cases: list[Case]
    labels: list[str]
    width: float
    overlay: bool
    columns: int
    left_out: int

    @classmethod
    def of(cls, cases: Sequence[Case], width: float, arrange: str, overlay: bool) -> Panels:
        kept = races(cases)
        overlay = overlaid(arrange, overlay) and len(kept) > 1
        columns = 1 if overlay else facet_columns(kept, width)
        return cls(kept, labels_of(kept), width, overlay, columns, len(cases) - len(kept))

    @property
    def unit(self) -> str:
        return unit_of(self.cases)

    @property
    def plot(self) -> float:
        return share_of(self.width, self.columns)

    def window(self) -> Window:
        lengths = [rounds_of(odds) for case in self.cases for odds in case.results]
        return Window.over(lengths, int(min(self.plot / 3, 2000 / len(self.cases), 220)))

    def points(self, rows_of: Callable[[Odds], Rows]) -> tuple[list[Rows], list[Rows]]:
        """Each case's exact rows, and each one's simulated rows."""

        def rows(odds: Odds | None, label: str) -> Rows:
            found = rows_of(odds) if odds else []
            return [row | {"series": label} for row in found] if self.overlay else found

        pairs = list(zip(self.cases, self.labels, strict=True))
        return [rows(c.exact, label) for c, label in pairs], [rows(c.simulated, label) for c, label in pairs]

    def tips(self, **fields: str | tuple[str, str]) -> list[Spec]:
        return tips(series="Case" if self.overlay else None, **fields)

    def lines(
        self,
        chosen: Sequence[int],
        exact: list[Rows],
        seen: list[Rows],
        x: Spec,
        y: Spec,
        tooltip: list[Spec],
        *,
        second: bool = False,
        filled: bool = False,
        sparse: bool = False,
    ) -> list[Spec]:
        """Lines, and dots for simulations (fewer if `sparse`). A `second` line is dashed."""
        rows = [row for n in chosen for row in exact[n] or seen[n]]
        color = colored(self.labels, self.width) if self.overlay else {"value": RED if second else BLUE}
        layers = [
            mark("line", rows, LINE | ({"strokeDash": [5, 3]} if second else {}), x=x, y=y, color=color)
        ]
        if filled and not self.overlay:
            layers.insert(
                0, mark("area", rows, {"color": SKY, "opacity": 0.18}, x="x", y=amount("y") | {"stack": None})
            )
        if len(rows) == len(chosen):  # too short for a line
            layers.append(mark("circle", rows, {"size": 60, "opacity": 1}, x="x", y="y", color=color))
        layers.append(hover(rows, tooltip))
        for n in chosen:
            every = int(len(seen[n]) * 12 / self.plot) + 1 if sparse else 1
            layers += self.dots(
                seen[n][::every], tooltip, {"color": color} if self.overlay or second else {}, bool(exact[n])
            )
        return layers

    def dots(self, rows: Rows, tooltip: list[Spec], color: Spec, shown: bool) -> list[Spec]:
        if not rows:
            return []
        size = min(max(4.5 * self.plot / len(rows), 12), 30)
        layers = []
        if "low" in rows[0]:
            look = WHISKER | {"opacity": 0.45}
            layers.append(mark("rule", rows, look, x="x", y="low", y2="high", **color))
        if shown:
            look = DOT | {"size": size, "strokeWidth": 0}
            layers.append(mark("point", rows, look, x="x", y="y", tooltip=tooltip, **color))
        return layers

    def chart(
        self,
        draw: Callable[[Sequence[int]], list[Spec]],
        finding: str,
        marks: str,
        note: str,
        conditional: bool = True,
    ) -> Spec:
        numbers = range(len(self.cases))
        runs = [f"simulated: {run_figures(case.simulated)}" if case.simulated else "" for case in self.cases]
        notes = [subject(self.cases), method(self.cases, marks)]
        if len(self.cases) == 1 and runs[0]:
            notes.append(f"{capital(runs[0])} {self.unit}s.")
        elif self.overlay and all(runs):
            seen = [rounds_of(case.simulated) for case in self.cases if case.simulated]
            means = ", ".join(mean_of(rounds) for rounds in seen)
            longest = ", ".join(number(rounds.max) for rounds in seen)
            notes.append(
                f"In the legend’s order, the simulated means are {means}; the longest games, {longest}."
            )
        elif self.overlay:
            notes += [f"{label}, {run}." for label, run in zip(self.labels, runs, strict=True) if run]
        if self.overlay or len(self.cases) == 1:
            body = panel(draw(numbers), self.plot, min(max(self.width * 0.46, 220), 320))
        else:
            each = [panel(draw([n]), self.plot, 160, self.labels[n], capital(runs[n])) for n in numbers]
            body = tiled(each, self.columns)
        notes += [note, *(caveats(self.cases) if conditional else ())]
        if any(outruns(rounds_of(case.odds)) for case in self.cases):
            listed = counted(limits.LIST_ENTRIES, self.unit)
            notes.append(f"Past {listed} only quantiles are known, so the shape there is rough.")
        if self.left_out:
            notes.append(f"Not drawn: {counted(self.left_out, 'case')} where no game finishes.")
        return titled(body, finding, notes, self.width)
