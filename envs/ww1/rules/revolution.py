"""R: the Russian Revolution. What the armistice forbids is in status.py and movement.py."""

from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    ERRATA,
    GERMANY,
    N_TERRITORIES,
    NEUTRAL,
    NOWHERE,
    REVOLUTION_OFF,
    RUSSIA,
    EventKind,
    Question,
)
from petrograd.envs.ww1.rules.forces import total
from petrograd.envs.ww1.rules.pieces import (
    destroy_army,
    destroy_cargo,
    recount,
    remove_sunk_ships,
    set_control,
)
from petrograd.envs.ww1.rules.status import ask, camp_holding, is_demilitarized


@compiled
def is_possible(g: Record, r: Record) -> bool:
    """Whether a revolution may yet come."""
    return not (r.options.revolution == REVOLUTION_OFF or g.armistice or g.declined)


@compiled
def neighbours_held(g: Record, r: Record) -> int:
    """R2: territories next to Moscow that the Central Powers control."""
    moscow, count = r.capital[RUSSIA], 0
    for near in r.lands[moscow, : r.n_lands[moscow]]:
        count += int(camp_holding(g, near) == CENTRAL)
    return count


@compiled
def is_lost(g: Record, territory: int) -> bool:
    """R3: whether the Central Powers control or contest a Russian territory."""
    return bool(camp_holding(g, territory) == CENTRAL or g.control[territory] == CONTESTED)


@entry
def conditions(g: Record, r: Record) -> tuple[int, int, bool]:
    """The counts for R2 and R3, and whether R4 holds."""
    moscow = r.capital[RUSSIA]
    lost = foreign_neighbours = 0
    for territory in range(N_TERRITORIES):
        if r.owner[territory] == RUSSIA and territory != moscow:
            lost += int(is_lost(g, territory))
        elif r.adjacent[moscow, territory]:  # only on a changed map
            foreign_neighbours += int(camp_holding(g, territory) == CENTRAL)
    neighbours = neighbours_held(g, r)
    needed = max(0, min(neighbours, r.options.revolution_neighbours) - foreign_neighbours)  # R5
    standing = g.control[moscow] == RUSSIA or g.control[moscow] == CONTESTED  # R4, R6
    return neighbours, lost - needed, bool(standing)


@compiled
def conditions_met(g: Record, r: Record) -> bool:
    """R2-R4."""
    neighbours, others, standing = conditions(g, r)
    enough = neighbours >= r.options.revolution_neighbours and others >= r.options.revolution_others
    return bool(enough and standing)


@compiled
def check_revolution(g: Record, r: Record) -> bool:
    """R1, R7: after Russia's income. False while the Central Powers must answer."""
    options = r.options
    due = g.power == RUSSIA and g.round >= options.revolution_earliest_round
    if not due or not is_possible(g, r) or g.camp[RUSSIA] == NEUTRAL:
        return True
    if not conditions_met(g, r):
        return True
    if options.revolution == ERRATA:
        ask(g, r, Question.ARMISTICE, GERMANY, r.capital[RUSSIA])  # R30, R31
        return False
    sign_armistice(g, r)  # R21
    return True


@compiled
def decline_armistice(g: Record) -> None:
    g.declined = True  # R30
    log_event(g, EventKind.DECLINE, GERMANY, NOWHERE, 0, 0)


@entry
def sign_armistice(g: Record, r: Record) -> None:
    """Take Russia out of the war (R8). Vacated territories are settled next (R23, R35)."""
    log_event(g, EventKind.ARMISTICE, RUSSIA, NOWHERE, 0, g.treasury[RUSSIA])
    _remove_navy(g, r)
    for territory in range(N_TERRITORIES):
        if r.owner[territory] == RUSSIA:
            _freeze(g, r, territory)
        elif r.options.revolution == ERRATA or g.control[territory] != RUSSIA:  # R24
            destroy_army(g, r, RUSSIA, territory)  # R22, R34
            if g.control[territory] == RUSSIA:
                set_control(g, r, territory, CONTESTED)  # R35
    g.armistice = True
    g.camp[RUSSIA], g.treasury[RUSSIA] = NEUTRAL, 0  # R9, R15, R32
    recount(g, r)


@compiled
def _freeze(g: Record, r: Record, territory: int) -> None:
    """R16. Russian units in Russian land that an Ally holds for it (K6) take that land back."""
    if total(g.units[RUSSIA, territory]) > 0:
        g.shared[territory] = g.force[CENTRAL, territory] > 0
        if not g.shared[territory]:
            set_control(g, r, territory, RUSSIA)


@compiled
def _remove_navy(g: Record, r: Record) -> None:
    """R19, R23, R34."""
    for ship in g.ships[: g.n_ships]:
        ship.sinking = ship.owner == RUSSIA
        for cargo in ship.cargo[: ship.berths]:
            if cargo.owner == RUSSIA:
                destroy_cargo(g, ship, cargo)
    remove_sunk_ships(g, r)


@compiled
def remove_allies_from_russia(g: Record, r: Record) -> None:
    """R36: at the end of an Ally's turn, its units still in Russia are removed."""
    if g.armistice and g.camp[g.power] == ALLIES:
        for territory in range(N_TERRITORIES):
            if is_demilitarized(g, r, territory):
                destroy_army(g, r, g.power, territory)
