"""The list of jobs, from which the routes are made, and how a long job reports its progress."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from boardodds import Progress
from boardodds.game.shapes import Section

JSON, LINES, HTML, SCRIPT = "application/json", "application/x-ndjson", "text/html", "text/javascript"
PDF = "application/pdf"
Reply = dict[str, Any]
Tell = Callable[[Reply], None]  # raises Cancelled once nobody is listening
Run = Callable[[Any, Tell], Reply | str | bytes]
R = TypeVar("R", bound=Run)
_QUIET_SECONDS = 0.5


@dataclass(frozen=True)
class Job:
    run: Run
    method: str
    path: str
    media_type: str

    @property
    def long(self) -> bool:
        return self.media_type in (LINES, HTML, PDF)


JOBS: dict[str, tuple[type[Section], Job]] = {}  # by name, each with the body that it takes


def job(
    name: str, body: type[Section] | None = None, media_type: str = JSON, path: str = ""
) -> Callable[[R], R]:
    """List a function as a job. One that takes no body answers GET."""

    def listed(run: R) -> R:
        JOBS[name] = body or Section, Job(run, "POST" if body else "GET", path or f"/api/{name}", media_type)
        return run

    return listed


def watcher(tell: Tell, shown: Callable[[Any], Reply]) -> Callable[[Progress], None]:
    """Tells the result so far each time that the work done has doubled, and at least twice a second."""
    told, when = 0, time.monotonic()

    def watch(progress: Progress) -> None:
        nonlocal told, when
        due = progress.done >= 2 * told or time.monotonic() - when > _QUIET_SECONDS
        if due and progress.done < progress.total:
            tell({"done": progress.done, "total": progress.total} | shown(progress.so_far()))
            told, when = progress.done, time.monotonic()

    return watch
