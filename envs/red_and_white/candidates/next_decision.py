"""Finding the next decision (G7, G8). Pieces are visited in the order of battle."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.bombardments import offer_bombardments
from petrograd.envs.red_and_white.candidates.charges import offer_reaction
from petrograd.envs.red_and_white.candidates.goals import survey
from petrograd.envs.red_and_white.candidates.leaders import offer_leader_moves
from petrograd.envs.red_and_white.candidates.moves import offer_moves
from petrograd.envs.red_and_white.candidates.shots import (
    assess_holding_fire,
    offer_shots,
    offer_special_stands,
)
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.fire import firer_refusal
from petrograd.envs.red_and_white.rules.leaders import is_carried
from petrograd.envs.red_and_white.rules.movement import mover_refusal
from petrograd.envs.red_and_white.rules.sequence import acting_side
from petrograd.envs.red_and_white.rules.units import leaders_of, units_of


@compiled
def list_candidates(g: Record, r: Record) -> bool:
    """List the candidates of the next decision in this step. Returns False if none is left."""
    u = _find_actor(g, r)
    if u == k.NONE:
        return False
    g.actor, g.side = u, r.profiles[u].side
    survey(g, r, u)
    if g.question == k.SPECIAL_STAND:
        offer_special_stands(g, r)
    elif g.question != k.NO_QUESTION:
        offer_reaction(g, r)
    elif g.step == k.LEADERS:
        offer_leader_moves(g, r, u)
    elif g.step == k.MOVEMENT:
        offer_moves(g, r, u)
    elif g.step == k.FIRE:
        assess_holding_fire(g, r, u)
    return True


@compiled
def _find_actor(g: Record, r: Record) -> int:
    """The piece that decides next, or NONE. Looking for shots and bombardments lists them too."""
    if g.question != k.NO_QUESTION:
        return int(g.asker if g.question == k.SPECIAL_STAND else g.victim)
    if g.step == k.START:
        return k.NONE
    if g.step == k.BOMBARDMENT:
        return offer_bombardments(g, r) if g.cursor == 0 else k.NONE
    side = acting_side(g)
    for u in leaders_of(r, side) if g.step == k.LEADERS else units_of(r, side):
        if u >= g.cursor and not g.pieces[u].done and _has_choice(g, r, u):
            g.cursor = u
            return u
    return k.NONE


@compiled
def _has_choice(g: Record, r: Record, u: int) -> bool:
    piece = g.pieces[u]
    if g.step == k.LEADERS:
        return bool(piece.place == k.ON_TABLE) and not is_carried(g, u)
    if g.step == k.MOVEMENT:
        stuck = piece.place == k.ABOARD and g.pieces[piece.carrier].moved
        return mover_refusal(g, r, u) == no.ALLOWED and not stuck
    return firer_refusal(g, r, u) == no.ALLOWED and offer_shots(g, r, u)
