"""The token that keeps other users of the machine out of the games."""

import hashlib
import secrets
from pathlib import Path

from starlette.requests import HTTPConnection

from petrograd.envs.core.io.atomic_io import write_atomically, write_errors, write_lock

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


class Access:
    """The token lasts as long as its file, so that a bookmark outlives the server.

    `folder` must be closed to other users. `host` is an address that is served besides loopback.
    """

    def __init__(self, folder: Path, host: str | None = None) -> None:
        self.host = host
        file = folder / ".token"
        with write_lock(folder, patience=10), write_errors(file):
            if not (file.exists() and file.read_bytes().isalnum()):
                write_atomically(file, secrets.token_hex(16).encode())
            self.token = file.read_text(encoding="utf-8")
        # A browser shares cookies among ports, so each data folder has its own name for one.
        self._name = f"petrograd-{hashlib.sha256(self.token.encode()).hexdigest()[:8]}"
        self._single_use: set[str] = set()

    @property
    def cookie(self) -> str:
        return f"{self._name}={self.token}; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"

    def single_use_token(self) -> str:
        """For a browser's command line, which every user of the machine can read."""
        self._single_use.add(token := secrets.token_hex(16))
        return token

    def admits(self, request: HTTPConnection) -> bool:
        typed = request.query_params.get("token", "")
        if typed in self._single_use:
            self._single_use.remove(typed)
            return True
        given = typed, request.cookies.get(self._name, "")
        return any(secrets.compare_digest(each.encode(), self.token.encode()) for each in given)
