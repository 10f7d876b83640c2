"""Knowing when Numba compiles, from its events. Importing this loads Numba."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numba.core import event


class _Listener(event.Listener):  # type: ignore[misc]
    """The compiler's lock is also held to read the cache, so only a pass shows that it compiles."""

    def __init__(self, tell: Callable[[bool], None]) -> None:
        self.tell, self.locks, self.is_compiling = tell, 0, False

    def on_start(self, news: Any) -> None:
        if news.kind == "numba:compiler_lock":
            self.locks += 1
        elif not self.is_compiling:
            self.is_compiling = True
            self.tell(True)

    def on_end(self, news: Any) -> None:
        if news.kind == "numba:compiler_lock":
            self.locks -= 1
            if self.is_compiling and not self.locks:
                self.is_compiling = False
                self.tell(False)


def watch_compiling(tell: Callable[[bool], None]) -> None:
    """From now on, `tell(True)` as each compile begins, and `tell(False)` as it ends."""
    listener = _Listener(tell)
    for kind in ("numba:compiler_lock", "numba:run_pass"):
        event.register(kind, listener)
