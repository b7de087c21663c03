"""The errors that a user's input can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A file, argument or name is wrong. The message names the cause."""


class IllegalOrder(InputError):
    """An order cannot be read, or a rule forbids it. The game is unchanged.

    `rule` is the id of that rule, or None if the order could not be read.
    """

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(f"{message} (rule {rule})" if rule else message)
        self.rule = rule


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Word the refusal of a name, with the valid ones or the nearest of them."""
    names = {known.casefold(): known for known in valid}
    message = f"unknown {what} {name!r}"
    if nearest := get_close_matches(str(name).casefold(), names, n=1):
        return f"{message}; did you mean {names[nearest[0]]!r}?"
    if 0 < len(names) <= 20:
        return f"{message}; choose from {', '.join(names.values())}"
    return message
