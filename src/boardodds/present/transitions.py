"""`transitions`: the likeliest next places, and the likeliest cycle."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.phrases import phrase
from boardodds.present.blocks import Block, Grid, Sentence, Title, View, closing
from boardodds.present.cautions import UNSETTLED, warning
from boardodds.present.wording import chance_between, percent, place_label, place_name, share, tiny_chance
from boardodds.results.sampling import share_interval
from boardodds.results.transitions import Transitions

_MOST_ROWS, _NEXT_PLACES = 45, 4


def present(steps: Transitions, view: View) -> Iterator[Block]:
    how = f"{counted(steps.rolls, 'roll')} simulated, seed {steps.seed}" if steps.rolls else "exact"
    yield Title(f"{steps.game}: the next place, per {steps.per} ({how})")
    if steps.settled is False:
        yield warning(UNSETTLED)
    names = {place: place_label(place, name) for place, name in zip(steps.places, steps.names, strict=True)}
    if len(steps.origins) == 1 and (why := never_left(steps, steps.origins[0])):
        yield Sentence(why + ".")
    yield _one_origin(steps, names) if len(steps.origins) == 1 else _every_origin(steps, names)
    if gap := steps.largest_gap:
        sides = f"{percent(gap.observed, gap.gap_se)} observed, {percent(gap.exact)} exact"
        yield Sentence(f"Largest gap from exact: {gap.start} to {gap.end}, {sides}.")
    if steps.cycle_status:
        yield Sentence(_cycle(steps))
    yield from closing(steps.assumptions)


def name_of(steps: Transitions, place: str) -> str:
    return place_name(place, steps.names[steps.places.index(place)], steps.names)


def never_left(steps: Transitions, origin: str) -> str | None:
    """For a place that no step of play begins on, what happens there instead."""
    here = name_of(steps, origin)
    if onward := (steps.sent_on or {}).get(origin):
        likeliest = max(onward, key=onward.__getitem__)
        there = name_of(steps, likeliest)
        where = f"to {there}"
        if len(onward) > 1:
            where = f"on to one of {len(onward):,} places, such as {there} ({share(onward[likeliest])})"
        return f"No token rests on {here}: it sends each one {where}"
    if origin not in steps.unreached:
        return None
    if steps.observed:
        return f"No {steps.per} was seen to begin on {here}"
    return f"No {steps.per} ever begins on {here}"


def _likeliest(steps: Transitions, origin: str) -> list[tuple[str, float]]:
    return sorted(steps.row(origin).items(), key=lambda item: -round(item[1], 12))


def _one_origin(steps: Transitions, names: dict[str, str]) -> Block:
    origin = steps.origins[0]
    if not (chances := _likeliest(steps, origin)):
        return Sentence(f"A step from {names[origin]} was never seen.")
    rows = [
        (
            names[place],
            chance_between(p, share_interval(p, steps.observed[0])) if steps.observed else percent(p),
        )
        for place, p in chances
    ]
    shares = [chance for _, chance in chances[:_MOST_ROWS]]
    return Grid.of(
        f"From {names[origin]}" + (", for a token put there" if origin in steps.unreached else ""),
        ("To", "Chance"),
        rows,
        most=_MOST_ROWS,
        shares=shares,
    )


def _every_origin(steps: Transitions, names: dict[str, str]) -> Block:
    rows = (
        (
            names[origin],
            ", ".join(f"{to} ({chance:.1%})" for to, chance in _likeliest(steps, origin)[:_NEXT_PLACES]),
        )
        for origin in steps.origins
        if origin not in steps.unreached
    )
    note = f"The whole matrix has {counted(len(steps.places), 'place')}; save it as a .csv file."
    return Grid.of("", ("From", "Likeliest next places"), rows, note, _MOST_ROWS, words=(0, 1))


def _cycle(steps: Transitions) -> str:
    proven = steps.cycle_status != "time limit"
    if (cycle := steps.cycle) is None:
        if proven:
            return "A cycle through every place that the token can reach: there is none."
        return phrase("The time limit was hit before a full cycle was found; raise {time_limit}.")
    proof = "proved optimal" if proven else "the time limit was hit, so a likelier one may exist"
    route = " → ".join((*cycle.places, cycle.places[0]))
    chance = tiny_chance(cycle.log10_probability)
    places = counted(len(cycle.places), "place")
    return f"Likeliest cycle through all {places}, probability {chance} ({proof}): {route}"
