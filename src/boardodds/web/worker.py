"""A worker process. It answers one request at a time, and ends as soon as the server has gone."""

from __future__ import annotations

import gc
import logging
import os
import queue
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from boardodds.compiling import notice as compile_notice
from boardodds.errors import BoardOddsError, Cancelled
from boardodds.phrases import worded
from boardodds.watching import Stage, listening
from boardodds.web.controls import in_studio
from boardodds.web.messages import Kind, Message, complaint, encode

_QUIET_SECONDS = 0.5


class Line(logging.Handler):
    """The worker's end of the connection. Notices, such as that it is compiling, go up it too."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(logging.INFO)
        self.connection = connection
        self.asked: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self.cancelled = self.is_compiling = self.has_told_stage = False
        self.quiet_until, self.why_compiling = 0.0, ""
        self.sending = threading.Lock()

    def listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                message = self.connection.recv()
                self.cancelled = message.kind == Kind.CANCEL
                if message.kind == Kind.ASK:
                    self.asked.put(message)
        os._exit(0)

    def send(self, kind: Kind, body: bytes = b"") -> None:
        with self.sending:
            try:
                self.connection.send(Message(kind, body, is_compiling=self.is_compiling))
            except OSError:
                os._exit(0)

    def tell(self, progress: dict[str, Any]) -> None:
        if self.cancelled:
            raise Cancelled
        self.send(Kind.PROGRESS, encode(progress))

    def notice(self, words: str) -> None:
        """No words withdraw the last notice."""
        self.send(Kind.PROGRESS, encode({"notice": words}))

    def emit(self, record: logging.LogRecord) -> None:
        words = record.getMessage() if record.args else worded(record.msg, in_studio)
        if record.pathname != compile_notice.__file__:
            return self.notice(words)
        if not self.why_compiling:  # only a part's first kernel is announced, and none's end
            from boardodds.web.compile_watch import watch_compiling

            watch_compiling(self.tell_compiling)
        self.why_compiling = words

    def tell_compiling(self, is_compiling: bool) -> None:
        self.is_compiling = is_compiling
        self.notice(self.why_compiling if is_compiling else "")

    def tell_stage(self, stage: Stage | None) -> None:
        if stage and self.cancelled:
            raise Cancelled
        if stage and time.monotonic() > self.quiet_until:
            self.quiet_until, self.has_told_stage = time.monotonic() + _QUIET_SECONDS, True
            self.notice(stage.words)
        elif not stage and self.has_told_stage:
            self.has_told_stage = False
            self.notice("")


def main(connection: Connection) -> None:
    line = Line(connection)
    from boardodds.web import jobs

    jobs.warm_up()
    gc.freeze()  # as on the command line, the search for garbage would slow every answer
    gc.set_threshold(100_000)
    log = logging.getLogger("boardodds")
    log.addHandler(line)
    log.setLevel(logging.INFO)
    threading.Thread(target=line.listen, daemon=True).start()
    line.send(Kind.READY)
    while True:
        asked = line.asked.get()
        line.quiet_until = time.monotonic() + _QUIET_SECONDS
        try:
            with listening(line.tell_stage):
                result = jobs.answer(asked.job, asked.body, line.tell)
            line.send(Kind.RESULT, result)
        except BoardOddsError as error:
            line.send(Kind.REFUSAL, complaint(error))
        except Cancelled:
            line.send(Kind.READY)
        except Exception as error:
            traceback.print_exc()
            cause = f"the studio failed ({type(error).__name__})"
            remedy = "This is a fault in boardodds. The terminal has the details for a bug report."
            line.send(Kind.FAULT, complaint(BoardOddsError(cause, remedy)))
