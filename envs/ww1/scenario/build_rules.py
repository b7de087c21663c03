"""From a scenario to the rules record: options, unit values, map and victory."""

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.ww1.board import (
    BOARD_DATA,
    PLACES,
    POWERS,
    SIDE_TITLES,
    SIDES,
)
from petrograd.envs.ww1.constants import (
    ALLIES,
    BRITAIN,
    CENTRAL,
    ERRATA,
    FRANCE,
    GERMANY,
    MAX_BASES,
    MAX_BUILD_SITES,
    MAX_LINKS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NO_SITE,
    NOBODY,
    PRINTED,
    REVOLUTION_OFF,
    RUSSIA,
    UNLIMITED,
)
from petrograd.envs.ww1.scenario.distances import add_geography
from petrograd.envs.ww1.scenario.schema import MAX_MAP_VALUE, Map, Options, Scenario1914, Victory
from petrograd.envs.ww1.scenario.unit_types import write_unit_types
from petrograd.envs.ww1.scenario.unit_values import add_unit_values
from petrograd.envs.ww1.state import RULES


def make_rules(scenario: Scenario1914) -> Array:
    rules = np.zeros(1, RULES)
    r = rules[0]
    _set_options(r.options, scenario.options)
    write_unit_types(r, scenario.unit_types, scenario.options.tank_round)
    _set_territories(r, scenario.map)
    _set_powers(r, scenario.map)
    _set_turns(r, scenario)
    _set_build_sites(r, scenario)
    _set_objectives(r, scenario)
    _set_links(r, scenario.map)
    _set_bases(r, scenario.map)
    for side in (CENTRAL, ALLIES):
        _set_victory(r, side, scenario)
    _set_short_victories(r, scenario)
    add_geography(r)
    add_unit_values(r)
    return rules


def last_round(setup: Setup) -> int | None:
    """W6."""
    last = int(setup.rules["options"]["max_rounds"][0])
    return None if last == UNLIMITED else last


def _set_options(options: Record, chosen: Options) -> None:
    options.revolution = {"off": REVOLUTION_OFF, "printed": PRINTED, "errata": ERRATA}[
        chosen.revolution
    ]
    first_check = 4 if chosen.revolution == "errata" else 1  # R7, R29
    options.revolution_earliest_round = chosen.revolution_earliest_round or first_check
    options.max_rounds = chosen.max_rounds or UNLIMITED
    options.low_luck = chosen.dice == "low-luck"
    options.submerge_before_fire = chosen.sub_submerge == "before_fire"
    for key in (
        *("revolution_neighbours", "revolution_others", "mines_hit_on"),
        *("tournament_mines", "tournament_movement"),
    ):
        options[key] = getattr(chosen, key)


def _power_or_nobody(name: str | None) -> int:
    return NOBODY if name is None else POWERS.index(name)


def _set_territories(r: Record, changes: Map) -> None:
    for index, territory in enumerate(BOARD_DATA["territories"]):
        r.value[index] = changes.values.get(territory["name"], territory["ipc"])
        r.owner[index] = _power_or_nobody(territory["owner"])
        r.aligned[index] = _power_or_nobody(territory["aligned_to"])
        r.minor[index] = territory["kind"].endswith("minor")
        r.impassable[index] = territory["kind"] == "impassable"
    for index in map(PLACES.index, changes.impassable):  # H31
        r.impassable[index], r.minor[index], r.value[index] = True, False, 0
        r.owner[index] = r.aligned[index] = NOBODY
    if r.value.sum() > MAX_MAP_VALUE:
        raise InputError(f"map.values: the whole map may be worth {MAX_MAP_VALUE:,} IPCs at most")
    r.serbia = PLACES.index("Serbia")
    r.raided[[PLACES.index(zone) for zone in BOARD_DATA["submarine_warfare_zones"]]] = True
    (canal,) = BOARD_DATA["canals"]
    r.canal.territory = PLACES.index(canal["controlled_by"])
    r.canal.zones[:] = sorted(PLACES.index(zone) for zone in canal["sea_zones"])


