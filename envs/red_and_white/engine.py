"""The compiled entry points of Red & White: the `Engine` of envs/core/spec.py."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.next_decision import list_candidates
from petrograd.envs.red_and_white.candidates.steps import blank_draft, take_step
from petrograd.envs.red_and_white.observation.details import observe_details
from petrograd.envs.red_and_white.observation.summary import advantage, observe
from petrograd.envs.red_and_white.observation.whole import WHOLE, observe_board
from petrograd.envs.red_and_white.rules.orders import carry_out
from petrograd.envs.red_and_white.rules.sequence import close_step
from petrograd.envs.red_and_white.rules.units import mark_contacts
from petrograd.envs.red_and_white.state import RULES, STATE

__all__ = [
    "RULES", "STATE", "WHOLE", "advantage", "begin", "observe", "observe_board", "observe_details",
    "play",
]  # fmt: skip

_NO_ACTION = -1


@entry
def play(g: Record, r: Record, action: int) -> None:
    """Play a candidate, and run on to the next decision."""
    same_actor = False
    if action == _NO_ACTION:
        mark_contacts(g, r)
    elif g.candidates[action].step != k.CARRY_OUT:
        same_actor = take_step(g, g.candidates[action])
    else:
        blank_draft(g)
        carry_out(g, r, g.candidates[action])
    while not g.over and not list_candidates(g, r, same_actor):
        blank_draft(g)
        close_step(g, r)
        if g.step > k.LEADERS and g.step != k.MOVEMENT:
            mark_contacts(g, r)
    if g.over:
        g.actor, g.clock = k.NONE, g.clock + 1
        g.n_candidates = g.n_added = g.n_steps = 0


@entry
def begin(g: Record, r: Record) -> None:
    """Run on to the first decision. At a decision, this only lists its candidates again."""
    play(g, r, _NO_ACTION)


@compiled
def turn_number(g: Record) -> int:
    return int(g.round) * 2 + int(g.active)


@compiled
def moment(g: Record) -> int:
    return (turn_number(g) * 256 + int(g.step)) * 256 + int(g.cursor) % 256
