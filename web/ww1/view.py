"""The board and the position, by name, for the page to draw."""

import json
from bisect import bisect
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.territories import goals, statuses
from petrograd.envs.ww1.board import (
    KINDS,
    PLACES,
    POWER_TITLES,
    POWERS,
    SIDE_TITLES,
    SIDES,
    TERRITORIES,
)
from petrograd.envs.ww1.constants import (
    BATTLESHIP,
    CONTESTED,
    INFANTRY,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    RUSSIA,
    TRANSPORT,
    UNLIMITED,
    Question,
    Step,
)
from petrograd.envs.ww1.scenario.position import controllers
from petrograd.envs.ww1.state import BERTHS
from petrograd.envs.ww1.text.descriptions import kind_name
from petrograd.web.ww1.revolution import progress

_SHORT_NAMES = {"russia": "Russia", "britain": "Britain"}
_BRIEF_NAMES = {"austria": "Austria", "ottoman": "Ottoman", "usa": "US"}
# G3: the phases of a turn, each with the first of its steps.
_PHASES = {
    "Buy": Step.BID,
    "Move": Step.MOVEMENT,
    "Fight": Step.MINES,
    "Place": Step.MOBILIZE,
    "Collect": Step.INCOME,
}


def power_name(power: int) -> str | None:
    return POWERS[power] if power >= 0 else None


def control_name(control: int) -> str | None:
    return "contested" if control == CONTESTED else power_name(control)


def by_kind(counts: Iterable[int]) -> dict[str, int]:
    return {KINDS[kind]: int(count) for kind, count in enumerate(counts) if count}


def places_where(flags: Array) -> list[str]:
    return [PLACES[place] for place in np.flatnonzero(flags).tolist()]


def setup_view(game: Game) -> Document:
    r = game.rules
    drawing = files("petrograd.envs.ww1").joinpath("data/map.json").read_text(encoding="utf-8")
    return {
        "map": json.loads(drawing),
        "powers": {name: _power_setup(r, power) for power, name in enumerate(POWERS.names)},
        "sides": dict(zip(SIDES.names, SIDE_TITLES, strict=True)),
        "kinds": {name: _kind(r, kind) for kind, name in enumerate(KINDS.names)},
        "phases": list(_PHASES),
        "places": {name: _place(r, place) for place, name in enumerate(PLACES.names)},
        "bases": [[PLACES[land], PLACES[zone]] for land, zone in r.bases[: r.n_bases].tolist()],
        "canal": {
            "territory": PLACES[r.canal.territory],
            "zones": [PLACES[zone] for zone in r.canal.zones],
        },
        "aims": {name: _aims(r, side) for side, name in enumerate(SIDES.names)},
        "last_round": int(r.options.max_rounds) if r.options.max_rounds < UNLIMITED else None,
    }


def _power_setup(r: Record, power: int) -> Document:
    name = _SHORT_NAMES.get(POWERS[power], POWER_TITLES[power])
    return {
        "title": POWER_TITLES[power],
        "name": name,
        "brief": _BRIEF_NAMES.get(POWERS[power], name),
        "side": SIDES[r.side[power]],
        "capital": PLACES[r.capital[power]],
    }


def _kind(r: Record, kind: int) -> Document:
    return {key: int(r[key][kind]) for key in ("cost", "attack", "defence", "move")} | {
        "plural": kind_name(kind, 2),
        "naval": kind >= N_ARMY_KINDS,
        "berths": BERTHS if kind == TRANSPORT else 0,
        "takes_damage": kind == BATTLESHIP,
        "holds_ground": kind == INFANTRY,
    }


def _place(r: Record, place: int) -> Document:
    near = places_where(r.adjacent[place])
    if place >= N_TERRITORIES:
        return {"near": near, "sea": True, "raided": bool(r.raided[place])}
    return {
        "near": near,
        "value": int(r.value[place]),
        "owner": power_name(r.owner[place]),
        "aligned": power_name(r.aligned[place]),
        "minor": bool(r.minor[place]),
        "impassable": bool(r.impassable[place]),
    }


def _aims(r: Record, side: int) -> Document:
    return {
        "goals": places_where(r.goal[side]),
        "key": places_where(r.key_goal[side]),
        "needed": int(r.goals_needed[side]),
        "by_revolution": bool(r.revolution_wins and side == 0),
        "by_holding_out": bool(r.holds_out == side),
    }


def view(game: Game) -> Document:
    g = game.state
    control, status = (
        controllers(g),
        dict(zip(TERRITORIES.names, statuses(g, game.rules), strict=True)),
    )
    return {
        "round": int(g.round),
        "power": POWERS[g.power],
        "phase": bisect(list(_PHASES.values()), g.step) - 1,
        "question": Question(g.question).name.lower(),
        "place": PLACES[g.place] if g.place >= 0 and not g.over else None,
        "powers": {name: _power(g, power) for power, name in enumerate(POWERS.names)},
        "control": {PLACES[t]: control_name(c) for t, c in enumerate(control) if c != NOBODY},
        "status": status,
        "goals": {
            name: {PLACES[t]: held for t, held in goals(g, game.rules, side).items()}
            for side, name in enumerate(SIDES.names)
        },
        "units": _units(g),
        "ships": [_ship(n, ship) for n, ship in enumerate(g.ships[: g.n_ships].tolist(), 1)],
        "arriving": {
            PLACES[t]: by_kind(g.arriving[t])
            for t in np.flatnonzero(g.arriving.any(axis=1)).tolist()
        },
        "bought": by_kind(g.bought),
        "mobilized": places_where(g.mobilized),
        "shared": places_where(g.shared),
        "closed": [name for name in status if status[name] == "closed"],
        "mined": places_where(g.mined),
        "submarine_warfare": bool(g.submarine_warfare),
        "revolution": progress(game),
    }


def _power(g: Record, power: int) -> Document:
    return {
        "treasury": int(g.treasury[power]),
        "income": int(g.income[power]),
        "units": int(g.count[power].sum()),
        "at_war": bool(g.camp[power] != NEUTRAL),
        "captured": bool(g.captured[power]),
        "left_war": bool(power == RUSSIA and g.armistice),
    }


def _units(g: Record) -> Document:
    places: Document = {}
    units = g.units
    for power, place in np.argwhere(units.any(axis=2)).tolist():
        places.setdefault(PLACES[place], {})[POWERS[power]] = by_kind(units[power, place].tolist())
    return places


def _ship(number: int, fields: tuple[Any, ...]) -> Document:
    # Unpacked from a tuple, since reading a record's fields one by one is slow.
    owner, kind, zone, target, damaged, _, submerged, sinking, _, _, cargo = fields
    return {
        "number": number,
        "power": POWERS[owner],
        "kind": KINDS[kind],
        "zone": PLACES[zone],
        "damaged": damaged,
        "submerged": submerged,
        "sinking": sinking,
        "cargo": [
            {"power": POWERS[whose], "kind": KINDS[what], "to": PLACES[target] if landing else None}
            for whose, what, _, _, landing in cargo.tolist()
            if whose != NOBODY
        ],
    }
