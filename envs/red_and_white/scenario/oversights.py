"""Points that nobody could win. Such a scenario plays, so they are only warned of."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.ndimage import label

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import project
from petrograd.envs.red_and_white.rules.placing import is_passable
from petrograd.envs.red_and_white.rules.scenario_rules import AT_EXIT
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.schema import Scenario


class _Reach:
    """Where units could ever get to. In doubt they can: a wrong warning is worse than none."""

    def __init__(self, g: Record, r: Record) -> None:
        self.g, self.r, self.units = g, r, r.profiles[: r.units_from[2]]
        dry = r.going[k.FEET, : r.width, : r.depth] != k.IMPASSABLE
        self.islands: Array = label(dry, np.ones((3, 3)))[0]  # water is 0

    def island(self, x: float, y: float) -> int:
        return int(self.islands[min(int(x), self.r.width - 1), min(int(y), self.r.depth - 1)])

    def carriers(self, u: int) -> Array:
        """V5, V6: the friends that might give a unit a lift."""
        friends = self.units["side"] == self.units["side"][u]
        carries = (self.units["capacity"] > 0) | (self.units["route"] != k.NONE)
        return np.flatnonzero(friends & carries & (self.units["route"][u] == k.NONE))

    def comes_near(self, u: int, x: float, y: float, within: float) -> bool:
        if (route := self.units["route"][u]) != k.NONE:
            return bool(project(self.r.routes[route], x, y)[1] <= within)
        i, j = np.ogrid[: self.r.width, : self.r.depth]
        gaps = np.hypot((abs(i + 0.5 - x) - 0.5).clip(0), (abs(j + 0.5 - y) - 0.5).clip(0))
        near, own = (
            self.islands[gaps <= within],
            self.island(self.g.pieces[u].x, self.g.pieces[u].y),
        )
        return bool(near.any() if self.carriers(u).size else own in near)

    def can_use(self, u: int, n: int) -> bool:
        """M14, V4."""
        admitted, (x, y, _) = self.units["exits"][u, n], self.r.exits[n].item()
        if not admitted or self.units["route"][u] != k.NONE:
            return bool(admitted)
        around = product((-AT_EXIT, 0.0, AT_EXIT), repeat=2)
        stands = any(is_passable(self.g, self.r, u, x + dx, y + dy) for dx, dy in around)
        return stands and self.comes_near(u, x, y, AT_EXIT)


def oversights(
    g: Record, r: Record, scenario: Scenario, piece_names: PieceNames
) -> Iterator[InputError]:
    reach = _Reach(g, r)
    yield from _objectives(reach, scenario)
    units, exits = range(len(reach.units)), range(r.n_exits)
    for n in exits:
        if reach.units["exits"][:, n].any() and not any(reach.can_use(u, n) for u in units):
            yield InputError(
                "no unit that it is for can get there (rules T3, M14)", ["exits", n + 1]
            )
    for u in units:
        profile, unit = r.profiles[u], [k.SIDES[r.profiles[u].side], piece_names[u]]
        if profile.moves_from > r.turns:
            reason = f"the game ends with turn {r.turns}, so it never moves"
            yield InputError(reason, [*unit, "moves_from"])
        if (profile.exit_points or profile.wins_by_exit) and not any(
            reach.units["exits"][each].any() for each in (u, *reach.carriers(u))
        ):
            reason = "no exit is for it, or for a unit that could carry it (rule M14)"
            key = "wins_by_exit" if profile.wins_by_exit else "exit_points"
            yield InputError(reason, [*unit, key])
        errand = profile.errand
        if errand.points and not reach.comes_near(u, errand.x, errand.y, errand.within):
            reason = f'it cannot get within {errand.within:g}" of the place'
            yield InputError(reason, [*unit, "errand"])


def _objectives(reach: _Reach, scenario: Scenario) -> Iterator[InputError]:
    """W2."""
    line = np.flatnonzero(reach.units["type"] <= k.CAVALRY).tolist()
    for name, objective in scenario.objectives.items():
        takers = (u for u in line if k.SIDES[reach.units["side"][u]] != objective.held_by)
        key = ["objectives", name]
        if not reach.island(*objective.at):
            yield InputError("it lies in water, where no unit can stand (rule T3)", key)
        elif not any(reach.comes_near(u, *objective.at, HOLDING) for u in takers):
            yield InputError("no infantry or cavalry can get there to take it (rule W2)", key)
