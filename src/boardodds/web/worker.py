"""A worker process. It answers one request at a time, and ends as soon as the server has gone."""

from __future__ import annotations

import logging
import os
import queue
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from boardodds.errors import BoardOddsError, Cancelled
from boardodds.phrases import worded
from boardodds.web.controls import in_studio
from boardodds.web.messages import Kind, Message, complaint, encode


class Line(logging.Handler):
    """The worker's end of the connection. Notices, such as that it is compiling, go up it too."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(logging.INFO)
        self.connection = connection
        self.asked: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self.cancelled = False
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
                self.connection.send(Message(kind, body))
            except OSError:
                os._exit(0)

    def tell(self, progress: dict[str, Any]) -> None:
        if self.cancelled:
            raise Cancelled
        self.send(Kind.PROGRESS, encode(progress))

    def emit(self, record: logging.LogRecord) -> None:
        self.send(Kind.PROGRESS, encode({"notice": worded(record.msg, in_studio)}))


def main(connection: Connection) -> None:
    line = Line(connection)
    from boardodds.web import jobs

    jobs.warm_up()
    log = logging.getLogger("boardodds")
    log.addHandler(line)
    log.setLevel(logging.INFO)
    threading.Thread(target=line.listen, daemon=True).start()
    line.send(Kind.READY)
    while True:
        asked = line.asked.get()
        try:
            line.send(Kind.RESULT, jobs.answer(asked.job, asked.body, line.tell))
        except BoardOddsError as error:
            line.send(Kind.REFUSAL, complaint(error))
        except Cancelled:
            line.send(Kind.READY)
        except Exception as error:
            traceback.print_exc()
            cause = f"the studio failed ({type(error).__name__})"
            remedy = "This is a fault in boardodds. The terminal has the details for a bug report."
            line.send(Kind.FAULT, complaint(BoardOddsError(cause, remedy)))
