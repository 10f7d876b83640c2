"""Running a job's numbered chunks on threads or on a Dask cluster. Results come back in order."""

from __future__ import annotations

import os
import pickle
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
from boardodds.errors import BoardOddsError, quote
from boardodds.phrases import phrase

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")
Stop = NDArray[np.uint8]  # a kernel gives up once stop[0] is set
GO_ON: Stop = np.zeros(1, np.uint8)  # for work that no one can stop
_MOST_WORKERS = 1024
_CONNECT_SECONDS = 10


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
            limits.whole_number("workers", self.workers, 1, _MOST_WORKERS)

    @contextmanager
    def running(self, job: Job[T]) -> Iterator[Iterator[T]]:
        """The chunks' results. Leaving the block stops whatever still runs."""
        if self.scheduler is not None:
            with _cluster(self.scheduler, job) as results:
                yield results
            return
        workers, stop = self.workers or _cores(), np.zeros(1, np.uint8)
        with ThreadPoolExecutor(workers) as pool:
            try:
                yield _in_order(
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


def _in_order(submit: Callable[[int], Any], chunks: int, ahead: int, pending: deque[Any]) -> Iterator[Any]:
    """Only `ahead` chunks are out at once, so memory does not grow with the job."""
    for chunk in range(chunks):
        pending.append(submit(chunk))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextmanager
def _cluster(scheduler: Any, job: Job[T]) -> Iterator[Iterator[T]]:
    try:
        import distributed
    except ImportError:
        raise BoardOddsError(phrase("{scheduler} needs Dask"), "Install boardodds[cluster].") from None
    client = scheduler
    if isinstance(scheduler, str):
        try:
            client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            cause = f"no Dask scheduler answers at {quote(scheduler)}"
            raise BoardOddsError(cause, "Check the address, as in tcp://127.0.0.1:8786.") from None
    pending: deque[Any] = deque()
    try:
        # The job is a task, not scattered data, so that it outlives the worker that holds it.
        sent = client.submit(pickle.loads, pickle.dumps(job), pure=False)
        ahead = 4 * max(sum(client.nthreads().values()), 2)
        yield _in_order(
            lambda n: client.submit(_run_remotely, sent, n, pure=False), job.chunks, ahead, pending
        )
    except (distributed.KilledWorker, distributed.client.FutureCancelledError) as error:
        raise BoardOddsError(
            f"the cluster lost the work ({error})", "Check its workers, and run again."
        ) from None
    finally:
        for future in pending:
            future.release()
        if client is not scheduler:
            client.close()


def _run_remotely(job: Job[T], chunk: int) -> T:
    return job.run(chunk, GO_ON)
