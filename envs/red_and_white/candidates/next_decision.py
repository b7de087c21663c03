"""Finding the next decision (G7, G8). Pieces are visited in the order of battle."""

from petrograd.envs.core.actions import ALL, BASIC
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.actors import is_fire_step, may_act, pieces_of_step
from petrograd.envs.red_and_white.candidates.bombardments import first_gunner, offer_bombardments
from petrograd.envs.red_and_white.candidates.charges import offer_reaction
from petrograd.envs.red_and_white.candidates.goals import survey
from petrograd.envs.red_and_white.candidates.leaders import offer_leader_moves
from petrograd.envs.red_and_white.candidates.moves import add_moves, offer_moves
from petrograd.envs.red_and_white.candidates.shots import (
    assess_holding_fire,
    has_target,
    offer_shots,
    offer_special_stands,
)
from petrograd.envs.red_and_white.candidates.steps import is_spelling, list_steps, offer_steps
from petrograd.envs.red_and_white.state import MAX_BASIC


@compiled
def list_candidates(g: Record, r: Record, same_actor: bool) -> bool:
    """List the candidates of the next decision in this step. Returns False if none is left."""
    g.n_candidates = g.n_added = g.n_steps = 0
    g.list_limit, spelling = MAX_BASIC, is_spelling(g)
    if not same_actor:
        u = _find_actor(g, r, not spelling)
        if u == k.NONE:
            return False
        g.actor = g.draft.order.unit if g.draft.picked else u
        g.side, g.clock = r.profiles[u].side, g.clock + 1
        survey(g, r, g.actor)
    if spelling:
        list_steps(g, r)
    elif g.question == k.SPECIAL_STAND:
        offer_special_stands(g, r)
    elif g.question != k.NO_QUESTION:
        offer_reaction(g, r)
    else:
        _list_orders(g, r, g.actor)
    return True


@compiled
def _list_orders(g: Record, r: Record, u: int) -> None:
    if g.step == k.LEADERS:
        offer_leader_moves(g, r, u)
    elif g.step == k.BOMBARDMENT:
        offer_bombardments(g, r, u)
    elif g.step == k.FIRE:
        assess_holding_fire(g, r, u)
    elif g.step == k.MOVEMENT:
        offer_moves(g, r, u)
        if g.actions[g.side] != BASIC:
            add_moves(g, r, u)
    if g.actions[g.side] == ALL and not g.draft.was_closed:
        offer_steps(g)


@compiled
def _find_actor(g: Record, r: Record, listing: bool) -> int:
    """The piece that decides next, or NONE. With `listing`, looking for shots lists them too."""
    if g.question != k.NO_QUESTION:
        return int(g.asker if g.question == k.SPECIAL_STAND else g.victim)
    if g.step == k.START:
        return k.NONE
    if g.step == k.BOMBARDMENT:
        return first_gunner(g, r) if g.cursor == 0 else k.NONE
    for u in pieces_of_step(g, r):
        if u < g.cursor or not may_act(g, r, u):
            continue
        if not is_fire_step(g) or (offer_shots(g, r, u) if listing else has_target(g, r, u)):
            g.cursor = u
            return u
    return k.NONE
