"""Lets through only the requests of our own page and its owner, and of a sensible size."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from petrograd.envs.core.io.recording import MAX_BYTES
from petrograd.web.server.access import Access

MAX_REQUEST = 1_000_000
_UPLOADS = "/api/files"
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_NO_TOKEN = "Open the address that Petrograd printed when it started. It holds your token."
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        fault, request = _foreign_request(scope, self._access.host), HTTPConnection(scope)
        admitted = not fault and self._access.admits(request)
        cookie = {"set-cookie": self._access.cookie} if admitted and scope["path"] == "/" else {}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | cookie)
            await send(message)

        app = self._app
        limit = MAX_BYTES if scope["path"].startswith(_UPLOADS) else MAX_REQUEST
        if fault or (not admitted and scope["path"].startswith("/api")):
            app = JSONResponse({"error": fault or _NO_TOKEN}, 403)
        elif not admitted:
            app = PlainTextResponse(_NO_TOKEN, 403)
        elif (body := await _body(receive, limit)) is None:
            app = JSONResponse({"error": f"the request is larger than {limit:,} bytes"}, 413)
        else:
            receive = _replaying(body, receive)
        return await app(scope, receive, send_with_headers)


def _foreign_request(scope: Scope, served: str | None) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host) and re.sub(r":\d{1,5}$", "", host) != served:
        return f"this server answers only to {served or 'localhost'}"
    elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (
        elsewhere and scope["path"].startswith("/api")
    ):
        return "this server answers only to its own page"
    return None


async def _body(receive: Receive, limit: int) -> bytes | None:
    body = bytearray()
    while len(body) <= limit:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= limit:
            return bytes(body)
    return None


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
