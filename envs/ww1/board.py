"""The printed board and set-up, and the names of everything on it."""

import json
import tomllib
from pathlib import Path

from petrograd.envs.core.forms import Names

_DATA = Path(__file__).parent / "data"
BOARD_DATA = json.loads((_DATA / "board.json").read_text(encoding="utf-8"))
UNIT_TYPES = tomllib.loads((_DATA / "unit_types.toml").read_text(encoding="utf-8"))

_POWER_ALIASES = {
    "austria": ("austria-hungary", "austrian", "austro-hungarian"),
    "russia": ("russian empire", "russian"),
    "germany": ("german", "german empire"),
    "france": ("french",),
    "britain": ("british empire", "british", "uk", "united kingdom", "great britain"),
    "ottoman": ("ottoman empire", "ottomans", "turkey", "turkish"),
    "italy": ("italian",),
    "usa": ("united states", "us", "united states of america", "american", "america"),
}
_PLACE_ALIASES = {
    **dict.fromkeys(("Washington", "USA", "US", "United States"), "United States of America"),
    "Bombay": "India",
    "Marseille": "Marseilles",
    "Ethiopia": "Empire of Ethiopia",
    **{f"sea zone {zone['number']}": zone["name"] for zone in BOARD_DATA["sea_zones"]},
}
_KIND_ALIASES = {
    **{f"{kind}s": kind for kind in UNIT_TYPES},
    **{"inf": "infantry", "infantries": "infantry", "art": "artillery", "artilleries": "artillery"},
    **{"sub": "submarine", "subs": "submarine"},
}
_TERRITORY_NAMES = [territory["name"] for territory in BOARD_DATA["territories"]]
_ZONE_NAMES = [zone["name"] for zone in BOARD_DATA["sea_zones"]]

SIDES = Names("side", ("central", "allies"), {"central powers": "central", "cp": "central"})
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
