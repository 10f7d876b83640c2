"""A worker process. It answers one request at a time, and ends as soon as the server has gone."""

from __future__ import annotations

import logging
import os
import queue
import sys
import threading
import traceback
from typing import Any, BinaryIO

from boardodds.errors import BoardOddsError, Cancelled
from boardodds.phrases import worded
from boardodds.web import frames
from boardodds.web.controls import in_studio


class Line(logging.Handler):
    """The worker's end of the pipes. The library's notices, such as that it is compiling, go up it too."""

    def __init__(self, inbox: BinaryIO, outbox: BinaryIO) -> None:
        super().__init__(logging.INFO)
        self.inbox, self.outbox = inbox, outbox
        self.asked: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.cancelled = False
        self.sending = threading.Lock()

    def listen(self) -> None:
        while len(header := self.inbox.read(frames.HEADER.size)) == frames.HEADER.size:
            kind, size = frames.HEADER.unpack(header)
            self.cancelled = kind == frames.CANCEL
            if kind == frames.ASK:
                self.asked.put(self.inbox.read(size))
        os._exit(0)

    def send(self, kind: bytes, body: bytes = b"") -> None:
        with self.sending:
            try:
                self.outbox.write(frames.frame(kind, body))
                self.outbox.flush()
            except OSError:
                os._exit(0)

    def tell(self, news: dict[str, Any]) -> None:
        if self.cancelled:
            raise Cancelled
        self.send(frames.PROGRESS, frames.encode(news))

    def emit(self, record: logging.LogRecord) -> None:
        self.send(frames.PROGRESS, frames.encode({"notice": worded(record.msg, in_studio)}))


def main() -> None:
    line = Line(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # whatever a library prints must stay out of the frames

    from boardodds.web import jobs

    jobs.warm_up()
    log = logging.getLogger("boardodds")
    log.addHandler(line)
    log.setLevel(logging.INFO)
    threading.Thread(target=line.listen, daemon=True).start()
    line.send(frames.READY)
    while True:
        name, _, body = line.asked.get().partition(b" ")
        try:
            line.send(frames.RESULT, jobs.answer(name.decode(), body, line.tell))
        except BoardOddsError as error:
            line.send(frames.REFUSAL, frames.complaint(error))
        except Cancelled:
            line.send(frames.READY)
        except Exception as error:
            traceback.print_exc()
            cause = f"the studio failed ({type(error).__name__})"
            remedy = "This is a fault in boardodds. The terminal has the details for a bug report."
            line.send(frames.FAULT, frames.complaint(BoardOddsError(cause, remedy)))


if __name__ == "__main__":
    main()
