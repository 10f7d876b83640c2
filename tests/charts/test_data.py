"""What a chart draws is what the results say."""

import itertools

import numpy as np
import pytest
from charts.reading import COIN, column, spec, subtitle, tables

import boardodds as bo
from boardodds.render.geometry import board_layout


def close(values):
    """Charts keep six digits."""
    return pytest.approx(values, rel=1e-5, abs=1e-12)


def test_length_draws_the_exact_bars_and_the_simulated_dots():
    bars, dots = tables(spec("length", "chutes", games=2000, seed=3), "from", "y")
    exact, run = bo.solve("chutes").length.rounds, bo.simulate("chutes", games=2000, seed=3).length.rounds
    assert [row["y"] for row in bars] == close(exact.pmf[1 : len(bars) + 1])
    assert [row["y"] for row in dots] == close(run.pmf[1 : len(dots) + 1])
    assert dots[21]["high"] == pytest.approx(run.pmf_interval[22][1], rel=1e-3)
    assert sum(row["y"] for row in bars) >= 0.99


def test_a_long_game_s_bars_are_sums_of_lengths():
    game = {"size": 1, "overshoot": "stay", "dice": "d500"}
    (bars,) = tables(spec("length", game), "from", "y")
    assert 50 < len(bars) <= 220
    beyond = [[0.998 ** (row[end] - 0.5) for row in bars] for end in ("from", "to")]
    assert [row["y"] for row in bars] == close(np.subtract(*beyond).tolist())


def test_finished_counts_the_games_that_never_do():
    odds, (curve, *_) = bo.solve("goose"), tables(spec("finished", "goose"), "x", "y")
    survival = odds.length.rounds.survival
    assert [row["y"] for row in curve] == close([odds.finish * (1 - s) for s in survival[: len(curve)]])


def test_simulated_remaining_stops_at_the_99th_percentile():
    run = bo.simulate("cherry", games=3000, seed=1)
    means, *_ = tables(spec("remaining", run), "x", "y")
    rounds = run.length.rounds
    assert [row["y"] for row in means] == close(rounds.remaining[: rounds.quantiles["0.99"] + 1])


def test_players_draws_the_winner_the_average_and_the_seats():
    chart = spec("players", COIN, players=2)
    winner, average = ([r["y"] for r in rows if r["series"] == "2"] for rows in tables(chart, "series", "n"))
    assert winner[:3] == close([0, 15 / 16, 1 / 16])
    assert average[:3] == close([0, 9 / 16 + 3 / 16, 3 / 16 + 1 / 16])  # an average of 2.5 is shared
    assert column(*tables(chart, "players", "y"), "players", "y") == {1: 2.25, 2: 2.0625}
    assert column(*tables(chart, "seat", "y"), "seat", "y") == {"1": 13 / 16, "2": 3 / 16}


def test_vary_overlays_or_facets():
    rows = bo.compare(COIN, ["overshoot=win,stay"]).rows
    (lines,) = tables(spec("length", COIN, vary=["overshoot=win,stay"]), "series", "y")
    assert len(rows) == 2
    for row in rows:
        drawn = [line["y"] for line in lines if line["series"] == row.title]
        assert drawn[:3] == close(row.exact.length.rounds.pmf[1:4])
    facets = spec("length", COIN, vary=["overshoot=win,stay"], arrange="facet")["concat"]
    assert [panel["title"]["text"] for panel in facets] == [[row.title] for row in rows]


@pytest.mark.parametrize("by", ["rest", "transit", "arrival_share", "turn_end"])
def test_each_cell_of_the_board_has_its_place_s_figure(by):
    cells = tables(spec("board", "monopoly", by=by), "place", "value")[0]
    assert [c["value"] for c in cells] == close(
        [getattr(p, by) for p in bo.solve("monopoly").places.values()]
    )


def test_a_large_board_s_cells_and_bars_add_up_its_squares():
    game = bo.load({"size": 1200, "overshoot": "win", "dice": "d20", "jumps": {700: 3}})
    rolls = bo.solve(game).length.rolls.mean
    for kind, key, field in (("board", "place", "value"), ("landings", "label", "rest")):
        rests = column(tables(spec(kind, game), field)[0], key, field)
        assert len(rests) < 500
        assert sum(rests.values()) == close(rolls)


def test_landings_stack_transits_on_rests():
    parts, places = tables(spec("landings", "monopoly"), "part")[0], bo.solve("monopoly").places
    chance, place = [(row["from"], row["to"]) for row in parts if row["label"] == "7 Chance"], places["7"]
    assert chance == [close((0, place.rest)), close((place.rest, place.rest + place.transit))]
    top = tables(spec("landings", "monopoly", top=3), "part")[0]
    assert [row["label"] for row in top] == ["In Jail", "24 Illinois Avenue", "0 Go"]


def test_the_ways_into_jail_add_up_to_its_rests():
    ways = tables(spec("holds", "monopoly"), "label", "value")[0]
    assert len(ways) == 4
    assert sum(way["value"] for way in ways) == close(bo.solve("monopoly").places["jail"].rest)


def test_a_counter_s_bars_are_centred_on_their_values():
    game = bo.load("dice-event", settings={"counters.dice": {"start": 8, "max": 20}})
    run = bo.simulate(game, games=5000, seed=1)
    bars = tables(spec("counters", run, counter="coins"), "mid", "y")[0]
    mean = sum(row["mid"] * row["y"] for row in bars) / sum(row["y"] for row in bars)
    assert mean == pytest.approx(run.counters["coins"].mean, rel=0.015)


