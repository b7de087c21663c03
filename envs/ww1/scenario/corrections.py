"""Making the position match a real board."""

from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form, Switch, Whole
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import PLACES, POWERS, kinds_of
from petrograd.envs.ww1.constants import (
    CONTESTED,
    MAX_BERTHS,
    MAX_SHIPS,
    N_POWERS,
    N_TERRITORIES,
    Step,
)
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.scenario.position import controllers
from petrograd.envs.ww1.scenario.schema import Forces, Money, Place, Power

_Kind = Annotated[str, BeforeValidator(lambda name, info: info.context.proper(name))]


_BOARD_KEYS = ("map", "unit_types", "entry_rounds")


class _Piece(Form):
    power: Power
    kind: _Kind


class _Ship(_Piece):
    number: Whole | None = None  # of a ship that is there already
    damaged: Switch = False
    cargo: list[_Piece] = Field(default_factory=list, max_length=MAX_BERTHS)


class Correction(Form):
    """Treasuries, or all that is in one place."""

    treasury: Annotated[dict[str, Money], BeforeValidator(POWERS.proper_keys)] = Field(
        default_factory=dict
    )
    place: Place | None = None
    units: Forces = Field(default_factory=dict)
    control: Power | None = None
    mobilized: Switch = False
    ships: list[_Ship] = Field(default_factory=list, max_length=MAX_SHIPS)


def correct(game: Game, document: Document) -> Document:
    """The corrected position, as a save stores it. `game` is spoilt."""
    change, g = validated(Correction, document, kinds_of(game.rules)), game.state
    for power, money in change.treasury.items():
        g.treasury[POWERS.index(power)] = money
    place = PLACES.index(change.place) if change.place else None
    if place is not None and place < N_TERRITORIES:
        _set_territory(game, place, change)
    stored = game.spec.store(game.setup, g)
    if place is not None and place >= N_TERRITORIES:
        stored["ships"] = _with_fleet(game.rules, stored["ships"], PLACES[place], change.ships)
    return stored


def _set_territory(game: Game, place: int, change: Correction) -> None:
    """The territory is set up as a scenario of its own, so that the same rules judge it."""
    g, r, name = game.state, game.rules, PLACES[place]
    present = [power for power, units in change.units.items() if any(units.values())]
    # Units that have just marched in take nothing, and raise no army, until Movement ends.
    only_units = g.step == Step.MOVEMENT and _is_held_as_shown(g, r, place, change, present)
    entered = only_units and present == [POWERS[g.power]] and g.camp[g.control[place]] != g.side
    holder = POWERS[g.power] if entered else change.control
    scenario = {
        "game": "1914",
        **{key: value for key, value in game.setup.document.items() if key in _BOARD_KEYS},
        "clear_units": True,
        "at_war": [POWERS[p] for p in range(N_POWERS) if not is_yet_to_enter(g, p)],
        "units": {name: change.units},
        "control": {name: holder} if holder else {},
        "mobilized": [name] if change.mobilized else [],
    }
    model = game.spec.build(scenario).state[0]
    units, before = model.units[:, place], g.units[:, place].copy()
    control = g.control[place] if only_units or g.shared[place] else model.control[place]
    mobilized = g.mobilized[place] if only_units else model.mobilized[place]
    if g.armistice and control == CONTESTED and not g.shared[place] and not _at_war(g, r, units):
        raise InputError("Russian units contest nothing after the armistice (rule R9)")
    own = units[g.power]
    g.unmoved[place] = np.clip(g.unmoved[place] + own - before[g.power], 0, own)
    g.landed[place] = np.minimum(g.landed[place], own)
    if g.step <= Step.PURCHASE or before[g.power].sum() == g.start_units[place]:
        g.start_control[place], g.start_units[place] = control, own.sum()
    g.units[:, place], g.control[place], g.mobilized[place] = units, control, mobilized
    if only_units:
        return
    if control != CONTESTED:
        g.captured[r.capital == place] = model.captured[r.capital == place]
    for power in range(N_POWERS):
        if is_yet_to_enter(g, power):
            g.camp[power] = model.camp[power]


def _is_held_as_shown(
    g: Record, r: Record, place: int, change: Correction, present: list[str]
) -> bool:
    """Whether a correction leaves a territory's control, and the sides in it, as they are."""
    sides = {r.side[POWERS.index(power)] for power in present}
    same_sides = sides == set(r.side[g.units[:, place].any(axis=1)])
    holder = controllers(g)[place]
    same_marker = change.control == (POWERS[holder] if holder >= 0 else None)
    return bool(same_sides and same_marker and change.mobilized == g.mobilized[place])


def _at_war(g: Record, r: Record, units: Record) -> bool:
    return set(r.side.tolist()) <= set(g.camp[units.any(axis=1)].tolist())


def _with_fleet(r: Record, ships: list[Document], zone: str, fleet: list[_Ship]) -> list[Document]:
    """Ships and cargo that were there already remember what they did this turn."""
    there = {n: ship for n, ship in enumerate(ships, 1) if ship["zone"] == zone}
    kept = [ship for ship in ships if ship["zone"] != zone]
    for wanted in fleet:
        kind_of_ship = kinds_of(r).index(wanted.kind)
        if wanted.damaged and not r.absorbs_hit[kind_of_ship]:
            raise InputError(f"a {wanted.kind} cannot be damaged (rule U9)")
        if (room := r.carries[kind_of_ship] - len(wanted.cargo)) < 0:
            raise InputError(f"a {wanted.kind} carries {r.carries[kind_of_ship]} units (rule S5)")
        ship = there.pop(wanted.number or 0, None) or _new_ship(zone)
        cargo = [(piece.power, piece.kind) for piece in wanted.cargo]
        berths = []
        for owner, kind in cargo + [("nobody", "infantry")] * room:
            berth = {"owner": owner, "kind": kind, "origin": "none", "leg": 0, "landing": False}
            same = [old for old in ship["cargo"] if (old["owner"], old["kind"]) == (owner, kind)]
            berths.append(ship["cargo"].pop(ship["cargo"].index(same[0])) if same else berth)
        changes = {"owner": wanted.power, "kind": wanted.kind, "damaged": wanted.damaged}
        kept.append(ship | changes | {"cargo": berths})
    return kept


def _new_ship(zone: str) -> Document:
    flags = dict.fromkeys(("stopped", "submerged", "sinking"), False)
    return {"zone": zone, "target": "none", "route": [zone], "cargo": [], **flags}
