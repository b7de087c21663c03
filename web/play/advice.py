"""Hints, and the estimate of the position over the game. Both work on copies with fresh dice."""

import time

from petrograd.agents import advice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.web.play.session import Session

_BATCH = 1.0  # seconds of estimates in one answer


def hint(session: Session) -> Document:
    with session.lock:
        if session.over:
            raise InputError("the game is over")
        game, seed = session.copy(), derive_seed(session.agent_seed, "hint")
    action, chance = advice.hint(game, seed), advice.chances(game)
    chances = dict(zip(game.spec.sides, (chance, 1 - chance), strict=True))
    marks = session.presenter.hint_marks(game, action)
    return {"action": action, "text": game.describe(action), "chances": chances, "marks": marks}


def chances_by_turn(session: Session) -> Document:
    """The first side's chances as each turn began, and now. `more` says that some are to come."""
    until = time.monotonic() + _BATCH
    with session.lock:
        last = session.at
        steps = {
            at: step for at, step in enumerate(session.steps) if step.heading or at in (0, last)
        }
    points: list[Document] = []
    for at, step in steps.items():
        # After an undo, the same number is another step.
        if at not in session.chances or session.chances[at][0] is not step:
            if points and time.monotonic() > until:
                break
            position = session.copy(min(at, session.at))
            session.chances[at] = (
                step,
                {"round": position.round, "chance": advice.chances(position)},
            )
        title = step.heading or ("Now" if at else "The start")
        points.append({"at": at, "title": title, **session.chances[at][1]})
    return {"points": points, "more": len(points) < len(steps)}
