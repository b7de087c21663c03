"""From a scenario to the state in which play begins. What is impossible is refused."""

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.ww1.board import BOARD_DATA, KINDS, PLACES, POWERS, SIDES
from petrograd.envs.ww1.constants import (
    ALLIES,
    BATTLESHIP,
    CENTRAL,
    CONTESTED,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    REVOLUTION_OFF,
    RUSSIA,
    TRANSPORT,
    USA,
)
from petrograd.envs.ww1.engine import RESUME, play
from petrograd.envs.ww1.rules.pieces import add_ship, recount
from petrograd.envs.ww1.rules.revolution import sign_armistice
from petrograd.envs.ww1.scenario.build_rules import make_rules
from petrograd.envs.ww1.scenario.checks import check_position
from petrograd.envs.ww1.scenario.schema import Cargo, Scenario1914
from petrograd.envs.ww1.scenario.starting_units import starting_units
from petrograd.envs.ww1.scenario.warnings import warn_of_idle_keys
from petrograd.envs.ww1.state import STATE


def build(document: Document) -> Setup:
    scenario = validated(Scenario1914, document)
    rules, state = make_rules(scenario), np.zeros(1, STATE)
    g, r = state[0], rules[0]
    _set_politics(g, r, scenario)
    g.units[:] = units = starting_units(scenario)
    _add_fleets(g, r, units)
    _set_control(g, r, scenario)
    _set_ships(g, scenario)
    _end_neutrality_if_invaded(g, r)
    recount(g, r)
    if scenario.armistice:
        _apply_armistice(g, r, scenario)
    _set_capitals(g, r, scenario)
    check_position(g, r)
    warn_of_idle_keys(g, scenario)
    g.journal.length = 0
    play(g, r, RESUME)
    return Setup(scenario.model_dump(mode="json", exclude_defaults=True), rules, state)


def _set_politics(g: Record, r: Record, scenario: Scenario1914) -> None:
    g.round, g.power, g.winner = scenario.round, POWERS.index(scenario.turn), NO_WINNER
    g.camp[:] = r.side
    g.declined, g.submarine_warfare = scenario.armistice_declined, scenario.submarine_warfare
    if not (scenario.us_at_war or g.submarine_warfare or g.round >= r.options.us_entry_round):
        g.camp[USA] = NEUTRAL  # E1, E2, G5
    for index, power in enumerate(BOARD_DATA["powers"]):
        g.treasury[index] = scenario.treasury.get(power["id"], power["treasury"])  # I1
    g.bid[:] = [scenario.bid.get(side, 0) for side in SIDES.names]
    if g.round > r.options.max_rounds:
        raise InputError(f"round: {g.round} is past options.max_rounds")
    if scenario.shared and not scenario.armistice:
        raise InputError("shared: territories are shared only after the armistice (R16)")


def _add_fleets(g: Record, r: Record, units: Array) -> None:
    for power, zone, kind in np.argwhere(units[:, N_TERRITORIES:]).tolist():
        for _ in range(units[power, N_TERRITORIES + zone, kind]):
            add_ship(g, r, power, N_TERRITORIES + zone, kind)


def _sides_in(g: Record, r: Record, territory: int) -> set[int]:
    return set(r.side[g.units[:, territory].any(axis=1)].tolist())


def _set_control(g: Record, r: Record, scenario: Scenario1914) -> None:
    g.control[:] = r.owner
    for name, power in scenario.control.items():
        g.control[PLACES.index(name)] = POWERS.index(power)
    for territory in range(N_TERRITORIES):
        sides, control = _sides_in(g, r, territory), g.control[territory]
        if r.impassable[territory] and (sides or control != NOBODY):
            raise InputError(
                f"{'units' if sides else 'control'}.{PLACES[territory]}: it is impassable (T7)"
            )
        if len(sides) == 2:
            g.control[territory] = CONTESTED  # T2
        elif sides and control == NOBODY:
            g.control[territory] = _strongest(g, territory)
        elif sides and r.side[control] not in sides:
            raise InputError(
                f"units.{PLACES[territory]}: it is controlled by {POWERS[control]} but holds only "
                "its enemies; give it another controller under `control`"
            )
    g.mobilized[:] = r.minor & (g.control != NOBODY)
    for name in scenario.mobilized:
        if not r.minor[PLACES.index(name)]:
            raise InputError(f"mobilized: {name} is not the capital of a minor power")
        g.mobilized[PLACES.index(name)] = True