def _set_powers(r: Record, changes: Map) -> None:
    for index, power in enumerate(BOARD_DATA["powers"]):
        r.side[index] = SIDES.index(power["side"])
        capital = changes.capitals.get(power["id"], power["capital"])
        r.capital[index] = PLACES.index(capital)
        if capital in changes.impassable:
            raise InputError(f"{capital} is a capital", ["map", "impassable"])
        if r.owner[r.capital[index]] != index:
            raise InputError(
                f"map.capitals.{power['id']}: {capital} is not one of its original territories"
            )


def _set_turns(r: Record, scenario: Scenario1914) -> None:
    """H25, H26."""
    r.turn_order[:] = list(map(POWERS.index, scenario.turn_order))
    r.turn_of[:] = np.argsort(r.turn_order)
    rounds = {"usa": scenario.options.us_entry_round} | scenario.entry_rounds
    r.entry_round[:] = [rounds.get(power, 1) for power in POWERS.names]
    staying = np.arange(N_POWERS) != (RUSSIA if scenario.options.revolution != "off" else NOBODY)
    for side, title in enumerate(SIDE_TITLES):
        if not ((r.side == side) & (r.entry_round == 1) & staying).any():
            besides = ", besides Russia, which may leave it" * (
                side == ALLIES and not staying.all()
            )
            fault = f"the {title} need a power that is in the war from round 1{besides}"
            raise InputError(fault, ["entry_rounds"])


def _set_build_sites(r: Record, scenario: Scenario1914) -> None:
    """D1, D2, H24."""
    r.build_limit[:] = NO_SITE
    for index, power in enumerate(POWERS.names):
        printed = [site["territory"] for site in BOARD_DATA["depots"] if site["power"] == power]
        limits: dict[str, int | None] = {PLACES[r.capital[index]]: None}
        for name in printed:
            if name not in scenario.map.impassable:
                limits.setdefault(name, scenario.options.india_limit)
        limits |= scenario.build_sites.get(power, {})
        if len(limits) > 1 + MAX_BUILD_SITES:
            fault = f"a power has {MAX_BUILD_SITES} at most, besides its capital"
            raise InputError(fault, ["build_sites", power])
        r.n_build_sites[index] = len(limits)
        for number, (name, limit) in enumerate(limits.items()):
            site = r.build_sites[index, number] = _passable(r, name, "build_sites", power)
            r.build_limit[index, site] = UNLIMITED if limit is None else limit


def _set_objectives(r: Record, scenario: Scenario1914) -> None:
    """H27."""
    r.n_objectives = len(scenario.objectives)
    for number, given in enumerate(scenario.objectives):
        objective, key = r.objectives[number], ("objectives", number + 1, "territories")
        lands = list({_passable(r, name, *key) for name in given.territories})
        objective.power, objective.income = POWERS.index(given.power), given.income
        objective.territories[lands] = True
        r.objective_share[r.side[objective.power], lands] += given.income / len(lands)
    r.stake[:] = r.value + r.objective_share.sum(axis=0)
    if r.value.sum() + r.objectives["income"].sum() > MAX_MAP_VALUE:
        raise InputError(
            f"with the map, they may pay {MAX_MAP_VALUE:,} IPCs at most", ["objectives"]
        )


def _passable(r: Record, name: str, *key: str | int) -> int:
    if r.impassable[territory := PLACES.index(name)]:
        raise InputError(f"{name} is impassable", key)
    return territory


def _set_links(r: Record, changes: Map) -> None:
    for pair in BOARD_DATA["land_links"] + BOARD_DATA["sea_links"] + BOARD_DATA["coasts"]:
        a, b = map(PLACES.index, pair)
        r.adjacent[a, b] = r.adjacent[b, a] = True
    for key in ("remove_borders", "remove_coasts", "add_borders", "add_coasts"):
        for pair in getattr(changes, key):
            _change_link(r, key, *pair)
    closed = np.flatnonzero(r.impassable)
    r.adjacent[closed] = r.adjacent[:, closed] = False
    for place in range(N_PLACES):
        near = np.flatnonzero(r.adjacent[place])
        lands, seas = near[near < N_TERRITORIES], near[near >= N_TERRITORIES]
        if max(len(lands), len(seas)) > MAX_LINKS:
            raise InputError(
                f"map: {PLACES[place]} may touch {MAX_LINKS} territories, and as many zones"
            )
        r.n_lands[place], r.lands[place, : len(lands)] = len(lands), lands
        r.n_seas[place], r.seas[place, : len(seas)] = len(seas), seas


