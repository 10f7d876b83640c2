"""Short ways to make a chart and read it."""

from xml.etree import ElementTree

from boardodds.api.pictures import picture
from boardodds.render.rendering import render

# A coin moves a token 1 or 2, so a game lasts 2 turns (3 times in 4) or 3.
COIN = {"name": "Coin", "size": 3, "overshoot": "win", "dice": "d2"}
POSITION = {
    "players": [
        {"name": "Ann", "cash": 900, "deeds": [16, 18, 21]},
        {"name": "Bob", "cash": 900, "deeds": [19, 23, 24]},
    ]
}
GIFT = {"transfers": [{"from": "Bob", "to": "Ann", "deeds": [19]}]}


def spec(kind, game=None, **options):
    return picture(kind, game, **options).spec


def title(kind, game=None, **options):
    return spec(kind, game, **options)["description"]


def subtitle(chart):
    return " ".join(chart["title"]["subtitle"])


def tables(chart, *fields):
    """The chart's sets of rows that have all these fields."""
    found = [rows for rows in chart["datasets"].values() if rows and set(fields) <= set(rows[0])]
    assert found, fields
    return found


def column(rows, key, value):
    return {row[key]: row[value] for row in rows}


def drawn(chart):
    return ElementTree.fromstring(render(chart, "svg"))


def words(svg):
    return [text for element in svg.iter() if (text := (element.text or "").strip())]
