"""Scenario forms and names, read as people type them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from petrograd.envs.core.errors import InputError, unknown


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def merged(base: Any, changes: Any) -> Any:
    """`base`, with `changes` in place of the values that it names, table within table."""
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    table, spelling = dict(base), {plain(str(key)): key for key in base}
    for key, value in changes.items():
        known = spelling.pop(plain(str(key)), key)
        table[known] = merged(table.get(known), value)
    return table


class Names:
    """The names of one kind of thing, in index order, and what else people call them."""

    def __init__(
        self, what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.what = what
        self.names = tuple(names)
        self._indices = {plain(name): index for index, name in enumerate(self.names)}
        for alias, name in (aliases or {}).items():
            if plain(name) in self._indices:
                self._indices.setdefault(plain(alias), self._indices[plain(name)])

    def __getitem__(self, index: int) -> str:
        return self.names[index]

    def __len__(self) -> int:
        return len(self.names)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and plain(name) in self._indices

    def index(self, name: object) -> int:
        if name not in self:
            raise InputError(unknown(self.what, name, self.names))
        return self._indices[plain(str(name))]

    def proper(self, name: object) -> str:
        """The name as the game spells it."""
        return self.names[self.index(name)]

    def proper_keys(self, table: Any) -> Any:
        """`table` with its keys spelt properly. What is no table is left for pydantic to refuse."""
        if not isinstance(table, Mapping):
            return table
        spelt = {}
        for key, value in table.items():
            if (name := self.proper(key)) in spelt:
                raise InputError(f"{name!r} is given twice")
            spelt[name] = value
        return spelt


class Form(BaseModel):
    """A table in a user's file. An unknown key is refused, with the nearest known one."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        keys = (field.alias or name for name, field in cls.model_fields.items())
        return Names("key", keys).proper_keys(table)
