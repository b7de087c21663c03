"""What a learner is told when it ignores the mask."""

import warnings


class IllegalActions:
    """The libraries' checkers send illegal actions, so by default one cannot be an error."""

    def __init__(self) -> None:
        self._told = False

    def tell(self) -> None:
        """Warn of an environment's first one."""
        if not self._told:
            self._told = True
            warnings.warn(
                "An illegal action was given, and action 0 was played in its place. Choose among "
                "the actions that the action mask allows, as MaskablePPO does. Any further ones "
                'are only flagged in info["illegal_action"]; strict=True makes them errors.',
                stacklevel=3,
            )
