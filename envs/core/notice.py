"""Tells the user why the first start is slow."""

import sys
from typing import Any

from numba.core import event


class _Notice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if not self.given and module.startswith("petrograd."):
            self.given = True
            message = "Compiling the game. This happens once, and takes up to two minutes."
            print(message, file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


def announce_compiling() -> None:
    """Print one line on standard error if anything turns out not to be in the cache."""
    event.register("numba:compile", _Notice())
