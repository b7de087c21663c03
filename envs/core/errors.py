"""The errors that a user's input can cause."""

from collections.abc import Sequence
from typing import Any, Self

Key = Sequence[str | int]


class InputError(ValueError):
    """A file, argument or name is wrong. The message names the cause.

    `reason` is that cause alone. `key` leads to the wrong value, if it is in a document: a list's
    entries count from 1.
    """

    _joint = ": "

    def __init__(self, reason: str, key: Key = ()) -> None:
        self.reason, self.key = reason, tuple(key)
        super().__init__(self.message_at(key))

    def message_at(self, key: Key) -> str:
        """The message, for a reader who knows the wrong value by this key."""
        path = ".".join(f"{part!s:.80}" for part in key)
        return f"{path}{self._joint}{self.reason}" if path else self.reason

    def within(self, place: object) -> Self:
        """This error, with the name of a file or the like put before its message."""
        self.args = (f"{place}: {self}",)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self), *self.args), vars(self)


class UnknownKey(InputError):
    """The table at `key` has a key that is none of its own: `name`."""

    def __init__(self, reason: str, name: object, key: Key = ()) -> None:
        super().__init__(reason, key)
        self.name = name


class MissingKey(InputError):
    """The last part of `key` has to be given."""


class NoEffect(InputError):
    """The value at `key` is valid, but something overrides it. It is warned of, not raised."""

    _joint = " has no effect: "


class Interrupted(Exception):
    """An order has come to a decision of another seat. What it has done so far stands."""


class IllegalOrder(InputError):
    """An order cannot be read, or a rule forbids it. The game is unchanged.

    `rule` is the id of that rule, or None if the order could not be read.
    """

    def __init__(self, message: str, rule: str | None = None, order: str | None = None) -> None:
        quoted = "" if order is None else f"{order!r:.120}: "
        super().__init__(f"{quoted}{message} (rule {rule})" if rule else f"{quoted}{message}")
        self.reason, self.rule = message, rule
