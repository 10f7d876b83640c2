"""Sets of groups, with a bit for each."""

from __future__ import annotations

from typing import Any

import numba
from numba.extending import intrinsic

from boardodds.compiling.jit import inlined


@intrinsic  # type: ignore[untyped-decorator]
def _lowest_bit(typing: Any, bits: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, True))

    return numba.int64(numba.int64), lower


@inlined
def take_first(groups: int) -> tuple[int, int]:
    """The first of a set of groups, and the rest of the set."""
    return _lowest_bit(groups), groups & (groups - 1)
