"""Reading users' files, and writing results whole or not at all."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boardodds import inputs, limits
from boardodds.errors import BoardOddsError, LimitError
from boardodds.phrases import phrase

PathLike = str | os.PathLike[str]


def check_size(size: int, name: str) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError("the file is over the limit of 10 MB", "Check that it is the right file.", file=name)


def read_bytes(path: PathLike) -> bytes:
    inputs.note(path)
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BoardOddsError(f"cannot read the file ({reason})", "Check its path.", file=str(path)) from None
    check_size(len(data), str(path))
    return data


def decode(data: bytes, name: str) -> str:
    """The text of a file saved in any usual encoding, with plain line ends."""
    from charset_normalizer import from_bytes

    # A short file is too little to judge by its letters, so the threshold passes whatever decodes.
    unmarked = ["utf_16_le", "utf_16_be"] if b"\0" in data[:4] else ["utf_8", "cp1252"]
    encodings = ["utf_16", "utf_32", *unmarked]
    readings = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    reading = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    text = data.decode("cp1252", errors="replace") if reading is None else str(reading)  # a stray byte
    if "\0" in text:
        raise BoardOddsError("this is not a text file", "Save it as UTF-8 text.", file=name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path), str(path))


@contextmanager
def replacing(path: PathLike, *, editing: bool = False) -> Iterator[Path]:
    """A scratch path that takes the place of `path` if the block succeeds.

    Only `editing`, as when a game file is saved again, may replace a file that was read as an input.
    """
    if not editing:
        inputs.spare(path)
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{secrets.token_hex(6)}.part{target.suffix}")
    try:
        try:
            if target.exists() and not target.is_file():
                raise OSError(0, "it is not an ordinary file")
            yield scratch
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise BoardOddsError(
            f"cannot write the file ({error.strerror or error})",
            "Check that its folder exists, is writable and has room.",
            file=str(path),
        ) from None


def write_file(path: PathLike, content: str | bytes, *, editing: bool = False) -> None:
    with replacing(path, editing=editing) as scratch, scratch.open("xb") as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


def back_up(path: PathLike, replacement: str) -> Path | None:
    """Copy a file that is about to change to NAME.bak, or NAME.bak2 and so on. No backup is ever replaced."""
    file = Path(path)
    if not file.is_file():
        return None
    try:
        content = file.read_bytes()
    except OSError as error:
        cause = f"cannot make a backup of the file ({error.strerror})"
        raise BoardOddsError(cause, "It is untouched; choose another name.", file=str(path)) from None
    if content == replacement.encode(errors="replace"):
        return None
    backup, number = file.with_name(f"{file.name}.bak"), 1
    while os.path.lexists(backup):
        number += 1
        backup = file.with_name(f"{file.name}.bak{number}")
    write_file(backup, content)
    backup.chmod(file.stat().st_mode)
    return backup


def cache_folder() -> Path:
    """Where compiled kernels and the chart script are kept."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("BOARDODDS_CACHE") or user_cache_path("boardodds"))


def check_absent(path: PathLike) -> None:
    """For a game file, which may be someone's only copy."""
    if Path(path).exists():
        raise BoardOddsError(
            "the file exists already",
            phrase("Choose another name, or replace it with {force}."),
            file=str(path),
        )


def check_folder(path: PathLike) -> None:
    """Fail now, and not after long work, if `path` could not be written."""
    if not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise BoardOddsError("the file's folder is missing or read-only", "Choose another.", file=str(path))
