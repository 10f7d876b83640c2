"""Running a job's numbered chunks on threads or on a Dask cluster. Results come back in order."""

from __future__ import annotations

import os
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from boardodds import limits

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
Stop = NDArray[np.uint8]  # a kernel gives up once stop[0] is set
GO_ON: Stop = np.zeros(1, np.uint8)  # for work that no one can stop


class Job(Protocol[T_co]):
    @property
    def chunks(self) -> int: ...

    def run(self, chunk: int, stop: Stop) -> T_co: ...


@dataclass(frozen=True)
class Portable:
    """A job that travels as its fields alone. A worker rebuilds what it has cached."""

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


@dataclass(frozen=True)
class Progress:
    """What a `progress` callback is given. Raising from the callback stops the run."""

    done: int
    total: int
    unit: str
    so_far: Callable[[], Any]  # the result of the work done; call it before the callback returns


Watcher = Callable[[Progress], None]


@dataclass(frozen=True)
class ChunkRunner:
    """Who does the work: `workers` threads, or a Dask `scheduler` (an address or a client)."""

    workers: int | None = None
    scheduler: Any = None

    def __post_init__(self) -> None:
        if self.workers is not None:
            limits.whole_number("workers", self.workers, 1, limits.WORKERS)

    @contextmanager
    def running(self, job: Job[T]) -> Iterator[Iterator[T]]:
        """The chunks' results. Leaving the block stops whatever still runs."""
        if self.scheduler is not None:
            from boardodds.simulation import cluster

            with cluster.running(self.scheduler, job) as results:
                yield results
            return
        workers, stop = self.workers or _cores(), np.zeros(1, np.uint8)
        with ThreadPoolExecutor(workers) as pool:
            try:
                yield in_order(
                    lambda chunk: pool.submit(job.run, chunk, stop), job.chunks, 2 * workers, deque()
                )
            finally:
                stop[0] = 1
                pool.shutdown(cancel_futures=True)


def choose_seed(seed: int | None) -> int:
    """The seed given, or a new one that JavaScript and spreadsheets can hold exactly."""
    return secrets.randbelow(10**12) if seed is None else limits.whole_number("seed", seed, 0)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(submit: Callable[[int], Any], chunks: int, ahead: int, pending: deque[Any]) -> Iterator[Any]:
    """Only `ahead` chunks are out at once, so memory does not grow with the job."""
    for chunk in range(chunks):
        pending.append(submit(chunk))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
