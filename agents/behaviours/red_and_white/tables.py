"""Suspects in the house tables of Red & White: weapons, vehicles, saves and morale."""

from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np

from petrograd.agents.behaviours.terms import Suspect, Tally, largest, listed
from petrograd.envs.core.forms import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white.setup.roster import Roster
from petrograd.envs.red_and_white.setup.tables import Tables, over_house_tables

# The stands that fire each weapon in a whole unit, so that weapons can be compared.
_STANDS = (8, 8, 3, 2, 2, 2, 2, 2, 2)


def table_suspects(setup: Setup, tally: Tally) -> Iterator[Suspect]:
    tables = _tables(setup)
    for weapon, users in _users(setup).items():
        yield from _weapon(setup, tally, tables["fire"], weapon, users)
    yield from _vehicles(setup, tables["vehicles"])
    yield from _saves(setup, tables["saves"])
    yield from _morale(setup, tables)


def rules(setup: Setup, tally: Tally) -> list[Suspect]:
    """Each modifier and each save, switched off."""
    tables = _tables(setup)
    changes: dict[str, Any] = {"exposed_bonus": 0} if tables["exposed_bonus"] else {}
    for key in ("heroic_leader", "cheka_or_priest", "in_cover", "no_leader"):
        changes |= {f"morale.{key}": 0} if tables["morale"][key] else {}
    changes |= {"morale.casualties": [0, 0, 0]} if any(tables["morale"]["casualties"]) else {}
    for row, saves in tables["saves"].items():
        if any(saves.values()):
            changes[f"saves.{row.replace(' ', '_')}"] = {"bullet": 0, "shell": 0}
    return [
        Suspect("tables", f"the rule tables.{key}", "", "switched off", _set(setup, key, value))
        for key, value in changes.items()
    ]


def _tables(setup: Setup) -> dict[str, Any]:
    """The tables in force in this scenario."""
    return Tables.model_validate(over_house_tables(setup.document.get("tables", {}))).model_dump()


def _set(setup: Setup, key: str, value: Any) -> Document:
    for part in reversed(f"tables.{key}".split(".")):
        value = {part: value}
    return dict(merged(setup.document, value))


def _users(setup: Setup) -> dict[int, list[int]]:
    """The units that carry each weapon."""
    r, pieces = setup.rules[0], setup.state[0].pieces
    users: dict[int, list[int]] = {}
    for u, muster in enumerate(r.muster[: r.units_from[2]]):
        stands, kind = pieces[u].attached, muster.type
        armed = muster.fitted + np.array([
            kind <= k.CAVALRY,
            kind == k.MG_COMPANY or stands[k.HMG] or stands[k.TCHANKA],
            kind in (k.MORTAR_UNIT, k.BATTERY) or stands[k.GUN_SECTION],
        ], int)  # fmt: skip
        for weapon in muster.weapons[armed > 0].tolist() + [k.CARBINES] * int(kind == k.CAVALRY):
            users.setdefault(weapon, []).append(u)
    return dict(sorted(users.items()))


def _volley(fire: dict[str, Any], weapon: int, band: str) -> float:
    """A whole unit's mean hits."""
    row = fire[k.WEAPONS[weapon]]
    return float(_STANDS[weapon] * row["dice"] * (11 - row[f"{band}_hit"]) / 10)


def _weapon(
    setup: Setup, tally: Tally, fire: dict[str, Any], weapon: int, users: list[int]
) -> Iterator[Suspect]:
    name, roster = k.WEAPONS[weapon], Roster(setup.document)
    row, others = fire[name], [other for other in range(len(k.WEAPONS)) if other != weapon]
    dealt = {u: tally["dealt", u] for u in users}
    share = sum(dealt.values()) / (sum(n for key, n in tally.items() if key[0] == "dealt") or 1)
    use = f"the units that carry it, such as {listed([roster[u] for u in largest(dealt, 2)])}, "
    use = f", and {use}inflict {share:.0%} of all losses" * bool(share)

    def ratio(band: str) -> float:
        peers = sorted(_volley(fire, other, band) for other in others)
        return _volley(fire, weapon, band) / peers[-2]

    band = max(("short", "long"), key=ratio)
    hits, times = _volley(fire, weapon, band), max(2.0, 1.4 * ratio(band))
    weaker = _weakened(row, times)
    yield Suspect(
        "weapons",
        f"the firepower of the weapon {name}",
        f"a whole unit scores {hits:.1f} hits at {band} range with {row['dice']} dice a stand, "
        f"where the second best of the other weapons scores {hits / ratio(band):.1f}{use}",
        f"with {weaker['dice']} dice that hit on {weaker['short_hit']} and {weaker['long_hit']}",
        _set(setup, f"fire.{name}", weaker),
        max(1.0, ratio(band) ** 2.2),
    )
    # The guns grow in range by design, so a weapon's peers are those beside it in the chart.
    beside = [fire[k.WEAPONS[other]] for other in others if abs(other - weapon) <= 2]
    usual = {band: max(peer[band] for peer in beside) for band in ("short", "long")}
    oddness = max(row[band] / max(1.0, usual[band]) for band in usual)
    if oddness > 1.25:
        usual = {band: max(row["least"], min(row[band], 0.75 * usual[band])) for band in usual}
        yield Suspect(
            "weapons",
            f"the range of the weapon {name}",
            f'it is {row["short"]:g}" short and {row["long"]:g}" long, beyond like weapons{use}',
            f'with {usual["short"]:g}" and {usual["long"]:g}"',
            _set(setup, f"fire.{name}", usual),
            1.3 * oddness,
        )


