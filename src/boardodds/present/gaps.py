"""The figures that a game has, but that an answer lacks. A simulation gives them all."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.phrases import phrase
from boardodds.present.blocks import Block, Sentence, View
from boardodds.results.odds import Odds

_WORDS = {
    "scores": "the spread of scores",
    "rounds": "counters round by round",
    "flows": "where counters come from and go",
    "milestones": "when milestones are reached",
    "choices": "how often each option is taken",
    "lead": "the lead and the winning margin",
}


def lacks(topic: str, game: Game, odds: Odds) -> bool:
    """The topics are "lead", and the names of the charts that draw them."""
    rules, ends = game.rules, not game.endless
    match topic:
        case "scores":
            return bool(rules.score) and ends and not (odds.scores and odds.scores[0].quantiles)
        case "counters":
            known = (own.at_end and own.at_end.quantiles for own in odds.seat_counters or [])
            return bool(rules.counters) and ends and not (odds.seat_counters and all(known))
        case "rounds":
            followed = (own.by_round and own.by_round.low for own in odds.seat_counters or [])
            return bool(rules.counters) and ends and not (odds.seat_counters and all(followed))
        case "flows":
            return bool(rules.counters) and not odds.flows
        case "milestones":
            return bool(rules.milestones) and ends and not any(goal.round for goal in odds.milestones or ())
        case "drama":  # its chart has the lead changes game by game, and not only their mean
            changes = odds.drama and odds.drama.lead_changes
            return lacks("lead", game, odds) or bool(changes and not changes.values)
        case "choices":
            return rules.has_options and not odds.choices
    if odds.players == 1 or not ends:
        return False
    return not (odds.drama and odds.drama.lead_changes and (odds.drama.leader or rules.rounds == 1))


def first_games(odds: Odds) -> str:
    """Says so, if only some of a simulation's games were followed."""
    if odds.games and (followed := odds.course.course_games) and followed < odds.games:
        return (
            f"Sources, milestones, choices and the lead are counted in the first {counted(followed, 'game')}."
        )
    return ""


def sample(odds: Odds, view: View) -> Iterator[Block]:
    if said := first_games(odds):
        yield Sentence(said, "aside")


def hint(odds: Odds, view: View) -> Iterator[Block]:
    if odds.method != "exact" or not view.game or not view.game.rules.is_more_than_a_race:
        return
    if missing := [words for topic, words in _WORDS.items() if lacks(topic, view.game, odds)]:
        yield Sentence(phrase("{simulate()} also gives: {what}.", what="; ".join(missing)), "aside")
