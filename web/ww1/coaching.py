"""What the coach needs to know of 1914."""

from collections.abc import Hashable

from petrograd.envs.core.game import Game
from petrograd.envs.ww1.constants import Act, Question
from petrograd.web.teaching import Choice, Coaching
from petrograd.web.ww1.changes import gains
from petrograd.web.ww1.view import phase_title

_PLANNED = (Question.BID, Question.PURCHASE, Question.MOVE, Question.ATTACKS, Question.PLACEMENT)


def _order_key(game: Game, action: int) -> Hashable:
    """The agents buy and march a few units at a time, where a person would give one order."""
    order = game.state.candidates[action]
    adds_up = order.act in (Act.BUY, Act.MARCH, Act.PLACE)
    return (order.act, order.place, order.target) if adds_up else object()


def _joined_order(choices: list[Choice]) -> str:
    game, action = choices[0].game.copy(), choices[0].action
    for other in choices[1:]:
        game.state.candidates[action].units += other.game.state.candidates[other.action].units
    return game.describe(action)


COACHING = Coaching(
    closing_order="done",
    step_title=lambda game: phase_title(game.state),
    is_pass=lambda game, action: game.state.candidates[action].act in (Act.PASS, Act.DEFAULT),
    is_answer=lambda game: game.state.question not in _PLANNED,
    is_moving=lambda game: bool(game.state.question == Question.MOVE),
    order_key=_order_key,
    joined_order=_joined_order,
    gains=gains,
)
