"""What is true of every state that the rules can reach. Scenarios and saves are held to it."""

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    MAX_SHIPS,
    MAX_STACK,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    NOWHERE,
    RUSSIA,
    UNLIMITED,
    USA,
    DraftStage,
    Stage,
    Step,
)
from petrograd.envs.ww1.rules.status import is_yet_to_enter


def check_position(g: Record, r: Record) -> None:
    """Raise `InputError` if the pieces could not stand so."""
    _check_infantry(g, r)
    _check_ships(g)
    for power, camp in enumerate(g.camp):
        may_wait = r.entry_round[power] > 1 or power == USA
        left = power == RUSSIA and g.armistice
        allowed = [NEUTRAL] if left else [r.side[power]] + [NEUTRAL] * bool(may_wait)
        _require(camp in allowed, "a power is in the wrong camp (G1)")
        if is_yet_to_enter(g, power):
            _check_neutrality(g, r, power)
    _require(set(g.camp.tolist()) >= {CENTRAL, ALLIES}, "a side has no power at war")
    _require(
        not (g.armistice and g.power == RUSSIA and g.step < Step.REVOLUTION),
        "Russia has no turn (R8)",
    )


def check_turn(g: Record, r: Record) -> None:
    """Raise `InputError` if the turn in progress could not stand so."""
    stacks = g.units.sum(axis=(0, 2), dtype=np.int64)  # so that no total of 32 bits overflows
    _require(stacks.max() <= MAX_STACK, f"a territory holds {MAX_STACK:,} units at most")
    _require(stacks.sum() <= UNLIMITED, f"the board holds {UNLIMITED:,} units at most")
    stage, at_sea = g.battle.stage, g.battle.place >= N_TERRITORIES
    if stage != Stage.NONE:
        step = Step.SEA_BATTLES if at_sea else Step.LAND_BATTLES
        fits = stage == Stage.OUTCOME or (stage >= Stage.SEA_ROUND) == at_sea
        _require(g.step == step and fits, "the battle does not fit the step of the turn")
    if g.step in (Step.PURCHASE, Step.MOVEMENT):
        own = g.units[g.power, :N_TERRITORIES]
        _require((g.unmoved <= own).all(), "more units are unmoved than are there")
    _require(g.n_ships + g.bought @ r.is_ship <= MAX_SHIPS, "there are too many ships")
    _require(_is_possible_draft(g), "the draft is of no move that can be made now")
    _require(g.step == Step.BID or not g.bid.any(), "a bid is left over after play began")


def _is_possible_draft(g: Record) -> bool:
    stage, order = g.draft.stage, g.draft.order
    if stage == DraftStage.ORIGIN:
        return True
    if g.step != Step.MOVEMENT or not g.draft.is_open:
        return False
    if order.ship >= 0:
        return bool(order.ship < g.n_ships and order.place >= 0 and stage == DraftStage.TARGET)
    return all(0 <= place < N_TERRITORIES for place in (order.place, order.target)[:stage])


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise InputError(fault)


def _check_infantry(g: Record, r: Record) -> None:
    """U11, U12. From the mines to the landings, and on placing, A10 and D8 have yet to mend it."""
    armies = g.units[:, :N_TERRITORIES].copy()
    armies[g.power] += g.arriving
    if Step.MOVEMENT < g.step <= Step.AFTER_LANDINGS:
        armies[g.power] = 0
    elif g.step in (Step.MOBILIZE, Step.AFTER_MOBILIZE):
        armies[g.power, r.build_sites[g.power, : r.n_build_sites[g.power]]] = 0
    for power, territory in np.argwhere(armies.any(axis=2) & (armies @ r.counts_as_infantry == 0)):
        raise InputError(f"{POWERS[power]} has units in {PLACES[territory]} but no infantry (U11)")


def _check_ships(g: Record) -> None:
    for ship in g.ships[: g.n_ships]:
        where = f"a ship of {POWERS[ship.owner]} in {PLACES[ship.zone]}"
        _require(ship.n_route >= 1, f"{where} has no route")
        for berth, cargo in enumerate(ship.cargo):
            if cargo.owner == NOBODY:
                _require(not cargo.landing, f"{where} lands cargo that it does not have")
                continue
            allied = g.camp[cargo.owner] == g.camp[ship.owner] != NEUTRAL
            _require(berth < ship.berths and allied, f"{where} cannot carry that cargo (S10, E3)")
            _require(cargo.leg == 0 or cargo.origin != NOWHERE, f"{where} has cargo from nowhere")
            _require(not cargo.landing or ship.target >= 0, f"{where} lands its cargo nowhere")
            in_time = cargo.owner == g.power and Step.MOVEMENT <= g.step <= Step.LANDINGS
            _require(not cargo.landing or in_time, f"{where} lands its cargo out of turn")


def _check_neutrality(g: Record, r: Record, power: int) -> None:
    """E3, E4. Invaders end it as soon as their movement is over."""
    name, home = POWER_TITLES[power], g.control == power
    key = "set us_at_war = true" if power == USA else "list it under `at_war`"
    hint = f"{key} if it has joined the war"
    for territory in np.flatnonzero(g.units[power, :N_TERRITORIES].any(axis=1) & ~home).tolist():
        raise InputError(
            f"the neutral {name} has units in {PLACES[territory]}, "
            f"which it does not control (E4); {hint}"
        )
    for territory in np.flatnonzero((g.force[r.side[power], :N_TERRITORIES] > 0) & home).tolist():
        raise InputError(f"an ally's units stand in neutral {PLACES[territory]} (E4); {hint}")
