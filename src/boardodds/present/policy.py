"""`policy`: the verdict on a game's choices, and how to play them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from boardodds.errors import counted, listing
from boardodds.phrases import phrase
from boardodds.present.blocks import (
    MOST_ROWS,
    Block,
    Bullets,
    Figure,
    Grid,
    Sentence,
    Tiles,
    Title,
    View,
    closing,
    notes,
)
from boardodds.present.wording import capital, named, number, percent, share
from boardodds.results import policy as result
from boardodds.results.policy import BestPolicy, ChoiceGuide, SquareRule, Threshold

_CHANCES = (result.WINNING, result.FINISHING)
_MOST_CHOICES = 12
_MOST_ROWS = 40
_MOST_STEPS = 10
_FEW_DECISIONS = 5
_MOST_FEATURES = 8


def present(policy: BestPolicy, view: View) -> Iterator[Block]:
    best = policy.best
    yield Title(f"{policy.game}, {counted(policy.players, 'player')}: best play (exact)")
    label = best.unit if policy.players == 1 else f"seat {best.seat} wins"
    yield Tiles([Figure("best", capital(label), best.value, chance=best.unit in _CHANCES, headline=True)])
    yield Sentence(f"{headline(policy)}.")
    yield Sentence(
        f"A best seat aims for {best.aim}. Play can reach {counted(policy.states, 'state')}.", "aside"
    )
    yield from tables(policy, view)
    yield Sentence(
        phrase("{output:policy.csv} lists every decision, and {chart(policy)} draws them."), "aside"
    )
    yield from closing(policy.assumptions)


def tables(policy: BestPolicy, view: View) -> Iterator[Block]:
    yield from _against(policy)
    yield from _worth(policy)
    yield from notes(policy.verdict.notes)
    if said := list(remarks(policy)):
        yield Bullets("For the designer", said)
    for guide in policy.choices[:_MOST_CHOICES]:
        yield from _how_to_play(guide, view)
    if len(policy.choices) > _MOST_CHOICES:
        yield Sentence(f"Only the first {_MOST_CHOICES} of {len(policy.choices)} choices are shown.", "aside")


def headline(policy: BestPolicy) -> str:
    best = policy.best
    if policy.players == 1:
        return f"Best play {_gets(best.value, best.unit)}"
    if policy.policies.count("best") == 2:
        return f"When both play best, seat 1 wins {percent(best.value)}"
    rivals = ", ".join(dict.fromkeys(named(name) for name in policy.policies if name != "best"))
    return f"From seat {best.seat}, best play wins {percent(best.value)} against {rivals}"


def remarks(policy: BestPolicy) -> Iterator[str]:
    """The options, and the choices, that give a player nothing to think about."""
    for guide in policy.choices:
        choice = f"“{named(guide.choice)}”"
        offered = [record for record in guide.options if record.open]
        if offered and all(record.best == record.open for record in offered):
            yield f"{choice} changes nothing: its options are always worth the same"
            continue
        for record in guide.options:
            if record.verdict != result.SOMETIMES_BEST:
                when = (
                    " when it is open"
                    if record.verdict == result.ALWAYS_BEST and record.open < guide.states
                    else ""
                )
                yield f"in {choice}, “{named(record.name)}” is {record.verdict}{when}"
    if not policy.choices:
        yield "a best seat never has two options open, so skill plays no part"


def threshold_title(guide: ChoiceGuide, rule: Threshold) -> str:
    return f"“{named(guide.name_of(rule.option))}” once {named(rule.along)} reaches"


def threshold_note(guide: ChoiceGuide, rule: Threshold) -> str:
    below = f"“{named(guide.name_of(rule.below))}”"
    if not rule.exceptions:
        return f"Until then, {below}."
    again = share(rule.exceptions / guide.states)
    return f"Until then, {below}. Further on that is best again, in {again} of all states."


def _gets(value: float, unit: str) -> str:
    if unit == result.TURNS:
        return f"finishes in {number(value)} turns on average"
    if unit == result.SCORE:
        return f"scores {number(value)} on average"
    return f"{'wins' if unit == result.WINNING else 'finishes'} {percent(value)} of games"


def _change(change: float, unit: str) -> str:
    if not math.isfinite(change):
        return "a sure finish"
    if unit in _CHANCES:
        return f"{number(100 * change, digits=3)} points"
    return number(change, digits=3) + (" turns" if unit == result.TURNS else " in score")


def _against(policy: BestPolicy) -> Iterator[Block]:
    rivals, best = policy.verdict.against, policy.best
    if not rivals:
        return
    if policy.players == 1:
        rows = [["best", _gets(best.value, best.unit), ""]]
        for rival in rivals:
            behind = abs(rival.value - best.value) if rival.unit == best.unit else math.inf
            lost = "nothing" if behind <= 2 * best.gap + 1e-9 else _change(behind, best.unit)
            rows.append([rival.policy, _gets(rival.value, rival.unit), lost])
        yield Grid.of("Skill against luck", ["Policy", "Result", "It gives up"], rows, words=(0, 1))
        return
    seats = [f"From seat {seat + 1}" for seat in range(policy.players)]
    yield Grid.of(
        "Skill against luck",
        ["Against", "Best wins", *seats],
        ([rival.policy, percent(rival.value), *map(percent, rival.seats)] for rival in rivals),
        f"One best seat, which knows its rivals' policy. An even share is {share(1 / policy.players)}.",
        shares=[rival.value for rival in rivals],
    )


def _worth(policy: BestPolicy) -> Iterator[Block]:
    met = {guide.choice: guide.per_game for guide in policy.choices}
    rows = [
        [
            worth.choice,
            number(met[worth.choice], digits=3),
            _gets(worth.value, worth.unit),
            _change(math.inf if worth.worth is None else worth.worth, worth.unit),
        ]
        for worth in policy.verdict.worth
    ]
    note = "A player makes that one choice at random, and any others as well as can be"
    note += (
        ", against a best rival and from each seat in turn." if policy.policies.count("best") == 2 else "."
    )
    if rows:
        header = ["Choice", "Times a game", "At random, a player", "Worth"]
        yield Grid.of("What each choice is worth", header, rows, note, words=(0, 2))


def _how_to_play(guide: ChoiceGuide, view: View) -> Iterator[Block]:
    if guide.threshold:
        yield _threshold(guide, guide.threshold)
        return
    most = len(guide.squares) if view.full else _MOST_ROWS
    if guide.kind == "piece":
        yield Grid.of(
            "Which piece to move",
            ["A piece on", "Is the one moved", "Times a game"],
            ([rule.place, _how_often(rule), number(rule.per_game, digits=3)] for rule in guide.squares),
            "Of the times that it and another piece could both move, in best play.",
            most=most,
            shares=[rule.share for rule in guide.squares[:most]],
        )
    elif not guide.turns_on_the_square or len(guide.squares) == 1:
        yield Grid.of(
            f"Best for “{named(guide.choice)}”",
            ["Option", "Taken"],
            ([record.name, share(record.share)] for record in guide.options),
            "Of the times that best play has two or more open.",
            shares=[record.share for record in guide.options[:MOST_ROWS]],
        )
    else:
        note = "Unless it is “always”, the option also depends on the rest of the position."
        yield Grid.of(
            f"Best for “{named(guide.choice)}”, by square",
            ["On", "Take", "How often"],
            _runs(guide),
            "" if all(rule.always for rule in guide.squares) else note,
            most=most,
            words=(0, 1),
        )
    if guide.weightiest and not all(rule.always for rule in guide.squares):
        yield _weightiest(guide, view)


def _runs(guide: ChoiceGuide) -> Iterator[list[str]]:
    """Neighbouring squares that read alike share a row."""

    def reading(numbered: tuple[int, SquareRule]) -> tuple[object, str, str]:
        row, rule = numbered
        run = int(rule.place) - row if rule.place.isdigit() else rule.place
        return run, guide.name_of(rule.option), _how_often(rule)

    for (_, option, how_often), run in groupby(enumerate(guide.squares), reading):
        first, *rest = (rule.place for _, rule in run)
        yield [f"{first} to {rest[-1]}" if rest else first, option, how_often]


def _how_often(rule: SquareRule) -> str:
    if rule.always:
        return "always"
    return f"{rule.share:.0%} in best play" if rule.per_game else f"in {rule.share:.0%} of states"


def _weightiest(guide: ChoiceGuide, view: View) -> Grid:
    decisions = guide.weightiest[: None if view.full else _FEW_DECISIONS]
    differing = [name for name in guide.depends_on if any(d.situation[name] != 0 for d in decisions)]
    zeros = [name for name in guide.depends_on if name not in differing]
    shown = differing[:_MOST_FEATURES]
    rows = [
        [
            (", ".join(f"{name} {decision.situation[name]}" for name in shown) or "all at 0")
            + (", …" if len(shown) < len(differing) else ""),
            guide.name_of(decision.best),
            guide.name_of(decision.next_best),
            _change(decision.loss, decision.unit),
        ]
        for decision in decisions
    ]
    title = f"Where “{named(guide.choice)}” matters most"
    note = "By what the next best option costs, times how often best play meets it."
    if zeros:
        note += f" All of these have 0 for: {listing(zeros, _MOST_FEATURES)}."
    return Grid.of(title, ["With", "Best", "Next best", "It costs"], rows, note, words=(0, 1, 2))


def _threshold(guide: ChoiceGuide, rule: Threshold) -> Grid:
    title, note = threshold_title(guide, rule), threshold_note(guide, rule)
    least = {row[:-1]: "–" if row[-1] is None else f"{row[-1]:,}" for row in rule.rows}
    axes = [_some_of(sorted({key[n] or 0 for key in least})) for n in range(len(rule.by))]
    if len(axes) == 2:
        header = [f"{capital(rule.by[0])} ↓, {rule.by[1]} →", *map(str, axes[1])]
        rows = [[str(down), *(least.get((down, across), "") for across in axes[1])] for down in axes[0]]
    elif axes:
        header = [capital(rule.by[0]), *map(str, axes[0])]
        rows = [[capital(rule.along), *(least[across,] for across in axes[0])]]
    else:
        header, rows = ["", ""], [[capital(rule.along), least[()]]]
    if any("–" in row for row in rows):
        note += " A dash is never."
    if math.prod(map(len, axes)) < len(least):
        note += phrase(" {table:thresholds} has every value.")
    return Grid(title, header, rows, note)


def _some_of(values: Sequence[int]) -> Sequence[int]:
    """Round ones, if there are too many to show."""
    for step in (size * 10**power for power in range(19) for size in (1, 2, 5)):
        if len(kept := [value for value in values if value % step == 0]) <= _MOST_STEPS:
            break
    return kept if 2 * len(kept) > _MOST_STEPS else values[:: math.ceil(len(values) / _MOST_STEPS)]
