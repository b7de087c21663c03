"""A hint: what the champion would do in the rest of a turn, and why."""

from itertools import groupby

from petrograd.agents.advice import chances
from petrograd.agents.registry import make_agent
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.web.coach.playout import Order, Playout, chance_of, differences, times_in_ten
from petrograd.web.play.session import Session
from petrograd.web.presenter import Presenter
from petrograd.web.teaching import Choice

_WORTH_TELLING = 0.02  # of the chance of winning


def hint(session: Session, at: int | None = None) -> Document:
    """For the present position, or for that after an earlier step."""
    with session.lock:
        game, seed = session.copy(at), derive_seed(session.agent_seed, "hint")
        if game.over or (at is None and session.over):
            raise InputError("the game is over")
    presenter, game = session.presenter, game.copy(seed)
    alike = groupby(
        _plan(presenter, game.copy(), seed), lambda each: presenter.coaching.order_key(*each)
    )
    items, first = [_item(presenter, list(choices)) for _, choices in alike], chances(game)
    is_answer = presenter.coaching.is_answer(game)
    return {
        "plan": items,
        "reason": "" if is_answer else _reason(presenter, game, items),
        "closing": None if is_answer else presenter.coaching.closing_order,
        "chances": dict(zip(game.spec.sides, (first, 1 - first), strict=True)),
    }


def _plan(presenter: Presenter, game: Game, seed: int) -> list[Choice]:
    """Orders that follow a roll are for one way in which the dice may fall."""
    champion, policy = (make_agent(name, game.name, seed) for name in ("champion", "ppo"))
    coaching, seat, turn = presenter.coaching, presenter.seat(game), presenter.moment(game)[0]
    if coaching.is_answer(game):
        return [Choice(game, champion.choose(game))]
    choices = []
    while not game.over and presenter.moment(game)[0] == turn:
        is_planned = presenter.seat(game) == seat and not coaching.is_answer(game)
        action = (champion if is_planned else policy).choose(game)
        if is_planned and not coaching.is_pass(game, action):
            choices.append(Choice(game.copy(), action))
        game.step(action)
    return choices


def _item(presenter: Presenter, choices: list[Choice]) -> Document:
    game, action = choices[0]
    return {
        "text": presenter.coaching.joined_order(choices),
        "moment": presenter.moment(game),
        "step": presenter.coaching.step_title(game),
        "marks": presenter.hint_marks(game, action),
    }


def _reason(presenter: Presenter, game: Game, items: list[Document]) -> str:
    """The plan against doing nothing more in this turn, each followed for a round."""
    if not items:
        return "Nothing more in this turn would improve the position."
    playout = Playout(presenter, game, presenter.seat(game))
    until = presenter.moment(game)[0] + len(presenter.lobby.seats)
    planned = playout.futures([Order(item["moment"], item["text"]) for item in items], until)
    idle = playout.futures([], until)
    for gain, better, worse in differences(presenter, game, game.side, planned, idle):
        if gain.side != game.side:
            left = f" With this plan that happens {times_in_ten(better)}." if better else ""
            return f"Otherwise {gain.text}, {times_in_ten(worse)}.{left}"
        anyway = f" Without it that happens {times_in_ten(worse)}." if worse else ""
        return f"With this plan {gain.text} within a round, {times_in_ten(better)}.{anyway}"
    lead = chance_of(game.side, planned) - chance_of(game.side, idle)
    if lead < _WORTH_TELLING:
        return "It prepares for later turns: the next round looks much the same without it."
    return f"It adds about {100 * lead:.0f} points to your chances, against doing nothing more."
