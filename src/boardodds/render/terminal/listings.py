"""The smaller results in the terminal: games, checks, transcripts, transitions and stored runs."""

from __future__ import annotations

from boardodds.errors import counted
from boardodds.render.terminal.parts import Screen, assumptions, bars, grid, line, title
from boardodds.render.wording import number, percent, place_label
from boardodds.results.catalog import Catalog, Checkup
from boardodds.results.stored import Export, Runs, Survival
from boardodds.results.transcript import Transcript
from boardodds.results.transitions import Transitions

_MOST_ROWS = 45


def catalog_screen(catalog: Catalog) -> Screen:
    rows: list[tuple[str, str]] = []
    for game in catalog.games:
        rows += [
            (game.name, game.title),
            *((f"  --with {name}", words) for name, words in game.house_rules.items()),
        ]
    return [grid(["game", "what it is"], rows, left=2)]


def checkup_screen(checkup: Checkup) -> Screen:
    found = counted(len(checkup.warnings), "warning") if checkup.warnings else "no warnings"
    sizes = f"{counted(checkup.places, 'place')}, {counted(checkup.states, 'state')}"
    warnings = [line(f"Warning: {warning.rstrip('.')}.", "yellow") for warning in checkup.warnings]
    return [title(f"{checkup.game} is valid: {sizes}, {found}."), *warnings]


def game_heading(told: Transcript) -> str:
    return f"{told.game}, {counted(told.players, 'player')} (seed {told.seed}, game {told.number:,})"


def transcript_screen(told: Transcript) -> Screen:
    return [title(game_heading(told)), *map(line, told.lines())]


def transitions_screen(steps: Transitions) -> Screen:
    how = f"{steps.rolls:,} rolls simulated, seed {steps.seed}" if steps.rolls else "exact"
    names = {place: place_label(place, name) for place, name in zip(steps.places, steps.names, strict=True)}
    screen: Screen = [title(f"{steps.game}: the next place, per {steps.per} ({how})"), line()]

    def likeliest(origin: str) -> list[tuple[str, float]]:
        return sorted(steps.row(origin).items(), key=lambda item: -round(item[1], 12))

    if len(steps.origins) == 1:
        errors = dict(zip(steps.places, steps.matrix_se[0], strict=True)) if steps.matrix_se else {}
        row = [(names[place], p, percent(p, errors.get(place))) for place, p in likeliest(steps.origins[0])]
        screen += [
            line(f"From {names[steps.origins[0]]}"),
            bars(row[:_MOST_ROWS]) if row else line("never seen"),
        ]
    else:
        origins = [origin for origin in steps.origins if origin not in steps.unreached]
        rows = [
            (names[o], ", ".join(f"{to} ({p:.1%})" for to, p in likeliest(o)[:4]))
            for o in origins[:_MOST_ROWS]
        ]
        screen.append(grid(["from", "likeliest next places"], rows, left=2))
        screen.append(
            line(f"The whole matrix has {len(steps.places):,} places; write it with -o matrix.csv.", "dim")
        )
    if gap := steps.largest_gap:
        sides = f"{percent(gap.observed, gap.gap_se)} observed, {percent(gap.exact)} exact"
        screen += [line(), line(f"Largest gap from exact: {gap.start} to {gap.end}, {sides}.")]
    if steps.cycle_status:
        screen += [line(), line(_cycle(steps))]
    return screen + assumptions(steps.assumptions)


def _cycle(steps: Transitions) -> str:
    proven = steps.cycle_status != "time limit"
    if (cycle := steps.cycle) is None:
        none = "A cycle through every place that the token can reach: there is none."
        return none if proven else "The time limit was hit before a full cycle was found; raise --time-limit."
    chance = f"{cycle.probability:.4g}" if cycle.probability else f"10^{cycle.log10_probability:.2f}"
    proof = "proved optimal" if proven else "the time limit was hit, so a likelier one may exist"
    route = " → ".join((*cycle.places, cycle.places[0]))
    return f"Likeliest cycle through all {len(cycle.places)} places, probability {chance} ({proof}): {route}"


def runs_screen(stored: Runs) -> Screen:
    rows = [
        (
            run.run_id,
            run.label,
            run.created[:16].replace("T", " "),
            run.players,
            counted(run.games, "game") if run.games else counted(run.rolls or 0, "roll"),
            "" if run.unfinished is None else f"{run.unfinished:,}",
            run.seed,
        )
        for run in stored.runs
    ]
    return [grid(["run", "label", "made (UTC)", "seats", "size", "unfinished", "seed"], rows, left=3)]


def survival_screen(curve: Survival) -> Screen:
    counts = (
        f"{curve.games:,} games, {curve.censored:,} cut off (censored), {curve.stuck:,} stuck (set aside)"
    )
    last = next((n for n, alive in enumerate(curve.survival) if alive < 0.01), len(curve.survival) - 1)
    rows = [
        (
            f"{n:,}",
            percent(curve.survival[n], curve.survival_se[n]),
            "at least " * curve.lower_bound + number(curve.remaining[n]),
            number(curve.remaining_median[n]),
        )
        for n in range(0, last + 1, last // 12 + 1)
    ]
    table = grid([f"after {curve.unit}", "still playing", "mean to go", "median to go"], rows, left=0)
    return [title(f"Run {curve.run_id}, {curve.label}: Kaplan-Meier curve"), line(counts), line(), table]


def export_screen(export: Export) -> Screen:
    return [line(f"Wrote {counted(export.rows, 'row')} of {export.table_name} to {export.file}.")]
