"""Compiling a game while the player sets it up, and knowing when that is why an answer is slow."""

import gc
import logging
import threading
import time
from typing import Any

from numba.core import event

from petrograd.web.catalogue import Offering

_LULL = 2.0  # seconds between two compilations that count as one


class _Watch(event.Listener):  # type: ignore[misc]
    depth = 0
    ended = -_LULL

    def on_start(self, compilation: Any) -> None:
        self.depth += 1

    def on_end(self, compilation: Any) -> None:
        self.depth -= 1
        self.ended = time.monotonic()


_watch = _Watch()
event.register("numba:compile", _watch)
_begun: set[Offering] = set()


def is_compiling() -> bool:
    return _watch.depth > 0 or time.monotonic() - _watch.ended < _LULL


def begin(offering: Offering) -> None:
    if offering not in _begun:
        _begun.add(offering)
        threading.Thread(target=_warm, args=[offering], daemon=True).start()


def _warm(offering: Offering) -> None:
    try:
        offering.warm()
        gc.freeze()  # or a full collection walks all of numba's objects, in the middle of an order
    except Exception:  # the request that needs it will tell the player
        logging.getLogger(__name__).exception("could not prepare %s", offering.spec.name)
