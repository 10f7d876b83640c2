"""How far a long solve has got. A front end listens, without every call between having to pass it on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Stage(NamedTuple):
    doing: str
    done: int
    total: int | None  # None while it is not known
    unit: str = "states"

    @property
    def words(self) -> str:
        of = "" if self.total is None else f" of {self.total:,}"
        return f"{self.doing}: {self.done:,}{of} {self.unit}."


Listener = Callable[[Stage | None], None]  # None says that the work is over. Raising stops it.
Tell = Callable[[int, int | None], None]
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Those that were listening already go on, and are told after this one."""
    token = _listeners.set((listener, *_listeners.get()) if listener else _listeners.get())
    try:
        yield
    finally:
        _listeners.reset(token)


@contextmanager
def stage(doing: str, unit: str = "states") -> Iterator[Tell]:
    """Yields a function to call, now and then, with how many are done and their total."""
    listeners = _listeners.get()

    def tell_all(news: Stage | None) -> None:
        for listener in listeners:
            listener(news)

    try:
        yield lambda done, total: tell_all(Stage(doing, done, total, unit))
    finally:
        tell_all(None)
