"""Orders that concern ships. A person names numbers of ships; the rules move them one by one."""

from collections.abc import Iterator

import numpy as np

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import TERRITORIES, ZONES
from petrograd.envs.ww1.constants import (
    BATTLESHIP,
    HOLD_FIRE,
    MAX_SHIPS,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    SUBMARINE,
    TRANSPORT,
    Act,
    Question,
    Step,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.text.executor import OrderExecutor, one_of_kind
from petrograd.envs.ww1.text.unit_lists import (
    Group,
    counted,
    read_groups,
    read_list,
    read_place,
    read_power,
    read_units,
)


def _zone(name: str) -> int:
    return N_TERRITORIES + ZONES.index(name)


def _aboard(ship: Record) -> int:
    return int((ship.cargo["owner"] != NOBODY).sum())


def _states(ship: Record) -> tuple[str | None, ...]:
    return None, "loaded" if _aboard(ship) else "empty", "damaged" if ship.damaged else "undamaged"


def _fitting(executor: OrderExecutor, zone: int, group: Group, owner: int | None) -> list[int]:
    """The ships that a group may mean: unmoved before moved, loaded before empty."""
    ships = executor.g.ships
    found = [n for n in executor.ships(zone, group.kind, owner) if group.state in _states(ships[n])]
    return sorted(
        found, key=lambda n: (-_aboard(ships[n]), ships[n].n_route, bool(ships[n].damaged))
    )


def _under_way(executor: OrderExecutor, zone: int) -> Iterator[Group]:
    """The power's ships there whose move is not over. The last escort's is not (H8)."""
    near = executor.r.seas[zone, : executor.r.n_seas[zone]]
    for n, ship in enumerate(executor.g.ships[: executor.g.n_ships]):
        refusals = (executor.refusal(Act.SAIL, ship=n, place=zone, target=to) for to in near)
        if ship.zone == zone and any(why in (no.LEGAL, no.NO_ESCORT) for why in refusals):
            _, load, damage = _states(ship)
            yield Group(1, int(ship.kind), {TRANSPORT: load, BATTLESHIP: damage}.get(ship.kind))


def free_to_go(executor: OrderExecutor, where: str) -> Iterator[Group]:
    """The power's land units and fighters that can still leave a territory, a zone or a ship."""
    g = executor.g
    if executor.numbered_ship(where) is None and (place := read_place(where)) < N_TERRITORIES:
        yield from (Group(n, kind, None) for kind, n in enumerate(g.unmoved[place].tolist()))
        return
    for cargo in g.ships["cargo"][_transports(executor, where)].flat:
        if cargo["owner"] == g.power and not cargo["landing"]:
            yield Group(1, int(cargo["kind"]), None)


def sail_ships(
    executor: OrderExecutor, units: str, zone: int, target: int, via: str | None
) -> None:
    for group in read_groups(counted(units, _under_way(executor, zone))):
        ships = _fitting(executor, zone, group, executor.g.power)
        for _ in range(group.number):
            ships.remove(_sail_one(executor, ships, zone, target, via))


def sail_numbered_ship(executor: OrderExecutor, ship: str, target: str, via: str | None) -> None:
    executor.open_phase(Step.MOVEMENT, Question.MOVE)
    index = executor.numbered_ship(ship)
    assert index is not None
    _sail_one(executor, [index], executor.g.ships[index].zone, _zone(target), via)


def _sail_one(
    executor: OrderExecutor, ships: list[int], zone: int, target: int, via: str | None
) -> int:
    first, *onward = [*map(_zone, read_list(via) if via else []), target]
    ship = executor.give_to_one_of(ships, no.NO_SUCH_UNITS, Act.SAIL, place=zone, target=first)
    for stop in onward:
        executor.give(Act.SAIL, ship=ship, target=stop)
    return ship


def _transports(executor: OrderExecutor, where: str) -> list[int]:
    """A numbered ship, or the transports of a zone with the power's own first."""
    g, index = executor.g, executor.numbered_ship(where)
    if index is not None:
        return [index]
    ships = executor.ships(_zone(where), TRANSPORT)
    return sorted(
        ships, key=lambda n: (g.ships[n].owner != g.power, g.camp[g.ships[n].owner] != g.side)
    )


def _one_by_one(executor: OrderExecutor, units: str) -> list[int]:
    counts = read_units(units)
    if any(counts[N_ARMY_KINDS:]) or sum(counts) > 2 * MAX_SHIPS:
        executor.refuse(no.NO_ROOM)
    return [kind for kind, count in enumerate(counts) for _ in range(count)]


def load_units(executor: OrderExecutor, units: str, origin: str, where: str) -> None:
    """Fill the transports in turn, pairing infantry with the other units."""
    executor.open_phase(Step.MOVEMENT, Question.MOVE)
    g, territory = executor.g, read_place(origin, TERRITORIES)
    kinds = _one_by_one(executor, counted(units, free_to_go(executor, origin)))
    ships = _transports(executor, where)
    usable = [n for n in ships if not executor.refusal(Act.LOAD, ship=n, place=territory)]
    if not usable:
        executor.give_to_one_of(ships, no.NO_TRANSPORT, Act.LOAD, place=territory)
    berths = [
        n for n in usable if g.ships[n].kind == TRANSPORT for _ in range(2 - _aboard(g.ships[n]))
    ]
    if len(kinds) > len(berths):
        executor.refuse(no.NO_ROOM)
    paired = [kinds.pop(0 if turn % 2 == 0 else -1) for turn in range(len(kinds))]
    # The infantry boards last, so that U11 holds ashore after each unit.
    for kind, ship in sorted(zip(paired, berths, strict=False), reverse=True):
        executor.give(Act.LOAD, ship=ship, place=territory, units=one_of_kind(kind))


def offload_units(executor: OrderExecutor, units: str, where: str, target: str) -> None:
    """Infantry first (U11), and from as few transports as will do (S8)."""
    executor.open_phase(Step.MOVEMENT, Question.MOVE)
    g, territory = executor.g, read_place(target, TERRITORIES)
    ships = np.array(_transports(executor, where), int)
    kinds = _one_by_one(executor, counted(units, free_to_go(executor, where)))
    while kinds:
        cargo = g.ships["cargo"][ships]
        waiting = np.where((cargo["owner"] == g.power) & ~cargo["landing"], cargo["kind"], -1)
        aboard = (waiting[..., None] == np.arange(N_ARMY_KINDS)).sum(axis=1)
        wanted = np.minimum(aboard, np.bincount(kinds, minlength=N_ARMY_KINDS)).sum(axis=1)
        best = np.lexsort((-wanted, g.ships["target"][ships] != territory))
        carriers = ships[best][aboard[best, kinds[0]] > 0].tolist()
        executor.give_to_one_of(
            carriers,
            no.NO_SUCH_UNITS,
            Act.OFFLOAD,
            target=territory,
            units=one_of_kind(kinds.pop(0)),
        )


def bombard(executor: OrderExecutor, target: str, units: str, zone: str) -> None:
    executor.open_phase(Step.DECLARATIONS, Question.ATTACKS)
    idle = Group(len(_unaimed(executor, _zone(zone), BATTLESHIP)), BATTLESHIP, None)
    for group in read_groups(counted(units, [idle])):
        for _ in range(group.number):
            ships = _unaimed(executor, _zone(zone), group.kind)
            executor.give_to_one_of(
                ships, no.NO_BOMBARDMENT, Act.BOMBARD, target=read_place(target, TERRITORIES)
            )


def hold_fire(executor: OrderExecutor, zone: str) -> None:
    """A4: the zone's battleships that have no target yet do not bombard."""
    executor.open_phase(Step.DECLARATIONS, Question.ATTACKS)
    ships = _unaimed(executor, _zone(zone), BATTLESHIP)
    if not ships:
        executor.refuse(no.NO_BOMBARDMENT)
    for ship in ships:
        executor.give(Act.BOMBARD, ship=ship, target=HOLD_FIRE)


def _unaimed(executor: OrderExecutor, zone: int, kind: int) -> list[int]:
    targets = executor.g.ships["target"].tolist()
    return [n for n in executor.ships(zone, kind, executor.g.power) if targets[n] == NOWHERE]


def hit_ships(executor: OrderExecutor, units: str, power: str | None, sinking: bool = True) -> None:
    """Assign hits: enough to sink each ship named, or else one to damage it."""
    executor.expect(Question.SHIP_HITS)
    g, owner = executor.g, read_power(power) if power else None
    numbered = executor.numbered_ship(units)
    victims = [numbered] if numbered is not None else []
    for group in read_groups(units) if numbered is None else []:
        ships = _fitting(
            executor, g.place, group if sinking else group._replace(state="undamaged"), owner
        )
        ships = [
            n
            for n in reversed(ships)
            if n not in victims and executor.refusal(Act.HIT_SHIP, ship=n) != no.NO_SUCH_SHIP
        ]
        if len(ships) < group.number:
            executor.refuse(no.NO_SUCH_SHIP)
        victims += ships[: group.number]
    sturdy = [n for n in victims if g.ships[n].kind == BATTLESHIP and not g.ships[n].damaged]
    if not sinking and sturdy != victims:
        executor.refuse(no.ONLY_BATTLESHIPS)
    hits = sorted(victims + sturdy * sinking, key=lambda n: g.ships[n].kind == TRANSPORT)
    if len(hits) > g.battle.hits[g.side]:
        executor.refuse(no.TOO_MANY_HITS)
    executor.give_all(Act.HIT_SHIP, hits)


def damage_ships(executor: OrderExecutor, units: str, power: str | None) -> None:
    hit_ships(executor, units, power, sinking=False)


def submerge(executor: OrderExecutor, units: str | None, power: str | None) -> None:
    executor.expect(Question.SUBMERGE)
    ships = executor.ships(executor.g.place, SUBMARINE, read_power(power) if power else None)
    able = [n for n in ships if not executor.refusal(Act.SUBMERGE, ship=n)]
    units = units and counted(units, [Group(len(able), SUBMARINE, None)])
    counts = read_units(units) if units else one_of_kind(SUBMARINE)
    if sum(counts) > min(counts[SUBMARINE], len(able)):
        executor.refuse(no.CANNOT_DIVE)
    executor.give_all(Act.SUBMERGE, able[: sum(counts)] if units else able)
