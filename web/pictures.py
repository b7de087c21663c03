"""A game as the page sees it. Nothing here may tell of the dice to come."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.recording import told
from petrograd.envs.core.spec import Document
from petrograd.web.library import Open
from petrograd.web.session import Session


def position(session: Session, game: Game, at: int) -> Document:
    shown = session.shown
    return {
        "at": at,
        "view": shown.view(game.copy()),
        "seat": shown.seat(game.copy()),
        "side": game.side,
        "round": game.round,
        "over": game.over,
        "winner": game.winner,
        "prompt": shown.prompt(game.copy()),
    }


def present(game: Open, first: int = 0) -> Document:
    """The game now, with its steps from `first` on."""
    session, play = game.session, game.session.play
    waiting = "person" if session.agent is None else "computer"
    waiting = "dice" if play.pending else "nobody" if session.over else waiting
    actions = session.game.legal_actions() if waiting == "person" else []
    return position(session, session.copy(), session.at) | {
        "id": game.id,
        "game": session.game.name,
        "name": session.recording.name,
        "revision": play.revision,
        "settings": play.settings.model_dump(),
        "ticks": play.ticks.model_dump(),
        "over": session.over,
        "winner": session.winner,
        "prompt": session.standing,
        "waiting": waiting,
        "candidates": [session.game.describe(action) for action in actions],
        "awaited": _awaited(session),
        "can_undo": session.undo_target() is not None,
        "overrule": session.overrule_target(),
        "first": first,
        "steps": [step.model_dump(exclude={"change", "orders"}) for step in session.steps[first:]],
    }


def whole(game: Open) -> Document:
    with game.session.lock:
        return present(game) | {"fixed": game.session.shown.fixed(game.session.copy())}


def _awaited(session: Session) -> Document | None:
    probe, pending = session.awaited, session.play.pending
    if probe is None or pending is None:
        return None
    so_far = told(session.game, probe.preceding)["log"]
    return probe.request() | {"move": pending.text, "log": so_far, "overruling": pending.overruling}
