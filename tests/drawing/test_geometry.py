"""Where squares, roads and pieces lie."""

import itertools
import random

import pytest
from random_games import random_game

import boardodds as bo
from boardodds.api.pictures import picture
from boardodds.game.layout import Box
from boardodds.render.geometry import board_layout

LINE = "size: 6\novershoot: win\n"


def box(cell):
    return Box(cell.x, cell.y, cell.width, cell.height)


def touches(cell, point):
    return box(cell).overlaps(Box.around(complex(*point), 0.2, 0.2))


def assert_tidy(layout):
    for a, b in itertools.combinations(layout.cells, 2):
        assert not box(a).overlaps(box(b)), (a, b)
    for cell in layout.cells:
        assert 0 <= cell.x <= layout.width - cell.width + 1e-6
        assert 0 <= cell.y <= layout.height - cell.height + 1e-6


def tangle(seed):
    dice = random.Random(seed)
    size = dice.randint(3, 70)
    ways = {
        square: dice.sample(range(size), dice.randint(1, 3)) for square in dice.sample(range(size), size // 5)
    }
    links = {square: others for square in ways if (others := [way for way in ways[square] if way != square])}
    track = {"track": "loop"} if seed % 2 else {"overshoot": "win"}
    return bo.load({"size": size, "links": links or {0: 2}, **track})


@pytest.mark.parametrize("game", [bo.load("lanes"), bo.load("party"), *map(tangle, range(30))])
def test_every_step_has_a_road_that_goes_round_other_squares(game):
    layout, rules = board_layout(game), game.rules
    assert_tidy(layout)
    steps = {(q, way) for q in range(rules.size) for way in rules.links.get(q, [(q + 1) % rules.squares])}
    assert {(road.start, road.end) for road in layout.roads} == steps
    for road in layout.roads:
        assert touches(layout.cells[road.start], road.points[0])
        assert touches(layout.cells[road.end], road.points[-1])
        assert road.fork == (len(rules.links.get(road.start, ())) > 1)
        for (x, y), (x2, y2) in itertools.pairwise(road.points):
            stretch = Box(min(x, x2) + 0.002, min(y, y2) + 0.002, abs(x2 - x) + 1e-3, abs(y2 - y) + 1e-3)
            crossed = {int(cell.place) for cell in layout.cells if box(cell).overlaps(stretch)}
            assert crossed <= {road.start, road.end}


def test_a_long_board_with_forks_is_about_as_wide_as_it_is_high():
    forks = range(5, 880, 40)
    links = {q: [q + 1, q + 11] for q in forks} | {q + 10: q + 16 for q in forks}
    layout = board_layout(bo.load({"size": 900, "overshoot": "win", "links": links}))
    assert layout.shape == "branches"
    assert 0.5 < layout.width / layout.height < 2


def piece_games():
    yield from map(bo.load, ["ur", "ludo", "trouble"])
    yield from (bo.load(name, settings={"layout": None}) for name in ["ur", "ludo", "trouble"])
    yield bo.load("trouble", ["two-pegs"])
    yield from (bo.load(random_game(seed)) for seed in range(2, 60, 3))
    for common in ({}, {"first": 4, "last": 26}, {"first": 3, "last": 16, "ring": 15, "sides": 3}):
        for layout in ({}, {"paths": {0: [[0, 0], [9, 0]]}}):
            yield bo.load(
                {"size": 30, "overshoot": "stay", "pieces": {"count": 2, "common": common}, "layout": layout}
            )


@pytest.mark.parametrize("game", list(piece_games()))
def test_pieces_share_a_cell_just_where_they_can_meet(game):
    rules, pieces = game.rules, game.rules.pieces
    for players in range(2, min(rules.most_seats, 4) + 1):
        layout = board_layout(game, players)
        assert_tidy(layout)
        on_the_way = [square for square in range(rules.size) if square != rules.start]
        for (seat, rival), mine, theirs in itertools.product(
            [(0, 1), (players - 1, 0)], on_the_way, on_the_way
        ):
            are_common = pieces.first <= min(mine, theirs) and max(mine, theirs) <= pieces.last
            meet = are_common and pieces.cell(mine, seat, players) == pieces.cell(theirs, rival, players)
            assert (layout.stand(mine, seat, players) == layout.stand(theirs, rival, players)) == meet


def test_ur_and_ludo_have_their_familiar_shapes():
    ur, ludo = board_layout(bo.load("ur")), board_layout(bo.load("ludo"))
    assert (ur.width, ur.height, ludo.width, ludo.height) == (8, 3, 15, 15)
    assert {(cell.x, cell.y) for cell in ur.cells if cell.color} == {(0, 0), (0, 2), (3, 1), (6, 0), (6, 2)}
    assert [(cell.x, cell.y) for cell in ur.cells if cell.safe] == [(3, 1)]
    entries = [ludo.stand(1, seat, 4) for seat in range(4)]
    assert [(cell.x, cell.y) for cell in entries] == [(1, 6), (8, 1), (13, 8), (6, 13)]
    assert ludo.stand(1, 1, 2) == entries[2]  # two players sit opposite


def test_the_board_chart_of_pieces_shows_the_position():
    spec = picture("board", "ludo", start="0+5+5+57,0+0+0+31").spec
    tokens = next(rows for rows in spec["datasets"].values() if "seat" in rows[0])
    assert sorted((t["seat"], int(t["square"])) for t in tokens) == [
        *(("1", square) for square in (0, 5, 5, 57)),
        *(("2", square) for square in (0, 0, 0, 31)),
    ]
    unit = 680 / 15
    cells = {(t["x"] // unit, t["y"] // unit) for t in tokens if t["square"] in ("5", "31")}
    assert cells == {(5, 6)}  # seat 2's 31 is seat 1's 5
    assert "Seat 1: 1 at the start; on squares 5 and 5; 1 finished." in " ".join(spec["title"]["subtitle"])


def test_paths_and_places_put_squares_where_they_say():
    layout = (
        "layout: {paths: {0: [[0, 0], [2, 0], [3, 1]]}, places: {1: [1, -1.5], 4: [3, 2, 2, 1], pit: [0, 1]}}"
    )
    cells = board_layout(bo.loads(LINE + "holds: {pit: {at: 1, release: always}}\n" + layout)).cells
    assert {cell.place: (cell.x, cell.y - 1.5, cell.width) for cell in cells} == {
        "0": (0, 0, 1),
        "1": (1, -1.5, 1),
        "2": (2, 0, 1),
        "3": (3, 1, 1),
        "4": (3, 2, 2),
        "pit": (0, 1, 1),
        "5": (0, 3.5, 1),
        "6": (1, 3.5, 1),  # left out, so under the rest
    }


def test_another_side_can_be_placed():
    layout = board_layout(bo.load("ur", settings={"layout.sides": {2: {"places": {0: [4, -2]}}}}))
    start, first = (layout.stand(square, 1, 2) for square in (0, 1))
    assert [(start.x, start.y), (first.x, first.y)] == [(4, 0), (3, 2)]


def test_a_held_token_stands_at_its_hold():
    goose, monopoly = bo.load("goose"), bo.load("monopoly")
    assert board_layout(goose).stand(goose.place_number("prison"), 0, 2).place == "52"
    assert board_layout(monopoly).stand(monopoly.place_number("jail"), 0, 2).place == "jail"


@pytest.mark.parametrize(
    ("entry", "cause", "remedy"),
    [
        ("places: {9: [0, 0]}", "square `9` is off the board", "0 to 6"),
        ("places: {1: [0, 0], 2: [0.5, 0]}", "square 2, at [0.5, 0], lies on square 1", "Move one"),
        ("places: {1: [0]}", "", "[column, row]"),
        ("places: {1: [0, .nan]}", "", "[column, row]"),
        ("places: {1: [0, 0, 0, 1]}", "", "at least 0.5"),
        ("paths: {1: [0, 0]}", "", "two or more corners"),
        ("paths: {1: [[0, 0], [2, 1]]}", "straight from [0, 0] to [2, 1]", "add a corner"),
        ("paths: {1: [[0, 0], [3, 0]], 3: [[0, 1], [1, 1]]}", "two paths place square 3", "End one"),
        ("paths: {1: [[0, 0], [2, 0], [0, 0]]}", "lies on", "Move one"),
        ("sides: {2: {}}", "only a game with `pieces`", "layout.places"),
    ],
)
def test_a_faulty_layout_gets_its_line_a_cause_and_a_remedy(entry, cause, remedy):
    with pytest.raises(bo.GameError) as raised:
        bo.loads(f"{LINE}layout:\n  columns: 3\n  {entry}\n")
    assert raised.value.line == 5
    assert cause in raised.value.cause
    assert remedy in raised.value.remedy


def test_a_fork_to_every_square_still_gets_all_its_roads():
    links = {0: list(range(1, 300))} | dict.fromkeys(range(1, 300), 300)
    assert len(board_layout(bo.load({"size": 300, "overshoot": "win", "links": links})).roads) == 2 * 299
