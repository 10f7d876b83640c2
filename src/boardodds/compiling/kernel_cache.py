"""Where a compiled kernel is kept: a folder of its own in the user's cache, which BOARDODDS_CACHE moves.

Numba's own cache misses an edit to a helper in another file, and runs damaged machine code as it finds it. So
the folder is named after all that the kernel can reach, and holds a checksum of its files.
"""

from __future__ import annotations

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np

from boardodds.files import cache_folder

_COMPILERS = {Path(__file__).with_name(name) for name in ("jit.py", "views.py")}
_CONSTANTS = (int, float, str, tuple, np.generic, np.ndarray, np.dtype)
_CHECKSUM = "checksum"


def folder_for(kernel: Callable[..., Any], arguments: list[Any]) -> Path:
    files, constants = _reached(kernel)
    sources = [(str(path), path.read_bytes()) for path in sorted(files | _COMPILERS)]
    shapes = [_field_names(argument) for argument in arguments]
    key = repr((sys.version, numba.__version__, sources, sorted(constants.items()), shapes))
    return cache_folder() / f"{kernel.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def is_whole(folder: Path) -> bool:
    sealed = folder / _CHECKSUM
    return sealed.is_file() and sealed.read_bytes() == _checksum(folder)


def empty(folder: Path) -> None:
    """Make the folder ready to be written, or raise OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _CHECKSUM).write_bytes(b"")
    for path in _compiled_files(folder):
        path.unlink(missing_ok=True)


def seal(folder: Path) -> None:
    (folder / _CHECKSUM).write_bytes(_checksum(folder))


def _compiled_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.nb[ic]"))


def _checksum(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _compiled_files(folder))).digest()


def _reached(kernel: Callable[..., Any]) -> tuple[set[Path], dict[str, Any]]:
    """The files of the functions that a kernel can call, and the constants that those read from anywhere."""
    package = kernel.__module__.partition(".")[0]
    files, constants, functions = set(), {}, [kernel]
    for function in functions:
        files.add(Path(inspect.getfile(function)))
        for name, value in _named_by(function):
            value = inspect.unwrap(value) if callable(value) else value
            if inspect.isfunction(value):
                if value.__module__.partition(".")[0] == package and value not in functions:
                    functions.append(value)
            elif isinstance(value, _CONSTANTS):
                constants[f"{function.__module__}.{name}"] = _spelt(value)
            elif inspect.isclass(value) and hasattr(value, "_fields"):
                constants[f"{function.__module__}.{name}"] = value._fields
    return files, constants


def _named_by(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """The globals that a function names. For `codes.RENT`, that is the module's member."""
    names = set(_names(function.__code__))
    yield f"{function.__qualname__}.defaults", function.__defaults__
    for name in names & function.__globals__.keys():
        value = function.__globals__[name]
        if inspect.ismodule(value):
            yield from ((f"{name}.{member}", vars(value)[member]) for member in names & vars(value).keys())
        else:
            yield name, value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _spelt(constant: Any) -> str:
    return repr(constant.tolist() if isinstance(constant, np.ndarray) else constant)


def _field_names(argument: Any) -> list[Any]:
    """Numba knows a named tuple by its class and its types, and would miss two fields changing places."""
    if not isinstance(argument, tuple):
        return []
    return [(name, _field_names(value)) for name, value in argument._asdict().items()]  # type: ignore[attr-defined]
