"""The application, and serving it."""

import errno
import mimetypes
import os
import socket

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from petrograd.envs.core.errors import InputError
from petrograd.web.catalogue import STATIC
from petrograd.web.server.access import Access
from petrograd.web.server.addresses import LOOPBACK
from petrograd.web.server.api import AsciiJson, router
from petrograd.web.server.guard import Guard
from petrograd.web.store.game_store import GameStore, NoSuchGame

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def make_app(store: GameStore, access: Access) -> FastAPI:
    for suffix, kind in _TYPES.items():  # Windows' registry may say otherwise
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None)
    app.state.store = store
    app.include_router(router)
    app.mount("/", StaticFiles(directory=STATIC, html=True, follow_symlink=True))
    app.add_middleware(Guard, access=access)
    app.add_exception_handler(InputError, _wrong_input)
    app.add_exception_handler(RequestValidationError, _malformed)
    return app


async def _wrong_input(request: Request, error: Exception) -> AsciiJson:
    return AsciiJson({"error": str(error)}, 404 if isinstance(error, NoSuchGame) else 400)


async def _malformed(request: Request, error: Exception) -> AsciiJson:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    key = ".".join(map(str, first["loc"][1:]))[:200] or "the request"
    return AsciiJson({"error": f"{key}: {first['msg']}"}, 422)


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """A listening socket, so that a browser can connect before the server runs. Port 0 is any."""
    listener = socket.socket(proto=socket.IPPROTO_TCP)  # or asyncio would leave Nagle's delay on
    if os.name == "posix":  # on Windows this would share a port that is in use
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        if error.errno != errno.EADDRINUSE:
            raise InputError(f"cannot serve on {host}, port {port}: {error.strerror}") from None
        raise InputError(
            f"port {port} is in use. If Petrograd is already running, open "
            f"http://{host}:{port}/; or choose another port with --port"
        ) from None
    return listener


def make_server(store: GameStore, access: Access) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(store, access), log_level="warning", lifespan="off", ws="none",
        proxy_headers=False,
    )  # fmt: skip
    return _Server(config)


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: object) -> None:
        """Stop at once. Every game is saved, and a request may be deep in compiled code."""
        os._exit(128 + sig)
