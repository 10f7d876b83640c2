"""Functions about game files themselves."""

from __future__ import annotations

import json

from boardodds import limits
from boardodds.game import document
from boardodds.game.house_rules import in_words
from boardodds.game.json_schema import json_schema
from boardodds.game.loading import GameSource, load, shipped_names
from boardodds.results.base import FrozenDict
from boardodds.results.catalog import Catalog, Checkup, Document, ShippedGame


def games() -> Catalog:
    """The shipped games."""
    loaded = {name: load(name) for name in shipped_names()}
    return Catalog(
        tuple(
            ShippedGame(
                name=name,
                title=game.name,
                about=game.file.about or "",
                variants=game.variants,
                house_rules=FrozenDict({v: in_words(patch) for v, patch in game.file.variants.items()}),
            )
            for name, game in loaded.items()
        )
    )


def show(game: GameSource) -> Document:
    """The game file with its patches applied. A file without any is given as it was written."""
    game = load(game)
    origin = game.origin
    as_written = origin.text if not (origin.variants or origin.settings) else None
    return Document(as_written or game.to_yaml(), json.dumps(game.to_dict()))


def check(game: GameSource, *, max_states: int = limits.STATES) -> Checkup:
    """Validate a game, and warn of unreachable squares, traps and rules that do nothing."""
    from boardodds.analysis.checkup import checkup
    from boardodds.figures.question import state_limit

    return checkup(load(game), state_limit(max_states))


def schema() -> Document:
    """The JSON Schema of game files, for editors."""
    data = json_schema()
    return Document(document.dump(data), json.dumps(data))
