"""`compare`: the headline figures of each set of rules, or a pivot when two keys vary."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from boardodds.errors import counted
from boardodds.phrases import about, phrase
from boardodds.present import contrasts, lengths, places
from boardodds.present.blocks import (
    SIDE_BY_SIDE,
    Block,
    Figure,
    Grid,
    Sentence,
    Tiles,
    Title,
    View,
    closing,
    figure_grid,
)
from boardodds.present.cautions import cautions, warning
from boardodds.present.lengths import some_unfinished
from boardodds.present.odds import figures
from boardodds.present.wording import (
    ERRORS_AND_INTERVALS,
    capital,
    in_common,
    length_unit,
    percent,
    place_label,
    run_size,
)
from boardodds.results.comparison import Comparison
from boardodds.results.odds import Odds
from boardodds.results.table import cell_text

_MOST_PLACES, _MOST_CAUTIONS = 4, 8
_ONLY_SIMULATED = ("ends ", "ever ", "payback ", "halfway", "lead changes")


@dataclass(frozen=True)
class Version:
    """One set of rules, with its exact odds, its simulation or both."""

    label: str = ""
    exact: Odds | None = None
    simulated: Odds | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # the varied ones
    words: Mapping[str, str] = field(default_factory=dict)  # what each of those means

    @property
    def results(self) -> list[Odds]:
        return [odds for odds in (self.exact, self.simulated) if odds]

    @property
    def odds(self) -> Odds:
        """The best figures at hand."""
        return self.results[0]


def versions_of(result: Odds | Comparison) -> list[Version]:
    if isinstance(result, Comparison):
        return [Version(row.title, row.exact, row.simulated, row.settings, row.words) for row in result.rows]
    if result.method == "exact":
        return [Version(result.game, result, None)]
    return [Version(result.game, None, result)]


def present(comparison: Comparison, view: View) -> Iterator[Block]:
    versions = versions_of(comparison)
    seats = "" if "players" in comparison.varied else f", {counted(versions[0].odds.players, 'player')}"
    yield Title(f"{comparison.game}{seats}: {counted(len(versions), 'set')} of rules")
    if run := versions[0].simulated:
        yield Sentence(
            f"Each simulation is {run_size(run.games, run.rolls)}, seed {run.seed}; {ERRORS_AND_INTERVALS}.",
            "aside",
        )
    yield from map(warning, cautions_of(versions, view))
    yield tiles(versions)
    if len(comparison.varied) == 2:
        yield from _pivot(versions, *comparison.varied)
    yield (headlines := _headlines(versions, view))
    if len(versions) > 1 and len({tuple(row[1:]) for row in headlines.rows}) == 1:
        yield from _unread(comparison)
    yield from side_by_side(versions, view)
    yield from _notes(comparison)
    if stored := [run.run_id for version in versions if (run := version.simulated) and run.run_id]:
        yield Sentence(f"Stored as runs {stored[0]} to {stored[-1]}.")
    yield from closing(_shared_assumptions(versions))


def _unread(comparison: Comparison) -> Iterator[Block]:
    if versions_of(comparison)[0].odds.policies and any(
        key.startswith("params.") for key in comparison.varied
    ):
        said = phrase("Every row is the same. If only a policy reads the parameter, pick it with {policy}.")
        yield Sentence(said, "warning")


def _notes(comparison: Comparison) -> Iterator[Block]:
    notes = [row.note for row in comparison.rows]
    if len(notes) > 1 and all(notes):
        yield Sentence("Every row is simulated, with " + (notes[0] or "") + ".")
    else:
        yield from (Sentence(f"{row.title}: " + row.note + ".") for row in comparison.rows if row.note)


def side_by_side(versions: Sequence[Version], view: View) -> Iterator[Block]:
    yield from contrasts.tables({version.label: version.results for version in versions}, view)


def measure_of(versions: Sequence[Version]) -> contrasts.Measure | None:
    return contrasts.measure_of([version.odds for version in versions])


def cautions_of(versions: Sequence[Version], view: View) -> Iterator[str]:
    """The first few, each under its version's name if there are several."""
    said = (
        (version.label, caution)
        for version in versions
        for odds in version.results
        for caution in cautions(odds, view if odds is version.odds else replace(view, counters=False))
    )
    for label, caution in islice(said, _MOST_CAUTIONS):
        yield f"with “{label}”, " + caution if len(versions) > 1 else caution


