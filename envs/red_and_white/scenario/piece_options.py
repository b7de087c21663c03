"""What each type of piece may be given (O, P8, V). A key that would do nothing is refused."""

from collections.abc import Iterator

from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.schema import Piece, Scenario

# O1, O2, O6, O9, O13: base stands, with any command stand. Vehicles have theirs in the tables.
BASE = {"infantry": 8, "cavalry": 8, "mg company": 4, "mortar": 2, "battery": 3, "leader": 1}
UNITS = k.TYPES[: k.LEADER]
SHIPS = ("gunboat", "steamer")
TRAINS = ("armoured train", "plain train")
# V4: the kinds of line to which a type keeps.
ROUTES_FOR = dict.fromkeys(TRAINS, ("railway",)) | dict.fromkeys(SHIPS, ("lane", "river"))
LEADER_STATUSES = ("moved", "done")

_TROOPS = k.TYPES[: k.TANK]
_ON_LAND = tuple(kind for kind in UNITS if kind not in SHIPS)
_GUNNED = ("battery", "tank", "armoured train", "gunboat")

# O5, O7, O10, P8, I1: the types that each stand may join.
_JOINS = {
    "hmg": ("infantry",),
    "tchanka": ("cavalry",),
    "light gun": ("infantry",),
    "observer": UNITS,
    "cheka": _TROOPS,
    "priest": _TROOPS,
}
# The types that may have each key that is not for all.
ONLY_FOR = {
    "attached_to": ("leader",),
    "barges": SHIPS,
    "model": k.TYPES[k.TANK : k.LEADER],
    "guns": _GUNNED,
    "dismounted": ("cavalry",),
    "limbered": ("battery", "infantry"),
    "unlimbering": ("battery", "infantry"),
    "packed": ("infantry", "mg company", "mortar"),
    "silenced": ("infantry", "mortar", *_GUNNED),
    "command_lost": ("mg company", "battery"),
    "aboard": (*k.TYPES[: k.BATTERY], "tank", "armoured car", "truck", "wagon"),
    "loads_per_turn": (*TRAINS, *SHIPS, "truck", "wagon"),
    "charge": ("infantry", "cavalry", "tank"),
    "grenades": _ON_LAND,  # C2: a ship fights no melee
    "prize": tuple(kind for kind in _ON_LAND if kind != "tank"),  # and a tank dies in none
    **dict.fromkeys(
        ("quality", "facing", "attached", "moves_from", "immobile_from", "repair", "wins_by_exit",
         "exit_points", "errand", "stands", "weapons"),
        UNITS,
    ),
}  # fmt: skip
# The house tables can give any vehicle what these keys need.
_NEEDS_COLUMN = {"guns": "guns", "silenced": "guns", "loads_per_turn": "carries"}
_INFANTRY_NEEDS = {
    "limbered": "light gun",
    "unlimbering": "light gun",
    "silenced": "light gun",
    "packed": "hmg",
}


def stands_for(kind: str, side: str) -> list[str]:
    """The special stands that a type may have attached. P8: Cheka are Red, and priests White."""
    foreign = "priest" if side == "red" else "cheka"
    return [stand for stand, types in _JOINS.items() if kind in types and stand != foreign]


def can_have(key: str, kind: str, attached: list[str]) -> bool:
    """Whether a key of ONLY_FOR suits a type with these special stands."""
    needed = _INFANTRY_NEEDS.get(key) if kind == "infantry" else None
    return kind in ONLY_FOR[key] and (needed is None or needed in attached)


def piece_faults(form: Piece, side: str, scenario: Scenario) -> Iterator[str]:
    yield from _misplaced_keys(form, scenario)
    yield from _attachment_faults(form, side)
    yield from _arrival_faults(form)
    yield from _idle_rules(form, scenario)


def _misplaced_keys(form: Piece, scenario: Scenario) -> Iterator[str]:
    vehicle = scenario.tables.vehicles.get(form.model or form.type)
    for key in form.model_dump(include=set(ONLY_FOR), exclude_defaults=True):
        fitted = vehicle and key in _NEEDS_COLUMN and getattr(vehicle, _NEEDS_COLUMN[key])
        if form.type not in ONLY_FOR[key] and not fitted:
            if form.type == "leader":
                yield f"{key} is only for units, and a leader is none (rule P1)"
            yield f"{key} is only for these types: {', '.join(ONLY_FOR[key])}"
        stand = _INFANTRY_NEEDS.get(key)
        if form.type == "infantry" and stand and stand not in form.attached:
            yield f'{key} is for infantry only with attached = ["{stand}"]'
    if form.type == "leader" and not set(form.status) <= set(LEADER_STATUSES):
        yield f"status: a leader can only be {' or '.join(LEADER_STATUSES)}"
    if form.limbered and form.unlimbering:
        yield "give one of limbered and unlimbering"


def _attachment_faults(form: Piece, side: str) -> Iterator[str]:
    for stand in form.attached:
        if stand not in _JOINS:
            key = {"barge": "barges", "heroic leader": "a leader's attached_to"}.get(stand)
            yield f"attached: a {stand} " + (f"is given by {key}" if key else "comes with its unit")
        elif form.type not in _JOINS[stand]:
            yield f"attached: {stand} joins only these types: {', '.join(_JOINS[stand])}"
        elif stand not in stands_for(form.type, side):
            yield "attached: Cheka join Red units only, and priests White (rule P8)"
        if form.attached.count(stand) > 1:
            yield f"attached: {stand} is given twice"


def _arrival_faults(form: Piece) -> Iterator[str]:
    if sum(where is not None for where in (form.at, form.aboard, form.attached_to)) != 1:
        yield "give one of at, aboard and attached_to"
    if form.arrives_on and (not form.arrives or form.arrives_on[0] > form.arrives_on[1]):
        yield "arrives_on is the lowest and the highest D6, and needs arrives"
    if form.arrives and not form.at:
        yield "it arrives with the unit that carries it, so leave out arrives"
    if form.arrives and form.place not in (None, "waiting", "absent"):
        yield f'arrives does nothing for a piece with place = "{form.place}"'


def _idle_rules(form: Piece, scenario: Scenario) -> Iterator[str]:
    """Special rules that lack what they need."""
    # In a battle under way, the repair may have been made.
    opening = (scenario.turn, scenario.phase, scenario.step) == (1, "red", "start")
    if form.repair and opening and "immobile" not in form.status:
        yield 'repair is for a unit that is broken down, with status = ["immobile"]'
    if form.wins_by_exit and not scenario.exits:
        yield "wins_by_exit needs the scenario to have exits"
    if "errand_done" in form.status and not form.errand:
        yield "status: errand_done needs an errand"


def overridden_keys(form: Piece, turns: int) -> Iterator[tuple[str, str]]:
    """Keys that another number undoes, and why. A sweep may pass through these, so they play."""
    for key in ("arrives", "immobile_from"):
        if (getattr(form, key) or 0) > turns:
            yield key, f"the game ends with turn {turns}, before that one"
    if form.immobile_from and form.moves_from >= max(2, form.immobile_from):
        yield "moves_from", "by then the unit is immobile"
