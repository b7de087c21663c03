"""The printed board and set-up, and the names of everything on it."""

import json
import tomllib
from functools import lru_cache
from pathlib import Path

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.ww1.constants import N_PRINTED_KINDS

_DATA = Path(__file__).parent / "data"
BOARD_DATA = json.loads((_DATA / "board.json").read_text(encoding="utf-8"))
UNIT_TYPES = tomllib.loads((_DATA / "unit_types.toml").read_text(encoding="utf-8"))

_POWER_ALIASES = {
    "austria": (
        "austria-hungary",
        "austrian",
        "austro-hungarian",
        "austro-hungarian empire",
        "ah",
        "au",
    ),
    "russia": ("russian empire", "russian", "imperial russia", "ru"),
    "germany": ("german", "german empire", "ge"),
    "france": ("french", "fr"),
    "britain": (
        "british empire",
        "british",
        "uk",
        "united kingdom",
        "great britain",
        "gb",
        "br",
        "england",
        "english",
    ),
    "ottoman": ("ottoman empire", "turkey", "turkish", "turks", "ot"),
    "italy": ("italian", "it"),
    "usa": ("united states", "us", "united states of america", "american", "america"),
}
_PLACE_ALIASES = {
    **dict.fromkeys(("Washington", "USA", "US", "United States"), "United States of America"),
    "Bombay": "India",
    **dict.fromkeys(("Ethiopia", "Abyssinia"), "Empire of Ethiopia"),
    **{"Netherlands": "Holland", "Tyrol": "Tyrolia", "Rumania": "Romania", "Cameroon": "Kamerun"},
    **{"Istanbul": "Constantinople", "Sudan": "Anglo-Egyptian Sudan", "Togo": "Togoland"},
    "South Africa": "Union of South Africa",
    **{
        form.format(word, f"{zone['number']:0{digits}}"): zone["name"]
        for zone in BOARD_DATA["sea_zones"]
        for word in ("sea zone", "sz", "zone", "sea", "")
        for digits in (1, 2)
        for form in ("{0} {1}", "{1} {0}")
    },
}
_KIND_ALIASES = {
    **dict.fromkeys(("inf", "infantryman", "infantrymen"), "infantry"),
    **dict.fromkeys(("art", "arty", "gun"), "artillery"),
    **dict.fromkeys(("armour", "arm", "tnk"), "tank"),
    **dict.fromkeys(("fig", "ftr", "plane", "airplane", "aeroplane", "aircraft"), "fighter"),
    **dict.fromkeys(("sub", "u-boat", "ss", "sss"), "submarine"),
    **dict.fromkeys(("trn", "tr", "trs", "tt", "tp", "trans"), "transport"),
    **dict.fromkeys(("ca", "cas", "cru"), "cruiser"),
    **dict.fromkeys(("bb", "bbs", "bs", "dreadnought", "dreadnaught"), "battleship"),
}
SIDE_ALIASES = {
    **dict.fromkeys(("central powers", "cp", "cps"), "central"),
    **dict.fromkeys(("allied", "allied powers", "entente"), "allies"),
}
_TERRITORY_NAMES = [territory["name"] for territory in BOARD_DATA["territories"]]
_ZONE_NAMES = [zone["name"] for zone in BOARD_DATA["sea_zones"]]

SIDES = Names("side", ("central", "allies"), SIDE_ALIASES)
POWERS = Names(
    "power",
    (power["id"] for power in BOARD_DATA["powers"]),
    {alias: power for power, aliases in _POWER_ALIASES.items() for alias in aliases},
)
KINDS = Names("unit type", UNIT_TYPES, _KIND_ALIASES)  # the printed ones; see `kinds_of`
TERRITORIES = Names("territory", _TERRITORY_NAMES, _PLACE_ALIASES)
ZONES = Names("sea zone", _ZONE_NAMES, _PLACE_ALIASES)
PLACES = Names("place", _TERRITORY_NAMES + _ZONE_NAMES, _PLACE_ALIASES)

POWER_TITLES = tuple(power["name"] for power in BOARD_DATA["powers"])
SIDE_TITLES = ("Central Powers", "Allies")


@lru_cache(maxsize=64)
def kind_names(added: tuple[str, ...]) -> Names:
    """The printed kinds and a scenario's own. These come before any alias that they match."""
    own = Names("unit type", added)
    aliases = {alias: kind for alias, kind in _KIND_ALIASES.items() if alias not in own}
    return Names("unit type", [*UNIT_TYPES, *added], aliases)


def kinds_of(r: Record) -> Names:
    """The kinds of unit under these rules."""
    rows = r.kind_names[N_PRINTED_KINDS : r.n_army_kinds + r.n_ship_kinds]
    return kind_names(tuple(row.tobytes().rstrip(b"\0").decode() for row in rows))
