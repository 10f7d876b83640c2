"""Worker processes, kept warm.

Solving holds the GIL and cannot be interrupted, so each request has a process to itself, and one that
outstays its time or its caller is killed.
"""

from __future__ import annotations

import asyncio
import os
import signal
import sys
from collections.abc import AsyncGenerator, Coroutine
from contextlib import suppress
from typing import Any

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.web import frames

Reply = tuple[bytes, bytes]  # a kind of frame, and its body
_GRACE_SECONDS = 1.5  # for an abandoned job to end, which saves starting another worker
_BUFFER_BYTES = 2**27
_BROKEN = (asyncio.IncompleteReadError, OSError)
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)
_WORKER = (sys.executable, "-P", "-m", "boardodds.web.worker")  # -P: import nothing from the user's folder
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}  # more only slow small solves


class Unavailable(BoardOddsError):
    """No answer came: time ran out, or every worker is busy, or one died."""


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin
        assert process.stdout
        self.process, self.inbox, self.outbox = process, process.stdin, process.stdout
        self.awaited: tuple[bytes, int] | None = None

    def send(self, kind: bytes, body: bytes = b"") -> None:
        if not self.inbox.is_closing():
            self.inbox.write(frames.frame(kind, body))

    async def receive(self) -> Reply:
        """The next frame. A call that is cancelled half way loses nothing."""
        self.awaited = self.awaited or frames.HEADER.unpack(await self.outbox.readexactly(frames.HEADER.size))
        kind, size = self.awaited
        body, self.awaited = await self.outbox.readexactly(size), None
        return kind, body

    async def end(self) -> None:
        if self.process.returncode is None:
            with suppress(OSError):  # `process.kill` may reap the process behind asyncio's back
                os.kill(self.process.pid, _KILL)
        self.inbox.close()
        await self.process.wait()


class Pool:
    """Up to `most` workers, of which `warm` start at once. One more starts whenever none is spare."""

    def __init__(self, most: int = limits.STUDIO_WORKERS, warm: int = 2) -> None:
        self.most, self.warm = most, warm
        self.workers: set[Worker] = set()
        self.idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()  # the last used has the warmest caches
        self.size = self.starting = self.waiting = 0  # `size` counts those still starting too
        self.chores: set[asyncio.Task[None]] = set()
        self.closed = False

    async def __aenter__(self) -> Pool:
        for _ in range(self.warm):
            self._add()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """End every worker, and with it whatever request it serves."""
        self.closed = True
        await asyncio.gather(*(worker.end() for worker in self.workers))
        await asyncio.gather(*self.chores)

    async def run(self, job: str, body: bytes, seconds: float) -> AsyncGenerator[Reply]:
        """A job's progress frames, then its last frame. Closing the generator stops the job."""
        worker = await self._take()
        deadline = asyncio.get_running_loop().time() + seconds
        kind = frames.PROGRESS
        try:
            worker.send(frames.ASK, job.encode() + b" " + body)
            while kind == frames.PROGRESS:
                async with asyncio.timeout_at(deadline):
                    kind, reply = await worker.receive()
                if kind != frames.PROGRESS:
                    self.idle.put_nowait(worker)
                yield kind, reply
        except TimeoutError:
            raise Unavailable(
                f"this took longer than the studio's limit of {seconds:g} seconds",
                "Ask for less, or use the command line, which has no time limit.",
            ) from None
        except _BROKEN:
            cause = "the process that did this work has stopped"
            raise Unavailable(cause, "It may have run out of memory. Try again, or ask for less.") from None
        finally:
            if kind == frames.PROGRESS:
                self._later(self._reclaim(worker))

    async def _take(self) -> Worker:
        self.waiting += 1
        try:
            async with asyncio.timeout(limits.STUDIO_SECONDS):
                while True:
                    self._top_up()
                    if (worker := await self.idle.get()).process.returncode is None:
                        return worker
                    await self._drop(worker)
        except TimeoutError:
            raise Unavailable("the studio is busy", "Cancel a run, or try again in a moment.") from None
        finally:
            self.waiting -= 1

    def _top_up(self) -> None:
        if self.closed:
            raise Unavailable("the studio is closing", "Start it again with `boardodds serve`.")
        while self.idle.qsize() + self.starting <= self.waiting and self.size < self.most:
            self._add()

    def _add(self) -> None:
        self.size += 1
        self.starting += 1
        self._later(self._start())

    async def _start(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *_WORKER,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            limit=_BUFFER_BYTES,
            start_new_session=True,  # Ctrl-C is for the server, which ends its workers
        )
        self.workers.add(worker := Worker(process))
        await self._enlist(worker, None)
        self.starting -= 1

    async def _reclaim(self, worker: Worker) -> None:
        worker.send(frames.CANCEL)
        await self._enlist(worker, _GRACE_SECONDS)
        if self.waiting and not self.closed:
            self._top_up()

    async def _enlist(self, worker: Worker, seconds: float | None) -> None:
        """Make a worker idle once it falls silent, or else end it."""
        with suppress(*_BROKEN):  # a timeout is an OSError
            async with asyncio.timeout(seconds):
                while not self.closed:
                    if (await worker.receive())[0] != frames.PROGRESS:
                        return self.idle.put_nowait(worker)
        await self._drop(worker)

    async def _drop(self, worker: Worker) -> None:
        await worker.end()
        self.workers.discard(worker)
        self.size -= 1

    def _later(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self.chores.add(task)
        task.add_done_callback(self.chores.discard)
