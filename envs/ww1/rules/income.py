"""I: collecting income."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import MAX_MONEY, NOWHERE, EventKind
from petrograd.envs.ww1.rules.united_states import shipping_losses


@compiled
def collect_income(g: Record, r: Record) -> None:
    """I2-I6, R13. `income` counts only controlled territories."""
    if g.captured[g.power]:
        return  # I5
    gain = max(0, g.income[g.power] - shipping_losses(g, r))
    gain = min(gain, MAX_MONEY - g.treasury[g.power])  # H2
    g.treasury[g.power] += gain
    log_event(g, EventKind.INCOME, g.power, NOWHERE, 0, gain)
