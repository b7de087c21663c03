"""The errors that a user's input can cause."""


class InputError(ValueError):
    """A file, argument or name is wrong. The message names the cause."""


class IllegalOrder(InputError):
    """An order cannot be read, or a rule forbids it. The game is unchanged.

    `rule` is the id of that rule, or None if the order could not be read.
    """

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(f"{message} (rule {rule})" if rule else message)
        self.rule = rule
