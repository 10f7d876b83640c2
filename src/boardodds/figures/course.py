"""Flows, payback, milestones, options and the lead, from exact or simulated means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from boardodds.game.model import Game
from boardodds.game.parts import Effects
from boardodds.game.placement import reach_of
from boardodds.results.course import Flow, Leader, MilestoneOdds, OptionUse, Payback, Spread
from boardodds.results.sampling import estimated_share
from boardodds.rules.events import Source

_TAKEN_BACK = "taken back"
_SOURCES = {
    "roll": "each roll",
    "before_roll": "before each roll",
    "again": "the limit on extra rolls",
    "meeting": "meeting a rival",
    "overshoot": "passing the end",
    _TAKEN_BACK: "rolls taken back",
}


class Mean(NamedTuple):
    value: float = 0.0
    error: float | None = None


def flows(
    game: Game, players: int, changes: Mapping[tuple[int, Source], tuple[Mean, Mean]]
) -> tuple[Flow, ...] | None:
    """`changes` has what all `players` together gain and lose in a game, by counter's number and source."""
    found = []
    for (number, source), (gained, lost) in sorted(changes.items(), key=_largest_first):
        counter = game.rules.counters[number]
        among = 1 if counter.shared else players
        if gained.value or lost.value:
            found.append(
                Flow(
                    counter=counter.name,
                    source=source.kind,
                    detail=source.detail,
                    label=source_label(game, source),
                    tag=_tag_of(game, source),
                    gained=float(gained.value) / among,
                    gained_se=None if gained.error is None else float(gained.error) / among,
                    lost=float(lost.value) / among,
                    lost_se=None if lost.error is None else float(lost.error) / among,
                )
            )
    return tuple(found) or None


def _largest_first(change: tuple[tuple[int, Source], tuple[Mean, Mean]]) -> tuple[int, float, Source]:
    (counter, source), (gained, lost) = change
    return counter, -float(f"{gained.value + lost.value:.11e}"), source


def _tag_of(game: Game, source: Source) -> str | None:
    if source.kind not in ("square", "passing"):
        return None
    return next((tag for tag, squares in game.rules.tags.items() if int(source.detail[0]) in squares), None)


def source_label(game: Game, source: Source) -> str:
    if source.kind in ("square", "passing"):
        square = int(source.detail[0])
        called = game.rules.names.get(square) or _tag_of(game, source)
        verb = "landing on" if source.kind == "square" else "passing"
        return f"{verb} {square} ({called})" if called else f"{verb} {square}"
    if source.kind == "card":
        deck, card = source.detail
        return f"the {deck} card {game.file.decks[deck].cards[card].name or card}"
    if source.kind == "option":
        choice, option = source.detail
        return f"choosing {game.file.choices[choice].options[option].name or option} ({choice})"
    if source.kind == "milestone":
        return f"the milestone of {source.detail[1]} {source.detail[0]}"
    return _SOURCES[source.kind]


def spendable(game: Game) -> list[int]:
    """The counters that may pay for rolls: the end depends on them, and rolling changes them."""
    rules = game.rules
    ending = {n for condition in (rules.finish, rules.lose) if condition for n in condition.counters}
    return sorted(ending & set(_changed(game, rules.before_roll + rules.on_roll)))


def _changed(game: Game, effects: Effects) -> Iterator[int]:
    for effect in effects:
        yield from (counter for counter, _ in effect.changes)
        yield from _changed(game, effect.then + effect.otherwise)
        if effect.verb == "choose":
            for option in game.rules.choices[effect.target].options:
                yield from _changed(game, option.do)


def _is_of_rolling(game: Game, flow: Flow) -> bool:
    """An option counts only if it comes with the roll, and not as the prize of a square."""
    rules = game.rules
    if flow.source != "option":
        return flow.source in ("roll", "before_roll")
    choices = reach_of(rules, [rules.before_roll, rules.on_roll]).choices
    return any(rules.choices[number].id == flow.detail[0] for number in choices)


def payback(
    game: Game, found: Iterable[Flow] | None, errors: Mapping[int, float] | None = None
) -> tuple[Payback, ...] | None:
    """For each counter that rolls use up. `errors` has those of all its gains over all its losses."""
    paybacks = []
    for number in spendable(game):
        name = game.rules.counters[number].name
        own = [flow for flow in found or () if flow.counter == name]
        if sum(flow.lost - flow.gained for flow in own if _is_of_rolling(game, flow)) <= 0:
            continue
        won = sum(-flow.lost if flow.source == _TAKEN_BACK else flow.gained for flow in own)
        spent = sum(-flow.gained if flow.source == _TAKEN_BACK else flow.lost for flow in own)
        if spent > 0:
            error = (errors or {}).get(number)
            paybacks.append(Payback(counter=name, won=won, spent=spent, ratio=won / spent, ratio_se=error))
    return tuple(paybacks) or None


def milestones(
    game: Game,
    shares: Sequence[float],
    rounds: Sequence[Spread | None] | None = None,
    games: int | None = None,
) -> tuple[MilestoneOdds, ...] | None:
    """By milestone's number: the share of players who reach it, and the round in which they do."""
    return (
        tuple(
            MilestoneOdds(
                counter=game.rules.counters[milestone.counter].name,
                value=milestone.value,
                **estimated_share("share", min(float(shares[number]), 1.0), games),
                round=rounds[number] if rounds else None,
            )
            for number, milestone in enumerate(game.rules.milestones)
        )
        or None
    )


def option_uses(
    game: Game, players: int, uses: Mapping[tuple[int, int, int], tuple[Mean, Mean, float | None]]
) -> tuple[OptionUse, ...] | None:
    """`uses` has the times open, the times taken and their ratio's error, by seat, choice and option."""
    found = []
    for number, choice in enumerate(game.rules.choices):
        for position, option in enumerate(choice.options):
            for seat in range(players):
                is_open, taken, error = uses.get((seat, number, position), (Mean(), Mean(), None))
                found.append(
                    OptionUse(
                        choice=choice.id,
                        option=option.id,
                        name=option.name,
                        seat=seat + 1,
                        open=float(is_open.value),
                        open_se=is_open.error,
                        taken=float(taken.value),
                        taken_se=taken.error,
                        share=min(float(taken.value / is_open.value), 1.0) if is_open.value else None,
                        share_se=error if is_open.value else None,
                    )
                )
    return tuple(found) or None


def leaders(
    rounds: Iterable[int], going: Iterable[float], wins: Iterable[float], won: float, simulated: bool
) -> tuple[Leader, ...] | None:
    """`won` is the weight of the games that someone wins: their chance, or their count.

    Of that, `going` goes on after each of `rounds`, and `wins` is won by whoever leads then.
    """
    return (
        tuple(
            Leader(
                round=int(number),
                going=min(float(weight / won), 1.0),
                **estimated_share("wins", min(float(kept / weight), 1.0), int(weight) if simulated else None),
            )
            for number, weight, kept in zip(rounds, going, wins, strict=True)
            if weight > 0
        )
        or None
    )


def measure_of_lead(game: Game) -> str:
    return "score" if game.rules.score else "progress"
