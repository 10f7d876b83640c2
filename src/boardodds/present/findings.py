"""What the odds say, in plain sentences: of one set of rules, or of how several differ."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from boardodds.errors import counted
from boardodds.phrases import about
from boardodds.present import contrasts
from boardodds.present.blocks import View
from boardodds.present.cautions import warning
from boardodds.present.comparison import Version, by_mean, cautions_of, measure_of, unit_of
from boardodds.present.lengths import finished as finished_word
from boardodds.present.lengths import first_and_last, fixed_length, of_games
from boardodds.present.scores import middle_of, of_ended
from boardodds.present.wording import capital, length_unit, mean_of, named, number, place_name, share, span
from boardodds.results.odds import Odds
from boardodds.results.table import cell_text

_SEEN_ENOUGH = 4.5  # fewer simulated games than this say little about how rare they are
_MEASURED = {"first": "chance of seat 1", "score": "mean score", "won": "chance of winning"}


def findings(versions: Sequence[Version]) -> list[str]:
    if len(versions) > 1 and (measure := measure_of(versions)):
        said = [contrasts.extremes({version.label: version.odds for version in versions}, measure)]
    elif len(versions) > 1:
        said = [*_race_contrast(versions), *_endless_contrast(versions)]
    elif versions[0].odds.finish is None:
        said = list(_endless(versions[0].odds))
    else:
        said = [*_outcome(versions[0].odds), *_race(versions[0].odds), *_seats(versions[0].odds)]
    warnings = [warning(caution).text for caution in cautions_of(versions, View())]
    return [*warnings, *(capital(sentence) + "." for sentence in (*said, *_agreement(versions)))]


def _mean(odds: Odds) -> str:
    assert odds.length
    return mean_of(odds.length.rounds)


def _outcome(odds: Odds) -> Iterator[str]:
    if odds.lost:
        won = share(odds.finish, odds.finish_se)
        if odds.players == 1:
            yield f"{won} of games are won, and {share(odds.lost)} are lost"
        else:
            yield f"someone wins {won} of games, and {share(odds.lost)} end with no winner"
        if (left := 1 - (odds.ended or 0)) > 1e-12:
            yield f"{share(left, odds.ended_se)} of games {'were not over' if odds.games else 'never end'}"
    if odds.scores and odds.players == 1:
        middle = middle_of(odds.scores[0])
        average = (
            f"the average score{of_ended(odds)}{',' if of_ended(odds) else ''} is {mean_of(odds.scores[0])}"
        )
        yield f"{average}, and 95% of scores are {middle}" if middle else average


def _race(odds: Odds) -> Iterator[str]:
    if not odds.length:
        if not odds.lost:
            yield "no simulated game finished" if odds.games else "no game can ever finish"
        return
    rounds, turns, unit = odds.length.rounds, odds.length.turns, length_unit(odds.players)
    if odds.finish != 1 and not odds.lost:
        never = share(1 - (odds.finish or 0), odds.finish_se)
        yield f"{never} of games do not finish; the lengths here are of those that do"
    if fixed_length(odds):
        return
    lasts = f"lasts {_mean(odds)} {unit}s on average"
    finished = "" if odds.finish == 1 else f"{finished_word(odds)} "
    if odds.players == 1:
        yield f"a {finished}solo game {lasts}"
    else:
        in_all = mean_of(turns)
        yield f"a {finished}game of {odds.players} players {lasts}, or {in_all} turns in all"
    if rounds.median and (late := rounds.quantiles["0.95"]):
        within = f"within {counted(rounds.median, unit)}"
        of_all = ""
        if finished and rounds.median < len(rounds.survival):
            over = (1 - rounds.survival[rounds.median]) * (odds.finish or 0)
            of_all = f" ({share(over)} of all games)"
        yield f"half of {finished}games are over {within}{of_all}, and 95% within {number(late)}"
    game = "won game" if odds.lost else "game"
    shortest = (
        f"the shortest {f'{game} seen' if odds.games else f'possible {game}'} is {counted(rounds.min, unit)}"
    )
    chance = rounds.pmf[rounds.min] * (odds.finish or 0) if rounds.min < len(rounds.pmf) else 0
    if (_SEEN_ENOUGH / odds.games if odds.games else 1e-11) < chance < 0.1:
        shortest += f", which happens about once in {round(float(f'{1 / chance:.3g}')):,} games"
    yield shortest


def _seats(odds: Odds) -> Iterator[str]:
    if odds.length and odds.seats and odds.players > 1:
        first, last = first_and_last(odds)
        yield f"the first seat wins {first} {of_games(odds)}, and the last {last}"


def _endless(odds: Odds) -> Iterator[str]:
    board, names = odds.board, [place.name for place in (odds.places or {}).values()]
    told = [
        f"{place_name(key, p.name, names)} ({share(p.rest, p.rest_se)})" for key, p in odds.ranked(3).items()
    ]
    yield f"the commonest places for a roll to end are {', then '.join(told)}"
    if len(tags := sorted((board.tags or {}).items(), key=lambda tag: -tag[1].rest)) > 1:
        told = [f"{named(name)} ({share(tag.rest, tag.rest_se)} of rolls)" for name, tag in tags[:2]]
        yield f"the busiest groups of squares are {' and '.join(told)}"
    if (board.rolls_per_turn or 1) > 1 + 1e-9:
        yield f"a turn has {number(board.rolls_per_turn, board.rolls_per_turn_se)} rolls on average"
    for name, mean in list((board.rewards or {}).items())[:3]:
        change = number(abs(mean), (board.rewards_se or {}).get(name))
        yield f"the counter “{named(name)}” {'falls' if mean < 0 else 'rises'} by {change} a roll on average"


def _race_contrast(versions: Sequence[Version]) -> Iterator[str]:
    if ranked := by_mean(versions):
        (least, quick), (most, slow) = ranked[0], ranked[-1]
        unit = unit_of([version for _, version in ranked])
        if _mean(quick.odds) == _mean(slow.odds):
            under = " under all these rules" if len(ranked) > 1 else ""
            yield f"a game lasts {_mean(quick.odds)} {unit}s on average{under}"
        else:
            longer = number(100 * (most / least - 1), digits=3)
            yield f"the quickest game is “{quick.label}”, at {_mean(quick.odds)} {unit}s on average"
            yield f"the slowest is “{slow.label}”, at {_mean(slow.odds)} {unit}s: {longer}% longer"
        yield from _effects(versions, unit)
        lengths = [version.odds.length.rounds for version in versions if version.odds.length]
        lates = sorted(late for length in lengths if (late := length.quantiles["0.95"]))
        if lates and lates[0] != lates[-1]:
            best, worst = counted(lates[0], unit), number(lates[-1])
            games = "games" if all(version.odds.finish == 1 for version in versions) else "finished games"
            yield f"95% of {games} are over within {best} at best, and {worst} at worst"
    if stuck := sum(version.odds.finish not in (None, 1) for version in versions):
        yield f"some games do not finish under {stuck:,} of the {len(versions):,} sets of rules"


def _effects(versions: Sequence[Version], unit: str) -> Iterator[str]:
    """Where several keys vary: what going from each one's first value to its last does, all else equal."""
    keys = list(versions[0].settings)
    if len(keys) < 2 or any(list(version.settings) != keys for version in versions):
        return
    means = {tuple(map(cell_text, version.settings.values())): mean for mean, version in by_mean(versions)}
    for n, key in enumerate(keys[:4]):
        old, new = versions[0], versions[-1]
        if new.settings[key] == "none":
            old, new = new, old
        first, last = cell_text(old.settings[key]), cell_text(new.settings[key])
        pairs = ((values, (*values[:n], last, *values[n + 1 :])) for values in means if values[n] == first)
        changes = [means[after] - means[before] for before, after in pairs if after in means]
        if changes and (min(changes) > 1e-9 or max(changes) < -1e-9):
            sizes = span(number(size, digits=3) for size in sorted(map(abs, changes)))
            before, after = (named(version.words[key], 140) for version in (old, new))
            switch = f"going from “{before}” to “{after}”"
            yield f"{switch} {'adds' if changes[0] > 0 else 'saves'} {sizes} {unit}s"


