"""Whatever is sent to a route, the answer is a result or a clear error."""

import base64
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import boards, mixed_games
from studio.serving import CHUTES, MONOPOLY

from boardodds.game.loading import shipped_text
from boardodds.reports.kinds import KINDS
from boardodds.web.app import build
from boardodds.web.pool import Pool

ROUTES = [route.path.removeprefix("/api/") for route in build(Pool()).routes if "POST" in route.methods]
TITLES = [name for name, kind in KINDS.items() if kind.menu]
EXAMPLES = {"report": 20, "tournament": 20, "ledger": 20, "tune": 12, "tournament-report": 12, "print": 12}
EXAMPLES |= {"odds": 20, "skill": 12, "advice": 12, "goal": 20, "position": 20, "money-advice": 12}
POSITION = (
    "players:\n- {deeds: [1, 3], houses: {1: 1}, place: jail}\n- {deeds: [5], mortgaged: [5], cash: 80}"
)
TRADE = "transfers: [{from: 2, to: 1, deeds: [5], cash: 10}]"

words = st.text(st.characters(), max_size=8) | st.sampled_from(["\ud800", "\0", "../x", "<b>", "{", "null"])
scalars = st.none() | st.booleans() | st.floats() | words | st.sampled_from([-1, 0, 1, 3, 2**63, 10**400])
junk = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=5,
)
squares = st.integers(0, 12)
patches = st.dictionaries(
    st.sampled_from(["jumps", "again", "holds", "decks", "names", "meet", "size", "economy", "on_land"]), junk
)


@st.composite
def small_games(draw):
    size = draw(st.integers(1, 14))
    feet = st.integers(0, size - 1)
    jumps = draw(st.dictionaries(feet, feet, max_size=4))
    game = {"size": size, "jumps": {foot: end for foot, end in jumps.items() if foot != end}}
    game |= draw(st.sampled_from([{"track": "loop"}, *({"overshoot": o} for o in ("win", "stay", "bounce"))]))
    extras = {
        "name": words,
        "dice": st.sampled_from(["d2", "2d3", [0], [2], [-1, 2]]),
        "meet": st.sampled_from(["bump", "block"]),
        "names": st.fixed_dictionaries({0: words}),
        "counters": st.just({"coins": {}}),
        "holds": st.just({"pit": {"at": 0, "release": "rescue"}}),
        "variants": st.fixed_dictionaries({"bump": patches}),
    }
    return json.dumps(game | draw(st.fixed_dictionaries({}, optional=extras)))


@st.composite
def spoilt(draw, text):
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(words) + text[at + draw(st.integers(0, 20)) :]


def at_times_spoilt(text):
    return st.integers(0, 3).flatmap(lambda n: spoilt(text) if n == 3 else st.just(text))


def works(*texts):
    choices = {
        "name": words,
        "variants": st.sampled_from([[], [], [], ["bump"]]),
        "players": st.integers(1, 2),
    }
    return st.fixed_dictionaries({"text": st.one_of(texts)}, optional=choices)


