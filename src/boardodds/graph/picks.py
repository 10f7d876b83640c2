"""A solved policy, as kernels read it: the option to take at a live table."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

import numpy as np

from boardodds.compiling.jit import helper, inlined
from boardodds.graph.keys import ABSENT, Keys, find
from boardodds.rules.compiled import Machine

BY_CHANCE = -1  # the mover has no solved policy
UNSEEN = -2  # it has, but this table is not solved yet

NO_BOOK, BEST_BOOK, ALONE_BOOK = range(3)


class Book(NamedTuple):
    keys: Keys  # which read the live table
    picks: Any  # by node: a position among the open options


class Picker(NamedTuple):
    """Each thread needs its own."""

    book_of: Any  # by seat
    best: Book
    alone: Book
    scratch: Any  # with room for the longest key


class Chooser(Protocol):
    @property
    def picker(self) -> Picker: ...

    def learn(self, machine: Machine) -> None:
        """Solve a table that is UNSEEN. The `picker` must then be taken afresh."""


@inlined
def pick(picker: Picker, machine: Machine) -> int:
    """For a table that waits at a choice: a position among the open options, BY_CHANCE or UNSEEN."""
    book = picker.book_of[machine.table[0].mover]
    if book == NO_BOOK:
        return BY_CHANCE
    return _look_up(picker.best if book == BEST_BOOK else picker.alone, machine, picker.scratch)


@helper
def _look_up(book: Book, machine: Machine, scratch: Any) -> int:
    node = find(book.keys, machine, scratch)
    return UNSEEN if node == ABSENT else np.int64(book.picks[node])  # type: ignore[return-value]


def no_book() -> Book:
    nothing = np.zeros(1, np.int64)
    return Book(Keys(1, nothing, nothing, nothing, np.zeros(0, np.uint8), nothing), np.zeros(0, np.int32))


def no_picker(players: int) -> Picker:
    return Picker(np.full(players, NO_BOOK, np.int64), no_book(), no_book(), np.zeros(0, np.uint8))
