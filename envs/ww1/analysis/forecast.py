"""What a turn's moves will lead to, found by letting the rules run ahead on a copy."""

from dataclasses import dataclass

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import Event, events_since
from petrograd.envs.ww1.analysis.odds import (
    Force,
    Odds,
    Ship,
    is_small_enough,
    land_odds,
    sea_odds,
)
from petrograd.envs.ww1.constants import (
    N_KINDS,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    RUSSIA,
    Act,
    EventKind,
    Question,
    Stage,
    Step,
)
from petrograd.envs.ww1.engine import RESUME, play
from petrograd.envs.ww1.rules.amphibious import count_barrage
from petrograd.envs.ww1.rules.revolution import sign_armistice
from petrograd.envs.ww1.rules.sea_movement import meets_mines
from petrograd.envs.ww1.text.executor import OrderExecutor

_MAX_FLEET = 60


@dataclass(frozen=True)
class Battle:
    place: int
    attackers: Array  # by kind
    defenders: Array
    odds: Odds | None  # None if the forces are too large to enumerate
    assault: bool = False
    barrage: int = 0


def sea_battle(game: Game, zone: int, named: int = NOBODY) -> Battle:
    """B2, with the ships that are there now. `named` is a neutral that is attacked (E5)."""
    g, r = game.state, game.rules
    ships = g.ships[: g.n_ships]
    ships = ships[(ships["zone"] == zone) & ~ships["submerged"] & ~ships["sinking"]]
    hostile = (g.camp[ships["owner"]] == 1 - r.side[g.power]) | (ships["owner"] == named)
    fleets = ships[ships["owner"] == g.power], ships[hostile]
    ours, theirs = (list(map(_ship, fleet)) for fleet in fleets)
    odds = sea_odds(r, ours, theirs) if max(len(ours), len(theirs)) <= _MAX_FLEET else None
    attackers, defenders = (np.bincount(fleet["kind"], minlength=N_KINDS) for fleet in fleets)
    return Battle(zone, attackers, defenders, odds)


def _ship(ship: Record) -> Ship:
    cargo = ship["cargo"]["kind"][ship["cargo"]["owner"] != NOBODY]
    return Ship(int(ship["kind"]), bool(ship["damaged"]), tuple(cargo.tolist()), int(ship["owner"]))


def compulsory(game: Game) -> Array:
    """C1, A2: the places where the moves so far have bound the active power to fight."""
    if game.state.step != Step.MOVEMENT:
        return np.array(game.state.declared)
    preview = game.with_fresh_dice(0)
    _resume(preview, Step.AFTER_MOVEMENT)
    while preview.state.step < Step.DECLARATIONS:
        OrderExecutor(preview.setup, preview.state).give(Act.DEFAULT)
    return np.array(preview.state.declared)


def mine_rolls(before: Game, after: Game) -> int:
    """How many more rolls for mines the moves from one position to the other have called for."""
    g, earlier = after.state, before.state.ships["n_route"]
    moved = np.flatnonzero(g.ships["n_route"][: g.n_ships] > earlier[: g.n_ships])
    legs = ((g.ships[n], leg) for n in moved for leg in range(earlier[n], g.ships[n].n_route))
    return sum(meets_mines(g, ship, leg) for ship, leg in legs)


def land_prospect(game: Game, territory: int) -> tuple[Battle | None, list[Event]]:
    """The battle that attacking a territory would bring, if any, and all that would happen there.

    It is supposed that no mine goes off, and that every landing gets ashore.
    """
    preview = game.with_fresh_dice(0)
    g, r, executor = preview.state, preview.rules, OrderExecutor(preview.setup, preview.state)
    g.by_hand = True
    if g.step <= Step.DECLARATIONS:
        wanted = not executor.refusal(Act.ATTACK, target=territory)
        _resume(preview, Step.DECLARATIONS)
        g.declared[territory] |= wanted
    g.fought[N_TERRITORIES:] |= g.declared[N_TERRITORIES:]
    g.camp_units[1 - r.side[g.power], N_TERRITORIES:] = 0
    g.declared[np.arange(len(g.declared)) != territory] = False
    g.battle.stage = Stage.NONE
    mark, by_sea = preview.journal_mark(), g.landed[territory] + g.arriving[territory]
    _resume(preview, Step.LANDINGS if g.step < Step.LANDINGS else g.step)
    while g.step < Step.MOBILIZE and not g.fought[territory]:
        if g.question == Question.NEXT_BATTLE:
            g.declared[np.arange(len(g.declared)) != territory] = False
            _resume(preview, g.step)
        else:
            executor.give(Act.DEFAULT)
    events = [e for e in events_since(g, *mark) if e.where == territory]
    return _land_battle(g, r, events, by_sea), events


def _resume(preview: Game, step: int) -> None:
    preview.state.step = step
    play(preview.state, preview.rules, RESUME)


def _land_battle(g: Record, r: Record, events: list[Event], by_sea: Array) -> Battle | None:
    forces = np.zeros((N_POWERS, N_KINDS), np.int32)
    for event in events:
        if event.kind == EventKind.FORCE:
            forces[event.who, event.what] += event.amount
    if not forces.any():
        return None
    place, attackers = events[0].where, forces[g.power].copy()
    defenders = (forces.sum(axis=0) - attackers).astype(np.int32)
    landed = np.zeros_like(attackers)
    if g.landed[place].any() or any(event.kind == EventKind.STRIKE for event in events):
        landed[:] = by_sea
    barrage, odds = np.zeros_like(attackers), None
    if any(event.kind == EventKind.BOMBARD for event in events):
        count_barrage(g, r, place, barrage)
    if is_small_enough(r, attackers) and is_small_enough(r, defenders):
        forces[g.power] = 0
        prices = r.cost[forces.sum(axis=1).argmax()]  # those of the largest contingent
        sides = Force(attackers, r.cost[g.power]), Force(defenders, prices)
        odds = land_odds(r, *sides, landed, barrage)
    return Battle(place, attackers, defenders, odds, bool(landed.any()), int(barrage.sum()))


def after_armistice(game: Game) -> tuple[Game, list[Event]]:
    """The game as an armistice signed this moment would leave it, and what it would do."""
    preview = game.with_fresh_dice(0)
    g, mark = preview.state, preview.journal_mark()
    for ship in g.ships[: g.n_ships]:
        ship.cargo["landing"] = False
    g.power, g.n_flights, g.battle.stage = RUSSIA, 0, Stage.NONE
    sign_armistice(g, preview.rules)
    _resume(preview, Step.AFTER_REVOLUTION)
    while g.step == Step.AFTER_REVOLUTION:
        OrderExecutor(preview.setup, g).give(Act.DEFAULT)
    return preview, list(events_since(g, *mark))
