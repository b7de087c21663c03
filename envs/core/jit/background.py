"""Playing on while another process compiles."""

from typing import ClassVar


class StillCompiling(Exception):
    """The machine code is being made in the background, and this cannot be done without it."""


class Background:
    """Another process, which compiles what this one needs.

    While there is one, an entry whose code is not in the cache runs as plain Python. That is a
    thousand times slower, but gives the same results, and is quick enough for one person's game.
    """

    current: ClassVar["Background | None"] = None
    finished = 0  # rises whenever more code has reached the cache

    def start(self) -> None:
        """Called each time that code is found to be missing."""
