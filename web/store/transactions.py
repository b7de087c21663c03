"""Changing a game: once, and on disk before the player hears of it."""

import time
from collections.abc import Callable

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.background import StillCompiling
from petrograd.envs.core.spec import Document
from petrograd.web.play.session import Session
from petrograd.web.server.views import present
from petrograd.web.store.game_store import GameStore, OpenGame

_HURRY = 0.25  # seconds of the computer's moves in one answer


def commit(library: GameStore, game: OpenGame, change: Callable[[Session], None]) -> None:
    session = game.session
    with session.lock:
        session.kept, session.remark = len(session.steps), None
        try:
            change(session)
            session.update_checklist()
        except Exception as error:
            if not isinstance(error, InputError) or len(session.steps) != session.kept:
                library.forget(game)  # it may be half changed, and its file is whole
            raise
        session.play.revision += 1
        library.save(game)


def answer(
    library: GameStore, game: OpenGame, revision: int, change: Callable[[Session], None]
) -> Document:
    """A request made against an older revision is a repeat, or another tab's: it is not played."""
    session = game.session
    with session.lock:
        if revision != session.play.revision:
            return {"stale": True, "state": present(game)}
        try:
            commit(library, game, change)
        except InputError as error:
            return {"refusal": str(error)}
        return {"state": present(game, session.kept), "remark": session.remark}


def advance(library: GameStore, game: OpenGame, revision: int, hurry: bool) -> Document:
    """Play the computer's next move, or in a hurry several."""
    session, computer = game.session, game.computer
    with computer.lock:
        known, first, until = revision, len(session.steps), time.monotonic() + _HURRY * hurry
        try:
            while _move(library, game, revision):
                revision += 1
                if time.monotonic() >= until or _ends_turn(session):
                    break
        except StillCompiling:
            if revision == known:
                return {"compiling": True}
        except InputError as error:
            if revision == known:  # or else the next request meets it
                return {"refusal": str(error)}
            game = library[game.id]
    with game.session.lock:
        if revision == known or revision != game.session.play.revision:
            return {"stale": True, "state": present(game)}
        return {"state": present(game, first)}


def _move(library: GameStore, game: OpenGame, revision: int) -> bool:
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
        commit(library, game, lambda _: session.make(move))
    return True


def _ends_turn(session: Session) -> bool:
    """At a real table the player may need to catch up before another turn begins."""
    return session.play.settings.table and session.steps[-1].heading is not None
