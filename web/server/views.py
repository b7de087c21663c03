"""A game as the page sees it. Nothing here may tell of the dice to come."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Step
from petrograd.envs.core.spec import Document
from petrograd.web.play.session import Session
from petrograd.web.store.game_store import OpenGame


def position(session: Session, game: Game, at: int, screen: Game | None = None) -> Document:
    presenter = session.presenter
    return {
        "at": at,
        "view": presenter.view(screen or game.copy()),
        "seat": presenter.seat(game.copy()),
        "side": game.side,
        "round": game.round,
        "moment": presenter.moment(game),
        "over": game.over,
        "winner": game.winner,
        "prompt": presenter.prompt(game.copy()),
    }


def current_state(game: OpenGame, first: int = 0) -> Document:
    """The game now, with its steps from `first` on."""
    session, play = game.session, game.session.play
    waiting = "person" if session.agent is None else "computer"
    waiting = "dice" if session.waits_for_dice else "nobody" if session.over else waiting
    actions = session.game.legal_actions() if waiting == "person" else []
    return position(session, session.copy(), session.at, session.on_screen()) | {
        "id": game.id,
        "game": session.game.name,
        "name": session.recording.name,
        "revision": play.revision,
        "settings": play.settings.model_dump(),
        "checklist": [item.model_dump(exclude={"changes"}) for item in play.checklist],
        "over": session.over,
        "winner": session.winner,
        "prompt": session.status,
        "viewer": session.viewer,
        "ending": session.ending if session.over else None,
        "guide": _guide(session) if play.settings.guided else None,
        "waiting": waiting,
        "is_answer": waiting == "person" and session.presenter.coaching.is_answer(session.game),
        "candidates": [session.game.describe(action) for action in actions],
        "awaited": _awaited(session),
        "so_far": session.so_far and _step(session.so_far),
        "can_undo": session.undo_target() is not None,
        "overrule": session.first_to_overrule() if play.settings.table else None,
        "redo": sum(bool(each.text) for each in play.redo.decisions) if play.redo else 0,
        "first": first,
        "steps": list(map(_step, session.steps[first:])),
    }


def full_state(game: OpenGame) -> Document:
    with game.session.lock:
        return current_state(game) | {
            "setup": game.session.presenter.setup_view(game.session.copy())
        }


def summary(session: Session, since: int, until: int) -> list[str]:
    """What changed after one step, up to another."""
    with session.lock:
        before, after = session.copy(since), session.copy(until)
        log = [line for step in session.steps[since + 1 : until + 1] for line in step.lines]
    return session.presenter.summary(before, after, log)


def _guide(session: Session) -> Document | None:
    if (guide := session.presenter.guide) is None:
        return None
    game, log = session.copy(), [line for step in session.steps for line in step.lines]
    lesson = None if session.over or session.agent else guide.lesson(game)._asdict()
    return {"lesson": lesson, "tasks": guide.tasks(game, log)}


def _step(step: Step) -> Document:
    return step.model_dump(exclude={"change", "orders", "passes", "correction", "log", "checklist"})


def _awaited(session: Session) -> Document | None:
    analysis = session.asked_throw()
    return analysis.request() | {"overruling": bool(session.play.overruling)} if analysis else None
