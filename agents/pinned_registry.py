"""The agents and scenarios of one piece of work, which must not change under it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.players import Player
from petrograd.envs.core.io.documents import MAX_FILE_BYTES, parse_document, read_bytes
from petrograd.envs.core.io.inputs import Copy, Inputs, Parts, Reader
from petrograd.envs.core.io.scenarios import Scenario, reading_with
from petrograd.envs.core.names import normalized
from petrograd.envs.core.spec import Document, Setup


class PinnedRegistry(AgentRegistry):
    """It reads the user's files through `inputs`. Pickled, it is a plain registry."""

    def __init__(self, game: str, inputs: Inputs | None = None) -> None:
        super().__init__(game)
        self.inputs = inputs or Inputs()

    def known_as(self, given: Any) -> Any:
        """An agent, a scenario or a list of them, with files named as earlier work named them."""
        if isinstance(given, list | tuple):
            return [self.known_as(each) for each in given]
        if not isinstance(given, str | os.PathLike) or str(given) in self._names:
            return given
        name = self.inputs.known_as(str(given))
        return given if name == str(given) else name

    def known_changes(self, changes: Any) -> Any:
        """Likewise for scenario keys and their values."""
        if not isinstance(changes, Mapping):
            return changes
        return {
            key: self.known_as(value) if normalized(str(key)) in ("include", "scenario") else value
            for key, value in changes.items()
        }

    def setups(
        self, scenario: Scenario | Sequence[Scenario], changes: Mapping[str, Any] | None
    ) -> dict[str, Setup]:
        listed = list(scenario) if isinstance(scenario, list | tuple) else [scenario]
        included = [value for key, value in _items(changes) if normalized(str(key)) == "include"]
        typed = {Path(name): name for name in [*included, *listed] if isinstance(name, str)}

        def read(path: Path) -> Document:
            parts = self.inputs.read(typed.get(path, str(path)), _read_scenario).parts
            return parse_document(next(iter(parts.values())), str(path))

        with reading_with(read):
            return super().setups(list(map(self._as_file, listed)), changes)

    def checkpoint_of(self, player: Player) -> bytes:
        """The network that a player rests on, as a file's contents."""
        if copy := self.inputs.copies.get(player.name):
            return next(iter(copy.parts.values()))
        assert player.checkpoint
        return player.checkpoint.read_bytes()

    def _as_file(self, scenario: Any) -> Any:
        """Once its file is gone, a name with no suffix would pass for a shipped scenario's."""
        is_bare = isinstance(scenario, str) and Path(scenario).name == scenario
        return Path(scenario) if is_bare and scenario in self.inputs.copies else scenario

    def _is_path(self, text: str) -> bool:
        return super()._is_path(text) or (text in self.inputs.copies and text not in self._names)

    def _read(self, text: str, reader: Reader) -> Copy:
        return self.inputs.read(text, reader)


def _items(changes: object) -> list[tuple[str, Any]]:
    return list(changes.items()) if isinstance(changes, Mapping) else []


def _read_scenario(name: str) -> Parts:
    return {Path(name).name: read_bytes(name, MAX_FILE_BYTES)}
