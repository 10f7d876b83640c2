"""Running a job's chunks on a Dask cluster. Only its workers need boardodds, and they need this release."""

from __future__ import annotations

import hashlib
import pickle
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from boardodds.errors import BoardOddsError, quote
from boardodds.phrases import phrase
from boardodds.simulation.chunks import GO_ON, Job, in_order

T = TypeVar("T")
_CONNECT_SECONDS = 10


@contextmanager
def running(scheduler: Any, job: Job[T]) -> Iterator[Iterator[T]]:
    try:
        import distributed
    except ImportError:
        raise BoardOddsError(phrase("{scheduler} needs Dask"), "Install boardodds[cluster].") from None

    def play(release: str, job: bytes, chunk: int) -> Any:
        # A nested function travels as its code, so that the scheduler imports nothing of ours.
        from boardodds.simulation.cluster import run_chunk

        return run_chunk(release, job, chunk)

    def results() -> Iterator[T]:
        try:
            # The job is a task, not scattered data, so that it outlives the worker that holds it.
            sent = client.submit(bytes, pickle.dumps(job), pure=False)
            ahead = 4 * max(sum(client.nthreads().values()), 2)
            yield from in_order(
                lambda n: client.submit(play, _release(), sent, n, pure=False), job.chunks, ahead, pending
            )
        except ImportError as error:
            cause = f"a worker of the cluster lacks this release of boardodds ({error.msg})"
            raise BoardOddsError(cause, "Install the same one on every worker, and restart them.") from None
        except (distributed.KilledWorker, distributed.client.FutureCancelledError, OSError) as error:
            cause = f"the cluster lost the work ({error})"
            raise BoardOddsError(cause, "Check its scheduler and workers, and run again.") from None

    client = _connect(scheduler) if isinstance(scheduler, str) else scheduler
    pending: deque[Any] = deque()
    try:
        yield results()
    finally:
        for future in pending:
            future.release()
        if client is not scheduler:
            client.close()


def _connect(address: str) -> Any:
    import distributed

    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        cause = f"no Dask scheduler answers at {quote(address)}"
        raise BoardOddsError(cause, "Check the address, as in tcp://127.0.0.1:8786.") from None


def run_chunk(release: str, job: bytes, chunk: int) -> Any:
    """What a worker does. Every release keeps this name and these arguments, so as to refuse the others."""
    if release != _release():
        raise ImportError("it has other code")
    return _unpacked(job).run(chunk, GO_ON)


@lru_cache(maxsize=2)
def _unpacked(job: bytes) -> Job[Any]:
    """Kept, so that a worker explores a game once for all its chunks."""
    return pickle.loads(job)


@cache
def _release() -> str:
    """A digest of the source: two installs from git can differ and have one version number."""
    package = Path(__file__).parent.parent
    sources = sorted(path.read_text(encoding="utf-8") for path in package.rglob("*.py"))
    return hashlib.sha256("".join(sources).encode()).hexdigest()
