"""The names of a scenario's pieces, in the order of their numbers."""

from collections.abc import Mapping
from typing import Any

from petrograd.envs.core.forms import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import kinds as k


class Roster(Names):
    """A piece answers to its name, and to a tag: R1, R2... for units and RL1... for leaders."""

    def __init__(self, document: Document) -> None:
        names: list[str] = []
        self.tags: list[str] = []
        for leaders in (False, True):
            for side in k.SIDES:
                pieces: Mapping[str, Any] = document[side]
                listed = [name for name in pieces if (pieces[name]["type"] == "leader") == leaders]
                stem = side[0].upper() + "L" * leaders
                names += listed
                self.tags += [f"{stem}{n}" for n in range(1, len(listed) + 1)]
        super().__init__("unit", names, dict(zip(self.tags, names, strict=True)))
