"""Trying a move on a copy of a game, without telling the player anything of the dice to come."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from petrograd.envs.core.dice import HISTORY, DieAwaited, taped
from petrograd.envs.core.errors import IllegalOrder, Interrupted
from petrograd.envs.core.game import MAX_ORDER_LENGTH, Game
from petrograd.envs.core.io.recording import Author, Decision
from petrograd.envs.core.jit.structs import as_bytes, duplicate
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.core.spec import Document
from petrograd.web.presenter import Presenter

_LEGALITY_TRIALS = 8
CORRECTED = "The position is corrected to match the table"


@dataclass(frozen=True)
class Move:
    """A decision, ready to play in one position: candidates, orders or a corrected position."""

    decision: Decision
    actions: Sequence[int] = ()
    orders: Sequence[str] = ()
    position: Document | None = None  # as a save stores it

    @classmethod
    def typed(cls, orders: Sequence[str], by: Author = "person") -> Self:
        if any(len(order) > MAX_ORDER_LENGTH for order in orders):
            raise IllegalOrder(f"an order is a text of at most {MAX_ORDER_LENGTH} characters")
        return cls(Decision(by=by, text="; ".join(orders), orders=list(orders)), orders=orders)

    @classmethod
    def candidate(cls, game: Game, action: int, by: Author = "person") -> Self:
        return cls(Decision(by=by, text=game.describe(action)), [action])

    @classmethod
    def from_decision(cls, presenter: Presenter, game: Game, stored: Decision) -> Self:
        """Candidates are found by their words, since their numbers may have changed."""
        decision, game = Decision(**stored.decision()), game.with_fresh_dice()
        if decision.correction is not None:
            return cls(decision, position=presenter.correct(game, decision.correction))
        actions = []
        for text in decision.passes:
            if (action := _action_described_as(game, text)) is not None:
                actions.append(action)
                game.step(action)
        if decision.orders or (action := _action_described_as(game, decision.text)) is None:
            return cls(decision, actions, decision.orders or [decision.text])
        return cls(decision, [*actions, action])


def _action_described_as(game: Game, text: str) -> int | None:
    return next((action for action in game.legal_actions() if game.describe(action) == text), None)


@dataclass
class Outcome:
    """If there is a `refusal`, `game` stands where the rules stopped the move."""

    game: Game
    events: list[Event] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    refusal: IllegalOrder | None = None
    unfinished: Sequence[str] = ()  # orders that came to another seat's decision


def try_move(presenter: Presenter, before: Game, move: Move, dice: Sequence[int] = ()) -> Outcome:
    """Play a move on a copy, with these dice first. It halts at one that is `AWAITED`."""
    room = len(dice) + HISTORY
    while True:
        tape = np.zeros(room, np.int8)
        tape[: len(dice)] = dice
        outcome = Outcome(_start(before, move))
        g, mark = outcome.game.state, outcome.game.journal_mark()
        with taped(g.dice, tape):
            try:
                _play(presenter, move, outcome)
            except IllegalOrder as error:
                outcome.refusal = error
            except DieAwaited:
                pass
        if (room := outcome.game.journal_mark()[1] - mark[1]) <= len(tape):
            outcome.dice = tape[:room].tolist()
            outcome.events = list(events_since(g, *mark, outcome.dice))
            return outcome


def corrected(before: Game, position: Document) -> Game:
    """The game in a corrected position, before the rules have run on from it."""
    game = Game(before.spec, before.setup, duplicate(before.setup.state))
    game.spec.restore(game.setup, game.state, position)
    game.state_array["dice"] = before.state_array["dice"]
    return game


def _start(before: Game, move: Move) -> Game:
    return before.copy() if move.position is None else corrected(before, move.position)


def _play(presenter: Presenter, move: Move, outcome: Outcome) -> None:
    game = outcome.game
    if move.position is not None:
        game.spec.resume(game.setup, game.state)
    for action in move.actions:
        game.spec.engine.play(game.state, game.rules, action)
    seat = presenter.seat(game)
    for index, order in enumerate(move.orders):
        game.refuse_if_over()
        saved, rolled = as_bytes(game.state_array).copy(), game.journal_mark()[1]
        try:
            if presenter.seat(game) != seat:
                raise Interrupted
            game.spec.order(game.setup, game.state, order, True)
        except Interrupted:
            outcome.unfinished = move.orders[index:]
            return
        except IllegalOrder:
            if game.journal_mark()[1] == rolled:
                as_bytes(game.state_array)[:] = saved
            raise


def check_legal(presenter: Presenter, game: Game, move: Move) -> None:
    """Refuse a move that the rules forbid, judging it with dice other than the game's.

    An order may close a phase, which rolls dice, and only then be refused. Judged with the real
    dice, the refusal would tell how they fall. So a move that passes here is played for good: if
    the real dice then spoil the rest of it, they stand.
    """
    for _ in range(_LEGALITY_TRIALS):
        outcome = try_move(presenter, game.with_fresh_dice(), move)
        if outcome.refusal is None:
            return
        if not outcome.dice:
            break
    assert outcome.refusal is not None
    raise outcome.refusal
