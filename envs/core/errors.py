"""The errors that a user's input can cause."""


class InputError(ValueError):
    """A file, argument or name is wrong. The message names the cause."""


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
