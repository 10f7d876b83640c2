import pickle

import pytest

import boardodds as bo
from boardodds.results.table import Table

GEOMETRIC = {"size": 1, "overshoot": "stay", "dice": "d2"}  # each turn ends it with chance 1/2


@pytest.fixture(scope="module")
def monopoly():
    return pickle.loads(pickle.dumps(bo.solve("monopoly")))


def test_a_place_is_found_by_its_name(monopoly):
    places = monopoly.places
    assert places["Boardwalk"] is places["boardwalk"] is places.get("Boardwalk") is places[39]
    assert places["In Jail"] is places["jail"]
    assert (len(places), "Boardwalk" in places, places.get("Mayfair")) == (41, True, None)
    assert bo.income("monopoly").properties["Boardwalk"].price == 400


@pytest.mark.parametrize(("name", "why"), [("Chance", "7, 22, 36"), ("Bordwalk", "Did you mean `Boardwalk`")])
def test_a_name_that_is_no_one_place_says_why(monopoly, name, why):
    with pytest.raises(KeyError, match=why):
        monopoly.places[name]


@pytest.mark.parametrize(
    ("share", "turns"), [(1e-15, 1), (0.3, 1), (0.8, 3), (0.875, 3), ("0.876", 4), ("0.50", 1)]
)
def test_any_quantile_is_the_first_length_that_reaches_it(share, turns):
    odds = pickle.loads(pickle.dumps(bo.solve(GEOMETRIC)))
    assert odds.length.turns.quantiles[share] == turns
    assert len(odds.to_dict()["length"]["turns"]["quantiles"]) == 8


def test_a_quantile_that_cannot_be_given_says_why():
    exact = bo.solve(GEOMETRIC).length.turns
    simulated = bo.simulate(GEOMETRIC, games=100, seed=1).length.turns
    assert simulated.quantiles[0.999] == simulated.max
    for quantiles, key, why in [
        (exact.quantiles, 80, "between 0 and 1"),
        (exact.quantiles, "most", "between 0 and 1"),
        (exact.quantiles, 1 - 1e-15, "beyond"),
        (simulated.quantiles_se, 0.8, "Choose from: 0.025"),
    ]:
        with pytest.raises(KeyError, match=why):
            quantiles[key]


def test_a_table_becomes_a_data_frame(monopoly):
    table = monopoly.table("places")
    assert table.to_pandas().to_dict("records") == table.to_polars().to_dicts() == table.records()


def test_a_frame_keeps_empty_tables_late_values_and_mixed_columns():
    empty = Table(("from", "to"), ())
    assert list(empty.to_pandas().columns) == empty.to_polars().columns == ["from", "to"]
    table = Table(
        ("party", "size", "via", "counters"), ((1, None, [], {}),) * 200 + (("bank", 0.5, ["3"], {"a": 1}),)
    )
    assert table.to_polars().rows()[-2:] == [("1", None, [], "{}"), ("bank", 0.5, ["3"], '{"a": 1}')]
    assert table.to_pandas().iloc[-1].tolist() == list(table.rows[-1])


def test_a_table_is_html_in_a_notebook():
    html = Table(("name", "n"), tuple(("<b>", n) for n in range(30)))._repr_html_()
    assert (html.count("&lt;b&gt;"), "<b>" in html, "first 25 rows" in html) == (25, False, True)