def test_the_matrix_the_bars_and_the_graph_draw_the_transitions():
    steps = bo.transitions("cherry")
    links = {(int(a), int(b)): (chance, use) for a, b, chance, use in steps.links()}
    cells = {(c["a"], c["b"]): c["chance"] for c in tables(spec("matrix", "cherry"), "a", "b")[0]}
    assert cells == pytest.approx({pair: chance for pair, (chance, _) in links.items()}, rel=1e-3)
    arrows = column(tables(spec("graph", "cherry"), "link")[0], "link", "share")
    assert arrows == pytest.approx({f"{a} → {b}": use for (a, b), (_, use) in links.items()}, rel=1e-3)
    bars = column(tables(spec("transitions", "cherry", start=5), "label")[0], "label", "value")
    assert bars == close({f"Square {place}": chance for place, chance in steps.row(5).items()})


def test_a_focus_picks_out_the_steps_in_and_out():
    _, entering, leaving = tables(spec("graph", COIN, focus=2), "link")
    assert {row["link"] for row in entering} == {"0 → 2", "1 → 2"}
    assert {row["link"] for row in leaving} == {"2 → 3"}


def test_rules_with_the_same_next_places_share_their_bars():
    same, apart = (spec("transitions", COIN, vary=["overshoot=win,stay"], start=n) for n in (0, 2))
    assert [len({row["series"] for row in tables(c, "series")[0]}) for c in (same, apart)] == [1, 2]
    assert "the same under all 2 sets of rules" in subtitle(same)


def test_impact_draws_each_jump_and_marks_the_surprises():
    result = bo.impact("chutes")
    chart = spec("impact", result)
    effects = column(*tables(chart, "jump", "effect"), "jump", "effect")
    assert effects == close({f"{j.start} → {j.end}": result.mean - j.mean_without for j in result.jumps})
    heat, dots = tables(chart, "foot", "end", "change")
    assert heat[79]["change"][81] == pytest.approx(result.added.change[79][81], rel=5e-3)
    assert (79, 81) in {(dot["foot"], dot["end"]) for dot in dots}


def test_income_writes_each_deed_s_rent():
    result = bo.income("monopoly")
    cells = tables(spec("income", result), "row", "column")[0]
    written = [float(cell["text"]) for cell in cells if cell["row"] == "Boardwalk"]
    assert written == pytest.approx(result.properties["39"].income, rel=5e-3)


def test_a_payback_is_headed_by_the_one_step_that_it_repays():
    result = bo.income("monopoly")
    cells = [cell for table in tables(spec("income", result), "row", "column") for cell in table]
    written = {
        cell["column"]: float(cell["text"].replace(",", "")) for cell in cells if cell["row"] == "Boardwalk"
    }
    deed = result.properties["39"]
    third = deed.levels.index("3 houses")
    assert written["3 houses"] == pytest.approx(deed.income[third], rel=5e-3)
    assert written["3rd house"] == pytest.approx(deed.payback[third], rel=5e-3)


def test_stored_runs_are_drawn_as_they_were_when_made(tmp_path):
    db, asked = tmp_path / "runs.duckdb", {"vary": ["overshoot=win,stay"], "games": 500, "seed": 2}
    live = spec("length", COIN, db=db, **asked)
    assert live["datasets"] == spec("length", COIN, **asked)["datasets"] == spec("length", db=db)["datasets"]
    assert spec("length", db=db, runs=[2])["description"].startswith("A game lasts 3.000 turns")


@pytest.mark.parametrize("track", [{"overshoot": "win"}, {"track": "loop"}], ids=["line", "loop"])
@pytest.mark.parametrize("columns", [None, 1, 7])
def test_every_place_gets_a_cell_of_its_own(track, columns):
    holds = {name: {"at": 0, "release": "always"} for name in "ab"}
    for size in (1, 2, 3, 7, 8, 9, 10, 13, 40, 41, 80, 81):
        layout = {"layout": {"columns": columns}} if columns else {}
        game = bo.load({"size": size, "holds": holds, **track, **layout})
        cells = board_layout(game).cells
        assert tuple(cell.place for cell in cells) == tuple(game.places)
        for a, b in itertools.combinations(cells, 2):
            across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
            assert min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) < 1e-9, (size, a, b)


def test_layout_sets_the_columns_and_the_colours():
    layout = {"columns": 4, "colors": {"pond": "blue", 3: "#123456"}}
    cells = board_layout(bo.load(COIN | {"size": 8, "tags": {"pond": [2, 3]}, "layout": layout})).cells
    assert [(cell.x, cell.y) for cell in cells[1:]] == [(x, 1) for x in range(4)] + [
        (3 - x, 0) for x in range(4)
    ]
    assert {cell.place: cell.color for cell in cells if cell.color} == {"2": "blue", "3": "#123456"}


def test_a_square_can_be_coloured_by_its_name():
    game = bo.load(
        {"size": 9, "overshoot": "win", "names": {4: "Pond"}, "layout": {"colors": {"Pond": "blue"}}}
    )
    assert {cell.place: cell.color for cell in board_layout(game).cells if cell.color} == {"4": "blue"}
