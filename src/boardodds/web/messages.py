"""What the server and a worker say to each other."""

import json
from enum import Enum, auto
from typing import Any, NamedTuple

from boardodds.errors import BoardOddsError, LimitError, message, shorten
from boardodds.phrases import worded
from boardodds.web.controls import in_studio


class Kind(Enum):
    # To a worker.
    ASK = auto()
    CANCEL = auto()
    # From a worker.
    READY = auto()
    PROGRESS = auto()
    RESULT = auto()
    REFUSAL = auto()
    FAULT = auto()


class Message(NamedTuple):
    kind: Kind
    body: bytes = b""
    job: str = ""  # the one that is asked for
    is_compiling: bool = False  # whether the worker is, from now until its next message


def encode(value: Any) -> bytes:
    return json.dumps(value, allow_nan=False, separators=(",", ":")).encode()


def complaint(error: BoardOddsError) -> bytes:
    """An error as the page receives it."""
    file, cause, remedy = (
        text and worded(text, in_studio) for text in (error.file, error.cause, error.remedy)
    )
    where = {"file": file, "line": error.line, "key": ".".join(shorten(str(s)) for s in error.path)}
    what = {"message": message(error, in_studio), "cause": cause, "remedy": remedy}
    return encode({"error": what | where | {"limit": isinstance(error, LimitError)}})
