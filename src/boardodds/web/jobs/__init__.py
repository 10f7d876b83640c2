"""What a worker does for each route. Only workers import this package."""

from __future__ import annotations

from contextlib import suppress

from boardodds.errors import BoardOddsError, LimitError
from boardodds.game.loading import shipped_text
from boardodds.phrases import mentions
from boardodds.web import asks, caps, frames
from boardodds.web.jobs import design, games, money, odds
from boardodds.web.jobs.news import Tell

JOBS = games.JOBS | odds.JOBS | design.JOBS | money.JOBS


def answer(name: str, body: bytes, tell: Tell) -> bytes:
    kind, job = JOBS[name]
    try:
        result = job(asks.read(kind, body), tell)
    except MemoryError:
        raise LimitError("there is not enough memory", "Try a smaller game, or fewer players.") from None
    except LimitError as error:
        if mentions(error.remedy, "max_states") or "--max-states" in error.remedy:
            error.remedy = (
                f"The studio stops at {caps.STATES:,} states. Try fewer players or a simulation, "
                "or use the command line, which goes further."
            )
        raise
    if isinstance(result, dict):
        return frames.encode(result)
    return result if isinstance(result, bytes) else result.encode()


def warm_up() -> None:
    """Pay for the imports before anyone waits for an answer."""
    with suppress(BoardOddsError):
        answer("solve", frames.encode({"text": shipped_text("chutes")}), lambda news: None)
