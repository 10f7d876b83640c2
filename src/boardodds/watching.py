"""How far a long solve has got. A front end listens, without every call between having to pass it on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Stage(NamedTuple):
    doing: str
    done: int  # states
    total: int | None  # None while more are still being found


Listener = Callable[[Stage | None], None]  # None says that the work is over. Raising stops it.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stage(doing: str) -> Iterator[Callable[[int, int | None], None]]:
    """Yields a function to call, now and then, with the states done and their total."""
    listener = _listener.get() or (lambda stage: None)
    try:
        yield lambda done, total: listener(Stage(doing, done, total))
    finally:
        listener(None)
