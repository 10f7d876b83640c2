"""Whether a game stays open: who leads, how often that changes, and by how much it is won."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.present.blocks import Block, Figure, Grid, View
from boardodds.present.resources import evenly
from boardodds.present.wording import estimate, percent
from boardodds.results.course import Drama, Leader
from boardodds.results.odds import Odds

_RARE = 0.02  # so few games go on this long that their leaders tell little
_MOMENTS = 12
TIED = "Tied leaders count as one of them, picked at random."


def drama_of(odds: Odds, view: View) -> Drama | None:
    """An exact answer for a plain race is not made to look for it."""
    is_wanted = (
        odds.games
        or odds.policies
        or odds.ended is not None
        or (view.game and view.game.rules.is_more_than_a_race)
    )
    return odds.drama if is_wanted else None


def usual_rounds(drama: Drama) -> list[Leader]:
    return [leader for leader in drama.leader or () if leader.going >= _RARE]


def halfway(odds: Odds) -> Leader | None:
    """The leader at half the length of the median game."""
    if not (drama := odds.drama) or not drama.leader or not odds.length:
        return None
    half = (odds.length.rounds.median or 0) / 2
    return min(drama.leader, key=lambda leader: abs(leader.round - half))


def margin_unit(drama: Drama) -> str:
    return "in score" if drama.by == "score" else "squares"


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if not (drama := drama_of(odds, view)):
        return
    if leader := halfway(odds):
        yield Figure(
            "halfway leader",
            "Leader at halfway wins",
            leader.wins,
            "of games",
            leader.wins_se,
            chance=True,
            headline=True,
            interval=leader.wins_interval,
        )
    if changes := drama.lead_changes:
        yield Figure(
            "lead changes",
            "Lead changes",
            changes.mean,
            "a game",
            changes.mean_se,
            headline=bool(odds.scores),
        )
    if (margin := drama.margin) and margin.max != 0:
        yield Figure("margin", "Average winning margin", margin.mean, margin_unit(drama), margin.mean_se)
    if (turn := drama.longest_turn) and turn.mean > 1 + 1e-9:
        yield Figure("longest turn", "A game’s longest turn, on average", turn.mean, "rolls", turn.mean_se)
        if odds.games:
            yield Figure("longest turn seen", "Longest turn seen", turn.max, "rolls")


def leaders(odds: Odds, view: View) -> Iterator[Block]:
    drama = drama_of(odds, view) if view.full else None
    if not drama or not (shown := evenly(usual_rounds(drama), _MOMENTS)):
        return
    rows = [
        [
            f"{leader.round:,}",
            estimate(leader.wins, leader.wins_se, leader.wins_interval),
            percent(leader.going),
        ]
        for leader in shown
    ]
    header = ["After round", "The leader goes on to win", "Won games that are still going"]
    yield Grid.of(f"The lead, by {drama.by}", header, rows, TIED)
