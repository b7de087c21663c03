"""H22, H23: the table of unit types, with a scenario's changes and its own kinds."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import BeforeValidator, Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.schema import (
    ONE_OR_MORE,
    Form,
    Switch,
    Whole,
    between,
    keyed_by,
    one_of,
)
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import PLACES, POWERS, UNIT_TYPES, kind_names
from petrograd.envs.ww1.constants import (
    MAX_BERTHS,
    MAX_KIND_NAME,
    MAX_MOVE,
    MAX_ROUND,
    N_KINDS,
    N_PRINTED_KINDS,
    N_SLOTS,
    SUBMARINE,
    UNLIMITED,
)
from petrograd.envs.ww1.state import ABILITIES, FIGURES, LAND_ABILITIES, SEA_ABILITIES

_PRINTED = Names("unit type", UNIT_TYPES)
# Orders are read by these words and by digits, so no name may hold one.
_RESERVED = {"all", "everything", "and", "at", "for", "from", "in", "into", "of", "on", "onto",
             "to", "via", "with", "empty", "loaded", "damaged", "undamaged", "x"}  # fmt: skip
_ARMY_SUMS = ("counts_as_infantry", "attack", "defence", "supports", "supported", "air_bonus",
              "absorbs_hit", "flies")  # fmt: skip
_NAME = re.compile(r"[^\W\d_]+(?:[ _'-][^\W\d_]+)*")

_Pips = Annotated[Whole, between(0, 6)]
_Cost = Annotated[Whole, between(1, 1000)]
_Powers = Annotated[list[Annotated[str, one_of(POWERS)]], ONE_OR_MORE, Field(max_length=50)]


class UnitType(Form):
    key_aliases: ClassVar = {
        "price": "cost", "movement": "move", "based_on": "like", "is_supported": "supported",
        "absorbs_a_hit": "absorbs_hit", "absorbs": "absorbs_hit", "capacity": "carries",
        "costs": "cost_by_power", "round": "first_round", "on_sale": "first_round",
    }  # fmt: skip

    like: str | None = None
    cost: _Cost | None = None
    cost_by_power: Annotated[dict[str, _Cost], keyed_by(POWERS)] | None = None
    first_round: Annotated[Whole, between(1, MAX_ROUND)] | None = None
    powers: _Powers | None = None  # that may buy it
    attack: _Pips | None = None
    defence: _Pips | None = None
    move: Annotated[Whole, between(1, MAX_MOVE)] | None = None
    counts_as_infantry: Switch | None = None
    supports: (
        Annotated[
            Whole, between(0, 6), BeforeValidator(lambda v: int(v) if v in (True, False) else v)
        ]
        | None
    ) = None
    supported: Switch | None = None
    air_bonus: Switch | None = None
    strikes_landings: Switch | None = None
    absorbs_hit: Switch | None = None
    flies: Switch | None = None
    carries: Annotated[Whole, between(0, MAX_BERTHS)] | None = None
    submerges: Switch | None = None
    bombards: Switch | None = None


def kinds_in(unit_types: Any) -> Names:
    """The kinds that a scenario's `unit_types` gives it, before that table has been checked."""
    added: list[str] = []
    for name, table in unit_types.items() if isinstance(unit_types, Mapping) else ():
        is_new = isinstance(table, Mapping) and any(
            key in UnitType.key_names() and UnitType.key_names().proper(key) == "like"
            for key in table
            if table[key] is not None
        )
        if is_new and name not in _PRINTED and name not in Names("unit type", added):
            added.append(_checked_name(name))
    if len(added) > N_KINDS - N_PRINTED_KINDS:
        most = N_KINDS - N_PRINTED_KINDS
        raise InputError(f"a scenario can add {most} kinds of unit at most", ["unit_types"])
    kinds = kind_names(tuple(added))
    for name in unit_types if isinstance(unit_types, Mapping) else ():
        if name not in kinds:
            hint = 'To add a kind, give it a key such as like = "infantry"'
            raise InputError(f"{kinds.refusal(name)}. {hint}", ["unit_types"])
    return kinds


def _checked_name(name: object) -> str:
    text = " ".join(str(name).split())
    if len(text) > MAX_KIND_NAME or not _NAME.fullmatch(text):
        fault = f"a kind's name is words of letters, {MAX_KIND_NAME} at most"
    elif reserved := _RESERVED.intersection(re.split(r"[ _'-]", text.lower())):
        fault = f"orders use the word {min(reserved)!r}, so a kind's name cannot"
    elif text in PLACES or text in POWERS:
        fault = "that is the name of a place or a power"
    else:
        return text
    raise InputError(fault, ["unit_types", str(name)])


