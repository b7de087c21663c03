"""I: collecting income."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import MAX_MONEY, N_TERRITORIES, NOWHERE, RUSSIA, EventKind
from petrograd.envs.ww1.rules.entry import shipping_losses


@compiled
def collect_income(g: Record, r: Record) -> None:
    """I2-I6, R13, H27. `income` counts only controlled territories."""
    if g.captured[g.power]:
        return  # I5
    earned = int(g.income[g.power])
    for number in range(r.n_objectives):
        objective = r.objectives[number]
        if objective.power == g.power and is_met(g, r, objective):
            earned += objective.income
            log_event(g, EventKind.OBJECTIVE, g.power, NOWHERE, number, objective.income)
    gain = max(0, earned - shipping_losses(g, r))
    gain = min(gain, MAX_MONEY - g.treasury[g.power])  # H2
    g.treasury[g.power] += gain
    log_event(g, EventKind.INCOME, g.power, NOWHERE, 0, gain)


@compiled
def is_met(g: Record, r: Record, objective: Record) -> bool:
    """H27: whether the power's side controls all of an objective's territories."""
    for territory in range(N_TERRITORIES):
        control = g.control[territory]
        held = control >= 0 and r.side[control] == r.side[objective.power]
        if objective.territories[territory] and not (
            held and (control != RUSSIA or not g.armistice)
        ):
            return False
    return True
