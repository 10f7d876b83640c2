"""What the odds say, in plain sentences and a few headline figures."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

from boardodds.errors import counted
from boardodds.render.charts.cases import Case, capital, dealt, labels_of, place_name, share, span, unit_of
from boardodds.render.charts.curves import rounds_of
from boardodds.render.charts.specs import text
from boardodds.render.charts.tournaments import finding_of, parts_of
from boardodds.render.charts.wins import sides_of
from boardodds.render.wording import number
from boardodds.results.income import Income
from boardodds.results.odds import Odds
from boardodds.results.table import cell_text
from boardodds.results.tournament import Tournament


def findings(cases: Sequence[Case]) -> list[str]:
    """Sentences about one set of rules, or about how several differ."""
    if len(cases) > 1:
        said = [*_race_contrast(cases), *_endless_contrast(cases)]
    else:
        said = list(_endless(cases[0].odds) if cases[0].odds.finish is None else _race(cases[0].odds))
    return [capital(sentence) + "." for sentence in (*said, *_agreement(cases))]


def headlines(cases: Sequence[Case]) -> list[tuple[str, str]]:
    """Up to four figures, each with its caption."""
    odds = cases[0].odds
    if len(cases) > 1:
        tiles = [(f"{len(cases):,}", "sets of rules")]
        if ranked := _by_mean(cases):
            unit = unit_of([case for _, case in ranked])
            tiles.append((_mean(ranked[0][1].odds), f"mean {unit}s at the quickest"))
            tiles.append((_mean(ranked[-1][1].odds), f"mean {unit}s at the slowest"))
        if games := sum(case.simulated.games or 0 for case in cases if case.simulated):
            tiles.append((f"{games:,}", "games simulated"))
        return tiles
    if odds.finish is None:
        tiles = [
            (share(p.rest, p.rest_se), f"of rolls end at “{name}”")
            for name, p in zip(_names(odds, 3), odds.ranked(3).values(), strict=True)
        ]
        return [*tiles, (number(odds.rolls_per_turn, odds.board.rolls_per_turn_se), "rolls in a turn")]
    tiles = [(share(odds.finish, odds.finish_se), "of games finish")] * (odds.finish < 1)
    if odds.length:
        rounds, unit = rounds_of(odds), unit_of(cases)
        tiles.insert(0, (_mean(odds), f"{unit}s on average"))
        tiles += [(_first_seat(odds), "of games go to the first seat")] if odds.players > 1 else []
        tiles.append((number(rounds.median), f"{unit}s or fewer, in half of games"))
        shortest = f"{unit}{'s' * (rounds.min != 1)} in the shortest game" + " seen" * bool(odds.games)
        tiles.append((number(rounds.min), shortest))
        tiles.append((number(rounds.quantiles["0.95"]), f"{unit}s or fewer, in 95% of games"))
    return tiles[:4]


def income_findings(income: Income) -> list[str]:
    """How the groups compare once they are fully built."""
    groups = {name: group for name, group in income.groups.items() if group.total_payback[-1] < math.inf}
    if len(groups) < 2:
        return []
    soonest = min(groups, key=lambda name: groups[name].total_payback[-1])
    richest = max(groups, key=lambda name: groups[name].income[-1])
    rolls, rent = (
        number(n, digits=3) for n in (groups[soonest].total_payback[-1], groups[richest].income[-1])
    )
    return [
        f"Fully built, {text(soonest)} repays all that it cost soonest, in {rolls} of an opponent’s rolls.",
        f"Fully built, {text(richest)} earns most: {rent} from each such roll.",
    ]


def tournament_findings(results: Mapping[str, Tournament]) -> list[str]:
    """All about one tournament; or of several, by label, who wins each."""
    if len(results) == 1:
        return [finding_of(result, part) + "." for result in results.values() for part in parts_of(result)]
    return [
        f"{finding_of(result, 'trade' if result.trade else 'wins')} ({label})."
        for label, result in list(results.items())[:8]
    ]


def tournament_headlines(results: Sequence[Tournament]) -> list[tuple[str, str]]:
    games, cut_off = (sum(getattr(r, count) for r in results) for count in ("games", "unfinished"))
    if len(results) > 1:
        return [
            (f"{len(results):,}", "tournaments"),
            (f"{games:,}", "games simulated"),
            (f"{cut_off:,}", "of them cut off"),
        ]
    (result,) = results
    name, chance, error, _ = (sides := sides_of(result))[0]
    if len(sides) == 1:
        name, chance, error = "the first seat", result.seats[0], result.seats_se[0]
    tiles = [(share(chance, error), f"of games go to {text(name)}")]
    if result.length:
        tiles.append((number(result.length.rounds.median), "rounds or fewer, in half of finished games"))
    return [
        *tiles,
        (share(cut_off / games, result.finish_se), "of games are cut off"),
        (f"{games:,}", "games simulated"),
    ]


def _mean(odds: Odds) -> str:
    return number(rounds_of(odds).mean, rounds_of(odds).mean_se)


def _first_seat(odds: Odds, seat: int = 0) -> str:
    return share(odds.seats[seat] if odds.seats else None, odds.seats_se[seat] if odds.seats_se else None)


def _names(odds: Odds, count: int) -> list[str]:
    every = [place.name for place in (odds.places or {}).values()]
    return [place_name(key, place.name, every) for key, place in odds.ranked(count).items()]


def _race(odds: Odds) -> Iterator[str]:
    if not odds.length:
        yield "no simulated game finished" if odds.games else "no game can ever finish"
        return
    rounds, unit = rounds_of(odds), "turn" if odds.players == 1 else "round"
    game = "a solo game" if odds.players == 1 else f"a game of {counted(odds.players, 'player')}"
    if odds.finish != 1:
        never = share(1 - (odds.finish or 0), odds.finish_se)
        yield f"{never} of games do not finish; the lengths here are of those that do"
    everyone = f", or {number(odds.length.turns.mean, odds.length.turns.mean_se)} turns in all" * (
        odds.players > 1
    )
    yield f"{game} lasts {_mean(odds)} {unit}s on average{everyone}"
    if rounds.median and (late := rounds.quantiles["0.95"]):
        yield f"half of games are over within {counted(rounds.median, unit)}, and 95% within {number(late)}"
    chance = rounds.pmf[rounds.min] * (odds.finish or 0) if rounds.min < len(rounds.pmf) else 0
    rarity = (
        f", which happens about once in {round(float(f'{1 / chance:.3g}')):,} games"
        if 1e-11 < chance < 0.1
        else ""
    )
    shortest = "game seen" if odds.games else "possible game"
    yield f"the shortest {shortest} is {counted(rounds.min, unit)}{rarity}"
    if odds.players > 1:
        yield f"the first seat wins {_first_seat(odds)} of games, and the last {_first_seat(odds, -1)}"


def _endless(odds: Odds) -> Iterator[str]:
    board, leaders = odds.board, odds.ranked(3).values()
    told = [f"{name} ({share(p.rest, p.rest_se)})" for name, p in zip(_names(odds, 3), leaders, strict=True)]
    yield f"the commonest places for a roll to end are {', then '.join(told)}"
    if len(tags := sorted((board.tags or {}).items(), key=lambda tag: -tag[1].rest)) > 1:
        told = [f"{text(name)} ({share(tag.rest, tag.rest_se)} of rolls)" for name, tag in tags[:2]]
        yield f"the busiest groups of squares are {' and '.join(told)}"
    if (board.rolls_per_turn or 1) > 1 + 1e-9:
        yield f"a turn has {number(board.rolls_per_turn, board.rolls_per_turn_se)} rolls on average"
    for name, mean in list((board.rewards or {}).items())[:3]:
        change = number(abs(mean), (board.rewards_se or {}).get(name))
        yield f"the counter “{text(name)}” {'falls' if mean < 0 else 'rises'} by {change} a roll on average"


def _by_mean(cases: Sequence[Case]) -> list[tuple[str, Case]]:
    labelled = [
        (label, case) for label, case in zip(labels_of(cases), cases, strict=True) if case.odds.length
    ]
    return sorted(labelled, key=lambda pair: rounds_of(pair[1].odds).mean)


def _race_contrast(cases: Sequence[Case]) -> Iterator[str]:
    if ranked := _by_mean(cases):
        unit = unit_of([case for _, case in ranked])
        (quick, first), (slow, last) = ranked[0], ranked[-1]
        if _mean(first.odds) == _mean(last.odds):
            yield f"a game lasts {_mean(first.odds)} {unit}s on average" + " under all these rules" * (
                len(ranked) > 1
            )
        else:
            longer = number(100 * (rounds_of(last.odds).mean / rounds_of(first.odds).mean - 1), digits=3)
            yield f"the quickest game is “{quick}”, at {_mean(first.odds)} {unit}s on average"
            yield f"the slowest is “{slow}”, at {_mean(last.odds)} {unit}s: {longer}% longer"
        yield from _effects([case for _, case in ranked], cases, unit)
        lates = sorted(late for _, case in ranked if (late := rounds_of(case.odds).quantiles["0.95"]))
        if lates and lates[0] != lates[-1]:
            best, worst = counted(lates[0], unit), number(lates[-1])
            yield f"95% of games are over within {best} at best, and {worst} at worst"
    if stuck := sum(case.odds.finish not in (None, 1) for case in cases):
        yield f"some games do not finish under {stuck:,} of the {len(cases):,} sets of rules"


def _effects(ranked: Sequence[Case], cases: Sequence[Case], unit: str) -> Iterator[str]:
    """Where several keys vary: what going from each one's first value to its last does, all else equal."""
    keys = list(cases[0].settings)
    if len(keys) < 2 or any(list(case.settings) != keys for case in cases):
        return
    means = {tuple(map(cell_text, case.settings.values())): rounds_of(case.odds).mean for case in ranked}
    for n, key in enumerate(keys[:4]):
        first, last = (cell_text(case.settings[key]) for case in (cases[0], cases[-1]))
        first, last = (last, first) if last == "none" else (first, last)
        pairs = ((values, (*values[:n], last, *values[n + 1 :])) for values in means if values[n] == first)
        changes = [means[after] - means[before] for before, after in pairs if after in means]
        if changes and (min(changes) > 1e-9 or max(changes) < -1e-9):
            sizes = span(number(size, digits=3) for size in sorted(map(abs, changes)))
            switch = text(f"changing {key} from “{first}” to “{last}”", 140)
            if first == "none" and key.startswith("with"):
                switch = f"the house rule “{text(last, 60)}”"
            yield f"{switch} {'adds' if changes[0] > 0 else 'saves'} {sizes} {unit}s"


