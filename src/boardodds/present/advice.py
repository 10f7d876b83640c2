"""`advise`: the open options, best first."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from boardodds.errors import counted
from boardodds.present import play, tournament
from boardodds.present.blocks import Block, Grid, Listing, Sentence, Title, View, closing
from boardodds.present.wording import (
    ERRORS,
    INTERVAL,
    capital,
    fixed,
    interval,
    joined,
    named,
    number,
    option_label,
    percent,
    points,
    points_interval,
)
from boardodds.results.advice import Advice, RankedOption
from boardodds.results.table import printable

_TOLD_STEPS = 12


def method_of(advice: Advice) -> str:
    if not advice.games:
        return "perfect play"
    return f"{counted(advice.games, 'game')} simulated for each option, seed {advice.seed}; {ERRORS}"


def present(advice: Advice, view: View) -> Iterator[Block]:
    yield Title.of(advice.game, advice.players, method_of(advice))
    if advice.steps:
        yield Listing([printable(play.line(step, with_reason=True)) for step in advice.steps[-_TOLD_STEPS:]])
    if advice.trade and advice.names:
        yield from tournament.weighed(advice.trade, advice.names)
    yield Sentence(verdict(advice))
    yield _with_money(advice) if advice.names else ranking(advice)
    yield from closing(advice.assumptions)


def verdict(advice: Advice) -> str:
    first, *others = advice.options
    mover = named(advice.names[0]) if advice.names else f"seat {advice.seat}"
    if not others:
        return f"{capital(mover)} has nothing to build, lift or pay now."
    if level := [_quoted(option) for option in others if option.too_close]:
        options = joined([_quoted(first), *level])
        if advice.games:
            differed = any(option.behind_se for option in others if option.too_close)
            why = "More games may tell them apart." if differed else "No game came out differently."
            return f"Too close to call for {mover}, between {options}. {why}"
        return f"For {mover}, {options} are equally good."
    lead = f"Best for {mover}: {_quoted(first)}"
    if not math.isfinite(others[0].behind):
        return f"{lead}. After {_quoted(others[0])} the game may never finish."
    margin = _behind(advice, others[0])
    units = "percentage points" if _is_chance(advice) else f"in {advice.unit}"
    return f"{lead}, ahead of {_quoted(others[0])} by {margin} {units}."


def _quoted(option: RankedOption) -> str:
    return f"“{named(option.name, 80)}”"


def _is_chance(advice: Advice) -> bool:
    return advice.unit.startswith("chance")


def _value(advice: Advice, option: RankedOption) -> str:
    if not math.isfinite(option.value):
        return "may never finish"
    return (percent if _is_chance(advice) else number)(option.value, option.value_se, 6)


def _behind(advice: Advice, option: RankedOption) -> str:
    if option is advice.options[0] or not math.isfinite(option.behind):
        return ""
    scale = 100.0 if _is_chance(advice) else 1.0
    return number(scale * option.behind, option.behind_se and scale * option.behind_se, 3)


def _interval(advice: Advice, ends: Sequence[float]) -> str:
    return interval(ends) if _is_chance(advice) else f"{fixed(ends[0], 2)} to {fixed(ends[1], 2)}"


def ranking(advice: Advice) -> Grid:
    options = advice.options
    unit = "Mean turns still to play" if advice.unit == "mean turns" else capital(advice.unit)
    columns = {
        "Option": [option_label(option.option, option.name) for option in options],
        unit: [_value(advice, option) for option in options],
    }
    if advice.games:
        columns[INTERVAL] = [_interval(advice, option.value_interval or ()) for option in options]
    columns["Behind, in points" if _is_chance(advice) else "Behind"] = [_behind(advice, o) for o in options]
    if any(option.unfinished for option in options):
        columns["Games unfinished"] = [number(option.unfinished) for option in options]
    note = "How far an option is behind is measured game by game, on the same seeds." if advice.games else ""
    title = f"Seat {advice.seat}’s options for {advice.choice}"
    return Grid.by_column(title, columns, note, most=len(options))


def _with_money(advice: Advice) -> Grid:
    rows = []
    for option in advice.options:
        change = ["", "", ""]
        if option.option != "nothing" and option.change is not None and option.change_interval:
            ends = option.change_interval
            change = [
                points(option.change, option.change_se),
                tournament.verdict(ends),
                points_interval(ends),
            ]
        rows.append([option.name, number(option.cost), percent(option.value, option.value_se), *change])
    header = ("Option", "Cost", "Chance of winning", "Change, in points", "Verdict", INTERVAL)
    cut_off = max(option.unfinished or 0 for option in advice.options)
    note = "A change is against doing nothing this turn, on the same seeds."
    if cut_off:
        note += f" Up to {counted(cut_off, 'game')} of an option had no winner."
    if advice.trade:
        note += " These games are without the trade."
    return Grid.of("What to do now", header, rows, note, len(rows), words=(0, 4))
