"""Suspects in the fire chart of Red & White."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from petrograd.agents.behaviours.interface import Suspect, join_words
from petrograd.agents.behaviours.stats import PlayStats, largest
from petrograd.agents.red_and_white.behaviours.suspects.tables import tables_of, with_table
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

# The stands that fire each weapon in a whole unit, so that weapons can be compared.
_STANDS = (8, 8, 3, 2, 2, 2, 2, 2, 2)


class _Chart(NamedTuple):
    rows: dict[str, Any]  # in the engine's order
    faces: int

    @property
    def names(self) -> list[str]:
        return list(self.rows)

    def usual(self, weapon: int) -> int:
        """The weapon itself or, for a new one, the one that it is like."""
        name = self.names[weapon]
        return k.WEAPONS.index(self.rows[name].get("like", name))

    def volley(self, weapon: int, band: str) -> float:
        """A whole unit's mean hits."""
        row = self.rows[self.names[weapon]]
        chance = (self.faces + 1 - row[f"{band}_hit"]) / self.faces
        return float(_STANDS[self.usual(weapon)] * row["dice"] * chance)


def weapon_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    tables = tables_of(setup)
    chart = _Chart(dict.fromkeys(k.WEAPONS) | tables["fire"], tables["dice"]["fire"])
    for weapon, users in _users(setup).items():
        yield from _weapon(setup, stats, chart, weapon, users)
        if chart.usual(weapon) != k.CARBINES:  # fire from the saddle is meant to be feeble
            yield from _feeble(setup, chart, weapon)


def _users(setup: Setup) -> dict[int, list[int]]:
    """The units that carry each weapon."""
    r, pieces = setup.rules[0], setup.state[0].pieces
    users: dict[int, list[int]] = {}
    for u, profile in enumerate(r.profiles[: r.units_from[2]]):
        stands, kind = pieces[u].attached, profile.type
        armed = profile.fitted + np.array([
            kind <= k.CAVALRY,
            kind == k.MG_COMPANY or stands[k.HMG] or stands[k.TCHANKA],
            kind in (k.MORTAR_UNIT, k.BATTERY) or stands[k.GUN_SECTION],
        ], int)  # fmt: skip
        mounted = [int(profile.mounted_weapon)] * int(kind == k.CAVALRY)
        for weapon in profile.weapons[armed > 0].tolist() + mounted:
            users.setdefault(weapon, []).append(u)
    return dict(sorted(users.items()))


def _weapon(
    setup: Setup, stats: PlayStats, chart: _Chart, weapon: int, users: list[int]
) -> Iterator[Suspect]:
    fire, name, piece_names = chart.rows, chart.names[weapon], PieceNames(setup.document)
    row, others = fire[name], [other for other in range(len(k.WEAPONS)) if other != weapon]
    dealt = {u: stats["dealt", u] for u in users}
    share = sum(dealt.values()) / (sum(n for key, n in stats.items() if key[0] == "dealt") or 1)
    deadliest = join_words([piece_names[u] for u in largest(dealt, 2)])
    use = f", and the units that carry it, such as {deadliest}, inflict {share:.0%} of all losses"
    use *= bool(share)

    def ratio(band: str) -> float:
        peers = sorted(chart.volley(other, band) for other in others)
        return chart.volley(weapon, band) / fmean(peers[-2:])

    band = max(("short", "long"), key=ratio)
    hits, times = chart.volley(weapon, band), max(2.0, 1.4 * ratio(band))
    weaker = _weakened(row, times, chart.faces)
    yield Suspect(
        "weapons",
        f"the firepower of the weapon {name}",
        f"a whole unit scores {hits:.1f} hits at {band} range with {row['dice']} dice a stand, "
        f"where the two best of the other weapons average {hits / ratio(band):.1f}{use}",
        f"with {weaker['dice']} dice that hit on {weaker['short_hit']} and {weaker['long_hit']}",
        with_table(setup, f"fire.{name}", weaker),
        max(1.0, ratio(band) ** 2.2),
    )
    # The guns grow in range by design, so a weapon's peers are those beside it in the chart.
    beside = [fire[k.WEAPONS[other]] for other in others if abs(other - chart.usual(weapon)) <= 2]
    usual = {band: max(peer[band] for peer in beside) for band in ("short", "long")}
    oddness = max(row[band] / max(1.0, usual[band]) for band in usual)
    if oddness > 1.25:
        usual = {band: max(row["least"], min(row[band], 0.75 * usual[band])) for band in usual}
        yield Suspect(
            "weapons",
            f"the range of the weapon {name}",
            f'it is {row["short"]:g}" short and {row["long"]:g}" long, beyond like weapons{use}',
            f'with {usual["short"]:g}" and {usual["long"]:g}"',
            with_table(setup, f"fire.{name}", usual | {"middle": []}),
            1.3 * oddness,
        )


def _weakened(row: dict[str, Any], times: float, faces: int) -> dict[str, int]:
    """About `times` fewer hits: first by harder rolls, down to a chance of 0.3, then by dice."""
    top, chance = faces + 1, 10 * (faces + 1 - row["short_hit"]) / faces
    dice = max(1, min(row["dice"], round(row["dice"] * max(1, chance / 3) / times)))
    left = times * dice / row["dice"]
    hits = {key: top - max(1, round((top - row[key]) / left)) for key in ("short_hit", "long_hit")}
    return {"dice": dice, **hits}


def _feeble(setup: Setup, chart: _Chart, weapon: int) -> Iterator[Suspect]:
    """The remedy is the row of the weakest of its peers, or of the one with the least reach."""
    fire, name = chart.rows, chart.names[weapon]
    peers = [n for n in range(len(k.WEAPONS)) if n not in (weapon, k.CARBINES)]
    weakest = min(peers, key=lambda peer: chart.volley(peer, "short"))
    hits, usual = (chart.volley(n, "short") for n in (weapon, weakest))
    if usual > 1.25 * hits:
        rolls = {key: fire[k.WEAPONS[weakest]][key] for key in ("dice", "short_hit", "long_hit")}
        yield Suspect(
            "weapons",
            f"the weakness of the weapon {name}",
            f"a whole unit scores {hits:.1f} hits at short range, where no other scores "
            f"less than {usual:.1f}",
            f"with the dice of the weapon {k.WEAPONS[weakest]}",
            with_table(setup, f"fire.{name}", rolls),
            usual / hits,
        )
    shortest = min((fire[k.WEAPONS[peer]] for peer in peers), key=lambda row: row["long"])
    if (times := shortest["long"] / max(1.0, fire[name]["long"])) > 1.25:
        yield Suspect(
            "weapons",
            f"the short reach of the weapon {name}",
            f'it is {fire[name]["long"]:g}", where every other reaches {shortest["long"]:g}"',
            f'with {shortest["short"]:g}" and {shortest["long"]:g}"',
            with_table(
                setup,
                f"fire.{name}",
                {b: shortest[b] for b in ("least", "short", "middle", "long")},
            ),
            times,
        )