def _weakened(row: dict[str, Any], times: float) -> dict[str, int]:
    """About `times` fewer hits: first by harder rolls, down to a chance of 0.3, then by dice."""
    chance = 11 - row["short_hit"]
    dice = max(1, min(row["dice"], round(row["dice"] * max(1, chance / 3) / times)))
    left = times * dice / row["dice"]
    hits = {key: 11 - max(1, round((11 - row[key]) / left)) for key in ("short_hit", "long_hit")}
    return {"dice": dice, **hits}


def _vehicles(setup: Setup, vehicles: dict[str, Any]) -> Iterator[Suspect]:
    r = setup.rules[0]
    present = {k.TYPES[kind] for kind in r.muster["type"][: r.units_from[2]]}
    words = {
        "points": "damage points",
        "guns": "guns",
        "mgs": "machine guns",
        "shell": "shell save",
    }
    for name in sorted(present & set(vehicles)):
        for key, noun in words.items():
            peers = [row[key] for other, row in vehicles.items() if other != name]
            value, usual = vehicles[name][key], max(1, round(median(n for n in [*peers, 1] if n)))
            if value > max(peers) and value > usual:
                yield Suspect(
                    "vehicles",
                    f"the {noun} of the {name}",
                    f"the figure is {value}, where no other vehicle has more than {max(peers)}",
                    f"at {usual}",
                    _set(setup, f"vehicles.{name}.{key}", usual),
                    1.5 * value / (max(peers) + 1),
                )


def _saves(setup: Setup, saves: dict[str, Any]) -> Iterator[Suspect]:
    for name, row in saves.items():
        peers = {key: max(saves[other][key] for other in saves if other != name) for key in row}
        through = min((10.5 - row[key]) / (10.5 - peers[key]) for key in row)
        odd = through < 0.75
        lower = {key: min(row[key], peers[key]) if odd else row[key] // 2 for key in row}
        if lower != row:
            yield Suspect(
                "saves",
                f"the save for {name}",
                f"it stops {row['bullet']} bullets and {row['shell']} shells in 10",
                f"at {lower['bullet']} and {lower['shell']}",
                _set(setup, f"saves.{name}", lower),
                min(4.0, 1 / through) if odd else 1.0,
            )


def _morale(setup: Setup, tables: dict[str, Any]) -> Iterator[Suspect]:
    morale, army = tables["morale"], tables["army_morale"]
    usual = int(median(morale[quality] for quality in k.QUALITIES))
    modifiers = ("heroic_leader", "cheka_or_priest", "in_cover", "no_leader")
    for key in (*k.QUALITIES, *modifiers):
        middle = usual if key in k.QUALITIES else 0
        if abs(gap := morale[key] - middle) > 1:
            nearer = middle + int(np.sign(gap))
            evidence = f"it is {morale[key]}, where its peers lie about {middle}"
            document, subject = _set(setup, f"morale.{key}", nearer), f"the morale figure for {key}"
            yield Suspect("morale", subject, evidence, f"at {nearer}", document, abs(gap) / 1.5)
    rows = zip(army["shares"], army["breaks_on"], strict=True)
    likely = next((share for share, die in rows if die <= 6), 100)
    if army["shares"]:
        # Stretched so that an army is as likely as not to break once it has lost half.
        scaled = [min(100, max(1, round(share * 50 / likely))) for share in army["shares"]]
        stretched = dict(zip(scaled, army["breaks_on"], strict=True))
        yield Suspect(
            "morale",
            "the army morale table",
            f"an army is likely to break at {likely}% losses",
            "with that at 50%",
            _set(
                setup, "army_morale", {"shares": [*stretched], "breaks_on": [*stretched.values()]}
            ),
            max(50 / likely, likely / 50),
        )
