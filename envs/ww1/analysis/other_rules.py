"""Whether a candidate that was listed under other rules is legal under these."""

from collections.abc import Callable

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.constants import N_PLACES, Act, MovePass
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.battles import refusal_to_attack
from petrograd.envs.ww1.rules.deployment import refusal_to_place
from petrograd.envs.ww1.rules.movement import refusal_to_march
from petrograd.envs.ww1.rules.purchase import refusal_to_bid, refusal_to_buy
from petrograd.envs.ww1.rules.sea_movement import find_routes, moves_left, safest_legs
from petrograd.envs.ww1.rules.transports import refusal_of_beach


def allows(setup: Setup, g: Record, action: int) -> bool:
    r, order = setup.rules[0], g.candidates[action]
    act, place, target, units = int(order.act), int(order.place), int(order.target), order.units
    if act == Act.CONVOY:
        return _can_sail(g, r, order)
    if act == Act.EMBARK:
        return bool(r.adjacent[place, target])
    refusals: dict[int, Callable[[], int]] = {
        Act.MARCH: lambda: refusal_to_march(g, r, place, target, units),
        Act.BUY: lambda: refusal_to_buy(g, r, units),
        Act.PLACE: lambda: refusal_to_place(g, r, place, units),
        Act.BID: lambda: refusal_to_bid(g, r, int(order.power), place, units),
        Act.ATTACK: lambda: refusal_to_attack(g, r, place, int(order.power)),
        Act.DISEMBARK: lambda: refusal_of_beach(g, r, place, target),
    }
    return act not in refusals or refusals[act]() == no.LEGAL


def _can_sail(g: Record, r: Record, order: Record) -> bool:
    ships = [s for s in g.ships[: g.n_ships] if s.zone == order.place and s.owner == g.power]
    moves = max(moves_left(g, r, ship) for ship in ships if order.units[ship.kind])
    submerged = g.cursor // N_PLACES == MovePass.SUBMARINES
    find_routes(g, r, int(order.place), submerged, moves, no.LEGAL)
    return safest_legs(g, int(order.target), moves) > 0
