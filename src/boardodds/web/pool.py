"""Worker processes, kept warm.

Solving holds the GIL and cannot be interrupted, so each request has a process to itself, and one that
outstays its time or its caller is killed.
"""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import AsyncGenerator, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.web import worker as worker_process
from boardodds.web.messages import Kind, Message

_GRACE_SECONDS = 1.5  # for an abandoned job to end, which saves starting another worker
_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # import nothing from the user's folder
    "OPENBLAS_NUM_THREADS": "1",  # more threads only slow small solves
    "OMP_NUM_THREADS": "1",
}


class Unavailable(BoardOddsError):
    """No answer came: time ran out, or every worker is busy, or one died."""


class Worker:
    """A process, and a thread that passes its messages to the event loop."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=worker_process.main, args=[theirs], daemon=True)
        with theirs, inheritance():
            self.process.start()
        self.heard: asyncio.Queue[Message | None] = asyncio.Queue()
        self.ended = asyncio.Event()
        threading.Thread(target=self._listen, args=[asyncio.get_running_loop()], daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(EOFError, OSError):
            while True:
                loop.call_soon_threadsafe(self.heard.put_nowait, self.connection.recv())
        loop.call_soon_threadsafe(self._bury)

    def _bury(self) -> None:
        self.connection.close()
        self.process.kill()
        self.process.join()
        self.heard.put_nowait(None)
        self.ended.set()

    def send(self, message: Message) -> None:
        with suppress(OSError):  # it has died, as `receive` will say
            self.connection.send(message)

    async def receive(self) -> Message:
        if (self.ended.is_set() and self.heard.empty()) or (message := await self.heard.get()) is None:
            raise EOFError
        return message

    async def end(self) -> None:
        self.process.kill()
        await self.ended.wait()


@contextmanager
def inheritance() -> Iterator[None]:
    """What a new worker takes from this process. It ignores Ctrl-C, which is for the server."""
    with ExitStack() as undo:
        for name, value in _ENVIRONMENT.items():
            if name not in os.environ:
                os.environ[name] = value
                undo.callback(os.environ.pop, name)
        if threading.current_thread() is threading.main_thread():
            undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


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

    async def run(self, job: str, body: bytes, seconds: float) -> AsyncGenerator[Message]:
        """A job's messages of progress, then its last. Closing the generator stops the job.

        Time that is spent compiling does not count.
        """
        worker, now = await self._take(), asyncio.get_running_loop().time
        deadline, kind, is_compiling = now() + seconds, Kind.PROGRESS, False
        try:
            worker.send(Message(Kind.ASK, body, job))
            while kind == Kind.PROGRESS:
                left = deadline - now()
                async with asyncio.timeout(None if is_compiling else left):
                    message = await worker.receive()
                if is_compiling:
                    deadline = now() + left
                kind, is_compiling = message.kind, message.is_compiling
                if kind != Kind.PROGRESS:
                    self.idle.put_nowait(worker)
                yield message
        except TimeoutError:
            raise Unavailable(
                f"this took longer than the studio's limit of {seconds:g} seconds",
                "Ask for less, or use the command line, which has no time limit.",
            ) from None
        except EOFError:
            cause = "the process that did this work has stopped"
            raise Unavailable(cause, "It may have run out of memory. Try again, or ask for less.") from None
        finally:
            if kind == Kind.PROGRESS:
                self._later(self._reclaim(worker))

    async def _take(self) -> Worker:
        self.waiting += 1
        try:
            async with asyncio.timeout(limits.STUDIO_SECONDS):
                while True:
                    self._top_up()
                    if (worker := await self.idle.get()).process.is_alive():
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
        self.workers.add(worker := Worker())
        await self._enlist(worker, None)
        self.starting -= 1

    async def _reclaim(self, worker: Worker) -> None:
        worker.send(Message(Kind.CANCEL))
        await self._enlist(worker, _GRACE_SECONDS)
        if self.waiting and not self.closed:
            self._top_up()

    async def _enlist(self, worker: Worker, seconds: float | None) -> None:
        """Make a worker idle once it falls silent, or else end it."""
        with suppress(EOFError, TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.closed:
                    if (await worker.receive()).kind != Kind.PROGRESS:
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
