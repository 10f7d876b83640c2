"""The sets of rules that a picture is of: varied from a game, or read from stored runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boardodds import limits
from boardodds.analysis.combinations import combinations
from boardodds.errors import LimitError
from boardodds.figures.seating import reseated, seating, start_text
from boardodds.game.model import Game
from boardodds.options import OF_PLAY, Options
from boardodds.reports.stored import StoredRules
from boardodds.reports.tournaments import PlayedTournament
from boardodds.results.comparison import settings_title
from boardodds.results.odds import Odds


@dataclass(frozen=True, eq=False)
class Setup:
    """One set of rules, with each seat's starting place."""

    game: Game
    start: tuple[str, ...]
    options: Options
    label: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # the varied ones
    words: Mapping[str, str] = field(default_factory=dict)  # each of those, for people
    stored: Odds | None = None
    is_reseated: bool = False  # for a picture's sake, and not at the user's wish

    def asking(self, **asked: Any) -> Options:
        return replace(self.options, players=len(self.start), start=self.start, db=None, **asked)

    @property
    def most_states(self) -> int:
        """Only a plain race, or a limit that the user has set, lets a picture start a large solve."""
        if self.options.max_states != limits.STATES or not self.game.rules.is_more_than_a_race:
            return self.options.max_states
        return limits.UNASKED_STATES

    def seated(self, players: int) -> Setup:
        if players == len(self.start):
            return self
        start = self.start[:players] if players < len(self.start) else self.start[:1] * players
        options = replace(reseated(self.game, self.asking(), players), db=self.options.db)
        return replace(self, start=start, options=options, stored=None, is_reseated=True)


def varied_setups(game: Game, varied: Mapping[str, list[Any]], options: Options) -> list[Setup]:
    setups: list[Setup] = []
    for case in combinations(game, varied, options):
        check_room(len(setups) + 1)
        start = tuple(start_text(case.game, seat) for seat in seating(case.game, case.options)[0])
        label = settings_title(case.words)
        setups.append(Setup(case.game, start, case.options, label, case.settings, case.words))
    return setups


def played_setups(tournaments: Iterable[PlayedTournament], options: Options) -> list[Setup]:
    """The games of stored tournaments, each once."""
    labels: dict[Game, str] = {}
    for played in tournaments:
        labels.setdefault(played.game, played.label)
    return [Setup(game, (game.places[game.rules.start],), options, label) for game, label in labels.items()]


def stored_setup(rules: StoredRules, options: Options) -> Setup:
    odds = replace(rules.run.odds(), after=None, reach=None)
    asked = {name: value for name, value in rules.run.options.items() if name in (*OF_PLAY, "merge_holds")}
    return Setup(
        rules.game, odds.start, replace(options, **asked), rules.label, rules.settings, rules.words, odds
    )


def check_room(cases: int) -> None:
    if cases > limits.PICTURED_CASES:
        raise LimitError(f"a picture has room for {limits.PICTURED_CASES} combinations", "Vary fewer values.")


def rule_sets_of(setups: Iterable[Setup]) -> list[Setup]:
    """The setups that differ in more than their number of players."""
    kept: list[Setup] = []
    for setup in setups:
        if "players" in setup.settings:
            settings = {key: value for key, value in setup.settings.items() if key != "players"}
            words = {key: said for key, said in setup.words.items() if key != "players"}
            label = settings_title(words) if setup.label == settings_title(setup.words) else setup.label
            setup = replace(setup, settings=settings, words=words, label=label)
        if not any(same_rules(setup, other) and len(setup.start) != len(other.start) for other in kept):
            kept.append(setup)
    return kept


def same_rules(a: Setup, b: Setup) -> bool:
    if a.game != b.game:
        return False
    (seats, policies), (other_seats, other_policies) = (seating(one.game, one.asking()) for one in (a, b))
    shared = min(len(seats), len(other_seats))
    return seats[0] == other_seats[0] and policies[:shared] == other_policies[:shared]
