"""The shape of a game file. It checks types, and is the source of the JSON Schema.

What needs the whole game to judge (squares, names, expressions) is checked in `compiler`.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, WithJsonSchema

from boardodds import limits
from boardodds.game.economy_schema import Economy
from boardodds.game.shapes import Flag, Formula, Integer, Section, Square, Text, loosely

FORMAT = 1
COLOR = r"^(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})$"
Color = Annotated[str, Field(pattern=COLOR)]
Condition = Annotated[bool | str, *loosely(bool, str, want="a condition, such as `roll == 6`")]
Effects = Annotated[Any, WithJsonSchema({"x-ref": "#/$defs/Effects"})]
Meeting = Literal["share", "bump", "swap", "block"]
Count = Annotated[Integer, Field(ge=1)]
Players = Annotated[int, Field(ge=1, le=limits.PLAYERS)]
Dice = Annotated[
    Any,
    WithJsonSchema(
        {"type": ["string", "array", "object"], "examples": ["d6", "2d6", "none", [1, 1, 2], {"1": "1/3"}]}
    ),
]


def _one_or_several(*types: type, want: str) -> PlainValidator:
    def check(value: Any) -> Any:
        items = value if isinstance(value, list) else [value]
        if not items or any(type(item) not in types for item in items):
            raise ValueError(f"Give {want}.")
        if any(type(item) is int and abs(item) > limits.INT64 for item in items):
            raise ValueError("Keep it within 64 bits.")
        return value

    return PlainValidator(check)


_SQUARE, _SCORE = {"type": ["integer", "string"]}, {"type": ["integer", "string", "boolean"]}
Links = Annotated[
    int | str | list[int | str],
    _one_or_several(int, str, want="a square, or a list of squares"),
    WithJsonSchema({"anyOf": [_SQUARE, {"type": "array", "items": _SQUARE, "minItems": 1}]}),
]
Param = Annotated[
    int | list[int],
    _one_or_several(int, want="a whole number, or a list of them"),
    WithJsonSchema({"type": ["integer", "array"], "items": {"type": "integer"}, "minItems": 1}),
]
Scores = Annotated[
    Any, WithJsonSchema({"anyOf": [_SCORE, {"type": "object", "additionalProperties": _SCORE}]})
]


class Effect(Section):
    """One verb, with its options."""

    move: Formula | None = Field(None, description="Squares forwards, or backwards if negative.")
    advance_to: Formula | None = Field(None, description="Forwards to a square, passing those between.")
    goto: Formula | None = Field(None, description="Straight to a square, passing nothing.")
    next: Text | None = Field(None, description="Forwards to the next square with this tag.")
    hold: Text | None = Field(None, description="Into this hold.")
    draw: Text | None = Field(None, description="Draw a card from this deck.")
    choose: Text | None = Field(None, description="The mover picks an open option of this choice.")
    miss_turns: Formula | None = Field(None, description="The turns still to miss become at least this.")
    roll_again: Flag | None = Field(None, description="The same player rolls again.")
    add: dict[str, Formula] | None = Field(None, description="Add to counters.")
    set: dict[str, Formula] | None = Field(None, description="Set counters.")
    rivals: Effects = Field(None, description="Effects for each rival still playing.")
    top_rival: Effects = Field(None, description="Effects for the leading rival.")
    dice: Dice = Field(None, description="In `before_roll`: this roll throws these dice.")
    leave: Flag | None = Field(None, description="In `before_roll`: a token in a hold leaves it.")
    if_: Condition | None = Field(None, alias="if", description="A condition that picks `then` or `else`.")
    then: Effects = None
    else_: Effects = Field(None, alias="else")
    count: Formula = Field(1, description="With `next`: 2 is the second next square.")
    land: Condition = Field(True, description="With a move: false keeps the square from acting.")


class Again(Section):
    """Extra rolls."""

    when: Condition = Field(description="A throw that meets this earns another roll.")
    limit: Count | None = Field(None, description="This many in a row run `then`.")
    then: Effects = None
    squares: Literal["act", "wait"] = Field("act", description="Whether squares act between the rolls.")


class Hold(Section):
    """An off-track cell, such as jail."""

    name: Text | None = None
    at: Square = Field(description="The square from which a token moves on.")
    release: Condition = Field(description="`always`, `rescue` or a condition on the throw.")
    tries: Count | None = Field(None, description="This try always leaves.")
    again: Flag = Field(False, description="Whether the releasing throw can earn an extra roll.")


class Card(Section):
    name: Text | None = None
    count: Annotated[int, Field(ge=0, le=limits.CARDS)] = 1
    do: Effects = None


class Deck(Section):
    mode: Literal["replace", "reshuffle", "cycle"] = "replace"
    cards: dict[str, Card]


class Option(Section):
    name: Text | None = None
    when: Condition = Field(True, description="The option is open only while this holds.")
    do: Effects = None


class Choice(Section):
    """A deck from which the mover picks."""

    options: dict[str, Option]


class Seats(Section):
    usual: Players = Field(default=1, description="The number of players, unless another is asked for.")
    max: Players = Field(default=limits.PLAYERS, description="The most players.")


class Common(Section):
    """The squares on which rivals' pieces meet."""

    first: Square = 0
    last: Square | None = None
    ring: Count | None = Field(
        default=None, description="The cells of a ring that each seat joins at its own side."
    )
    sides: Count | None = Field(default=None, description="The sides of that ring.")