def _endless_contrast(versions: Sequence[Version]) -> Iterator[str]:
    endless = [version for version in versions if version.odds.finish is None]
    for version in endless[:6]:
        yield f"with “{version.label}”, {next(_endless(version.odds))}"


def _agreement(versions: Sequence[Version]) -> Iterator[str]:
    """How far the simulations are from the exact figures, in standard errors."""
    pairs = [
        (version.exact, version.simulated) for version in versions if version.exact and version.simulated
    ]
    gaps = []
    for exact, run in pairs:
        if measure := contrasts.measure_of([exact, run]):
            known, seen = contrasts.measured(exact, measure), contrasts.measured(run, measure)
            if seen.error and seen.error > 0:
                what = _MEASURED[measure]
                gaps.append((abs((seen.value or 0) - (known.value or 0)) / seen.error, what, seen.text))
            continue
        if exact.length and run.length:
            truth = exact.length.rounds.mean
            estimate, error = run.length.rounds.mean, run.length.rounds.mean_se
            what = "mean length"
        elif exact.finish is None and run.places:
            ((key, place),) = exact.ranked(1).items()
            truth = place.rest
            estimate, error = run.places[key].rest, run.places[key].rest_se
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
    if any(run.cut_off for _, run in pairs):
        sentence += "; games cut off at the turn limit are not in that figure"
    elif any(about(exact.assumptions, "not dealt") for exact, _ in pairs):
        sentence += "; it deals real decks, where the exact figure draws each card independently"
    yield sentence
