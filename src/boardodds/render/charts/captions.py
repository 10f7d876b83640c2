"""The words under a chart's title: the rules that it is of, and how its figures were got."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from boardodds.errors import counted
from boardodds.game.house_rules import setting_words, variant_words
from boardodds.phrases import about
from boardodds.present.cautions import UNSETTLED
from boardodds.present.gaps import first_games
from boardodds.present.wording import capital, in_common, share
from boardodds.render.charts.cases import LONGEST_LABEL, Case
from boardodds.render.charts.lettering import text

ALONE = "One token alone."


class _Answer(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def assumptions(self) -> tuple[str, ...]: ...


def of_first(finding: str, labels: Sequence[str]) -> str:
    """A finding about the first of several sets of rules says so."""
    return f"{finding} ({text(labels[0], LONGEST_LABEL)})" if len(labels) > 1 else finding


def first_drawn(drawn: int, known: int, things: str) -> str:
    """Says so, if a chart has no room for some."""
    return f"The first {drawn} of {known:,} {things} are drawn." if known > drawn else ""


def view_title(label: str, method: str, *, labelled: bool, both: bool) -> str:
    """A panel's title: its rules, if others are `labelled` too, and its method, if `both` are drawn."""
    said = [words for words, wanted in ((label, labelled), (method, both)) if wanted and words]
    return capital(text(", ".join(said), LONGEST_LABEL))


def subject(cases: Sequence[Case], seats: bool = True) -> str:
    """The game, its house rules and its seats, as far as every case shares them."""
    names = [case.game.name if case.game else case.odds.game for case in cases]
    said = [_shared(names, [_changes(case) for case in cases])]
    if seats and len(players := {case.odds.players for case in cases}) == 1:
        said.append(counted(players.pop(), "player"))
    playing = {case.odds.policies for case in cases if case.results}
    if len(playing) == 1 and (policies := playing.pop()):
        said.append(text(setting_words("policy", list(policies)), 120))
    if cases[0].results and _starts_elsewhere(cases[0]):
        said.append(f"from {text(', '.join(cases[0].odds.start))}")
    return ", ".join(said) + "."


def rules_behind(results: Iterable[_Answer]) -> str:
    """As `subject`, for results whose game is not at hand."""
    results = list(results)
    return _shared([r.game for r in results], [_house_rules(r.assumptions) for r in results]) + "."


def _starts_elsewhere(case: Case) -> bool:
    if case.game:
        places = {place for seat in case.odds.start for place in seat.split("+")}
        return places != {case.game.places[case.game.rules.start]}
    return bool(about(case.odds.assumptions, "start"))


def _changes(case: Case) -> list[str]:
    if not (game := case.game):
        return _house_rules(case.odds.assumptions)
    variants = [variant_words(game, name) for name in game.origin.variants]
    return variants + [setting_words(key, value) for key, value in dict(game.origin.settings).items()]


def _house_rules(assumptions: Iterable[str]) -> list[str]:
    return [words for said in about(assumptions, "house rules", "changes") for words in said.subjects]


def _shared(names: Sequence[str], changes: Sequence[Sequence[str]]) -> str:
    shared = in_common(changes)
    name = text(names[0], 60) if len(set(names)) == 1 else "Several games"
    return f"{name} ({text('; '.join(shared), 240)})" if shared else name


def dealt(assumptions: Iterable[str]) -> bool:
    """Whether exact figures draw independently from decks that are really dealt."""
    return bool(about(assumptions, "not dealt"))


def exactly(assumptions: Iterable[str]) -> str:
    return "Exact, with cards drawn independently." if dealt(assumptions) else "Exact."


def method(cases: Sequence[Case], exact: str = "Bars", estimates: str = "dots", errors: bool = True) -> str:
    """How the figures were got, and which marks show which."""
    runs = [case.simulated for case in cases if case.simulated]
    solved = [case.exact for case in cases if case.exact]
    assumed = [said for odds in solved for said in odds.assumptions]
    if not runs:
        return " ".join([exactly(assumed), *_warnings(cases)])
    sizes = {
        counted(r.games, "simulated game") if r.games else counted(r.rolls or 0, "simulated roll")
        for r in runs
    }
    seeds = {run.seed for run in runs}
    run = sizes.pop() if len(sizes) == 1 else "simulated"
    if len(seeds) == 1:
        run += f" (seed {seeds.pop()})"
    if errors:
        run += ", with 95% intervals"
    said = f"{exact} are exact; {estimates} are {run}." if solved else f"Figures are {run}."
    if dealt(assumed):
        said += " The simulation deals real decks; the exact figures draw cards independently."
    if cut := sum(run.cut_off for run in runs):
        said += f" {counted(cut, 'simulated game')} hit the turn limit."
    return " ".join([said, *_warnings(cases)])


def _warnings(cases: Sequence[Case]) -> list[str]:
    said = []
    if any(case.simulated and case.simulated.settled is False for case in cases):
        said.append(f"Warning: in the simulation, {UNSETTLED}.")
    counting = [case for case in cases if case.game is None or case.game.rules.counters]
    clipped = (clip for case in counting for clip in case.odds.clipped or () if clip.matters)
    if clip := next(clipped, None):
        said.append(
            f"Warning: “{text(clip.counter)}” is clipped at its {clip.bound}, and the figures depend on that."
        )
    return said


def any_lost(cases: Sequence[Case]) -> bool:
    return any(case.odds.lost for case in cases)


def games_of(cases: Sequence[Case]) -> str:
    """The games that lengths and counters are about."""
    if all(odds.finish == 1 for case in cases for odds in case.results):
        return "games"
    return "won games" if any_lost(cases) else "finished games"


def finishing(cases: Sequence[Case]) -> str:
    """What those games do."""
    return "are won" if any_lost(cases) else "finish"


def tied(others: int) -> str:
    return f" (tied with {counted(others, 'other')})" if others else ""


def setting(cases: Sequence[Case], followed: bool = False) -> list[str]:
    """The rules, and how the figures were got. Those that are `followed` through play have intervals."""
    said = [subject(cases), method(cases, "Some figures", "the rest", errors=followed)]
    return [*said, first_games(cases[0].odds)] if followed else said


def caveats(cases: Sequence[Case]) -> list[str]:
    least = min(odds.finish or 0 for case in cases for odds in case.results)
    if least == 1:
        return []
    finish = f"as few as {share(least)}" if len(cases) > 1 else share(least)
    if any_lost(cases):
        return [f"Only games that are won count ({finish} are)."]
    return [f"Only games that finish count ({finish} do)."]
