"""A copy of a game on which orders are checked, and tried with chosen dice."""

from typing import NamedTuple

from petrograd.envs.core.dice import force_dice
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import duplicate
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.engine import play
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.rules.units import units_of
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.tables import tables_of

Point = tuple[float, float]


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
    step: int = k.CARRY_OUT
    route: int = 0
    east: int = 0
    north: int = 0
    nudge: int = 0


class Sandbox:
    def __init__(self, game: Game) -> None:
        self.spec, self.setup, self.state = game.spec, game.setup, duplicate(game.state_array)
        self.g, self.r = self.state[0], game.rules
        self.piece_names = PieceNames(self.setup.document)
        self.pieces, self.profiles, self.candidates = (
            self.g.pieces,
            self.r.profiles,
            self.g.candidates,
        )

    def at(self, p: int) -> Point:
        return float(self.pieces[p]["x"]), float(self.pieces[p]["y"])

    def weapon_name(self, weapon: int) -> str:
        return tables_of(self.setup.document).weapon_names()[weapon]

    def units(self, side: int) -> list[int]:
        """A side's units that are on the table."""
        return [u for u in units_of(self.r, side) if self.pieces["place"][u] == k.ON_TABLE]

    def friends(self, p: int) -> list[int]:
        return [u for u in self.units(self.profiles["side"][p]) if u != p]

    def enemies(self, p: int) -> list[int]:
        return self.units(1 - self.profiles["side"][p])

    def refusal(self, order: Order) -> int:
        """Why an order is illegal, if it is. It is left as the first candidate."""
        self.candidates[0] = order
        return refusal(self.g, self.r, self.candidates[0])

    def try_order(self, order: Order, dice: list[int]) -> list[Event]:
        """What a legal order would bring about, if the dice began like this."""
        g = duplicate(self.state)[0]
        g.candidates[0] = order
        force_dice(g.dice, dice, self.spec.die_faces)
        mark = int(g.journal.length), int(g.dice.rolled)
        play(g, self.r, 0)
        return list(events_since(g, *mark))
