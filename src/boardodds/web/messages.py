"""The messages between the server and a worker: a kind, a length and so many bytes."""

import json
import struct
from typing import Any

from boardodds.errors import BoardOddsError, LimitError, message, shorten
from boardodds.phrases import worded
from boardodds.web.controls import in_studio

HEADER = struct.Struct("!cI")
ASK, CANCEL = b"a", b"c"  # to a worker
READY, PROGRESS, RESULT, REFUSAL, FAULT = b"y", b"p", b"r", b"n", b"f"  # from a worker


def frame(kind: bytes, body: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(body)) + body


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
