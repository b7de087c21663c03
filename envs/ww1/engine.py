"""The compiled entry points of 1914."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.candidates.next_decision import leaves_a_guard, list_candidates, play_order
from petrograd.envs.ww1.candidates.steps import blank_draft, is_spelling, take_step
from petrograd.envs.ww1.constants import N_POWERS, Act
from petrograd.envs.ww1.observation.candidates import observe
from petrograd.envs.ww1.observation.details import observe_details
from petrograd.envs.ww1.observation.summary import advantage
from petrograd.envs.ww1.observation.whole import WHOLE, observe_board
from petrograd.envs.ww1.rules.sequence import advance
from petrograd.envs.ww1.state import RULES, STATE

__all__ = [
    "RULES", "STATE", "WHOLE", "advantage", "begin", "observe", "observe_board", "observe_details",
    "play",
]  # fmt: skip

# Besides a candidate's index, `play` takes these from within the package.
RESUME = -1  # only run on to the next decision
WRITTEN_ORDER = -2  # carry out `g.scratch.order`, which the rules have allowed


@entry
def play(g: Record, r: Record, action: int) -> None:
    """The one way into the rules: each further one would compile them all again."""
    g.clock += 1
    if action != RESUME:
        order = g.candidates[action] if action >= 0 else g.scratch.order
        if order.act >= Act.OPEN_STEPS:
            take_step(g, order)
        else:
            guarded = action >= 0 and not is_spelling(g)
            blank_draft(g)
            play_order(g, r, order)
            g.cursor += guarded and leaves_a_guard(g, r, order)
    if action == RESUME or not g.draft.is_open:
        advance(g, r)
    list_candidates(g, r)


@entry
def begin(g: Record, r: Record) -> None:
    """No die falls before the first decision, so a set-up already stands at it."""
    play(g, r, RESUME)


@compiled
def turn_number(g: Record) -> int:
    return int(g.round) * N_POWERS + int(g.turn)


@compiled
def moment(g: Record) -> int:
    return (turn_number(g) * 256 + int(g.step)) * 256 + int(g.place) % 256
