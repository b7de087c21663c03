"""I: collecting income."""

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.journal import note
from petrograd.envs.core.records import Record
from petrograd.envs.ww1.rules.united_states import shipping_losses
from petrograd.envs.ww1.terms import MAX_MONEY, NOWHERE, Note


@compiled
def collect_income(g: Record, r: Record) -> None:
    """I2-I6, R13. `income` counts only controlled territories."""
    if g.captured[g.power]:
        return  # I5
    gain = max(0, g.income[g.power] - shipping_losses(g, r))
    gain = min(gain, MAX_MONEY - g.treasury[g.power])  # H2
    g.treasury[g.power] += gain
    note(g, Note.INCOME, g.power, NOWHERE, 0, gain)
