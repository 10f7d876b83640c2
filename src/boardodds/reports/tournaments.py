"""The tournaments behind charts and reports: played for them, or read from the store."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.analysis.combinations import combinations
from boardodds.api import money
from boardodds.game.loading import loads
from boardodds.game.model import Game
from boardodds.results.comparison import settings_label
from boardodds.results.stored import Run
from boardodds.results.tournament import Tournament

if TYPE_CHECKING:
    from boardodds.economy.sheets import Source

OPTIONS = ("strategies", "position", "trade", "max_rounds")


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


@dataclass(frozen=True, kw_only=True)
class TournamentRequest:
    """What `tournament` is asked, for each combination of the `varied` keys."""

    strategies: Any = None
    position: Source | None = None
    trade: Source | None = None
    max_rounds: int = limits.MAX_ROUNDS
    players: int | None = None
    games: int | None = None
    varied: Mapping[str, list[Any]] = field(default_factory=dict)

    def play(self, game: Game, label: str | None, max_states: int, **running: Any) -> list[PlayedTournament]:
        """Every combination is checked before any is played."""
        from boardodds.economy.contest import contest_of

        cases, played = list(combinations(game, self.varied, self.players)), []
        contests = [
            contest_of(
                c.game, self.strategies, c.players, self.position, self.trade, self.max_rounds, max_states
            )
            for c in cases
        ]
        for case, contest in zip(cases, contests, strict=True):
            varied = settings_label(case.settings)
            result = money.tournament(
                case.game,
                **contest.options,
                players=case.players,
                games=self.games,
                label=", ".join(filter(None, (label, varied))) or None,
                max_states=max_states,
                **running,
            )
            played.append(
                PlayedTournament(
                    label=varied,
                    game=case.game,
                    result=result,
                    options=contest.options,
                    settings=case.settings,
                )
            )
        return played
