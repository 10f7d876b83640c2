"""Several pieces for each seat, worked by hand."""

import pytest
from helpers import line
from tabletop import Tabletop

import boardodds as bo

N = "counters: {n: {}}\n"


def race(text="", pieces="", count=2):
    return line(f"pieces: {{count: {count}, {pieces}}}\n{text}", overshoot="stay")


def test_the_options_are_the_unfinished_pieces_squares_highest_first_and_each_once():
    table = Tabletop(race(count=5), "3+0+20+7+3").play(2)
    assert (table.choice, table.options) == ("piece", ["7", "3", "0"])
    assert table.play(3).places == "0+3+5+7+20"


def test_a_piece_that_on_roll_would_not_move_is_not_open():
    game = race("on_roll: {if: square > 0 or roll == 6, then: {move: roll}}", count=4)
    assert Tabletop(game, "0+4+5+18").play(3).options == ["5", "4"]


def test_weighing_a_piece_changes_nothing():
    game = race(
        N + "on_roll: [{add: {n: 1}}, {move: roll}]\non_pass: {6: [{add: {n: 10}}, {roll_again: true}]}"
    )
    table = Tabletop(game, "0+5,0+0").play("2 0")
    assert (table["n"], table.mover) == ([1, 0], 2)


def test_with_no_legal_move_nothing_runs_but_the_throw_earns_its_extra_roll():
    game = race(
        N + "on_roll: [{add: {n: 1}}, {move: roll}]\nagain: {when: roll == 6}\non_land: {18: {add: {n: 5}}}"
    )
    table = Tabletop(game, "17+18,0+0").play(6)
    assert (table.places, table["n"], table.mover) == ("17+18,0+0", [0, 0], 1)
    assert table.play(5).mover == 2


def test_again_then_runs_with_no_piece_chosen():
    game = race(N + "again: {when: roll == 6, limit: 2, then: {add: {n: progress}}}")
    table = Tabletop(game, "1+2,0+0").play("6 2 6")
    assert (table.places, table["n"], table.mover) == ("1+8,0+0", [9, 0], 2)


def test_a_piece_at_the_end_ends_the_turn_only_with_the_last_of_them():
    table = Tabletop(race("again: {when: roll == 6}"), "14+14,0+0").play(6)
    assert (table.places, table.mover, table.winners) == ("14+20,0+0", 1, None)
    assert table.play(6).winners == [1]


def test_counters_turns_to_miss_finish_and_lose_belong_to_the_seat():
    game = race(N + "on_land: {3: [{add: {n: 1}}, {miss_turns: 1}]}\nfinish: n == 2\nlose: progress == 9")
    table = Tabletop(game, "0+0,0+0").play("3 1 1 0")
    assert table.turns == [1, 2, 1, 2]
    assert table.play("3 0").winners == [1]
    assert Tabletop(game, "4+4").play(1).winners == []


def test_progress_follows_a_piece_as_it_passes():
    assert Tabletop(race(N + "on_pass: {3: {add: {n: progress}}}"), "1+10").play("5 1")["n"] == [13]


def test_the_top_rival_goes_by_progress():
    game = race(N + "on_land: {1: {top_rival: {add: {n: 1}}}}")
    assert Tabletop(game, "0+0,0+12,7+7").play(1)["n"] == [0, 0, 1]


# Where pieces meet.


def test_bump_sends_every_rival_piece_on_the_cell_to_the_start():
    table = Tabletop(race(N + "meet: bump\non_meet: {add: {n: 1}}"), "2+20,5+5,5+9").play(3)
    assert (table.places, table["n"]) == ("5+20,0+0,0+9", [1, 0, 0])


@pytest.mark.parametrize(("square", "left_on"), [(4, 4), (5, 0), (12, 0), (13, 13)])
def test_rivals_meet_only_on_common_squares(square, left_on):
    game = race("meet: bump", "common: {first: 5, last: 12}", count=1)
    assert Tabletop(game, f"{square - 1},{square}").play(1).places == f"{square},{left_on}"


def test_pieces_never_meet_on_the_start_or_the_last_square():
    game = race("meet: block\njumps: {5: 0}", "stack: false, walls: 1")
    assert Tabletop(game, "0+4,0+0").play("1 4").places == "0+0,0+0"
    assert Tabletop(game, "19+20,3+20").play(1).winners == [1]


@pytest.mark.parametrize(
    ("start", "after"),
    [
        ("29,4", "30,0"),  # two seats sit opposite, 26 apart
        ("29,17", "30,17"),
        ("29,17,4", "30,0,0"),  # three take neighbouring sides, 13 apart
        ("29,17,4,43", "30,0,0,0"),
        ("29,30,30,30", "30,30,30,30"),
    ],
)
def test_each_seat_joins_a_ring_at_its_own_side(start, after):
    game = bo.load("ludo", settings=["pieces.count=1"])
    assert Tabletop(game, start).play(1).places == after


@pytest.mark.parametrize(
    ("start", "after"),
    [
        ("52,27", "53,27"),  # 53 would be the ring's cell 1, where the rival is
        ("26,53", "27,53"),  # and the other way about
        ("52,53", "53,53"),
        ("50,25", "51,0"),  # the last square before the column is still open to it
    ],
)
def test_there_is_no_capture_in_the_home_stretch(start, after):
    assert Tabletop(bo.load("ludo", settings=["pieces.count=1"]), start).play(1).places == after


