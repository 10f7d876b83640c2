"""What a worker does for each route."""

from __future__ import annotations

from contextlib import suppress

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError
from boardodds.game.loading import shipped_text
from boardodds.phrases import mentions
from boardodds.web import messages, requests
from boardodds.web.jobs import choices, design, forms, games, money, odds, table  # noqa: F401 (each lists its jobs)
from boardodds.web.jobs.registry import JOBS, Tell

__all__ = ["JOBS", "answer", "warm_up"]


def answer(name: str, body: bytes, tell: Tell) -> bytes:
    kind, job = JOBS[name]
    try:
        result = job.run(requests.read(kind, body), tell)
    except MemoryError:
        raise LimitError("there is not enough memory", "Try a smaller game, or fewer players.") from None
    except LimitError as error:
        if mentions(error.remedy, "max_states"):
            error.remedy = (
                f"The studio stops at {limits.STUDIO_STATES:,} states. Try fewer players or a simulation, "
                "or use the command line, which goes further."
            )
        raise
    if isinstance(result, dict):
        return messages.encode(result)
    return result if isinstance(result, bytes) else result.encode()


def warm_up() -> None:
    """Pay for the imports before anyone waits for an answer."""
    with suppress(BoardOddsError):
        answer("solve", messages.encode({"text": shipped_text("chutes")}), lambda progress: None)
