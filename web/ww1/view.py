"""The board and the position, by name, for the page to draw."""

import json
from bisect import bisect
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.territories import can_win_by_goals, goals, statuses
from petrograd.envs.ww1.board import (
    KINDS,
    PLACES,
    POWER_TITLES,
    POWERS,
    SIDE_TITLES,
    SIDES,
    TERRITORIES,
    kinds_of,
)
from petrograd.envs.ww1.constants import (
    CONTESTED,
    N_TERRITORIES,
    NEUTRAL,
    NOBODY,
    RUSSIA,
    UNLIMITED,
    Question,
    Step,
)
from petrograd.envs.ww1.rules.income import is_met
from petrograd.envs.ww1.rules.status import is_idle
from petrograd.envs.ww1.rules.victory import side_income
from petrograd.envs.ww1.scenario.position import controllers
from petrograd.envs.ww1.state import FIGURES
from petrograd.envs.ww1.text.descriptions import abilities_in_words, kind_title
from petrograd.web.ww1.revolution import progress

# G3: the phases of a turn, each with the first of its steps.
_PHASES = {
    "Buy": Step.BID,
    "Move": Step.MOVEMENT,
    "Fight": Step.MINES,
    "Place": Step.MOBILIZE,
    "Collect": Step.INCOME,
}


def phase_title(g: Record) -> str:
    return list(_PHASES)[bisect(list(_PHASES.values()), g.step) - 1]


def power_name(power: int) -> str | None:
    return POWERS[power] if power >= 0 else None


def control_name(control: int) -> str | None:
    return "contested" if control == CONTESTED else power_name(control)


def by_kind(r: Record, counts: Iterable[int]) -> dict[str, int]:
    kinds = kinds_of(r)
    return {kinds[kind]: int(count) for kind, count in enumerate(counts) if count}


def places_where(flags: Array) -> list[str]:
    return [PLACES[place] for place in np.flatnonzero(flags).tolist()]


def setup_view(game: Game) -> Document:
    r = game.rules
    drawing = files("petrograd.envs.ww1").joinpath("data/map.json").read_text(encoding="utf-8")
    return {
        "map": json.loads(drawing),
        "powers": {name: _power_setup(r, power) for power, name in enumerate(POWERS.names)},
        "sides": dict(zip(SIDES.names, SIDE_TITLES, strict=True)),
        "kinds": {name: _kind(r, kind) for kind, name in enumerate(kinds_of(r).names)},
        "phases": list(_PHASES),
        "places": {name: _place(r, place) for place, name in enumerate(PLACES.names)},
        "bases": [[PLACES[land], PLACES[zone]] for land, zone in r.bases[: r.n_bases].tolist()],
        "canal": {
            "territory": PLACES[r.canal.territory],
            "zones": [PLACES[zone] for zone in r.canal.zones],
        },
        "aims": {
            name: _aims(game.setup.state[0], r, side) for side, name in enumerate(SIDES.names)
        },
        "objectives": [
            {"power": POWERS[power], "income": income, "territories": places_where(territories)}
            for power, income, territories in r.objectives[: r.n_objectives].tolist()
        ],
        "last_round": _limit(r.options.max_rounds),
    }


def _power_setup(r: Record, power: int) -> Document:
    return {
        "name": POWER_TITLES[power],
        "side": SIDES[r.side[power]],
        "capital": PLACES[r.capital[power]],
        "entry_round": int(r.entry_round[power]),
        "costs": dict(zip(kinds_of(r).names, r.cost[power].tolist(), strict=False)),
        "build_sites": {
            PLACES[site]: _limit(r.build_limit[power, site])
            for site in r.build_sites[power, : r.n_build_sites[power]]
        },
    }


def _kind(r: Record, kind: int) -> Document:
    return {key: int(r[key][kind]) for key in FIGURES} | {
        "cost": int(r.usual_cost[kind]),
        "like": KINDS[r.printed_kind[kind]],
        "plural": kind_title(r, kind, 2),
        "abilities": abilities_in_words(r, kind),
        "naval": bool(r.is_ship[kind]),
        "berths": int(r.carries[kind]),
        "takes_damage": bool(r.is_ship[kind] and r.absorbs_hit[kind]),
        "holds_ground": bool(r.counts_as_infantry[kind]),
    }


def _limit(number: int) -> int | None:
    return int(number) if number < UNLIMITED else None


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


def _aims(opening: Record, r: Record, side: int) -> Document:
    return {
        "by_goals": can_win_by_goals(opening, r, side),
        "goals": places_where(r.goal[side]),
        "key": places_where(r.key_goal[side]),
        "needed": int(r.goals_needed[side]),
        "income": _limit(r.income_needed[side]),
        "by_revolution": bool(r.revolution_wins and side == 0),
        "by_holding_out": bool(r.holds_out == side),
    }


def view(game: Game) -> Document:
    g, r, kinds = game.state, game.rules, kinds_of(game.rules)
    control, status = (
        controllers(g),
        dict(zip(TERRITORIES.names, statuses(g, game.rules), strict=True)),
    )
    return {
        "round": int(g.round),
        "power": POWERS[g.power],
        "phase": list(_PHASES).index(phase_title(g)),
        "question": Question(g.question).name.lower(),
        "place": PLACES[g.place] if g.place >= 0 and not g.over else None,
        "powers": {POWERS[power]: _power(g, power) for power in r.turn_order.tolist()},
        "control": {PLACES[t]: control_name(c) for t, c in enumerate(control) if c != NOBODY},
        "status": status,
        "goals": {
            name: {PLACES[t]: held for t, held in goals(g, game.rules, side).items()}
            for side, name in enumerate(SIDES.names)
        },
        "incomes": {name: side_income(g, side) for side, name in enumerate(SIDES.names)},
        "objectives": [is_met(g, r, objective) for objective in r.objectives[: r.n_objectives]],
        "units": _units(g, r),
        "ships": [_ship(kinds, n, ship) for n, ship in enumerate(g.ships[: g.n_ships].tolist(), 1)],
        "arriving": {
            PLACES[t]: by_kind(r, g.arriving[t])
            for t in np.flatnonzero(g.arriving.any(axis=1)).tolist()
        },
        "bought": by_kind(r, g.bought),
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
        "idle": is_idle(g, power),
        "at_war": bool(g.camp[power] != NEUTRAL),
        "captured": bool(g.captured[power]),
        "left_war": bool(power == RUSSIA and g.armistice),
    }


def _units(g: Record, r: Record) -> Document:
    places: Document = {}
    units = g.units
    for power, place in np.argwhere(units.any(axis=2)).tolist():
        places.setdefault(PLACES[place], {})[POWERS[power]] = by_kind(
            r, units[power, place].tolist()
        )
    return places


def _ship(kinds: Names, number: int, fields: tuple[Any, ...]) -> Document:
    # Unpacked from a tuple, since reading a record's fields one by one is slow.
    owner, kind, zone, target, damaged, _, submerged, sinking, _, _, _, cargo = fields
    return {
        "number": number,
        "power": POWERS[owner],
        "kind": kinds[kind],
        "zone": PLACES[zone],
        "damaged": damaged,
        "submerged": submerged,
        "sinking": sinking,
        "cargo": [
            {"power": POWERS[whose], "kind": kinds[what], "to": PLACES[target] if landing else None}
            for whose, what, _, _, landing in cargo.tolist()
            if whose != NOBODY
        ],
    }
