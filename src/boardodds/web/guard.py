"""Keeping other web sites away from the studio, and the studio's page away from them."""

from __future__ import annotations

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boardodds.errors import BoardOddsError, quote
from boardodds.web import messages

HOST = "127.0.0.1"
_HEADERS = {
    "content-security-policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


def refusal(error: BoardOddsError, status: int) -> Response:
    return Response(messages.complaint(error), status, media_type="application/json")


class Guard:
    """Refuses a request that names another host, or that another site's page has sent."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        stranger = _stranger(Headers(scope=scope))
        await (refusal(stranger, 403) if stranger else self.app)(scope, receive, with_headers)


def _stranger(headers: Headers) -> BoardOddsError | None:
    """Any port will do for the host, so that the studio can be reached through a tunnel."""
    host, origin = headers.get("host", ""), headers.get("origin")
    name, _, port = host.partition(":")
    remedy = "Open the address that `boardodds serve` printed."
    if name not in (HOST, "localhost") or not (port or "80").isdigit():
        return BoardOddsError(f"the studio does not answer to the host {quote(host)}", remedy)
    if origin not in (None, f"http://{host}"):
        return BoardOddsError(f"the studio does not answer pages from {quote(origin)}", remedy)
    return None
