"""Declaring kernels, and the functions that they call. A kernel is compiled when it is first called."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, register_jitable

from boardodds.compiling import kernel_cache
from boardodds.compiling.notice import announce
from boardodds.compiling.views import viewed

F = TypeVar("F", bound=Callable[..., Any])
_OPTIONS = {"nogil": True, "error_model": "numpy"}
_compiling = threading.Lock()
_callable: list[Any] = []  # kept, so that their addresses stay good


def kernel(function: F) -> F:
    """An entry point, called from Python. It releases the GIL, and sees its arrays as `views`."""
    compiled = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        views = [viewed(argument) for argument in arguments]
        if compiled is None:
            with _compiling:
                compiled = compiled or _compile(function, views)
        return compiled(*views)

    return cast(F, call)


def helper(function: F) -> F:
    """A function that kernels call. It stays a plain function for Python.

    Left unsaid, `forceinline` is inherited, and all beneath an `inlined` caller would be copied too.
    """
    return cast(F, register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """A helper that is copied into its callers: a short one, or one on a hot path."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def spliced(function: F) -> F:
    """A helper that has one caller, and calls many others. It is compiled only as part of that caller.

    Numba optimises any other helper together with all that it calls, so a long chain is slow to compile.
    """
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def address_of(function: Callable[..., None], signature: Any) -> int:
    """Compile a function for kernels to `call`, so that none of them need compile it again."""
    folder = kernel_cache.folder_for(function, [])
    with _compiling:
        try:
            if not (kept := kernel_cache.is_whole(folder)):
                announce(function)
                kernel_cache.empty(folder)
            with _caching_in(folder):
                compiled = numba.cfunc(signature, cache=True, error_model="numpy")(function)
            if not kept or not compiled.cache_hits:
                kernel_cache.seal(folder)
        except OSError:  # the cache cannot be written, or the disk is full
            compiled = numba.cfunc(signature, error_model="numpy")(function)
    _callable.append(compiled)
    return int(compiled.address)


@intrinsic  # type: ignore[untyped-decorator]
def call(context: Any, address: Any, first: Any, second: Any, number: Any) -> Any:
    """In a kernel, call the function at an address, with two records (by their addresses) and a number."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word, pointer = context.get_value_type(types.int64), context.get_value_type(types.voidptr)
        kind = ir.FunctionType(ir.VoidType(), [pointer, pointer, word])
        records = [builder.inttoptr(address, pointer) for address in arguments[1:3]]
        builder.call(builder.inttoptr(arguments[0], kind.as_pointer()), [*records, arguments[3]])
        return context.get_constant(types.none, None)

    return types.none(*[types.int64] * 4), write


def _compile(function: Callable[..., Any], arguments: list[Any]) -> Any:
    folder, signature = kernel_cache.folder_for(function, arguments), tuple(map(numba.typeof, arguments))
    compiled = numba.njit(**_OPTIONS)(function)
    try:
        if not (kept := kernel_cache.is_whole(folder)):
            announce(function)
            kernel_cache.empty(folder)
        with _caching_in(folder):
            compiled = numba.njit(cache=True, **_OPTIONS)(function)
        compiled.compile(signature)
        if not kept or compiled.stats.cache_misses:
            kernel_cache.seal(folder)
    except OSError:  # the cache cannot be written, or the disk is full
        if not compiled.signatures:
            compiled = numba.njit(**_OPTIONS)(function)
            compiled.compile(signature)
    compiled.disable_compile()
    return compiled


@contextmanager
def _caching_in(folder: Path) -> Iterator[None]:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = usual
