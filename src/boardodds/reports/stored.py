"""Stored runs as sets of rules: each one's game, and what tells it from the others."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from boardodds.analysis.combinations import varied_words
from boardodds.errors import BoardOddsError, StoreError, listing, quote
from boardodds.files import PathLike
from boardodds.game.loading import loads
from boardodds.game.model import Game
from boardodds.game.patches import value_at
from boardodds.phrases import phrase
from boardodds.results.comparison import settings_title
from boardodds.results.stored import Run


class StoredRules(NamedTuple):
    run: Run
    game: Game
    settings: dict[str, Any]  # what differs among the runs, as `compare` would vary it
    words: dict[str, str]  # each of `settings`, for people
    label: str


def picked_runs(db: PathLike, picked: Sequence[int], most: int) -> list[Run]:
    """Those `picked`, or else the latest."""
    from boardodds.store.reader import list_runs

    found = {run.run_id: run for run in list_runs(db).runs}
    if missing := [run for run in picked if run not in found]:
        cause = f"there is no such run as {quote(missing[0])}"
        raise StoreError(cause, f"Choose from: {listing(found)}.", file=str(db))
    if not found:
        raise StoreError(
            "no run is stored here", phrase("Store one with {simulate()} and {db}."), file=str(db)
        )
    if not picked and len(found) > most:
        notice = phrase("Drawing the latest {most} runs; {runs} picks others.", most=most)
        logging.getLogger("boardodds").info(notice)
    return [found[run] for run in dict.fromkeys(picked)] or list(found.values())[-most:]


def told_apart(runs: Sequence[Run]) -> list[StoredRules]:
    """Facts come from a run's columns, never from its label. A label that the user chose is kept."""
    games = [_game(run) for run in runs]
    facts = [_facts(run, game, runs) for run, game in zip(runs, games, strict=True)]
    columns = {key: [each[key] for each in facts] for key in (facts[0] if facts else ())}
    changes = {key: sum(a != b for a, b in pairwise(values)) for key, values in columns.items()}
    varied = {key: columns[key] for key in sorted(changes, key=changes.__getitem__) if changes[key]}
    several_games = len({run.game_name for run in runs}) > 1
    told = []
    for run, game, each in zip(runs, games, facts, strict=True):
        settings = {key: each[key] for key in varied}
        words = _heading(run, several_games) | varied_words(game, settings, varied)
        if several_games and not run.variants:
            words.pop("with", None)
        label = run.label if _chosen_by_user(run) else settings_title(words)
        told.append(StoredRules(run, game, settings, words, label))
    labels = [rules.label for rules in told]
    if len(set(labels)) < len(labels):
        return [r._replace(label=f"Run {r.run.run_id}: {r.label}".removesuffix(": ")) for r in told]
    return told


def _game(run: Run) -> Game:
    """Its file has the house rules in it already. Applied again, they change nothing and are on record."""
    game = loads(run.game_file, name=run.game_name)
    for settings in (run.settings, {}):
        with suppress(BoardOddsError):
            if (patched := game.patched(run.variants, settings)).to_dict() == game.to_dict():
                return patched
    return game


def _facts(run: Run, game: Game, runs: Sequence[Run]) -> dict[str, Any]:
    facts: dict[str, Any] = {"players": run.players}
    if all(other.game_name == run.game_name for other in runs):
        data = game.to_dict()
        facts |= {key: value_at(data, key.split(".")) for other in runs for key in other.settings}
        facts["from"] = list(dict.fromkeys(run.options.get("start", ())))
    own = [name for name in run.variants if not all(name in other.variants for other in runs)]
    return facts | {"with": "+".join(own) or "none"}


def _heading(run: Run, several_games: bool) -> dict[str, str]:
    words = {"game": run.game_name} if several_games else {}
    if run.kind == "tournament":
        words["strategies"] = " against ".join(dict.fromkeys(s["name"] for s in run.options["strategies"]))
    if "position" in run.options:
        words["position"] = "from a position"
    return words


def _chosen_by_user(run: Run) -> bool:
    """Schema 1 does not record this. The usual labels are the game's name, or hold a varied KEY=."""
    if run.label.partition(": ")[0] == run.game_name.partition(": ")[0]:
        return False
    return not any(f"{key}=" in run.label for key in (*run.settings, "with", "players", "from"))
