"""Trying a move on a copy of a game, without telling the player anything of the dice to come."""

from collections.abc import Sequence
from dataclasses import dataclass

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.game import MAX_ORDER_LENGTH, Game
from petrograd.envs.core.journal import Event, events_since

REHEARSALS = 8


@dataclass(frozen=True)
class Move:
    """Typed orders, or else a candidate."""

    text: str
    orders: Sequence[str] = ()
    action: int = 0

    @classmethod
    def typed(cls, orders: Sequence[str]) -> "Move":
        if any(len(order) > MAX_ORDER_LENGTH for order in orders):
            raise IllegalOrder(f"an order is a text of at most {MAX_ORDER_LENGTH} characters")
        return cls("; ".join(orders), tuple(orders))

    @classmethod
    def candidate(cls, game: Game, action: int) -> "Move":
        return cls(game.describe(action), action=action)

    @classmethod
    def recalled(cls, game: Game, text: str, orders: Sequence[str]) -> "Move":
        """A stored move. A candidate is found by its words, since its number may have changed."""
        if not orders:
            for action in game.legal_actions():
                if game.describe(action) == text:
                    return cls(text, action=action)
        return cls.typed(orders or [text])


@dataclass(frozen=True)
class Outcome:
    """If there is a `refusal`, `game` stands where the rules stopped the move."""

    game: Game
    events: list[Event]
    refusal: IllegalOrder | None

    @property
    def dice(self) -> list[int]:
        return [die for event in self.events for die in event.dice]


def attempt(before: Game, move: Move, forced: Sequence[int] | None = None) -> Outcome:
    game, refusal = before.copy(), None
    if forced is not None:
        game.force_dice(forced)
    mark = game._mark()
    try:
        for order in move.orders:
            game._refuse_if_over()
            kept = game.copy()
            try:
                game._spec.order(game._setup, game._g, order)
            except IllegalOrder:
                if game._mark()[1] == kept._mark()[1]:
                    game = kept
                raise
        if not move.orders:
            game._spec.engine.play(game._g, game._r, move.action)
    except IllegalOrder as error:
        refusal = error
    return Outcome(game, list(events_since(game._g, *mark)), refusal)


def rehearse(game: Game, move: Move) -> None:
    """Refuse a move that the rules forbid, judging it with dice other than the game's.

    An order may close a phase, which rolls dice, and only then be refused. Judged with the real
    dice, the refusal would tell how they fall. So a move that passes here is played for good: if
    the real dice then spoil the rest of it, they stand.
    """
    for _ in range(REHEARSALS):
        outcome = attempt(game._with_fresh_dice(), move)
        if outcome.refusal is None:
            return
        if not outcome.dice:
            break
    assert outcome.refusal is not None
    raise outcome.refusal
