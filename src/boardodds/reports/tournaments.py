"""The tournaments behind charts and reports: played for them, or read from the store."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from boardodds.analysis import money
from boardodds.analysis.combinations import axes, combinations
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.render.charts.captions import subject
from boardodds.render.charts.cases import Case
from boardodds.results.comparison import settings_label, settings_title
from boardodds.results.tournament import Tournament


@dataclass(frozen=True, kw_only=True)
class PlayedTournament:
    label: str
    game: Game
    result: Tournament
    options: Mapping[str, Any]  # with the strategies, position and trade written out


def shared_rules(played: Iterable[PlayedTournament]) -> str:
    """The game, and the house rules that they share."""
    return subject([Case(game=one.game) for one in played], seats=False)


def play_each(game: Game, options: Options) -> list[PlayedTournament]:
    """A tournament for each combination of `vary`. Every one is checked before any is played."""
    from boardodds.economy.contest import contest_of

    cases, played = list(combinations(game, axes(options.vary or ()), options)), []
    contests = [contest_of(case.game, case.options) for case in cases]
    for case, contest in zip(cases, contests, strict=True):
        varied = settings_label(case.settings)
        label = ", ".join(filter(None, (options.label, varied))) or None
        result = money.tournament(case.game, replace(case.options, **contest.options, label=label))
        title = settings_title(case.words)
        played.append(PlayedTournament(label=title, game=case.game, result=result, options=contest.options))
    return played
