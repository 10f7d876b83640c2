"""The routes. The server only passes messages on: all work on a game is done by `jobs`, in a worker."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from boardodds import limits
from boardodds.errors import BoardOddsError, quote
from boardodds.web.guard import Guard, refusal
from boardodds.web.jobs import JOBS
from boardodds.web.jobs.registry import JSON, LINES, Job
from boardodds.web.messages import Kind, complaint
from boardodds.web.pool import Pool, Unavailable

_STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATUS = {Kind.RESULT: 200, Kind.REFUSAL: 400, Kind.FAULT: 500}


@dataclass(frozen=True)
class Endpoint:
    """Hands a request's body to a job, for as long as the caller waits for the answer."""

    pool: Pool
    name: str
    job: Job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            body = await _body(request := Request(scope, receive))
            async with asyncio.TaskGroup() as group:
                answering = group.create_task(self.answer(request, body, send))
                leaving = group.create_task(_departure(receive))
                await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
                answering.cancel()
                leaving.cancel()

    async def answer(self, request: Request, body: bytes, send: Send) -> None:
        streaming, status = False, 500
        seconds = limits.STUDIO_LONG_SECONDS if self.job.long else limits.STUDIO_SECONDS
        asks_for_lines = self.job.media_type == JSON and request.headers.get("accept") == LINES
        try:
            async with aclosing(self.pool.run(self.name, body, seconds)) as replies:
                async for kind, reply, *_ in replies:
                    if kind != Kind.PROGRESS:
                        status = _STATUS[kind]
                    elif self.job.media_type == LINES or asks_for_lines:
                        if not streaming:
                            headers, streaming = [(b"content-type", LINES.encode())], True
                            await send({"type": "http.response.start", "status": 200, "headers": headers})
                        await send({"type": "http.response.body", "body": reply + b"\n", "more_body": True})
        except Unavailable as error:
            status, reply = 503, complaint(error)
        if streaming:
            return await send({"type": "http.response.body", "body": reply + b"\n"})
        response = Response(reply, status, media_type=self.job.media_type if status == 200 else JSON)
        await response(request.scope, request.receive, send)


def build(pool: Pool) -> Starlette:
    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with pool:
            yield

    routes = [
        _file("/", _STATIC / "index.html"),
        *(_file(f"/static/{path.name}", path) for path in _STATIC.iterdir() if path.suffix in _TYPES),
        *(
            Route(job.path, Endpoint(pool, name, job), methods=[job.method])
            for name, (_, job) in JOBS.items()
        ),
    ]
    handlers = {HTTPException: _refused}
    return Starlette(
        routes=routes, middleware=[Middleware(Guard)], exception_handlers=handlers, lifespan=lifespan
    )


def _file(address: str, path: Path) -> Route:
    """Each file has a route of its own, so no request ever names a path."""
    return Route(address, Response(path.read_bytes(), media_type=_TYPES[path.suffix]), methods=["GET"])


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.STUDIO_BYTES:
            raise HTTPException(413)
    return bytes(body)


async def _departure(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    if error.status_code == 413:
        cause = f"the request is over the studio's limit of {limits.STUDIO_BYTES / 1e6:g} MB"
        return refusal(BoardOddsError(cause, "Use the command line for a file this large."), 413)
    cause = f"the studio has no route {quote(request.method + ' ' + request.scope['path'])}"
    return refusal(BoardOddsError(cause, "The manual's page on the studio lists them."), error.status_code)