def by_mean(versions: Sequence[Version]) -> list[tuple[float, Version]]:
    """Those in which games finish, the quickest first."""
    means = [(version.odds.length.rounds.mean, version) for version in versions if version.odds.length]
    return sorted(means, key=lambda pair: pair[0])


def unit_of(versions: Sequence[Version]) -> str:
    return length_unit(*(version.odds.players for version in versions))


def tiles(versions: Sequence[Version]) -> Tiles:
    shown = [Figure("versions", "Sets of rules", len(versions))]
    if measure := measure_of(versions):
        each = sorted((contrasts.measured(v.odds, measure) for v in versions), key=lambda f: f.value or 0)
        for key, figure in (("most", each[-1]), ("least", each[0])):
            shown.append(replace(figure, key=key, label=f"{figure.label}, at {key}"))
    elif ranked := [version for _, version in by_mean(versions)]:
        for key, version in (("quickest", ranked[0]), ("slowest", ranked[-1])):
            mean = next(lengths.figures(version.odds, View()))
            shown.append(replace(mean, key=key, label=f"Average game at the {key}"))
    if games := sum(version.simulated.games or 0 for version in versions if version.simulated):
        shown.append(Figure("games", "Games simulated", games))
    return Tiles(shown)


def tables(versions: Sequence[Version], view: View) -> Iterator[Block]:
    """Every figure of every version, in as many tables as it takes."""
    view, columns = _alike(versions, view), {}
    for version in versions:
        for odds in version.results:
            columns[version.label if odds is version.odds else f"{version.label}, simulated"] = odds
    labels, unit = list(columns), unit_of(versions)
    for first in range(0, len(labels), SIDE_BY_SIDE):
        shown = labels[first : first + SIDE_BY_SIDE]
        note = f"{ERRORS_AND_INTERVALS}." if any(columns[label].method != "exact" for label in shown) else ""
        yield figure_grid({label: _in_unit(columns[label], view, unit) for label in shown}, "Figures", note)
    varying = {label: odds for label, odds in columns.items() if not lengths.fixed_length(odds)}
    if finishing := {label: odds.length.rounds for label, odds in varying.items() if odds.length}:
        which = "won" if any(odds.lost for odds in varying.values()) else "finished"
        yield lengths.quantile_grid(finishing, unit, which)
    yield from side_by_side(versions, view)


def rests(versions: Sequence[Version]) -> Iterator[Block]:
    """For versions with one token alone on the board."""

    def rest(odds: Odds, key: str) -> str:
        place = (odds.places or {}).get(key)
        return places.count(odds, place.rest, place.rest_se) if place else ""

    if boards := {version.label: version.odds for version in versions if version.odds.places}:
        first = next(iter(boards.values())).places or {}
        rows = (
            [place_label(key, first[key].name), *(rest(odds, key) for odds in boards.values())]
            for key in first
        )
        bases = " or ".join(sorted({odds.basis or "" for odds in boards.values()}))
        yield Grid.of(f"Rests {bases}, for one token alone", ["Place", *boards], rows)


def _alike(versions: Sequence[Version], view: View) -> View:
    """A view in which every version gives figures for the same places."""
    leaders = dict.fromkeys(place for version in versions for place in places.leaders(version.odds))
    return replace(view, places=list(leaders)[:_MOST_PLACES])


def _in_unit(odds: Odds, view: View, unit: str) -> list[Figure]:
    """Beside games of several players, a solo game's turns are called rounds."""
    own = length_unit(odds.players)
    return [
        replace(f, unit=f"{unit}s", singular=unit) if f.singular == own else f for f in figures(odds, view)
    ]