mixed = st.sampled_from(["line", "loop"]).flatmap(mixed_games).map(json.dumps)
work = works(small_games(), small_games(), mixed, spoilt(CHUTES))
money = works(at_times_spoilt(MONOPOLY))
tunable = works(boards().filter(lambda board: board["jumps"]).map(json.dumps), mixed)
GAMES = {"tune": tunable} | dict.fromkeys(("income", "tournament", "tournament-report", "ledger"), money)
GAMES |= dict.fromkeys(("position", "money-advice"), money)
GAMES |= dict.fromkeys(("skill", "advice"), works(at_times_spoilt(shipped_text("lanes"))))
COINS = "{size: 4, overshoot: win, counters: {coins: {}}, on_land: {2: {add: {coins: 1}}}}"
GAMES["goal"] = works(st.just(COINS), mixed)
lists = st.lists(st.tuples(squares, squares), max_size=4).map(
    lambda rows: "\n".join(f"{a},{b}" for a, b in rows)
)
files = (st.binary(max_size=40) | lists.map(str.encode)).map(lambda data: base64.b64encode(data).decode())
run = {"size": st.integers(1, 40), "seed": st.integers(0, 9)}
upload = {"name": st.sampled_from(["a.csv", "a.xlsx", "a.json", "/"]), "base64": files}
seats = {
    "strategies": st.lists(st.sampled_from(["friedman", "shark", "own"]), min_size=2, max_size=2),
    "strategy": at_times_spoilt("reserve: {cash: 90}\nbuild: {up_to: 3, skip: [red]}\njail: {stay: late}"),
}
contest = run | seats | {"position": at_times_spoilt(POSITION), "trade": at_times_spoilt(TRADE)}
amounts = st.none() | st.floats(0, 2)
figure = {"key": st.sampled_from("ab"), "label": words, "unit": words, "chance": st.booleans()}
figures = st.lists(st.fixed_dictionaries(figure | {"value": amounts, "error": amounts}), max_size=2)
keys = st.sampled_from(["on_land", "names", "decks", "counters", "policies", "layout", "size", "2", "move"])
paths = st.lists(keys | words, min_size=1, max_size=3)
change = st.fixed_dictionaries({"path": paths}, optional={"value": junk, "rename": words})
FIELDS = {
    "amend": {"changes": st.lists(change, max_size=2)},
    "tournament-change": {"now": figures, "pinned": figures},
    "open": upload,
    "import": upload | {"size": st.none() | squares},
    "edit": {
        "jumps": st.lists(st.fixed_dictionaries({"from": squares, "to": squares}), max_size=3),
        "size": st.none() | squares,
        "dice": st.none() | st.sampled_from(["d4", "[1, 2]", "null"]) | words,
    },
    "solve": {
        "pinned": st.none() | work,
        "width": st.integers(280, 900),
        "also": st.sampled_from(list(TITLES)),
    },
    "chart": {"pinned": st.none() | work, "kind": st.sampled_from(list(TITLES))},
    "simulate": run,
    "report": run,
    "play": {"number": st.integers(1, 9)},
    "tune": {"mean": st.floats(1, 9), "within": st.none() | squares, "max_changes": st.integers(1, 3)},
    "tournament": contest,
    "tournament-report": contest,
    "ledger": seats,
    "position": {"position": at_times_spoilt(POSITION), "trade": at_times_spoilt(TRADE)},
    "money-advice": contest,
    "advice": {"humans": st.lists(st.integers(1, 2), min_size=1, max_size=2)},
    "goal": {"counter": st.just("coins"), "value": st.integers(-1, 3)},
}


@st.composite
def bodies(draw, route):
    """Mostly a sound request, at times with one value replaced; at times no request at all."""
    if draw(st.integers(0, 9)) == 9:
        return draw(st.binary(max_size=20) | junk.map(json.dumps) | st.just("[" * 100_000))
    body = {} if route in ("open", "import", "tournament-change") else draw(GAMES.get(route, work))
    body |= draw(st.fixed_dictionaries(FIELDS.get(route, {})))
    if draw(st.integers(0, 3)) == 3:
        body[draw(st.sampled_from([*body, "other"]))] = draw(junk)
    return json.dumps(body)


@pytest.mark.parametrize("route", ROUTES)
def test_a_result_or_a_clear_error(studio, route):
    outcomes = set()

    @settings(max_examples=EXAMPLES.get(route, 60))
    @given(bodies(route))
    def holds(body):
        reply = studio.post(f"/api/{route}", content=body)
        assert reply.status_code in (200, 400), reply.text
        if reply.headers["content-type"].startswith("text/html"):
            assert reply.text.rstrip().endswith("</html>")
            outcomes.add("result")
            return
        if reply.headers["content-type"] == "application/pdf":
            assert reply.content.rstrip().endswith(b"%%EOF")
            outcomes.add("result")
            return
        error = json.loads(reply.content.splitlines()[-1], parse_constant=pytest.fail).get("error")
        assert error or reply.status_code == 200
        outcomes.add("error" if error else "result")
        if error:
            assert error["cause"]
            assert error["remedy"]
            assert "fault in boardodds" not in error["remedy"]

    holds()
    assert outcomes == {"result", "error"}
