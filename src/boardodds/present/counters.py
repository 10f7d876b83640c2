"""What a token's counters come to."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from boardodds.present.blocks import Figure, View
from boardodds.present.lengths import finished, of_games, some_unfinished
from boardodds.present.scores import in_seat_table
from boardodds.results.odds import Odds

_HEADLINES = 2
_NEGLIGIBLE = 1e-6  # times in a game or a roll


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    chance = partial(Figure, unit=of_games(odds), chance=True)
    for reach in odds.reach or ():
        goal = f"{reach.counter} at {reach.value:,} or more"
        ends = partial(chance, label=f"Ends with {goal}")
        yield ends(f"ends {goal}", value=reach.at_end, interval=reach.at_end_interval)
        if reach.at_end_of_finished is not None:
            among = partial(
                ends, unit=f"of {finished(odds)} games", interval=reach.at_end_of_finished_interval
            )
            yield among(f"finished {goal}", value=reach.at_end_of_finished)
        yield chance(f"ever {goal}", f"Ever has {goal}", reach.ever, interval=reach.ever_interval)
    if not view.counters or odds.lost or in_seat_table(odds):
        return
    board, endless = odds.board, odds.finish is None
    means = {name: (mean, (board.rewards_se or {}).get(name)) for name, mean in (board.rewards or {}).items()}
    for name, counter in (board.counters or {}).items():
        means.setdefault(name, (counter.mean, counter.mean_se))
    unit = "at the end of a finished game" if some_unfinished(odds) else "at the end"
    if endless:
        unit = "per roll"
    for n, (name, (mean, error)) in enumerate(means.items()):
        headline = not (endless or odds.scores) and n < _HEADLINES
        yield Figure(f"reward {name}", f"Average {name}", mean, unit, error, headline=headline, digits=5)


def clipped(odds: Odds, view: View) -> Iterator[Figure]:
    """How often each counter is held at a bound. Whether that is cause for a warning is said elsewhere."""
    for clip in (odds.clipped or ()) if view.counters else ():
        label = f"{clip.counter} held at its {clip.bound} of {clip.limit:,}"
        if max(clip.times or 0, clip.chance or 0) < _NEGLIGIBLE:
            continue
        if not (clip.matters or view.full) and (odds.policies or odds.ended is not None):
            continue  # such a game has figures enough
        if clip.times is None:
            yield Figure(f"clip {label}", f"Ever has {label}", clip.chance, "of solo games", chance=True)
        else:
            key = f"clip {label} {clip.basis}"
            yield Figure(key, f"Has {label}", clip.times, f"times {clip.basis}", clip.times_se)