def write_unit_types(r: Record, types: Mapping[str, UnitType], tank_round: int) -> None:
    kinds = kinds_in({name: given.model_dump() for name, given in types.items()})
    r.cost[:], r.first_round[:] = 1, UNLIMITED
    for kind, name in enumerate(kinds.names):
        row = _row(name, kinds, types, tank_round, ())
        _check(name, row)
        _write(r, kind, name, row)
    army = [kind for kind in range(len(kinds)) if not r.is_ship[kind]]
    army.sort(key=lambda kind: (not r.supported[kind], r.supports[kind] > 0))  # H5, H6
    ships = [kind for kind in reversed(range(len(kinds))) if r.is_ship[kind]]
    if max(len(army), len(ships)) > N_SLOTS:
        most = N_SLOTS - N_PRINTED_KINDS // 2
        raise InputError(f"at most {most} new kinds can be ships, and {most} not", ["unit_types"])
    r.slot[sorted(army)], r.slot[sorted(ships)] = range(len(army)), range(len(ships))
    r.n_army_kinds, r.army_kinds[: len(army)] = len(army), army
    r.n_ship_kinds, r.ship_kinds[: len(ships)] = len(ships), ships


def _row(
    name: str, kinds: Names, types: Mapping[str, UnitType], tank_round: int, trail: tuple[str, ...]
) -> Document:
    """Every key of a kind. `trail` holds the kinds that are like it."""
    given = types.get(name, UnitType()).model_dump(exclude_none=True)
    like, key = given.pop("like", None), ["unit_types", name, "like"]
    if name in UNIT_TYPES:
        if like is not None:
            raise InputError("only a new kind can be like another", key)
        first_round = tank_round if name == "tank" else 1  # E8
        return {
            "printed_kind": kinds.index(name),
            "first_round": first_round,
            **UNIT_TYPES[name],
            **given,
        }
    if like not in kinds:
        raise InputError(kinds.refusal(like), key)
    if kinds.proper(like) in (*trail, name):
        raise InputError("this goes round in a circle, and never comes to a printed kind", key)
    model = _row(kinds.proper(like), kinds, types, tank_round, (*trail, name))
    if "cost" in given:  # or the price just given would not hold for every power
        model.pop("cost_by_power", None)
    return model | given


def _check(name: str, row: Document) -> None:
    is_ship, values = row["printed_kind"] >= SUBMARINE, (row["attack"], row["defence"])

    def refuse(key: str, fault: str, when: object) -> None:
        if when:
            raise InputError(fault, ["unit_types", name, key])

    for key in LAND_ABILITIES if is_ship else SEA_ABILITIES:
        refuse(key, f"only {'land and air units' if is_ship else 'ships'} have this", row.get(key))
    if row.get("flies") or (is_ship and any(values)):
        for key in ("attack", "defence"):
            fault = "a warship or a unit that flies must hit on 1 or more, or battles might not end"
            refuse(key, fault, not row[key])
    for key in ("absorbs_hit", "submerges", "bombards") if is_ship and not any(values) else ():
        refuse(key, "a ship needs an attack and a defence for this", row.get(key))
    refuse(
        "carries",
        "a ship cannot both carry and bombard",
        row.get("bombards") and row.get("carries"),
    )
    refuse(
        "flies",
        "what counts as infantry cannot fly",
        row.get("flies") and row.get("counts_as_infantry"),
    )
    if name == "infantry":
        reason = (
            "the rules raise infantry for every power in every round (N2, D8), so this is fixed"
        )
        refuse("counts_as_infantry", reason, not row["counts_as_infantry"])
        refuse("first_round", reason, row["first_round"] > 1)
        refuse("powers", reason, "powers" in row)


def _write(r: Record, kind: int, name: str, row: Document) -> None:
    for column in (*FIGURES, *ABILITIES, "printed_kind"):
        r[column][kind] = row.get(column, 0)
    r.is_ship[kind] = is_ship = row["printed_kind"] >= SUBMARINE
    r.is_land_unit[kind] = not (is_ship or r.flies[kind])
    r.is_transport[kind], r.is_warship[kind] = r.carries[kind] > 0, is_ship and row["attack"] > 0
    r.is_surface_warship[kind] = r.is_warship[kind] and not r.submerges[kind]
    if not is_ship:
        r.army_figures[kind, : 1 + len(_ARMY_SUMS)] = [1, *(r[key][kind] for key in _ARMY_SUMS)]
    r.usual_cost[kind] = row["cost"]
    for power, buyer in enumerate(POWERS.names):
        r.cost[power, kind] = row.get("cost_by_power", {}).get(buyer, row["cost"])
        if buyer in row.get("powers", POWERS.names):
            r.first_round[power, kind] = row["first_round"]
    r.kind_names[kind, : len(name.encode())] = np.frombuffer(name.encode(), np.uint8)
