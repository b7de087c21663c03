"""Getting a game's compiled code ready, while the player sets it up or even plays it."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from petrograd.envs import new_game
from petrograd.envs.core.jit.background import Background, StillCompiling
from petrograd.web.catalogue import Catalogue, CatalogueEntry

_preloaded: set[CatalogueEntry] = set()


class Precompiler(Background):
    """Compiles the games in another process, as soon as any of their code is found missing."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self.is_running = catalogue, False
        self._first = threading.Lock()

    def start(self) -> None:
        if self._first.acquire(blocking=False):
            self.is_running = True
            threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        from petrograd.envs.core.jit.job import start_child

        left = self._catalogue.by_last_use()
        try:
            while left:
                left.remove(game := min(left, key=self._catalogue.by_last_use().index))
                with start_child(
                    "petrograd.web.server.precompile_main", game, quietly=True
                ) as child:
                    child.wait()
                self.finished += 1
        finally:  # whatever is still missing is now compiled here
            self.is_running, Background.current = False, None


@contextmanager
def compile_in_background(catalogue: Catalogue) -> Iterator[None]:
    """Within this, play does not wait for the compiler."""
    Background.current = Precompiler(catalogue)
    try:
        yield
    finally:
        Background.current = None


def is_compiling() -> bool:
    return isinstance(Background.current, Precompiler) and Background.current.is_running


def preload(entry: CatalogueEntry) -> None:
    """Load a game's code, so that its first order is as quick as the rest."""
    if entry not in _preloaded:
        _preloaded.add(entry)
        threading.Thread(target=_preload, args=[entry], daemon=True).start()


def _preload(entry: CatalogueEntry) -> None:
    try:
        new_game(entry.spec.name)  # if its code is missing, this starts the compiler
        if not is_compiling():
            with suppress(StillCompiling):
                entry.preload()
        gc.freeze()  # or a full collection walks all of numba's objects, in the middle of an order
    except Exception:  # the request that needs it will tell the player
        logging.getLogger(__name__).exception("could not prepare %s", entry.spec.name)
