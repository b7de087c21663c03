"""B: a sea battle."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    MAX_BERTHS,
    UNLIMITED,
    EventKind,
    Question,
    Stage,
)
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.casualties import is_engaged
from petrograd.envs.ww1.rules.pieces import free_berths, hit_ship, remove_sunk_ships
from petrograd.envs.ww1.rules.status import ask, deciding_power, enemy_of
from petrograd.envs.ww1.rules.volleys import fire, plain_line


@compiled
def in_battle(g: Record, r: Record, ship: Record, side: int) -> bool:
    """B2, B5. Ships that have been hit stay in it until the round ends (B3)."""
    here = ship.zone == g.battle.place and not ship.submerged
    return bool(here) and is_engaged(g, r, ship.owner, side)


@compiled
def afloat(g: Record, r: Record, side: int) -> tuple[int, int, int]:
    """A side's warships, its transports and its submarines that are in the battle and not hit."""
    warships = transports = submarines = 0
    for ship in g.ships[: g.n_ships]:
        if in_battle(g, r, ship, side) and not ship.sinking:
            warships += r.is_warship[ship.kind]
            transports += 1 - r.is_warship[ship.kind]
            submarines += r.submerges[ship.kind]
    return warships, transports, submarines


@compiled
def _chooser(g: Record, r: Record, side: int) -> int:
    return int(g.power) if side == r.side[g.power] else deciding_power(g, side, g.battle.place)


@compiled
def fight_at_sea(g: Record, r: Record) -> bool:
    """B3, B7: run the battle on. False while a choice is open. Stages follow in their order."""
    battle = g.battle
    while battle.stage != Stage.OUTCOME:
        if not _run_stage(g, r, battle.stage):
            return False
        if battle.stage != Stage.OUTCOME:
            battle.stage += 1
    for ship in g.ships[: g.n_ships]:
        ship.submerged = False  # B5; nobody retreats (B8)
    return True


@compiled
def _run_stage(g: Record, r: Record, stage: int) -> bool:
    attackers, defenders = r.side[g.power], enemy_of(r, g.power)
    early = r.options.submerge_before_fire
    if stage == Stage.SEA_ROUND:
        _end_if_decided(g, r)
    elif stage == Stage.ATTACKER_DIVES:
        return _offer_dive(g, r, attackers)
    elif stage == Stage.DEFENDER_DIVES_EARLY:
        return not early or _offer_dive(g, r, defenders)
    elif stage == Stage.ATTACKER_FIRES:
        _end_if_decided(g, r)  # submarines may have left it
        if g.battle.stage != Stage.OUTCOME:
            _fire(g, r, attackers)  # B4: submarines fire with the rest
    elif stage == Stage.DEFENDER_HIT:
        return _take_hits(g, r, defenders)
    elif stage == Stage.DEFENDER_DIVES:
        return bool(early) or _offer_dive(g, r, defenders)  # B11
    elif stage == Stage.DEFENDER_FIRES:
        _fire(g, r, defenders)
    elif stage == Stage.ATTACKER_HIT:
        return _take_hits(g, r, attackers)
    else:
        return _close_round(g, r)
    return True


@compiled
def _close_round(g: Record, r: Record) -> bool:
    remove_sunk_ships(g, r)
    _end_if_decided(g, r)
    if g.battle.stage == Stage.OUTCOME:
        return True
    ask(g, r, Question.PRESS_ON, g.power, g.battle.place)  # B7
    return False


@compiled
def _end_if_decided(g: Record, r: Record) -> None:
    defenders = enemy_of(r, g.power)
    if afloat(g, r, 1 - defenders)[0] == 0:
        g.battle.stage = Stage.OUTCOME  # B7, B10
    elif afloat(g, r, defenders)[0] == 0:
        for ship in g.ships[: g.n_ships]:
            ship.sinking = in_battle(g, r, ship, defenders)  # B9
        remove_sunk_ships(g, r)
        g.battle.stage = Stage.OUTCOME


@compiled
def _offer_dive(g: Record, r: Record, side: int) -> bool:
    if afloat(g, r, side)[2] == 0:
        return True
    ask(g, r, Question.SUBMERGE, _chooser(g, r, side), g.battle.place)
    return False


@compiled
def can_dive(g: Record, r: Record, ship: Record) -> bool:
    """B5, B11."""
    return bool(r.submerges[ship.kind] and not ship.sinking) and in_battle(g, r, ship, g.side)


@compiled
def dive(g: Record, ship: Record) -> None:
    ship.submerged = True
    log_event(g, EventKind.SUBMERGE, ship.owner, ship.zone, ship.kind, 1)


@compiled
def _fire(g: Record, r: Record, side: int) -> None:
    """Damage changes nothing (U10)."""
    firers, values = g.scratch.firers, r.attack if side == r.side[g.power] else r.defence
    firers.fill(0)
    for ship in g.ships[: g.n_ships]:
        firers[ship.kind] += int(in_battle(g, r, ship, side))
    rows = plain_line(firers, r.is_warship, values, g.scratch.line)
    hits = fire(g, r, rows, EventKind.FIRE, side, g.battle.place) if rows > 0 else 0
    g.battle.hits[1 - side] = hits


@compiled
def refusal_to_hit(g: Record, r: Record, ship: Record) -> int:
    if ship.sinking or not in_battle(g, r, ship, g.side):
        return no.NO_SUCH_SHIP
    if not r.is_warship[ship.kind] and afloat(g, r, g.side)[0] > 0:
        return no.WARSHIPS_FIRST  # B6
    return no.LEGAL


@compiled
def assign_hit(g: Record, r: Record, ship: Record) -> None:
    g.battle.hits[r.side[ship.owner]] -= 1
    hit_ship(g, r, ship, ship.zone)


@compiled
def _cost_of_hit(r: Record, ship: Record) -> int:
    if not r.is_warship[ship.kind]:
        return UNLIMITED - MAX_BERTHS + int(ship.berths) - free_berths(ship)  # B6
    return (
        0 if r.absorbs_hit[ship.kind] and not ship.damaged else int(r.cost[ship.owner, ship.kind])
    )


@compiled
def hit_cheapest(g: Record, r: Record, side: int) -> None:
    """The default: damage battleships, then lose the cheapest warships, then transports."""
    while g.battle.hits[side] > 0:
        victim, least = -1, UNLIMITED + 1
        for index in range(g.n_ships):
            ship = g.ships[index]
            if in_battle(g, r, ship, side) and not ship.sinking and _cost_of_hit(r, ship) < least:
                victim, least = index, _cost_of_hit(r, ship)
        if victim < 0:
            g.battle.hits[side] = 0
        else:
            assign_hit(g, r, g.ships[victim])


@compiled
def _take_hits(g: Record, r: Record, side: int) -> bool:
    warships, transports, _ = afloat(g, r, side)
    hits, lives = g.battle.hits[side], warships
    for ship in g.ships[: g.n_ships]:
        lives += int(_cost_of_hit(r, ship) == 0 and in_battle(g, r, ship, side))
    if (0 < hits < lives and warships > 1) or lives < hits < lives + transports:  # B6
        ask(g, r, Question.SHIP_HITS, _chooser(g, r, side), g.battle.place)
        return False
    hit_cheapest(g, r, side)
    return True
