"""A copy of a game on which orders are checked, and tried with chosen dice."""

from functools import cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from petrograd.envs.core.dice import force_dice
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, duplicate
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.engine import play
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.rules.refusals import REASONS
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.orders import describe
from petrograd.envs.red_and_white.text.position import moment
from petrograd.web.red_and_white.wording import Point, sentence

Json = dict[str, Any]
# What a request may hold.
Number = Annotated[int, Field(ge=0, strict=True)]
_Inches = Annotated[float, Field(ge=-1000, le=1000)]
Place = tuple[_Inches, _Inches]


class Order(NamedTuple):
    """The fields of the engine's ORDER record, in its order."""

    x: float = 0.0
    y: float = 0.0
    kind: int = k.HOLD
    unit: int = 0
    target: int = 0
    north_south: bool = False
    may_trim: bool = False
    guns: int = 0


@cache
def totals(dice: int) -> Array:
    """The chance of each total of this many D6, from 0 up."""
    chances: Array = np.convolve(totals(dice - 1), [0, *[1 / 6] * 6]) if dice else np.ones(1)
    return chances


class Bench:
    def __init__(self, game: Game) -> None:
        self.setup, self.state = game.setup, duplicate(game.state_array)
        self.g, self.r = self.state[0], game.rules
        self.piece_names = PieceNames(self.setup.document)
        self.pieces, self.profile = self.g.pieces, self.r.profiles
        self._orders = self.g.candidates

    def known(self, p: int) -> int:
        if p >= len(self.piece_names):
            raise InputError(f"there is no piece number {p}")
        return p

    def on_table(self, at: Point) -> Point:
        x, y = np.clip(at, 0, (self.r.width, self.r.depth)).round(2).tolist()
        return x, y

    def at(self, p: int) -> Point:
        return float(self.pieces[p]["x"]), float(self.pieces[p]["y"])

    def units(self, side: int) -> list[int]:
        """A side's units that are on the table."""
        first, last = self.r.units_from[side : side + 2]
        return [u for u in range(first, last) if self.pieces["place"][u] == k.ON_TABLE]

    def friends(self, p: int) -> list[int]:
        return [u for u in self.units(self.profiles["side"][p]) if u != p]

    def enemies(self, p: int) -> list[int]:
        return self.units(1 - self.profiles["side"][p])

    def refusal(self, order: Order) -> int:
        self._orders[0] = order
        return refusal(self.g, self.r, self._orders[0])

    def reason(self, why: int, unit: int, target: int = 0) -> str:
        rule, message = REASONS[why]
        step = moment(self.setup, self.g) if "{step}" in message else ""
        text = message.format(
            unit=self.piece_names[unit], target=self.piece_names[target], step=step
        )
        return f"{text if message.startswith('{') else sentence(text)} (rule {rule})."

    def plan(self, order: Order, title: str) -> Json:
        """What the page offers: the order as it is typed, or else why it is refused."""
        plan: Json = {"kind": k.ORDERS[order.kind], "title": title, "facts": []}
        if why := self.refusal(order):
            culprit = int(self._orders[0]["unit"])
            return plan | {"refusal": self.reason(why, culprit, order.target)}
        return plan | {"order": describe(self.setup, self.g, 0)}

    def attempt(self, order: Order, dice: list[int]) -> list[Event]:
        """What a legal order would bring about, if the dice began like this."""
        g = duplicate(self.state)[0]
        g.candidates[0] = order
        force_dice(g.dice, dice, faces=10)
        mark = int(g.journal.length), int(g.dice.rolled)
        play(g, self.r, 0)
        return list(events_since(g, *mark))
