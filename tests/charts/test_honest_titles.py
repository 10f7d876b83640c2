"""Charts of figures that are easy to misread."""

import pytest
from charts.reading import spec, subtitle
from helpers import line, loop, refusal

import boardodds as bo
from boardodds.present import present
from boardodds.present.blocks import Grid


def rows(drawn, key):
    return [row for dataset in drawn["datasets"].values() for row in dataset if key in row]


@pytest.mark.parametrize(("kind", "option"), [("transitions", "start"), ("graph", "focus")])
def test_a_square_where_no_token_rests_sends_it_on(kind, option):
    drawn = spec(kind, "monopoly", **{option: 30})
    assert drawn["description"] == "No token rests on Go To Jail: it sends each one to In Jail"
    if kind == "transitions":
        assert [(row["label"], row["value"]) for row in rows(drawn, "label")] == [("In Jail", 1)]


def test_impact_draws_squares_and_calls_no_trap_a_saving():
    drawn = spec("impact", "goose")
    assert "Prison" not in drawn["description"]
    assert {row["jump"]: row["text"] for row in rows(drawn, "jump")}["52 Prison"] == "−7.73 (−32)"
    (from_40,) = (row for row in rows(drawn, "foot") if row["foot"] == 40 and isinstance(row["end"], list))
    assert from_40["change"][31] is None


def test_a_length_never_seen_has_a_whisker():
    unseen = [row for row in rows(spec("length", "chutes", games=100, seed=1), "high") if row["y"] == 0]
    assert unseen
    assert all(row["high"] > 0.03 for row in unseen)


def test_a_chart_warns_of_clipping_and_of_a_walk_that_has_not_settled():
    clipped = line("counters: {n: {max: 2}}\non_roll: [{add: {n: 1}}, {move: roll}]")
    assert "“n” is clipped at its max" in subtitle(spec("length", clipped))
    rare = "dice: {0: 99999999, 1: 1}\ncounters: {won: {max: 1}}\non_roll: [{move: 1}, {add: {won: roll}}]"
    assert "had not settled" in subtitle(spec("landings", loop(rare), rolls=1000, seed=1))


def many_counters(count, extra=""):
    names = [f"c{n}" for n in range(count)]
    counters, adds = (", ".join(f"{name}: {value}" for name in names) for value in ("{}", "roll"))
    return line(f"counters: {{{counters}}}\non_roll: [{{add: {{{adds}}}}}, {{move: roll}}]\n{extra}")


@pytest.mark.parametrize(
    ("kind", "extra", "drawn"), [("counters", "", 4), ("counters", "score: c0", 6), ("rounds", "", 6)]
)
def test_a_chart_says_how_many_counters_it_has_room_for(kind, extra, drawn):
    crowded = subtitle(spec(kind, many_counters(7, extra), games=200, seed=1))
    assert f"The first {drawn} of 7 counters are drawn." in crowded
    assert "The first" not in subtitle(spec(kind, many_counters(drawn, extra), games=200, seed=1))


def test_a_chart_says_how_many_decks_it_has_room_for():
    decks = ", ".join(f"d{n}: {{cards: {{blank: {{}}}}}}" for n in range(5))
    draws = ", ".join(f"{n + 1}: {{draw: d{n}}}" for n in range(5))
    assert "The first 4 of 5 decks" in subtitle(
        spec("holds", loop(f"decks: {{{decks}}}\non_land: {{{draws}}}"))
    )


def test_income_speaks_of_cards_only_where_some_are_dealt():
    deeds = "{1: {group: lane, price: 30, rents: [3, 15]}}"
    village = loop(f"economy: {{groups: {{lane: {{house: 20}}}}, deeds: {deeds}}}")
    assert "cards" not in subtitle(spec("income", village))
    assert "cards drawn independently" in subtitle(spec("income", "monopoly"))


def test_a_comparison_says_how_many_counters_it_has_room_for():
    compared = bo.compare(many_counters(19, "score: c0"), {"dice": ["d2", "d3"]})
    notes = [block.note for block in present(compared) if isinstance(block, Grid)]
    assert notes.count("Only the first 18 of 19 are shown.") == 1


@pytest.mark.parametrize("kind", ["length", "finished", "remaining", "compare"])
def test_a_mean_alone_is_not_drawn_as_a_distribution(kind):
    assert "`mean_only=`" in refusal(spec, kind, bo.solve("chutes", mean_only=True))


def test_a_mean_alone_shows_in_a_notebook():
    assert "39.23" in bo.solve("chutes", mean_only=True)._repr_html_()
