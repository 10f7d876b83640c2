"""Whatever the input, the only outcomes are a result or a clear error."""

from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import games_with_every_key, mixed_games

import boardodds as bo
from boardodds.game.house_rules import variant_words
from boardodds.game.loading import shipped_text

SHIPPED = st.sampled_from(["chutes", "goose", "cherry", "dice-event"]).map(shipped_text)
WITH_CHOICES = st.sampled_from(["event", "lanes", "ludo", "orchard", "party", "pig", "ur"]).map(shipped_text)
PIECES = [
    *"{}[]:,-#&*!|>'\"%@?\t\n 09",
    "null",
    "1e999",
    "-1",
    "<<",
    "---\n",
    "\0",
    "\u2028",
    "\ud800",
    "9" * 30,
]
SCALARS = st.sampled_from(
    [None, True, 0, -1, 3, 2**63, 10**40, 0.5, float("nan"), "", "roll", "cell", "red", "d6"]
)
VALUES = st.recursive(
    SCALARS | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["move", "if", "then", "at", "max", "cards", "do", 1, "red"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)
ATOMS = ["roll", "faces", "doubles", "square", "n", "0", "1", "2", str(2**63 - 1), "'t'", "1.5", "None", "()"]
OPERATORS = ["+", "-", "*", "//", "%", "**", "<<", "==", "<", "in", "and", "or", "is"]
FORMS = [
    *(f"({{}} {operator} {{}})" for operator in OPERATORS),
    *("-{}{:.0}", "not {}{:.0}", "min({}, {})", "max({}){:.0}", "at({}){:.0}", "abs(*{}, x={})", "[{}, {}]"),
    *("faces[{}]{:.0}", "{}[{}]", "({} if {} else 1)", "(lambda: {})({})", "{}.real{:.0}", "f'{{{}}}'{:.0}"),
]
EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)


def check_clear(error):
    assert error.cause
    assert error.remedy
    assert len(str(error)) < 1000


def check_answer(load, *source, **options):
    """Loading and solving may be refused. Writing a game that loaded, and reading it back, may not."""
    try:
        game = load(*source, **options)
    except bo.BoardOddsError as error:
        return check_clear(error)
    assert bo.loads(game.to_yaml()) == game
    try:
        result = bo.solve(game, max_states=500)
    except bo.BoardOddsError as error:
        return check_clear(error)
    assert result.to_json()
    assert result.finish is None or 0 <= result.finish <= 1
    return result


def check_play(load, *source, policy="random", **options):
    """For games with choices, where solving would be slow: a few turns are played instead."""
    try:
        game = load(*source, **options)
    except bo.BoardOddsError as error:
        return check_clear(error)
    assert bo.loads(game.to_yaml()) == game
    assert all(isinstance(variant_words(game, name), str) for name in game.variants)
    try:
        transcript = bo.play(game, policy=policy, seed=1, max_turns=8)
    except bo.BoardOddsError as error:
        return check_clear(error)
    assert transcript.to_json()
    return transcript


def test_sound_input_reaches_the_last_check():
    assert check_answer(bo.loads, shipped_text("chutes")).finish == 1
    assert check_play(bo.loads, shipped_text("party")).steps


EDITS = st.lists(
    st.tuples(st.integers(0, 999), st.integers(0, 6), st.sampled_from(PIECES)), min_size=1, max_size=3
)


def damaged(text, edits):
    for where, length, piece in edits:
        cut = len(text) * where // 1000
        text = text[:cut] + piece + text[cut + length :]
    return text


@settings(max_examples=400)
@given(SHIPPED, EDITS)
def test_damaged_text(text, edits):
    check_answer(bo.loads, damaged(text, edits))


@settings(max_examples=150)
@given(WITH_CHOICES, EDITS)
def test_damaged_text_of_a_game_with_choices(text, edits):
    check_play(bo.loads, damaged(text, edits))


@settings(max_examples=150)
@given(st.binary(max_size=40))
def test_any_bytes(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "bytes.yaml"
    path.write_bytes(data)
    check_answer(bo.load, path)


def paths(data, above=()):
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in children:
        yield ".".join(map(str, (*above, key)))
        yield from paths(value, (*above, key))


@settings(max_examples=150)
@given(mixed_games(), st.integers(0, 999), VALUES)
def test_any_value_at_any_key(game, where, value):
    keys = list(paths(game))
    check_answer(bo.load, game, settings={keys[where % len(keys)]: value})


@settings(max_examples=400)
@given(EXPRESSIONS | st.text("roll+-*/%()[]<=,.1 '", max_size=12), st.sampled_from(["move", "goto", "if"]))
def test_any_expression(expression, verb):
    effect = {verb: expression} | ({"then": {"move": 1}} if verb == "if" else {})
    game = {
        "size": 4,
        "overshoot": "bounce",
        "dice": "2d2",
        "tags": {"t": [1]},
        "counters": {"n": {"max": 1}},
    }
    check_answer(bo.load, game | {"on_roll": effect})


TABLE_KEYS = [
    "choose",
    "rivals",
    "dice",
    "leave",
    "options",
    "when",
    "do",
    "count",
    "ring",
    "act",
    "piece",
    2,
]
TABLE_VALUES = st.recursive(
    SCALARS
    | st.sampled_from([1, 2, 2**63 - 1, "random", "act", "fuel", "target", "square", "block", "prize[9]"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(TABLE_KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(games_with_every_key(), st.integers(0, 999), TABLE_VALUES)
def test_any_value_at_any_key_of_the_table(game, where, value):
    keys = list(paths(game))
    check_play(bo.load, game, settings={keys[where % len(keys)]: value})


@settings(max_examples=150)
@given(st.sampled_from(["prize[{}]", "max_rival({})", "min_rival({}) + seat", "{} in prize"]), EXPRESSIONS)
def test_any_expression_as_a_score(form, expression):
    game = {
        "size": 4,
        "overshoot": "bounce",
        "dice": "2d2",
        "tags": {"t": [1]},
        "counters": {"n": {"by_square": True}},
        "params": {"prize": [0, 2]},
        "seats": {"usual": 2},
        "on_roll": [{"move": "roll"}, {"choose": "c"}],
        "choices": {"c": {"options": {"a": {}, "b": {}}}},
        "policies": {"p": {"c": {"b": form.format(expression)}}},
    }
    check_play(bo.load, game, policy="p")
