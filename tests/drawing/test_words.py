"""Effects and squares in plain words."""

import pytest
from random_games import random_game

import boardodds as bo
from boardodds.present.effects import effect_words, square_mark, square_words
from boardodds.present.rules import printed_cards, rule_sections

GAME = """
track: loop
size: 12
dice: 2d6
names: {9: Pond}
tags: {red: [2, 7]}
params: {prize: [5, 10]}
counters: {coins: {}, pot: {shared: true}}
holds: {jail: {name: Jail, at: 1, release: always}}
decks: {luck: {cards: {blank: {}}}}
choices: {way: {options: {stay: {}, go: {name: Go on}}}}
"""


@pytest.mark.parametrize(
    ("effects", "full", "short"),
    [
        ("{move: -2}", "Move back 2 squares.", "back 2"),
        ("{move: -roll}", "Move back by the roll.", "move back"),
        ("{goto: Pond, land: false}", "Go straight to Pond (9) (that square does not act).", "to 9"),
        ("{advance_to: 0}", "Move forward to square 0.", "to 0"),
        ("{next: red, count: 2}", "Move forward to the 2nd red square.", "next red"),
        ("{hold: jail}", "Go to “Jail”, and be held there.", "jail"),
        ("{draw: luck}", "Draw a card from the “luck” deck.", "luck"),
        ("{choose: way}", "Choose “stay” or “Go on”.", "choose"),
        ("[{miss_turns: 2}, {roll_again: true}]", "Miss 2 turns. Roll again.", "miss 2 turns, roll again"),
        ("{roll_again: false}", "", ""),
        ("{add: {coins: -2, pot: 2}}", "Lose 2 coins and add 2 to the shared pot.", "-2 coins, +2 pot"),
        ("{add: {coins: 2 * (roll - 1)}}", "Gain coins equal to 2 × (the roll − 1).", "+coins"),
        ("{set: {pot: 0}}", "Set the shared pot to 0.", "pot to 0"),
        ("{rivals: {move: -1}}", "Each rival must move back 1 square.", "rivals back 1"),
        (
            "{top_rival: {set: {coins: 0}}}",
            "The leading rival must set their coins to 0.",
            "leader coins to 0",
        ),
        (
            "{if: 'not coins < 3 and (doubles or roll in [3, 11])', then: {move: 1}, else: {goto: 0}}",
            "If you have at least 3 coins and (you roll doubles or you roll 3 or 11), move forward 1 square; "
            "otherwise, go straight to square 0.",
            "on 1 or to 0",
        ),
        (
            "{if: \"not at('red')\", "
            "then: [{if: 'faces[0] > max_rival(square)', then: {move: 2}}, {miss_turns: 1}]}",
            "If you are not on a red square, (if die 1 is more than (among rivals, the greatest of their "
            "square), move forward 2 squares), then miss 1 turn.",
            "maybe on 2, miss 1 turn",
        ),
    ],
)
def test_effects_have_a_full_form_and_a_short_one(effects, full, short):
    rules = bo.loads(f"{GAME}on_land: {{4: {effects}}}").rules
    assert effect_words(rules, rules.on_land[4]) == full
    assert effect_words(rules, rules.on_land[4], short=True) == short


def test_what_comes_before_a_roll_is_worded():
    rules = bo.loads(GAME + "before_roll: [{leave: true}, {dice: [1, 1, 4]}]").rules
    words = "Leave any hold that you are in. Throw a die marked 1, 1, 4 for this roll."
    assert effect_words(rules, rules.before_roll) == words


def test_a_square_tells_of_stops_forks_passing_jumps_and_safety():
    lanes, party, ur = (bo.load(name).rules for name in ("lanes", "party", "ur"))
    assert square_words(lanes, 3) == [
        "Stop here, even with steps left.",
        "A fork: go on to square 4 or square 14.",
    ]
    assert square_words(lanes, 15) == ["Slide back to square 0."]
    assert square_words(lanes, 4) == []
    assert square_words(ur, 8) == ["Roll again.", "Safe: no piece may land on a rival here."]
    assert square_words(party, 21)[0].startswith(
        "When you pass or reach it: if you have at least 8 coins, lose 8"
    )
    assert square_mark(party, 21) == "pass: maybe -8 coins, +1 stars"


def test_the_rules_of_any_game_come_out_as_sentences():
    for seed in range(90):
        game = bo.load(random_game(seed))
        said = [line for _, lines in rule_sections(game) for line in lines]
        for line in said + [card.words for card in printed_cards(game)]:
            assert line.endswith("."), (seed, line)
            assert not any(code in line for code in ("Node(", "==", "//", "None.", "  ")), (seed, line)
