"""The page's changes to a game. Each is played once, however often it is sent."""

import time
from collections.abc import Callable

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.background import StillCompiling
from petrograd.envs.core.spec import Document
from petrograd.web.play.session import Session
from petrograd.web.server.views import current_state
from petrograd.web.store.game_store import GameStore, OpenGame

_HURRY = 0.25  # seconds of the computer's moves in one answer


def change_once(
    store: GameStore, game: OpenGame, revision: int, change: Callable[[Session], None]
) -> Document:
    """A request made against an older revision is a repeat, or another tab's: it is not played."""
    session = game.session
    with session.lock:
        if revision != session.play.revision:
            return {"stale": True, "state": current_state(game)}
        try:
            store.commit(game, change)
        except InputError as error:
            return {"refusal": str(error)}
        return {"state": current_state(game, session.unchanged_steps), "notice": session.notice}


def advance(store: GameStore, game: OpenGame, revision: int, hurry: bool) -> Document:
    """Play the computer's next move, or in a hurry several."""
    session, computer = game.session, game.computer
    with computer.lock:
        known, first, until = revision, len(session.steps), time.monotonic() + _HURRY * hurry
        try:
            while _move(store, game, revision):
                revision += 1
                if time.monotonic() >= until or _ends_turn(session):
                    break
        except StillCompiling:
            if revision == known:
                return {"compiling": True}
        except InputError as error:
            if revision == known:  # or else the next request meets it
                return {"refusal": str(error)}
            game = store[game.id]
    with game.session.lock:
        if revision == known or revision != game.session.play.revision:
            return {"stale": True, "state": current_state(game)}
        return {"state": current_state(game, first)}


def _move(store: GameStore, game: OpenGame, revision: int) -> bool:
    """False if no move is due, or the game has changed while the agent thought."""
    session, computer = game.session, game.computer
    with session.lock:
        if revision != session.play.revision or not computer.is_due:
            return False
        position, agent = session.copy(), str(session.agent)
    move = computer.think(position, agent)
    with session.lock:
        if revision != session.play.revision:
            return False
        store.commit(game, lambda _: session.make(move))
    return True


def _ends_turn(session: Session) -> bool:
    """At a real table the player may need to catch up before another turn begins."""
    return session.play.settings.table and session.steps[-1].heading is not None
