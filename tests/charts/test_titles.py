"""Each title states the finding. The figures are worked by hand, or published."""

import pytest
from charts.reading import COIN, spec, subtitle, title

import boardodds as bo

LICARI = "the board of Licari’s study, with 47’s chute on 48 and none on 64"
LADDER = COIN | {"size": 4, "jumps": {1: 3}}  # 2 turns, or 3 after a 2 and a 1: 2.25; without it 2.875
TRAP = COIN | {"holds": {"pit": {"at": 1, "release": "rescue"}}, "on_land": {1: {"hold": "pit"}}}
PURSE = COIN | {"counters": {"coins": {"max": 9}}, "on_roll": [{"add": {"coins": 2}}, {"move": "roll"}]}
STAY = COIN | {"overshoot": "stay"}  # 3 in 4 games reach square 2, and rest there twice on average


@pytest.mark.parametrize(
    ("kind", "game", "options", "finding"),
    [
        ("length", COIN, {}, "A game lasts 2.250 turns on average; the likeliest length is 2"),
        ("length", TRAP, {}, "A game that finishes lasts 2.000 turns on average; the likeliest length is 2"),
        ("length", "chutes", {}, "A game lasts 39.23 turns on average; the likeliest length is 22"),
        ("finished", COIN, {}, "Half of all games are over by turn 2, and nine in ten by turn 3"),
        ("finished", TRAP, {}, "Half of all games are over by turn 2, and 50.0% do not finish"),
        ("finished", TRAP | {"dice": [1, 1, 1, 2]}, {}, "Only 25.0% of games finish"),
        ("remaining", COIN, {}, "A game still going after 2 turns has 1.00 more to go, on average"),
        (
            "compare",
            COIN,
            {"vary": ["size=1,3"]},
            "“1 square” is 1.25 turns shorter than “3 squares”: 1.000 against 2.250 on average",
        ),
        (
            "players",  # the second seat wins only with 2 turns against 3
            COIN,
            {"players": 2},
            "With 2 players a game takes 2.06 rounds, against 2.25 alone; the first seat wins 81.2%",
        ),
        ("board", STAY, {}, "Square 2 is where a token rests most: 1.50 times a game"),
        ("landings", STAY, {}, "Square 2 is where a token rests most: 1.50 times a game"),
        ("board", COIN, {}, "Square 2 is where a token rests most before the finish: 0.750 times a game"),
        ("landings", COIN, {}, "Square 2 is where a token rests most before the finish: 0.750 times a game"),
        ("board", COIN, {"after_turns": 2}, "After 2 turns, the likeliest place is square 3: 75.0%"),
        ("board", COIN, {"by": "hit"}, "Square 2 is the likeliest to be reached: in 75.0% of games"),
        ("board", "monopoly", {}, "In Jail is where a token rests most: 3.95% of rolls"),
        (
            "landings",
            {"track": "loop", "size": 4},
            {},
            "Square 0 (tied with 3 others) is where a token rests most: 25.0% of rolls",
        ),
        (
            "landings",
            "monopoly",
            {"vary": ["with=none,long-jail"]},
            "In Jail is where a token rests most: from 3.95% to 9.39% of rolls",
        ),
        (
            "board",
            "monopoly",
            {"merge_holds": True},
            "Just Visiting + In Jail is where a token rests most: 6.22% of rolls",
        ),
        ("counters", PURSE, {}, "A game ends with 4.500 coins on average"),
        ("counters", PURSE, {"reach": {"coins": 5}}, "25.0% of games end with coins at 5 or more"),
        ("transitions", COIN, {"start": 2}, "From square 2, the likeliest next place is square 3: 100%"),
        ("transitions", "chutes", {}, "From square 0, the likeliest next place is any of 6: 16.7% each"),
        (
            "matrix",
            COIN,
            {},
            "A roll can lead to 1.7 places on average; the surest step is from square 2 to square 3: 100%",
        ),
        ("graph", COIN, {}, "The commonest step is from square 2 to square 3: 33.3% of all rolls"),
        (
            "graph",
            {"track": "loop", "size": 3, "dice": [1, 1, 1, 2]},
            {"cycle": True},
            "The likeliest cycle through all 3 places, picked out, has a chance of 42.2%",
        ),
        ("impact", LADDER, {}, "The ladder from 1 to 3 saves 0.625 turns"),
    ],
)
def test_a_title_states_the_finding(kind, game, options, finding):
    chart = spec(kind, game, **options)
    assert chart["description"] == " ".join(chart["title"]["text"]) == finding


def test_the_commonest_way_into_jail_is_named():
    odds = bo.solve("monopoly")
    part = odds.places["30"].transit / odds.places["jail"].rest
    assert title("holds", "monopoly") == f"{part:.1%} of entries to jail come from landing on 30 (Go To Jail)"


def test_the_best_buy_is_the_third_orange_house():
    assert title("income", "monopoly").startswith("The best buy is orange, 3rd house on each street:")


def test_a_subtitle_names_the_rules_the_method_and_the_seed():
    game = bo.load("chutes", variants=["licari"], settings={"overshoot": "win"})
    said = subtitle(spec("length", game, players=2, games=500, seed=7))
    assert said.startswith(f"Chutes and Ladders ({LICARI}; passing the end wins), 2 players.")
    assert "Bars are exact; dots are 500 simulated games (seed 7)" in said


@pytest.mark.parametrize(
    ("kind", "ask"),
    [
        ("length", bo.solve),
        ("finished", lambda game: bo.compare(game, ["overshoot=win,stay"])),
        ("matrix", bo.transitions),
        ("impact", lambda game: bo.impact(game, existing_only=True)),
    ],
)
def test_a_result_drawn_alone_still_names_its_house_rules(kind, ask):
    chart = spec(kind, ask(bo.load("chutes", variants=["licari"])))
    assert subtitle(chart).startswith(f"Chutes and Ladders ({LICARI})")


def test_what_a_chart_leaves_out_is_said():
    assert "Only games that finish count (50.0% do)" in subtitle(spec("length", TRAP))
    assert "cards drawn independently" in subtitle(spec("matrix", "monopoly"))
    cut_off = bo.simulate(COIN, games=400, seed=1, max_turns=2)
    assert f"{cut_off.unfinished} simulated games hit the turn limit" in subtitle(spec("length", cut_off))


def test_no_word_is_left_alone_on_a_title_s_last_line():
    assert spec("players", "cherry")["title"]["text"][1:] == ["the first seat wins 27.7%"]
