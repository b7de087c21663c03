"""The estimate of the position, turn by turn."""

import time
from collections.abc import Callable
from typing import Any

from petrograd.agents.advice import chances
from petrograd.envs.core.spec import Document
from petrograd.web.play.session import Session

_BATCH = 1.0  # seconds of work in one answer


class OutOfTime(Exception):
    """The rest is left to the next request."""


class Estimates:
    """Works out each figure of a step once, for as long as one answer may take."""

    def __init__(self, session: Session) -> None:
        self._session, self._until = session, float("inf")
        with session.lock:
            self.steps = list(session.steps)

    def of(self, kind: str, at: int, work: Callable[[], Any]) -> Any:
        known, step = self._session.estimates, self.steps[at]
        # After an undo, the same number is another step.
        if (kind, at) not in known or known[kind, at][0] is not step:
            if time.monotonic() > self._until:
                raise OutOfTime
            self._until = min(self._until, time.monotonic() + _BATCH)
            known[kind, at] = step, work()
        return known[kind, at][1]

    def turn_starts(self) -> list[int]:
        """With the first step and the last."""
        last = len(self.steps) - 1
        return [at for at, step in enumerate(self.steps) if step.heading or at in (0, last)]

    def point(self, at: int) -> Document:
        def estimate() -> Document:
            position = self._session.copy(min(at, self._session.at))
            return {"round": position.round, "chance": chances(position)}

        title = self.steps[at].heading or ("Now" if at else "The start")
        return {"at": at, "title": title, **self.of("chance", at, estimate)}


def chances_by_turn(session: Session) -> Document:
    """The first side's chances as each turn began, and now. `more` says that some are to come."""
    estimates, points = Estimates(session), list[Document]()
    try:
        for at in estimates.turn_starts():
            points.append(estimates.point(at))
    except OutOfTime:
        return {"points": points, "more": True}
    return {"points": points, "more": False}