def test_a_safe_square_is_shared_and_a_capture_elsewhere_earns_a_roll():
    game = bo.load("ludo", ["safe-stars"], ["pieces.count=1"])
    safe, caught = Tabletop(game, "8,35").play(1), Tabletop(game, "9,36").play(1)
    assert [(table.places, table.mover) for table in (safe, caught)] == [("9,35", 2), ("10,0", 1)]


def test_in_ur_a_rival_on_the_middle_rosette_bars_it():
    game = bo.load("ur", settings=["pieces.count=3"])
    assert Tabletop(game, "0+5+6,0+7+8").play(2).options == ["5", "0"]
    table = Tabletop(game, "0+5+6,0+0+7").play("2 6")
    assert (table.places, table.mover) == ("0+5+8,0+0+7", 1)


def test_without_stacking_ones_own_piece_bars_a_square():
    assert Tabletop(race(pieces="stack: false", count=3), "1+3+9").play(2).options == ["9", "3"]
    assert Tabletop(race(count=3), "1+3+9").play(2).options == ["9", "3", "1"]


def test_in_trouble_the_pegs_must_fill_the_lane():
    table = Tabletop(bo.load("trouble"), "27+30+31+32,0+0+0+0").play("3 1")
    assert table.places == "27+30+31+32,0+0+0+0"
    assert (table.play(6).places, table.mover) == ("27+30+31+32,0+0+0+0", 1)
    assert table.play(2).winners == [1]


# Walls.

WALLS = "walls: 2"


@pytest.mark.parametrize(("roll", "after"), [(2, "5+20"), (3, "3+20"), (4, "3+20")])
def test_a_wall_bars_arriving_and_passing(roll, after):
    assert Tabletop(race("meet: bump", WALLS), "3+20,6+6").play(roll).places == f"{after},6+6"


@pytest.mark.parametrize(
    ("pieces", "start"),
    [
        (WALLS, "3+20,6+7"),
        (WALLS, "3+20,6+0,6+0"),  # two seats' pieces make no wall
        ("walls: 3", "3+20,6+6"),
        (WALLS + ", common: {first: 7}", "3+20,6+6"),
    ],
)
def test_what_is_no_wall(pieces, start):
    assert Tabletop(race(pieces=pieces), start).play(5).places.startswith("8+20,")


def test_ones_own_wall_is_no_bar_and_nor_is_that_of_a_seat_that_is_out():
    assert Tabletop(race(pieces=WALLS, count=3), "3+6+6,0+0+0").play("5 3").places == "6+6+8,0+0+0"
    assert Tabletop(race("lose: roll == 1", WALLS), "5+6,3+20").play("1 5 5").places == "6+6,8+20"


def test_a_wall_on_a_ring_is_where_its_cell_is():
    table = Tabletop(bo.load("ludo", settings=["pieces.count=2"]), "2+28,4+4").play(3)
    assert table.places == "5+28,4+4"


def test_a_wall_may_be_passed_backwards_and_leapt_by_a_jump():
    game = race("on_land: {9: {move: -5}}\njumps: {2: 12}", WALLS)
    assert [Tabletop(game, f"{at}+20,6+6").play(1).places for at in (8, 1)] == ["4+20,6+6", "12+20,6+6"]


@pytest.mark.parametrize(
    ("text", "pieces", "start"),
    [
        ("jumps: {4: 6}", WALLS, "3+20,6+6"),
        ("jumps: {4: 6}\nmeet: block", "", "3+20,6+7"),
        ("jumps: {4: 19}", "stack: false", "3+19,0+0"),
        ("on_land: {4: {move: 4}}", WALLS, "3+20,6+6"),
        ("on_land: {4: {move: 16}}", WALLS, "3+20,6+6"),  # even to finish
    ],
)
def test_a_piece_carried_past_a_wall_or_to_a_barred_square_is_taken_back(text, pieces, start):
    game = race(N + "on_pass: {4: [{add: {n: 1}}, {roll_again: true}]}\n" + text, pieces)
    table = Tabletop(game, start).play("1 3" if "19" in start else "1")
    assert (table.places, table["n"], table.mover, table.winners) == (start, [0, 0], 2, None)


# Policies.


@pytest.mark.parametrize(
    ("score", "after"),
    [
        ("0", "1+5+11,7+9+20"),  # of equals, the highest piece
        ("-square", "3+5+9,7+9+20"),
        ("captures", "1+7+9,0+9+20"),
        ("target == 3", "3+5+9,7+9+20"),
    ],
)
def test_a_policy_scores_each_open_piece(score, after):
    game = race(f"meet: bump\npolicies: {{p: {{piece: {score}}}}}", count=3)
    assert Tabletop(game, "1+5+9,7+9+20", "p").play(2).places == after


def test_target_and_captures_go_by_the_square_before_it_jumps():
    text = "meet: bump\njumps: {3: 12}\npolicies: {far: {piece: target}, hunt: {piece: captures}}"
    assert Tabletop(race(text), "1+5,0+12", "far").play(2).places == "1+7,0+12"
    assert Tabletop(race(text), "1+5,0+12", "hunt").play(2).places == "1+7,0+12"
    assert Tabletop(race(text), "1+5,0+3", "hunt").play(2).places == "5+12,0+3"


def test_captures_is_false_where_the_rule_is_not_bump():
    game = race("meet: bump\nmeet_at: {3: share}\npolicies: {hunt: {piece: captures}}")
    assert Tabletop(game, "1+5,0+3", "hunt").play(2).places == "1+7,0+3"
