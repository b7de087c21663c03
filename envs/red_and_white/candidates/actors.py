"""Which pieces still have an order to give in this step (G7)."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.fire import firer_refusal
from petrograd.envs.red_and_white.rules.leaders import is_carried
from petrograd.envs.red_and_white.rules.movement import mover_refusal
from petrograd.envs.red_and_white.rules.sequence import acting_side
from petrograd.envs.red_and_white.rules.units import leaders_of, units_of


@compiled
def is_fire_step(g: Record) -> bool:
    return bool(g.step == k.FIRE or g.step >= k.DEFENSIVE_FIRE)


@compiled
def pieces_of_step(g: Record, r: Record) -> range:
    side = acting_side(g)
    return leaders_of(r, side) if g.step == k.LEADERS else units_of(r, side)


@compiled
def may_act(g: Record, r: Record, u: int) -> bool:
    """To fire, it needs a target too."""
    piece = g.pieces[u]
    if piece.done:
        return False
    if g.step == k.LEADERS:
        return bool(piece.place == k.ON_TABLE) and not is_carried(g, u)
    if g.step == k.MOVEMENT:
        stuck = piece.place == k.ABOARD and g.pieces[piece.carrier].moved
        return mover_refusal(g, r, u) == no.ALLOWED and not stuck
    return firer_refusal(g, r, u) == no.ALLOWED
