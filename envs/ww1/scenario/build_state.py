"""From a scenario to the state in which play begins. What is impossible is refused."""

from typing import Any

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.ww1.board import BOARD_DATA, PLACES, POWERS, SIDES, kinds_of
from petrograd.envs.ww1.constants import (
    CONTESTED,
    MAX_BERTHS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    REVOLUTION_OFF,
    RUSSIA,
)
from petrograd.envs.ww1.engine import RESUME, play
from petrograd.envs.ww1.rules.pieces import add_ship, free_berths, recount
from petrograd.envs.ww1.rules.revolution import sign_armistice
from petrograd.envs.ww1.scenario.build_rules import make_rules
from petrograd.envs.ww1.scenario.checks import check_position
from petrograd.envs.ww1.scenario.schema import Cargo, Scenario1914, read_scenario
from petrograd.envs.ww1.scenario.starting_units import starting_units
from petrograd.envs.ww1.scenario.warnings import warn_of_idle_keys
from petrograd.envs.ww1.state import STATE


def build(document: Document) -> Setup:
    scenario = read_scenario(document)
    if scenario.turn == scenario.turn_order[0]:
        scenario.turn = None  # so that equal scenarios have equal documents
    rules, state = make_rules(scenario), np.zeros(1, STATE)
    g, r = state[0], rules[0]
    _set_politics(g, r, scenario)
    g.units[:] = units = starting_units(scenario, r)
    _add_fleets(g, r, units)
    _set_control(g, r, scenario)
    _set_ships(g, r, scenario)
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
    g.round, g.power, g.winner = (
        scenario.round,
        POWERS.index(scenario.turn or scenario.turn_order[0]),
        NO_WINNER,
    )
    g.camp[:] = r.side
    g.declined, g.submarine_warfare = scenario.armistice_declined, scenario.submarine_warfare
    at_war = scenario.at_war + ["usa"] * (scenario.us_at_war or scenario.submarine_warfare)
    for index, name in enumerate(POWERS.names):
        if name not in at_war and g.round < r.entry_round[index]:
            g.camp[index] = NEUTRAL  # E1, E2, G5, H25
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
            hint = "; take any printed units out with `remove_units`" * bool(sides)
            key = ["units" if sides else "control", PLACES[territory]]
            raise InputError(f"it is impassable (T7){hint}", key)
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
    """E2, H25."""
    for territory, control in enumerate(g.control):
        owner = r.aligned[territory] if r.owner[territory] == NOBODY else r.owner[territory]
        if owner == NOBODY or control == NOBODY:
            continue
        if control == CONTESTED or r.side[control] != r.side[owner]:
            g.camp[owner] = r.side[owner]


def _strongest(g: Record, territory: int) -> int:
    return int(g.units[:, territory].sum(axis=1).argmax())


def _ships_of(g: Record, zone: str, power: str, ability: Array) -> list[Record]:
    wanted = (PLACES.index(zone), POWERS.index(power))
    ships = g.ships[: g.n_ships]
    return [ship for ship in ships if (ship.zone, ship.owner) == wanted and ability[ship.kind]]


def _set_ships(g: Record, r: Record, scenario: Scenario1914) -> None:
    for zone, counts in scenario.damaged.items():
        for power, given in counts.items():
            sturdy = _ships_of(g, zone, power, r.absorbs_hit)
            for kind, count in given.items() if isinstance(given, dict) else [(None, given)]:
                ships = [ship for ship in sturdy if kind in (None, kinds_of(r)[ship.kind])]
                if count > len(ships):
                    fault = f"it has {len(ships)} {kind or 'battleship'}s there that can be damaged"
                    raise InputError(fault, ["damaged", zone, power])
                for ship in ships[:count]:
                    ship.damaged = True
    for number, cargo in enumerate(scenario.cargo, 1):
        _load_cargo(g, r, cargo, ["cargo", number])


def _load_cargo(g: Record, r: Record, cargo: Cargo, key: list[Any]) -> None:
    kinds = kinds_of(r)
    if cargo.kind is not None and cargo.kind not in kinds:
        raise InputError(kinds.refusal(cargo.kind), [*key, "kind"])
    empty = [
        ship
        for ship in _ships_of(g, cargo.zone, cargo.transport, r.carries)
        if free_berths(ship) == ship.berths
        and ship.kind == kinds.index(cargo.kind or kinds[ship.kind])
    ]
    aboard = [
        (POWERS.index(power), kinds.index(kind))
        for power, units in cargo.units.items()
        for kind, count in units.items()
        for _ in range(min(count, MAX_BERTHS + 1))
    ]
    if not empty:
        raise InputError(f"{cargo.transport} has no empty transport in {cargo.zone}", key)
    ship = next((ship for ship in empty if ship.berths >= len(aboard)), empty[0])
    if len(aboard) > ship.berths or any(r.is_ship[kind] for _, kind in aboard):
        fault = f"a {kinds[ship.kind]} carries {ship.berths} land units or fighters at most (S5)"
        raise InputError(fault, key)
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