def _end_neutrality_if_invaded(g: Record, r: Record) -> None:
    """E2."""
    for control in g.control[r.owner == USA]:
        if control == CONTESTED or r.side[control] == CENTRAL:
            g.camp[USA] = ALLIES


def _strongest(g: Record, territory: int) -> int:
    return int(g.units[:, territory].sum(axis=1).argmax())


def _ships_of(g: Record, zone: str, power: str, kind: int) -> list[Record]:
    wanted = (PLACES.index(zone), POWERS.index(power), kind)
    return [ship for ship in g.ships[: g.n_ships] if (ship.zone, ship.owner, ship.kind) == wanted]


def _set_ships(g: Record, scenario: Scenario1914) -> None:
    for zone, counts in scenario.damaged.items():
        for power, count in counts.items():
            battleships = _ships_of(g, zone, power, BATTLESHIP)
            if count > len(battleships):
                raise InputError(
                    f"damaged.{zone}.{power}: it has {len(battleships)} battleships there"
                )
            for ship in battleships[:count]:
                ship.damaged = True
    for number, cargo in enumerate(scenario.cargo, 1):
        _load_cargo(g, cargo, f"cargo.{number}")


def _load_cargo(g: Record, cargo: Cargo, where: str) -> None:
    transports = _ships_of(g, cargo.zone, cargo.transport, TRANSPORT)
    ship = next((ship for ship in transports if (ship.cargo["owner"] == NOBODY).all()), None)
    aboard = [
        (POWERS.index(power), KINDS.index(kind))
        for power, units in cargo.units.items()
        for kind, count in units.items()
        for _ in range(min(count, 3))
    ]
    if ship is None:
        raise InputError(f"{where}: {cargo.transport} has no empty transport in {cargo.zone}")
    if len(aboard) > 2 or any(kind >= N_ARMY_KINDS for _, kind in aboard):
        raise InputError(f"{where}: a transport carries two land units or fighters at most (S5)")
    for berth, (power, kind) in zip(ship.cargo, aboard, strict=False):
        berth.owner, berth.kind = power, kind


def _apply_armistice(g: Record, r: Record, scenario: Scenario1914) -> None:
    if r.options.revolution == REVOLUTION_OFF or scenario.armistice_declined:
        raise InputError("armistice: there is none if the revolution is off or it was declined")
    if g.power == RUSSIA:
        raise InputError("turn: Russia has no turns after the armistice (R8)")
    sign_armistice(g, r)
    for name in scenario.shared:
        territory = PLACES.index(name)
        if r.owner[territory] != RUSSIA or not g.units[RUSSIA, territory].any():
            raise InputError(f"shared: {name} must be Russian land with Russian units in it (R16)")
        g.shared[territory], g.control[territory] = True, CONTESTED
    for territory in np.flatnonzero((g.control == CONTESTED) & (g.shared == 0)).tolist():
        sides, owner = _sides_in(g, r, territory), r.owner[territory]
        if len(sides) < 2:  # R23, R35
            restored = not sides or (owner not in (NOBODY, RUSSIA) and r.side[owner] in sides)
            g.control[territory] = owner if restored else _strongest(g, territory)
    recount(g, r)


def _set_capitals(g: Record, r: Record, scenario: Scenario1914) -> None:
    for power, capital in enumerate(r.capital):
        control = g.control[capital]
        g.captured[power] = control >= 0 and r.side[control] != r.side[power]  # K7
        at_peace = power == RUSSIA and g.armistice  # R18
        if control not in (power, CONTESTED) and not g.captured[power] and not at_peace:
            raise InputError(f"control.{PLACES[capital]}: a capital returns to its owner (K10)")
    for name in scenario.captured:
        territory = PLACES.index(name)
        owner = r.owner[territory]
        if territory not in r.capital or g.control[territory] == owner:
            raise InputError(f"captured: {name} must be a capital that its owner does not control")
        g.captured[owner] = True