def _headlines(versions: Sequence[Version], view: View) -> Grid:
    view = _alike(versions, view)
    unit = unit_of(versions)
    headings = dict[str, str]()
    records = []
    measure = measure_of(versions)
    for version in versions:
        record = {}
        for figure in _columns(version, view, unit, measure):
            if figure.headline:
                if figure.key not in headings or some_unfinished(version.odds):
                    headings[figure.key] = figure.heading
                record[figure.key] = figure.precise
            if figure.key == (measure or _lead_key(version.odds)) and version.exact and version.simulated:
                headings.setdefault("simulated", "Simulated")
                record["simulated"] = _lead(version.simulated, measure)
        records.append(record)
    rows = [
        [version.label, *(record.get(key, "") for key in headings)]
        for version, record in zip(versions, records, strict=True)
    ]
    return Grid.of("", ["Rules", *headings.values()], rows, most=len(rows))


def _columns(version: Version, view: View, unit: str, measure: contrasts.Measure | None) -> list[Figure]:
    """A simulation fills in the figures of play that the exact answer lacks."""
    own = _in_unit(version.odds, view, unit)
    if version.exact and (run := version.simulated):
        known = {figure.key for figure in own}
        own += [f for f in figures(run, view) if f.key not in known and f.key.startswith(_ONLY_SIMULATED)]
    if measure:
        left_out = (measure, "median", "median score", "long", "shortest")
        lead = replace(contrasts.measured(version.odds, measure), headline=True)
        own = [lead, *(figure for figure in own if figure.key not in left_out)]
    own = [figure for figure in own if not figure.key.startswith("milestone ")]  # they have a table
    asked = ("ends ", "ever ") if measure else ("ends ", "ever ", "sd")
    return [replace(figure, headline=True) if figure.key.startswith(asked) else figure for figure in own]


def _pivot(versions: Sequence[Version], down: str, across: str) -> Iterator[Block]:
    values = list(dict.fromkeys(_setting(version, across) for version in versions))
    if len(values) > SIDE_BY_SIDE or len(versions) % len(values):
        return
    rows, measure = [], measure_of(versions)
    for first in range(0, len(versions), len(values)):
        line = versions[first : first + len(values)]
        setting = _setting(line[0], down)
        if any(version.exact for version in versions):
            rows.append([setting, "exact", *(_lead(version.exact, measure) for version in line)])
        if any(version.simulated for version in versions):
            rows.append([setting, "simulated", *(_lead(version.simulated, measure) for version in line)])
    odds = next((version for _, version in by_mean(versions)), versions[0]).odds
    if measure:
        title = contrasts.measured(odds, measure).heading
    elif odds.finish is None:
        title = "Rolls in an average turn"
    else:
        title = capital(f"{unit_of(versions)}s in an average game")
    header = ["", "", *values]
    yield Grid.of(title, header, rows, most=len(rows), words=(0, 1))


def _setting(version: Version, key: str) -> str:
    return capital(version.words.get(key) or f"{key}={cell_text(version.settings[key])}")


def _lead_key(odds: Odds) -> str:
    return "rolls" if odds.finish is None else "mean"


def _lead(odds: Odds | None, measure: contrasts.Measure | None) -> str:
    """The one figure that stands for a version."""
    if odds is None:
        return "no answer"
    if measure:
        return contrasts.measured(odds, measure).text
    written = {figure.key: figure.precise for figure in figures(odds, View(counters=False))}
    if _lead_key(odds) not in written:
        return "none finish"
    lead = written[_lead_key(odds)]
    return f"{lead} ({percent(odds.finish)} finish)" if "finish" in written else lead


def _shared_assumptions(versions: Sequence[Version]) -> list[str]:
    """What all the exact answers assume, and what all the simulations do."""
    shared: list[str] = []
    for results in ([v.exact for v in versions if v.exact], [v.simulated for v in versions if v.simulated]):
        if results:
            shared += in_common([odds.assumptions for odds in results])
    changes = about(shared, "changes")
    return [said for said in dict.fromkeys(shared) if said not in changes]