class Pieces(Section):
    """Several pieces for each seat."""

    count: Annotated[int, Field(ge=1, le=limits.PIECES)]
    common: Common = Field(default_factory=Common)
    stack: Flag = Field(True, description="Whether a seat's pieces may share a square.")
    walls: Count | None = Field(None, description="So many pieces of one seat on a cell bar rivals.")


class Counter(Section):
    """A number that each seat carries."""

    start: Integer = 0
    min: Integer | None = None
    max: Integer | None = None
    shared: Flag = Field(False, description="One value for the whole table.")
    by_square: Flag = Field(False, description="One value for each square.")


def _is_point(value: Any) -> bool:
    if not isinstance(value, list) or len(value) != 2:
        return False
    return all(type(number) in (int, float) and abs(number) <= limits.COLUMNS for number in value)


def _position(value: Any) -> Any:
    if isinstance(value, list) and _is_point(value[:2]):
        size = value[2:]
        if not size or (_is_point(size) and min(size) >= 0.5):
            return value
    raise ValueError(
        f"Give [column, row], or [column, row, width, height]: numbers up to {limits.COLUMNS:,}, "
        "and a size of at least 0.5."
    )


def _corners(value: Any) -> Any:
    if isinstance(value, list) and len(value) >= 2 and all(map(_is_point, value)):
        return value
    raise ValueError(
        f"Give two or more corners, as in [[0, 0], [5, 0], [5, 3]], with numbers up to {limits.COLUMNS:,}."
    )


_POINT = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
Position = Annotated[list[float], PlainValidator(_position), WithJsonSchema(_POINT | {"maxItems": 4})]
Corners = Annotated[
    list[list[float]],
    PlainValidator(_corners),
    WithJsonSchema({"type": "array", "items": _POINT, "minItems": 2}),
]


class Positions(Section):
    """Where squares lie. Columns count to the right, and rows downwards."""

    places: dict[str, Position] = Field(
        {}, description="{square or hold: [column, row]}, or [column, row, width, height]."
    )
    paths: dict[str, Corners] = Field(
        {}, description="{first square: [corners]}: it and the next squares lie along this line."
    )


class Layout(Positions):
    """How to draw the board. It never changes a result."""

    columns: Annotated[int, Field(ge=1, le=limits.COLUMNS)] | None = Field(
        None, description="Squares in a row."
    )
    colors: dict[str, Color] = Field({}, description="A colour for a square or a tag.")
    sides: dict[str, Positions] = Field(
        {}, description="With `pieces`: {side: where its own squares lie}, from side 2."
    )


class GameFile(Section):
    """A boardodds game."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    name: Text | None = None
    about: Text | None = None
    source: Text | None = None
    track: Literal["line", "loop"] = "line"
    size: Annotated[int, Field(ge=1, le=limits.SQUARES)] = Field(
        description="A line has squares 0 to size; a loop has 0 to size - 1."
    )
    start: Square = Field(0, description="A square or a hold.")
    overshoot: Literal["win", "stay", "bounce", "restart"] | None = Field(
        None, description="What a move past the end of a line does."
    )
    dice: Dice = "d6"
    names: dict[str, Text] = Field({}, description="{square: name}")
    tags: dict[str, list[Square]] = Field({}, description="{tag: [squares]}")
    jumps: dict[str, Square] = Field({}, description="{from: to}: chutes and ladders.")
    chain_jumps: Flag = Field(False, description="Whether the jump at a jump's far end acts too.")
    links: dict[str, Links] = Field({}, description="{square: where a step leads}; a list is a fork.")
    stops: list[Square] = Field([], description="Squares or tags on which a forward move ends.")
    before_roll: Effects = Field(None, description="Effects that run before every throw.")
    on_roll: Effects = {"move": "roll"}  # noqa: RUF012 (pydantic copies defaults)
    on_land: dict[str, Effects] = Field({}, description="{square or tag: effects}")
    on_pass: dict[str, Effects] = Field({}, description="{square or tag: effects}")
    again: Again | None = None
    holds: dict[str, Hold] = Field({})
    decks: dict[str, Deck] = Field({})
    choices: dict[str, Choice] = Field({})
    policies: dict[str, dict[str, Scores]] = Field({}, description="{name: {choice: {option: score}}}")
    policy: Text = Field("best", description="How players choose, unless another policy is asked for.")
    params: dict[str, Param] = Field({}, description="Named numbers, or lists of them, for expressions.")
    counters: dict[str, Counter] = Field({})
    milestones: dict[str, dict[str, Effects]] = Field({}, description="{counter: {value: effects}}")
    finish: Condition | None = Field(None, description="Tested after every roll; where true, the token wins.")
    lose: Condition | None = Field(None, description="Tested after every roll; where true, the token is out.")
    ends: Literal["first", "round", "all"] = Field(
        "first", description="How long play goes on after a finish."
    )
    rounds: Count | None = Field(None, description="The game ends when this round is complete.")
    score: Formula | None = Field(None, description="When the game ends, the highest score wins.")
    seats: Seats = Field(default_factory=Seats)
    pieces: Pieces | None = None
    meet: Meeting = "share"
    meet_at: dict[str, Meeting] = Field({}, description="{square or tag: rule}, in place of `meet`.")
    on_meet: Effects = Field(None, description="Effects for a mover whose roll bumps or swaps anyone.")
    variants: dict[str, dict[str, Any]] = Field({}, description="{name: patch}: house rules.")
    layout: Layout | None = None
    economy: Economy | None = None
