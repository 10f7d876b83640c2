"""Solutions that are kept for the next question: the latest in memory, and large ones in the user's cache."""

from __future__ import annotations

import hashlib
import os
import threading
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.best.solution import ARRAYS, Solution
from boardodds.errors import BoardOddsError
from boardodds.files import cache_folder, replacing

Arrays = dict[str, Any]

_WORTH_A_FILE = 50_000  # states
_IN_MEMORY = 3
_latest: dict[Path, Arrays] = {}
_changing = threading.Lock()


def place_of(solution: Solution) -> Path:
    """Named after all that decides the solution. Where play begins does not: more states can be added."""
    program, book = solution.program, solution.program.game.rules
    solved = [policy if policy in ("best", "best-alone") else "" for policy in program.policies]
    weights = (
        [list(d.throws.values()) for d in book.dice_sets],
        [[c.count for c in d.cards] for d in book.decks],
    )
    key = repr(
        (_code(), sorted(vars(program.rules).items()), weights, solved, solution.memory.by_wait, solution.gap)
    )
    return cache_folder() / "best-play" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"


def fetch(place: Path) -> Arrays | None:
    """Nothing may change the arrays. A file that fails its checksums is as good as none."""
    if (arrays := _latest.get(place)) is None:
        try:
            with zipfile.ZipFile(place) as file:
                arrays = {Path(name).stem: _read(file, name) for name in file.namelist()}
        except Exception:  # damage shows in many ways
            return None
        if arrays.keys() != ARRAYS:
            return None
        _remember(place, arrays)
    with suppress(OSError):
        os.utime(place)
    return arrays


def _read(file: zipfile.ZipFile, name: str) -> Any:
    with file.open(name) as member:
        array = np.lib.format.read_array(member)
        if member.read():  # reaching the end is what tests the checksum
            raise ValueError(name)
    return array


def keep(place: Path, arrays: Arrays) -> None:
    _remember(place, arrays)
    size = sum(array.nbytes for array in arrays.values())
    if len(arrays["picks"]) < _WORTH_A_FILE or size > limits.BEST_CACHE_BYTES:
        return
    with suppress(OSError, BoardOddsError):  # the cache cannot be written, or the disk is full
        place.parent.mkdir(parents=True, exist_ok=True)
        _make_room(place.parent, size)
        with replacing(place) as draft, draft.open("wb") as file:
            np.savez(file, **arrays)


def _remember(place: Path, arrays: Arrays) -> None:
    with _changing:
        _latest.pop(place, None)
        _latest[place] = arrays
        for oldest in list(_latest)[:-_IN_MEMORY]:
            del _latest[oldest]


def _make_room(folder: Path, size: int) -> None:
    """Those least lately used go first."""
    files = [path for path in folder.iterdir() if path.is_file()]
    for path in sorted(files, key=lambda path: -path.stat().st_mtime):
        size += path.stat().st_size
        if size > limits.BEST_CACHE_BYTES:
            path.unlink(missing_ok=True)


@cache
def _code() -> str:
    package = Path(__file__).parents[1]
    sources = (path for folder in ("best", "graph", "rules") for path in (package / folder).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
