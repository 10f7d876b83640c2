"""Where counters come from and go, what spending wins back, and who reaches each milestone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from boardodds.present.blocks import Block, Figure, Grid, View
from boardodds.present.scores import median_of, middle_of, whose
from boardodds.present.wording import capital, estimate, length_unit, mean_of, named, number
from boardodds.results.course import Flow, MilestoneOdds, Payback
from boardodds.results.odds import Odds

T = TypeVar("T")
OTHERS = "all other sources"
KEEPS_ITS_VALUE = "A game that is over keeps its last value."
BREAK_EVEN = 0.995  # a ratio that reads as 1.00; games that do end keep it just below 1
_FEW_SOURCES, _FEW_COUNTERS, _MOMENTS = 5, 4, 6


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if not view.counters:
        return
    for back in odds.payback or ():
        label = f"{capital(named(back.counter))} won for each one spent"
        yield Figure(
            f"payback {back.counter}", label, back.ratio, error=back.ratio_se, headline=True, digits=3
        )
    if goals := odds.milestones:
        last = goals[-1]
        yield Figure(
            f"milestone {goal_of(last)}",
            f"Reach {goal_of(last)}",
            last.share,
            "of players",
            last.share_se,
            chance=True,
            headline=True,
            interval=last.share_interval,
        )


def payback_of(back: Payback) -> str:
    return f"players win {number(back.ratio, back.ratio_se, 3)} {named(back.counter)} for each one spent"


def cautions(odds: Odds) -> Iterator[str]:
    for back in odds.payback or ():
        if back.ratio >= BREAK_EVEN:
            yield f"{payback_of(back)}, so they may never run out"


def goal_of(milestone: MilestoneOdds) -> str:
    return f"{milestone.value:,} {named(milestone.counter)}"


def share_of(milestone: MilestoneOdds) -> str:
    return estimate(milestone.share, milestone.share_se, milestone.share_interval)


def milestones(odds: Odds, view: View) -> Iterator[Block]:
    if not view.counters or not (goals := odds.milestones):
        return
    unit = length_unit(odds.players)
    header = ["Milestone", "Players who reach it"]
    rows = [[goal_of(goal), share_of(goal)] for goal in goals]
    if any(goal.round for goal in goals):
        header += [f"Average {unit}", f"Median {unit}", "Middle 95%"]
        for row, goal in zip(rows, goals, strict=True):
            row += [write(goal.round) if goal.round else "" for write in (mean_of, median_of, middle_of)]
    yield Grid.of("Milestones", header, rows)


def by_counter(odds: Odds) -> dict[str, list[Flow]]:
    """What pays for rolls comes first, then the busiest; a setting that only options change comes last."""
    counters = defaultdict(list)
    for flow in odds.flows or ():
        counters[flow.counter].append(flow)
    spent = {back.counter for back in odds.payback or ()}

    def rank(name: str) -> tuple[bool, float]:
        traffic = sum(flow.gained + flow.lost for flow in counters[name] if flow.source != "option")
        return name not in spent, -float(f"{traffic:.2g}")

    return {name: counters[name] for name in sorted(counters, key=rank)}


def grouped(sources: Sequence[Flow]) -> list[Flow]:
    """The squares of a tag count as one source, as do a deck's cards and all the milestones."""
    groups = defaultdict(list)
    for flow in sources:
        groups[_group_of(flow)].append(flow)
    merged = [each[0] if len(each) == 1 else _sum(each, label) for label, each in groups.items()]
    return sorted(merged, key=lambda flow: -flow.gained - flow.lost)


def _group_of(flow: Flow) -> str:
    if flow.tag:
        return f"{'landing on' if flow.source == 'square' else 'passing'} {named(flow.tag)} squares"
    if flow.source == "card":
        return f"{named(flow.detail[0])} cards"
    return "milestones" if flow.source == "milestone" else flow.label


def fewer(sources: Sequence[Flow], most: int) -> list[Flow]:
    """At most so many rows, which add up to the same."""
    if len(sources) <= most:
        return list(sources)
    merged = grouped(sources)
    return merged if len(merged) <= most else [*merged[: most - 1], _sum(merged[most - 1 :], OTHERS)]


def _sum(sources: Sequence[Flow], label: str) -> Flow:
    """The sum of their errors bounds the error of their sum."""
    first = sources[0]
    return replace(
        first,
        label=label,
        tag=None,
        gained=sum(flow.gained for flow in sources),
        gained_se=None if first.gained_se is None else sum(flow.gained_se or 0 for flow in sources),
        lost=sum(flow.lost for flow in sources),
        lost_se=None if first.lost_se is None else sum(flow.lost_se or 0 for flow in sources),
    )


def basis_of(odds: Odds) -> str:
    if odds.finish is None:
        return "per roll"
    return "in a game" if odds.players == 1 else "for each player in a game"


def flows(odds: Odds, view: View) -> Iterator[Block]:
    """The terminal gets the largest few. An endless game's are left to the page."""
    if not view.counters or not (counters := by_counter(odds)) or (odds.finish is None and not view.full):
        return
    rows = []
    for name, sources in list(counters.items())[: None if view.full else _FEW_COUNTERS]:
        for n, flow in enumerate(sources if view.full else fewer(sources, _FEW_SOURCES)):
            gained, lost = _amount(flow.gained, flow.gained_se), _amount(flow.lost, flow.lost_se)
            rows.append(["" if n else named(name), flow.label, gained, lost])
    notes = []
    if odds.players > 1 and any(own.seat is None for own in odds.seat_counters or ()):
        notes.append("A shared counter’s figures are the whole table’s.")
    if len(counters) > _FEW_COUNTERS and not view.full:
        notes.append("The table `flows` has every counter and source.")
    title = f"Where counters come from and go, {basis_of(odds)}"
    yield Grid.of(title, ["Counter", "Source", "Gained", "Lost"], rows, " ".join(notes), words=(0, 1))


def _amount(value: float, error: float | None = None) -> str:
    return number(value, error) if value else ""


def evenly(items: Sequence[T], most: int) -> list[T]:
    """At most so many, spread from the first to the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


def by_round(odds: Odds, view: View) -> Iterator[Block]:
    if not (view.full and view.counters):
        return
    followed = [(own, own.by_round) for own in odds.seat_counters or () if own.by_round]
    if not followed:
        return
    rounds = evenly(followed[0][1].rounds, _MOMENTS)
    rows = []
    for own, path in followed:
        at = {row["round"]: number(row["mean"], row.get("mean_se")) for row in path.rows()}
        rows.append([whose(own, odds.players), *(at.get(n, "") for n in rounds)])
    unit = length_unit(odds.players)
    header = ["", *(f"After {unit} {n:,}" if n else "At the start" for n in rounds)]
    yield Grid.of(f"Counters {unit} by {unit}, on average", header, rows, KEEPS_ITS_VALUE)
