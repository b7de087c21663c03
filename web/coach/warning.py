"""A word before orders that would end a turn's moves and throw the game away."""

from collections.abc import Sequence

from petrograd.agents.advice import futures
from petrograd.envs.core.spec import Document
from petrograd.web.coach.playout import Order, Playout, chance_of, differences, times_in_ten
from petrograd.web.play.moves import Move, try_move
from petrograd.web.play.session import Session

COSTLY = 0.12  # of the chance of winning


def warning(session: Session, orders: Sequence[str]) -> Document | None:
    """The orders are measured against `ppo`'s play from as far back as Undo could go."""
    presenter = session.presenter
    with session.lock:
        game, steps = session.copy(), session.steps
        if session.over or not presenter.coaching.is_moving(game):
            return None
        now, outcome = presenter.moment(game), try_move(presenter, game, Move.typed(orders))
        if outcome.refusal or presenter.moment(outcome.game) == now:
            return None
        fixed = (at for at in range(session.at, 0, -1) if steps[at].dice or steps[at].heading)
        earlier = session.copy(next(fixed, 0))
    until = now[0] + len(presenter.lobby.seats)
    best = futures([earlier], until)
    playout = Playout(presenter, game, presenter.seat(game), passes=False)
    given = playout.futures([Order(now, text) for text in orders], until)
    before, after = chance_of(game.side, best), chance_of(game.side, given)
    if before - after < COSTLY:
        return None
    reasons = [
        f"With better moves {gain.text}, {times_in_ten(better)}."
        if gain.side == game.side
        else f"After this {gain.text}, {times_in_ten(worse)}."
        for gain, better, worse in differences(presenter, earlier, game.side, best, given)
    ]
    return {"before": before, "after": after, "reason": next(iter(reasons), "")}
