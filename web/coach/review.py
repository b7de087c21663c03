"""A review: what each turn's moves did to the chances, and what its dice gave.

A turn's orders are played again under other dice, and compared with `ppo`'s play under the same
dice. That is what the moves did. The rest of the turn's change is put down to its dice.
"""

from functools import partial
from itertools import pairwise

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Step
from petrograd.envs.core.spec import Document
from petrograd.web.coach.chances import Estimates, OutOfTime
from petrograd.web.coach.plan import hint
from petrograd.web.coach.playout import Order, Playout
from petrograd.web.play.moves import Move, try_move
from petrograd.web.play.session import Session
from petrograd.web.presenter import Presenter

_SHOWN = 3  # of the costliest turns
_NOTICEABLE = 0.03  # of the chance of winning; a smaller loss may be the rollouts' own noise


def review(session: Session) -> Document:
    """Figures are for the first side, but a turn's `cost`. `more` says that some are to come."""
    estimates = Estimates(session)
    starts = estimates.turn_starts()
    found: Document = {"points": [], "turns": [], "costliest": [], "of": len(starts) - 1}
    try:
        found["points"].append(estimates.point(0))
        for start, end in pairwise(starts):
            found["points"].append(estimates.point(end))
            if estimates.steps[end].heading:
                found["turns"].append(_turn(session, estimates, start, end))
        for turn in _costliest(session, found["turns"]):
            better = estimates.of("plan", turn["at"], partial(hint, session, turn["at"]))
            found["costliest"].append(turn | {"better": better})
    except OutOfTime:
        return found | {"more": True}
    return found | {"more": False}


def _turn(session: Session, estimates: Estimates, start: int, end: int) -> Document:
    point, steps = estimates.point(start), estimates.steps[start : end + 1]
    seat, chance = estimates.of("replay", end, partial(_replayed, session, start, steps))
    side = session.entry.sides[seat]
    turn = {"at": start, "title": point["title"], "seat": seat, "side": side}
    if chance is None:
        return turn | {"moves": None, "dice": None, "cost": 0}
    moves = chance - point["chance"]
    cost = -moves if side == session.entry.spec.sides[0] else moves
    return turn | {"moves": moves, "dice": estimates.point(end)["chance"] - chance, "cost": cost}


def _replayed(session: Session, start: int, steps: list[Step]) -> tuple[str, float | None]:
    """Whose turn it is, and the chances after its orders, if those can be played again."""
    presenter, position = session.presenter, session.copy(start)
    named = [line.who for line in steps[0].lines if line.depth == 0]
    seat = named[-1] if named and named[-1] in session.entry.sides else presenter.seat(position)
    if any(step.by in ("correction", "concession") for step in steps[1:]):
        return seat, None
    first = next((n for n, step in enumerate(steps) if n and step.dice), len(steps) - 1)
    orders: list[Order] = []
    for at, step in enumerate(steps[first:], start + first):
        if (given := _orders_of(presenter, session.copy(at - 1), seat, step)) is None:
            return seat, None
        orders += given
    playout = Playout(presenter, session.copy(start + first - 1), seat)
    return seat, float(playout.futures(orders, presenter.moment(position)[0] + 1).chances.mean())


def _orders_of(presenter: Presenter, game: Game, seat: str, step: Step) -> list[Order] | None:
    """None if the step does not say all that was done, as in a first release's recorded match."""
    move, coaching = Move.from_decision(presenter, game, step), presenter.coaching
    outcome = try_move(presenter, game, move, step.dice)
    if outcome.dice != step.dice or (outcome.refusal and not step.dice):
        return None

    def is_own() -> bool:
        return presenter.seat(game) == seat and not coaching.is_answer(game)

    orders = []
    for action in move.actions:
        if is_own() and not coaching.is_pass(game, action):
            orders.append(Order(presenter.moment(game), game.describe(action)))
        game.step(action)
    return orders + [Order(presenter.moment(game), text) for text in move.orders if is_own()]


def _costliest(session: Session, turns: list[Document]) -> list[Document]:
    """The people's, or anybody's if the computer played alone."""
    seats = session.play.settings.seats
    people = [seat for seat in seats if seats[seat].agent is None] or list(seats)
    costly = [turn for turn in turns if turn["seat"] in people and turn["cost"] >= _NOTICEABLE]
    return sorted(costly, key=lambda turn: -turn["cost"])[:_SHOWN]
