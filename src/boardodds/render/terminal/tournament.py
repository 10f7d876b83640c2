"""`tournament`, `strategies` and `play` with money, in the terminal."""

from __future__ import annotations

from rich.text import Text

from boardodds.errors import counted
from boardodds.render.terminal.listings import game_heading
from boardodds.render.terminal.parts import Screen, assumptions, grid, line, title
from boardodds.render.wording import number, percent
from boardodds.results.ledger import Ledger
from boardodds.results.tournament import Fortunes, Interval, Strategies, Tournament, TradeOdds

_FORTUNE_ROWS = 8

_DEALING = (
    "These strategies may strike a like deal by themselves, so this weighs the terms. "
    "To weigh the deal against none, use --strategies friedman."
)


def tournament_screen(result: Tournament) -> Screen:
    how = f"{counted(result.games, 'game')} simulated, seed {result.seed}; ± is one standard error"
    screen: Screen = [title(f"{result.game}, {counted(result.players, 'player')} ({how})"), line()]
    screen += _chances(result)
    if result.trade:
        screen += _trade(result, result.trade)
    screen += [*_length(result), *_groups(result), *_fortunes(result.fortunes)]
    if result.run_id:
        screen += [line(), line(f"Stored as run {result.run_id}.")]
    return screen + assumptions(result.assumptions)


def _span(interval: Interval) -> str:
    return f"{interval[0]:.2%} to {interval[1]:.2%}"


def _chances(result: Tournament) -> Screen:
    header = ["share of all games won", "95% interval"]
    seats = [
        (name, percent(chance, error), _span(interval))
        for name, chance, error, interval in zip(
            result.names, result.seats, result.seats_se, result.seats_interval, strict=True
        )
    ]
    low, high = result.finish_interval
    cut_off = (
        "no one (cut off)",
        "",
        percent(1 - result.finish, result.finish_se),
        _span((1 - high, 1 - low)),
    )
    if not result.rotates:
        rows = [(name, plays, *rest) for (name, *rest), plays in zip(seats, result.seating, strict=True)]
        return [grid(["player", "strategy", *header], [*rows, cut_off], left=2)]
    ranked = sorted(result.strategies.items(), key=lambda item: -item[1].chance)
    rows = [
        (name, str(s.players), percent(s.chance, s.chance_se), _span(s.chance_interval)) for name, s in ranked
    ]
    return [grid(["strategy", "seats", *header], [*rows, cut_off]), line(), grid(["seat", *header], seats)]


def _trade(result: Tournament, trade: TradeOdds) -> Screen:
    rows = []
    for n, name in enumerate(result.names):
        low, high = trade.change_interval[n]
        verdict = "gains" if low > 0 else "loses" if high < 0 else "too close to call"
        change = "+" * (trade.change[n] > 0) + number(100 * trade.change[n], 100 * trade.change_se[n])
        after = percent(trade.seats[n], trade.seats_se[n])
        rows.append((name, after, change, f"{100 * low:+.2f} to {100 * high:+.2f}", verdict))
    return [
        line(),
        title("The same games, with the trade made first"),
        *(line(f"{transfer}.") for transfer in trade.transfers),
        grid(["player", "share won", "change, in points", "95% interval", ""], rows),
        line(f"With the trade, {counted(trade.unfinished, 'game')} had no winner.", "dim"),
        *[line(_DEALING, "yellow")] * trade.may_deal_anyway,
    ]


def _length(result: Tournament) -> Screen:
    rows = [(f"Games cut off at {counted(result.max_rounds, 'round')}", f"{result.unfinished:,}")]
    if result.unfinished:
        rows.append(("  of those, with no whole group of streets", f"{result.undeveloped:,}"))
    if result.length:
        rounds = result.length.rounds
        middle = f"{number(rounds.quantiles['0.025'])} to {number(rounds.quantiles['0.975'])}"
        rows += [
            ("Mean rounds, in finished games", number(rounds.mean, rounds.mean_se)),
            ("Median rounds", number(rounds.median)),
            ("Middle 95%, rounds", middle),
        ]
    return [line(), grid(["", ""], rows)]


def _groups(result: Tournament) -> Screen:
    if not result.groups:
        return []
    rows = [
        (
            name,
            *(
                percent(getattr(g, key), getattr(g, f"{key}_se"))
                for key in ("held", "winner_held", "holder_wins")
            ),
        )
        for name, g in sorted(result.groups.items(), key=lambda item: -item[1].winner_held)
    ]
    heading = title("Whole groups at the first bankruptcy, as shares of finished games")
    return [line(), heading, grid(["group", "anyone held it", "the winner held it", "its holder won"], rows)]


def _fortunes(fortunes: Fortunes) -> Screen:
    last = len(fortunes.rounds) - 1
    shown = sorted({round(last * n / _FORTUNE_ROWS) for n in range(_FORTUNE_ROWS + 1)})
    rows = [
        [
            f"{fortunes.rounds[n]:,}",
            percent(fortunes.playing[n], fortunes.playing_se[n]),
            *(number(side.cash[n], side.cash_se[n]) for side in fortunes.sides.values()),
        ]
        for n in shown
    ]
    heading = title("A player's mean cash, in the games still being played")
    return [line(), heading, grid(["after round", "still playing", *fortunes.sides], rows, left=0)]


def ledger_screen(told: Ledger) -> Screen:
    rows = [
        (s.name, s.strategy, *map(number, (s.cash, s.worth, s.deeds, s.houses, s.hotels)), s.out_round or "")
        for s in told.standings
    ]
    header = ["player", "strategy", "cash", "worth", "deeds", "houses", "hotels", "bankrupt in round"]
    story = Text("\n".join(told.lines()))  # in one piece, as a long game has many thousands of lines
    return [
        title(game_heading(told)),
        story,
        line(),
        grid(header, rows, left=2),
        *assumptions(told.assumptions),
    ]


def strategies_screen(shipped: Strategies) -> Screen:
    return [grid(["strategy", "how it plays"], ((s.name, s.about) for s in shipped.strategies), left=2)]
