"""`compare` in the terminal: a row for each combination, or a pivot when two keys vary."""

from __future__ import annotations

from boardodds.errors import counted
from boardodds.render.terminal.parts import Screen, assumptions, grid, line, title
from boardodds.render.wording import number, percent
from boardodds.results.comparison import Comparison, Row
from boardodds.results.odds import Odds
from boardodds.results.table import cell_text

_WIDEST_PIVOT = 6


def comparison_screen(comparison: Comparison) -> Screen:
    rows, varied = comparison.rows, comparison.varied
    results = [odds for row in rows for odds in (row.exact, row.simulated) if odds]
    methods = [method for method in ("exact", "simulated") if any(getattr(row, method) for row in rows)]
    unit = "turns" if all(odds.players == 1 for odds in results) else "rounds"
    figure = "rolls per turn" if all(odds.finish is None for odds in results) else f"mean {unit}"
    seats = "" if "players" in varied else f", {counted(results[0].players, 'player')}"
    screen: Screen = [title(f"{comparison.game}{seats}: {figure}")]
    if run := rows[0].simulated:
        size = counted(run.games, "game") if run.games else counted(run.rolls or 0, "roll")
        screen.append(line(f"Each simulation is {size}, seed {run.seed}; ± is one standard error.", "dim"))
    across = list(dict.fromkeys(_value(row, varied[1]) for row in rows)) if len(varied) == 2 else []
    if 0 < len(across) <= _WIDEST_PIVOT and len(rows) % len(across) == 0:
        cells = [
            [_value(rows[first], varied[0]) if method == methods[0] else "", method]
            + [_headline(getattr(row, method)) for row in rows[first : first + len(across)]]
            for first in range(0, len(rows), len(across))
            for method in methods
        ]
        screen += [
            line(),
            grid([varied[0], "", *(f"{varied[1]}={value}" for value in across)], cells, left=2),
        ]
    else:
        details = [_details(row.exact or row.simulated) for row in rows]
        extra = list({name: None for detail in details for name in detail})
        cells = [
            [*(_value(row, key) for key in varied), *(_headline(getattr(row, method)) for method in methods)]
            + [detail.get(name, "") for name in extra]
            for row, detail in zip(rows, details, strict=True)
        ]
        screen += [line(), grid([*varied, *methods, *extra], cells, left=len(varied))]
    screen += [line(f"{row.label}: {row.note}.") for row in rows if row.note]
    if stored := [row.simulated.run_id for row in rows if row.simulated and row.simulated.run_id]:
        screen += [line(), line(f"Stored as runs {stored[0]} to {stored[-1]}.")]
    by_method = [[odds for odds in results if odds.method == method] for method in methods]
    shared = [
        s for group in by_method for s in group[0].assumptions if all(s in o.assumptions for o in group)
    ]
    return screen + assumptions([s for s in dict.fromkeys(shared) if not s.startswith("changed from")])


def _value(row: Row, key: str) -> str:
    return cell_text(row.settings[key]) or "null"


def _headline(odds: Odds | None) -> str:
    if odds is None:
        return "no answer"
    if odds.finish is None:
        return number(odds.rolls_per_turn, odds.board.rolls_per_turn_se, 5)
    if odds.length is None:
        return "none finish"
    mean = number(odds.length.rounds.mean, odds.length.rounds.mean_se, 5)
    return mean if odds.finish == 1 else f"{mean} ({percent(odds.finish)} finish)"


def _details(odds: Odds | None) -> dict[str, str]:
    if odds and odds.finish is None:
        leaders = odds.ranked(3).values()
        return {"most rests per roll": ", ".join(f"{p.name} {percent(p.rest, p.rest_se)}" for p in leaders)}
    if not (odds and odds.length and odds.seats):
        return {}
    rounds = odds.length.rounds
    details = {
        "sd": number(rounds.sd, rounds.sd_se),
        "median": number(rounds.median),
        "shortest": number(rounds.min),
    }
    first_seat = percent(odds.seats[0], odds.seats_se[0] if odds.seats_se else None)
    return details | ({"seat 1 wins": first_seat} if odds.players > 1 else {})