def _endless_contrast(cases: Sequence[Case]) -> Iterator[str]:
    endless = [
        (label, c.odds) for label, c in zip(labels_of(cases), cases, strict=True) if c.odds.finish is None
    ]
    for label, odds in endless[:6]:
        yield f"with “{label}”, {next(_endless(odds))}"


def _agreement(cases: Sequence[Case]) -> Iterator[str]:
    """How far the simulations are from the exact figures, in standard errors."""
    pairs = [(case.exact, case.simulated) for case in cases if case.exact and case.simulated]
    gaps = []
    for exact, run in pairs:
        if exact.length and run.length:
            truth, estimate, error = rounds_of(exact).mean, rounds_of(run).mean, rounds_of(run).mean_se
            what = "mean length"
        elif exact.finish is None and run.places:
            ((key, place),) = exact.ranked(1).items()
            truth, estimate, error = place.rest, run.places[key].rest, run.places[key].rest_se
            what = "share of the leading place"
        else:
            continue
        if error and error > 0:
            gaps.append((abs(estimate - truth) / error, what, number(estimate, error)))
    if not gaps:
        return
    gap, what, told = max(gaps)
    if len(gaps) == 1:
        sentence = f"the simulated {what} is {told}, which is {gap:.1f} standard errors from the exact one"
    else:
        sentence = (
            f"each simulated {what} is within {math.ceil(10 * gap) / 10:.1f} standard errors of the exact one"
        )
    if any((run.unfinished or 0) > (run.stuck or 0) for _, run in pairs):
        sentence += "; games cut off at the turn limit are not in that figure"
    elif any(dealt(exact.assumptions) for exact, _ in pairs):
        sentence += "; it deals real decks, where the exact figure draws each card independently"
    yield sentence
