"""The tournaments behind charts and reports: played for them, or read from the store."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boardodds.analysis import money
from boardodds.analysis.combinations import axes, combinations
from boardodds.game.loading import loads
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.results.comparison import settings_label
from boardodds.results.stored import Run
from boardodds.results.tournament import Tournament


@dataclass(frozen=True, kw_only=True)
class PlayedTournament:
    label: str
    game: Game
    result: Tournament
    options: Mapping[str, Any]  # with the strategies, position and trade written out
    settings: Mapping[str, Any] = field(default_factory=dict)
    variants: tuple[str, ...] = ()  # those already in a stored game's file

    @classmethod
    def stored(cls, run: Run) -> PlayedTournament:
        game = loads(run.game_file, name=run.game_name)
        label = run.label.removeprefix(f"{run.game_name}: ")
        if label != run.label:  # the usual one, which names only the strategies
            label += "".join(f" with {variant}" for variant in run.variants)
            label += ", from a position" * ("position" in run.options)
        return cls(
            label=label, game=game, result=run.tournament(), options=run.options, variants=run.variants
        )


def play_each(game: Game, options: Options) -> list[PlayedTournament]:
    """A tournament for each combination of `vary`. Every one is checked before any is played."""
    from boardodds.economy.contest import contest_of

    cases, played = list(combinations(game, axes(options.vary or ()), options)), []
    contests = [contest_of(case.game, case.options) for case in cases]
    for case, contest in zip(cases, contests, strict=True):
        varied = settings_label(case.settings)
        label = ", ".join(filter(None, (options.label, varied))) or None
        result = money.tournament(case.game, replace(case.options, **contest.options, label=label))
        played.append(
            PlayedTournament(
                label=varied, game=case.game, result=result, options=contest.options, settings=case.settings
            )
        )
    return played
