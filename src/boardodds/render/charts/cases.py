"""What a chart draws: one set of rules or several, each with its exact odds, its simulation or both."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from boardodds.errors import BoardOddsError, counted, quote, suggest
from boardodds.game.model import Game
from boardodds.render.charts.specs import distinct, text
from boardodds.render.wording import number, percent
from boardodds.results.comparison import Comparison
from boardodds.results.odds import Odds

ARRANGEMENTS = ("auto", "overlay", "facet")


class _Answer(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def assumptions(self) -> tuple[str, ...]: ...


@dataclass(frozen=True, kw_only=True)
class Case:
    label: str = ""
    game: Game | None = None
    exact: Odds | None = None
    simulated: Odds | None = None
    variants: tuple[str, ...] = ()  # the house rules already in a stored game's file
    settings: Mapping[str, Any] = field(default_factory=dict)  # the varied ones

    @property
    def odds(self) -> Odds:
        """The best figures at hand."""
        odds = self.exact or self.simulated
        assert odds
        return odds

    @property
    def results(self) -> list[Odds]:
        return [odds for odds in (self.exact, self.simulated) if odds]


def cases_of(result: Odds | Comparison) -> list[Case]:
    if isinstance(result, Odds):
        return [Case(exact=result) if result.method == "exact" else Case(simulated=result)]
    return [
        Case(label=r.label, exact=r.exact, simulated=r.simulated, settings=r.settings) for r in result.rows
    ]


def fitting(cases: Sequence[Case], fits: Callable[[Odds], object], cause: str, remedy: str) -> list[Case]:
    """The cases, with only the results that a chart can draw. It is an error if there are none."""
    kept = []
    for case in cases:
        exact, simulated = (odds if odds and fits(odds) else None for odds in (case.exact, case.simulated))
        if exact or simulated:
            kept.append(replace(case, exact=exact, simulated=simulated))
    if not kept:
        raise BoardOddsError(cause, remedy)
    return kept


def labels_of(cases: Sequence[Case]) -> list[str]:
    return distinct((case.label or case.odds.game for case in cases), 52)


def overlaid(arrange: str, by_default: bool) -> bool:
    if arrange not in ARRANGEMENTS:
        raise BoardOddsError(f"{quote(arrange)} is not an arrangement", suggest(arrange, ARRANGEMENTS))
    return by_default if arrange == "auto" else arrange == "overlay"


def facet_columns(cases: Sequence[Case], width: float, least: float = 210) -> int:
    """As many as fit. With two varied keys, the second runs across."""
    most = max(int(width // least), 1)
    if len(cases[0].settings) == 2:
        across = len({repr(list(case.settings.values())[-1:]) for case in cases})
        if 1 < across <= most:
            return across
    return min(2 if len(cases) == 4 else len(cases), most)


def unit_of(cases: Sequence[Case]) -> str:
    """A solo game's rounds are its turns."""
    return "turn" if all(case.odds.players == 1 for case in cases) else "round"


def subject(cases: Sequence[Case], seats: bool = True) -> str:
    """The game, its house rules and its seats, as far as every case shares them."""
    names = [case.game.name if case.game else case.odds.game for case in cases]
    varied = {f"{key} changed" for key in cases[0].settings}
    said = [_shared(names, [[change for change in _changes(case) if change not in varied] for case in cases])]
    if seats and len(players := {case.odds.players for case in cases}) == 1:
        said.append(counted(players.pop(), "player"))
    if cases[0].results and any(told.startswith("play begins") for told in cases[0].odds.assumptions):
        said.append(f"from {text(', '.join(cases[0].odds.start))}")
    return ", ".join(said) + "."


def rules_behind(results: Iterable[_Answer]) -> str:
    """As `subject`, for results whose game is not at hand."""
    results = list(results)
    return _shared([r.game for r in results], [_house_rules(r.assumptions) for r in results]) + "."


def _changes(case: Case) -> list[str]:
    if not case.game:
        return _house_rules(case.odds.assumptions)
    origin = case.game.origin
    return [*case.variants, *origin.variants, *(f"{key} changed" for key, _ in origin.settings)]


def _house_rules(assumptions: Iterable[str]) -> list[str]:
    forms = {"house rules": "{}", "changed from the file": "{} changed"}
    parts = (said.partition(": ") for said in assumptions)
    return [forms[how].format(name) for how, _, names in parts if how in forms for name in names.split(", ")]


def _shared(names: Sequence[str], changes: Sequence[Sequence[str]]) -> str:
    shared = [change for change in changes[0] if all(change in others for others in changes)]
    name = text(names[0], 60) if len(set(names)) == 1 else "Several games"
    return name + f" ({text(', '.join(shared), 80)})" * bool(shared)


def dealt(assumptions: Iterable[str]) -> bool:
    """Whether exact figures draw independently from decks that are really dealt."""
    return any("a simulation deals them" in said for said in assumptions)


def exactly(assumptions: Iterable[str]) -> str:
    return "Exact, with cards drawn independently." if dealt(assumptions) else "Exact."


def method(cases: Sequence[Case], exact: str = "Bars", estimates: str = "dots", errors: bool = True) -> str:
    """How the figures were got, and which marks show which."""
    runs = [case.simulated for case in cases if case.simulated]
    solved = [case.exact for case in cases if case.exact]
    assumed = [said for odds in solved for said in odds.assumptions]
    if not runs:
        return exactly(assumed)
    sizes = {
        counted(r.games, "simulated game") if r.games else counted(r.rolls or 0, "simulated roll")
        for r in runs
    }
    seeds = {run.seed for run in runs}
    run = (sizes.pop() if len(sizes) == 1 else "simulated") + (
        f" (seed {seeds.pop()})" if len(seeds) == 1 else ""
    )
    run += ", with 95% intervals" * errors
    said = f"{exact} are exact; {estimates} are {run}." if solved else f"Figures are {run}."
    said += " The simulation deals real decks; the exact figures draw cards independently." * dealt(assumed)
    if cut := sum((run.unfinished or 0) - (run.stuck or 0) for run in runs):
        said += f" {counted(cut, 'simulated game')} hit the turn limit."
    return said


def share(chance: float | None, error: float | None = None) -> str:
    """A chance as a title gives it: to three digits."""
    if chance is None or error or not 0 < chance < 0.999:
        return percent(chance, error)
    return number(100.0 * chance, digits=3) + "%"


def place_name(place: str, name: str, names: Sequence[str] = ()) -> str:
    """A place as a sentence names it. A name that several of `names` share gets its square."""
    if name == place and place.isdigit():
        return f"square {place}"
    if name == place:
        return f"the hold “{text(name)}”"
    return text(name) + f" on {place}" * (place.isdigit() and names.count(name) > 1)


def tied(others: int) -> str:
    return f" (tied with {counted(others, 'other')})" if others else ""


def span(figures: Iterable[str]) -> str:
    """The first and last of some figures in order, or the one figure that they all are."""
    least, *_, most = 2 * list(figures)
    return least if least == most else f"from {least} to {most}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