def _change_link(r: Record, key: str, one: str, other: str) -> None:
    a, b, adding = PLACES.index(one), PLACES.index(other), key.startswith("add")
    fault = None
    if a == b:
        fault = "are the same place"
    elif key.endswith("borders") and (a < N_TERRITORIES) != (b < N_TERRITORIES):
        fault = "make a coast, not a border"
    elif adding and any(place < N_TERRITORIES and r.impassable[place] for place in (a, b)):
        fault = "include an impassable area (T7)"
    elif r.adjacent[a, b] == adding:
        fault = "already touch" if adding else "do not touch"
    if fault:
        raise InputError(f"map.{key}: {one} and {other} {fault}")
    r.adjacent[a, b] = r.adjacent[b, a] = adding


def _set_bases(r: Record, changes: Map) -> None:
    bases = [(base["territory"], base["sea_zone"]) for base in BOARD_DATA["naval_bases"]]
    for base in changes.remove_bases:
        if base not in bases:
            raise InputError(f"map.remove_bases: {base[0]} has no base in {base[1]}")
        bases.remove(base)
    bases = [base for base in bases if base[0] not in changes.impassable]
    bases = list(dict.fromkeys(bases + changes.add_bases))
    if len(bases) > MAX_BASES:
        raise InputError(f"map.add_bases: the board holds {MAX_BASES} naval bases at most")
    r.n_bases = len(bases)
    for index, (land, sea) in enumerate(bases):
        territory, zone = PLACES.index(land), PLACES.index(sea)
        if not r.adjacent[territory, zone]:
            raise InputError(f"map: {land} has a base in {sea} but no coast there")
        if r.owner[territory] == NOBODY:
            raise InputError(f"map.add_bases: {land} is no major power's original territory")
        r.bases[index] = (territory, zone)
        r.home_zone[r.owner[territory]] = r.home_zone[r.owner[territory]] or zone


def _set_victory(r: Record, side: int, scenario: Scenario1914) -> None:
    """W1, W2, V4."""
    victory, where = scenario.victory.get(SIDES[side], Victory()), f"victory.{SIDES[side]}"
    goals = r.capital[r.side != side].tolist()
    west = [FRANCE] if scenario.options.tournament_victory else [FRANCE, BRITAIN]
    key_goals = r.capital[west if side == CENTRAL else [GERMANY]].tolist()
    if victory.territories is not None:
        goals = key_goals = [PLACES.index(name) for name in victory.territories]
    if victory.one_of is not None:
        key_goals = [PLACES.index(name) for name in victory.one_of] or goals
    if not set(key_goals) <= set(goals):
        raise InputError(f"{where}.one_of: each must be among the side's `territories`")
    for goal in goals if victory.territories is not None else ():
        if r.impassable[goal]:
            raise InputError(f"{where}.territories: {PLACES[goal]} is impassable")
    if victory.count > len(set(goals)):
        raise InputError(
            f"{where}.count: {victory.count} is more than its {len(set(goals))} territories"
        )
    r.goal[side, goals] = r.key_goal[side, key_goals] = True
    r.goals_needed[side], r.income_needed[side] = victory.count, victory.income or UNLIMITED


def _set_short_victories(r: Record, scenario: Scenario1914) -> None:
    """H21."""
    central, allies = (scenario.victory.get(side, Victory()) for side in SIDES.names)
    if allies.by_revolution:
        raise InputError("victory.allies.by_revolution: only the Central Powers can win so")
    if central.by_revolution and (scenario.armistice or scenario.options.revolution == "off"):
        raise InputError("victory.central.by_revolution: the revolution is off, or already past")
    if central.by_holding_out and allies.by_holding_out:
        raise InputError("victory: only one side can win by holding out")
    r.revolution_wins, r.holds_out = central.by_revolution, NO_WINNER
    for side, victory in ((CENTRAL, central), (ALLIES, allies)):
        if victory.by_holding_out and scenario.options.max_rounds is None:
            raise InputError(f"victory.{SIDES[side]}.by_holding_out: it needs options.max_rounds")
        if victory.by_holding_out:
            r.holds_out = side
