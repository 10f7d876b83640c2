"""Running the studio on this computer's own address."""

from __future__ import annotations

import os
import socket

import uvicorn

from boardodds.errors import BoardOddsError
from boardodds.phrases import phrase
from boardodds.web.app import build
from boardodds.web.guard import HOST
from boardodds.web.pool import Pool


def listen(port: int) -> socket.socket:
    """A socket that already accepts connections. Port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise BoardOddsError(
            f"cannot listen on port {port} ({os.strerror(error.errno or 0)})",
            phrase(
                "If a studio is running, use that one. If not, choose another {port}; 0 takes any free one."
            ),
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an ACK
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


class Server(uvicorn.Server):
    """`run([listener])` serves until Ctrl-C."""

    def __init__(self, pool: Pool) -> None:
        config = uvicorn.Config(
            build(pool),
            log_level="warning",
            loop="asyncio",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.pool = pool

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.pool.close()  # first, so that no request is left to wait for
        await super().shutdown(sockets)
