"""The scripts of 1914.

The training scripts share one way of judging candidates, steered by a doctrine. Those in `held_out`
buy, march and fight on land by methods of their own.
"""

from petrograd.agents.ww1.scripts.doctrines import ABOUT, BEST, HELD_OUT, PLAN, PLANS
from petrograd.agents.ww1.scripts.held_out.harvest import choose_as_harvest
from petrograd.agents.ww1.scripts.held_out.parameters import BY_DOCTRINE, SPEARHEAD
from petrograd.agents.ww1.scripts.held_out.situation import is_own_decision
from petrograd.agents.ww1.scripts.held_out.spearhead import choose_as_spearhead
from petrograd.agents.ww1.scripts.openings import book_moves
from petrograd.agents.ww1.scripts.purchases import better_buy
from petrograd.agents.ww1.scripts.scoring import choose_by_doctrine
from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import Question

__all__ = ["ABOUT", "BEST", "HELD_OUT", "PLAN", "PLANS", "book_moves", "choose"]


@entry
def choose(g: Record, r: Record, plan: Record, seed: int) -> int:
    if plan.method == BY_DOCTRINE or not is_own_decision(g, r):
        choice = choose_by_doctrine(g, r, plan.sides[g.side], seed)
    elif plan.method == SPEARHEAD:
        choice = choose_as_spearhead(g, r, plan.parameters[g.side], seed)
    else:
        choice = choose_as_harvest(g, r, plan.parameters[g.side], seed)
    return better_buy(g, r, choice, seed) if g.question == Question.PURCHASE else choice
