"""Putting a person's orders to the compiled rules, one at a time."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np

from petrograd.envs.core.errors import InputError, Interrupted
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.constants import N_KINDS, NOBODY, NOWHERE, Act, Question, Step
from petrograd.envs.ww1.engine import WRITTEN_ORDER, play
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.orders import refusal_of
from petrograd.envs.ww1.text.refusals import refused

_NO_UNITS = (0,) * N_KINDS
_SPENT = (no.ALREADY_MOVED, no.HAS_OFFLOADED)


class OrderExecutor:
    """Works on a copy of the state, so a refusal may leave an order half done.

    If `seated`, it decides only for the power that is asked now. Otherwise it decides for all.
    """

    def __init__(self, setup: Setup, g: Record, seated: bool = False) -> None:
        self.g, self.r = g, setup.rules[0]
        self._seat = int(g.decider) if seated else None

    @property
    def has_the_turn(self) -> bool:
        return self._seat in (None, self.g.power)

    @property
    def is_asked(self) -> bool:
        return self._seat in (None, self.g.decider) and not self.g.over

    def refusal(
        self,
        act: Act,
        *,
        power: int = NOBODY,
        place: int = NOWHERE,
        target: int = NOWHERE,
        ship: int = -1,
        units: Sequence[int] = _NO_UNITS,
    ) -> int:
        """Write an order down, and learn why it is illegal, if it is."""
        order = self.g.scratch.order
        order.act, order.power, order.place, order.target, order.ship = (
            act,
            power,
            place,
            target,
            ship,
        )
        order.units[:] = units
        return refusal_of(self.g, self.r, order)

    def give(self, act: Act, **details: Any) -> None:
        self._stop_for_others()
        if refusal := self.refusal(act, **details):
            raise refused(self.g, self.r, refusal, self.g.scratch.order)
        self.g.by_hand |= self.g.side == self.r.side[self.g.power]
        play(self.g, self.r, WRITTEN_ORDER)

    def give_to_one_of(self, ships: Sequence[int], if_none: int, act: Act, **details: Any) -> int:
        """Give an order to the first of these ships that may obey it, and return that ship."""
        refusals = {}
        for ship in ships:
            refusals[ship] = self.refusal(act, ship=ship, **details)
            if not refusals[ship]:
                self.give(act, ship=ship, **details)
                return ship
        if not refusals:
            self.refuse(if_none)
        # The reason given is that of a ship which is still free to act, if there is one.
        ship = min(refusals, key=lambda ship: refusals[ship] in _SPENT)
        raise refused(self.g, self.r, self.refusal(act, ship=ship, **details), self.g.scratch.order)

    def give_all(self, act: Act, ships: Sequence[int]) -> None:
        """Give an order to each of these ships, stopping if the rules finish the matter sooner."""
        stage, rolled = self.g.battle.stage, self.g.dice.rolled
        for ship in ships:
            if (self.g.battle.stage, self.g.dice.rolled) == (stage, rolled):
                self.give(act, ship=ship)

    def refuse(self, refusal: int) -> NoReturn:
        raise refused(self.g, self.r, refusal)

    def expect(self, *questions: Question) -> None:
        self._stop_for_others()
        if self.g.question not in questions:
            self.refuse(
                no.ARMISTICE_OFFERED if self.g.question == Question.ARMISTICE else no.WRONG_TIME
            )

    def _stop_for_others(self) -> None:
        if not (self.is_asked or self.g.over):
            raise Interrupted

    def close_until(self, step: Step) -> None:
        """Answer by default all that comes before a step of this turn, short of an armistice."""
        g = self.g
        turn = (g.round, g.power)
        if not self.has_the_turn:
            self.refuse(no.ARMISTICE_OFFERED if g.question == Question.ARMISTICE else no.WRONG_TIME)
        while not g.over and (g.round, g.power) == turn and g.step < step:
            if g.question == Question.ARMISTICE:
                return
            self.give(Act.DEFAULT)
        if step < Step.END:
            self._stop_for_others()

    def open_phase(self, step: Step, question: Question) -> None:
        """G3: an order of a later phase closes the earlier ones."""
        self.g.by_hand = True
        self.close_until(step)
        self.expect(question)

    def ships(self, zone: int, kinds: Sequence[int] | Array, owner: int | None = None) -> list[int]:
        """The indices of the ships in a zone whose kind is marked in `kinds`."""
        ships = self.g.ships[: self.g.n_ships]
        wanted = (ships["zone"] == zone) & (np.take(kinds, ships["kind"]) > 0)
        if owner is not None:
            wanted &= ships["owner"] == owner
        return [int(index) for index in np.flatnonzero(wanted)]

    def numbered_ship(self, text: str) -> int | None:
        """The index of the ship that "ship 12" or "#12" names, or None for any other text."""
        match = re.fullmatch(r"(?:ship ?#?|#)(\d{1,9})", text, re.I)
        if match and not 1 <= int(match[1]) <= self.g.n_ships:
            raise InputError(f"there is no ship #{match[1]}")
        return int(match[1]) - 1 if match else None


def one_of_kind(kind: int) -> list[int]:
    return [int(kind == other) for other in range(N_KINDS)]
