"""The printed board and set-up, and the names of everything on it."""

import json
import tomllib
from pathlib import Path

from petrograd.envs.core.names import Names

_DATA = Path(__file__).parent / "data"
BOARD_DATA = json.loads((_DATA / "board.json").read_text(encoding="utf-8"))
UNIT_TYPES = tomllib.loads((_DATA / "unit_types.toml").read_text(encoding="utf-8"))

_POWER_ALIASES = {
    "austria": ("austria-hungary", "austrian", "austro-hungarian", "austro-hungarian empire", "ah"),
    "russia": ("russian empire", "russian", "imperial russia"),
    "germany": ("german", "german empire"),
    "france": ("french",),
    "britain": (
        "british empire",
        "british",
        "uk",
        "united kingdom",
        "great britain",
        "gb",
        "england",
        "english",
    ),
    "ottoman": ("ottoman empire", "turkey", "turkish", "turks"),
    "italy": ("italian",),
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
        f"{word} {zone['number']:0{digits}}": zone["name"]
        for zone in BOARD_DATA["sea_zones"]
        for word in ("sea zone", "sz", "zone", "sea", "")
        for digits in (1, 2)
    },
}
_KIND_ALIASES = {
    **dict.fromkeys(("inf", "infantryman", "infantrymen"), "infantry"),
    **dict.fromkeys(("art", "arty", "gun"), "artillery"),
    **dict.fromkeys(("ftr", "plane", "aircraft"), "fighter"),
    **dict.fromkeys(("sub", "u-boat"), "submarine"),
    **{"trn": "transport", "bb": "battleship"},
}
SIDE_ALIASES = {
    **dict.fromkeys(("central powers", "cp"), "central"),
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
KINDS = Names("unit type", UNIT_TYPES, _KIND_ALIASES)
TERRITORIES = Names("territory", _TERRITORY_NAMES, _PLACE_ALIASES)
ZONES = Names("sea zone", _ZONE_NAMES, _PLACE_ALIASES)
PLACES = Names("place", _TERRITORY_NAMES + _ZONE_NAMES, _PLACE_ALIASES)

POWER_TITLES = tuple(power["name"] for power in BOARD_DATA["powers"])
SIDE_TITLES = ("Central Powers", "Allies")
