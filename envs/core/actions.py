"""The sets of actions that a side can be offered.

A full list has three parts: the basic candidates, the added ones, and a last one that opens the
elementary steps. Scripts, and networks older than the added candidates, know only the first part.
The detailed set has the assessed candidates, and more columns, which take longer to work out.
"""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names

ALL, ASSESSED, ELEMENTARY, DETAILED, BASIC = range(5)
# Those that users choose.
ACTION_SETS = Names("set of actions", ("all", "assessed", "elementary", "detailed"))
ADDED = "added"  # the column that marks an added candidate


@compiled
def offered(g: Record, actions: int) -> int:
    """How many of the candidates now listed belong to a set. They are the first ones."""
    count = int(g.n_candidates)
    if actions in (ASSESSED, DETAILED, BASIC):
        count -= g.n_steps
    return count - int(g.n_added) if actions == BASIC else count
