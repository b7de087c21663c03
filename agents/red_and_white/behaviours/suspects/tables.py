"""Suspects in the house tables of Red & White: vehicles, saves and morale."""

from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Suspect, join_words
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario import tables as house

_MODIFIERS = ("heroic_leader", "cheka_or_priest", "in_cover", "no_leader")


def table_suspects(setup: Setup) -> Iterator[Suspect]:
    tables = tables_of(setup)
    yield from _vehicles(setup, tables["vehicles"])
    yield from _saves(setup, tables["saves"], tables["dice"]["fire"])
    yield from _morale(setup, tables)
    yield from _army_morale(setup, tables["army_morale"], tables["dice"]["morale"])
    yield from _exposure(setup, tables["exposed_bonus"])


def table_rules(setup: Setup) -> list[Suspect]:
    """Each modifier and each save, switched off."""
    tables = tables_of(setup)
    changes: dict[str, Any] = {"exposed_bonus": 0} if tables["exposed_bonus"] else {}
    for key in _MODIFIERS:
        changes |= {f"morale.{key}": 0} if tables["morale"][key] else {}
    changes |= {"morale.casualties": [0, 0, 0]} if any(tables["morale"]["casualties"]) else {}
    for row, saves in tables["saves"].items():
        if any(saves.values()):
            changes[f"saves.{row.replace(' ', '_')}"] = {"bullet": 0, "shell": 0}
    return [
        Suspect("tables", f"the rule tables.{key}", "", "without it", with_table(setup, key, value))
        for key, value in changes.items()
    ]


def tables_of(setup: Setup) -> dict[str, Any]:
    """The tables in force in this scenario."""
    return house.tables_of(setup.document).dumped()


def with_table(setup: Setup, key: str, value: Any) -> Document:
    for part in reversed(f"tables.{key}".split(".")):
        value = {part: value}
    return dict(merged(setup.document, value))


def _vehicles(setup: Setup, vehicles: dict[str, Any]) -> Iterator[Suspect]:
    pieces = (piece for side in k.SIDES for piece in setup.document[side].values())
    present = {piece.get("model", piece["type"]) for piece in pieces}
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
                    with_table(setup, f"vehicles.{name}.{key}", usual),
                    1.5 * value / (max(peers) + 1),
                )


def _saves(setup: Setup, saves: dict[str, Any], faces: int) -> Iterator[Suspect]:
    def unsaved(save: int) -> float:
        return max(0, faces - save) + 0.5

    for name, row in saves.items():
        peers = {key: max(saves[other][key] for other in saves if other != name) for key in row}
        through = min(unsaved(row[key]) / unsaved(peers[key]) for key in row)
        odd = through < 0.75
        lower = {key: min(row[key], peers[key]) if odd else row[key] // 2 for key in row}
        if lower != row:
            yield Suspect(
                "saves",
                f"the save for {name}",
                f"it stops {row['bullet']} bullets and {row['shell']} shells in {faces}",
                f"at {lower['bullet']} and {lower['shell']}",
                with_table(setup, f"saves.{name}", lower),
                min(4.0, 1 / through) if odd else 1.0,
            )


def _morale(setup: Setup, tables: dict[str, Any]) -> Iterator[Suspect]:
    """Each quality beside the others, all of them beside the die, and modifiers beside 0."""

    def suspect(subject: str, evidence: str, values: dict[str, Any], oddness: float) -> Suspect:
        remedy = f"at {join_words([str(value) for value in values.values()])}"
        document = with_table(setup, "morale", values)
        return Suspect("morale", f"the morale {subject}", evidence, remedy, document, oddness)

    morale, faces = tables["morale"], tables["dice"]["morale"]
    numbers = [morale[quality] for quality in k.QUALITIES]
    usual = int(median(numbers))
    for key in (*k.QUALITIES, *_MODIFIERS):
        middle = usual if key in k.QUALITIES else 0
        if abs(gap := morale[key] - middle) > 1:
            evidence = f"it is {morale[key]}, where its peers lie about {middle}"
            between = sum(numbers[::2]) // 2
            nearer = {key: between if key == "regular" else middle + int(np.sign(gap))}
            yield suspect(f"figure for {key}", evidence, nearer, abs(gap) / 1.5)
    evidence = f"it runs {join_words(list(map(str, numbers)))} from raw to elite, on a d{faces}"
    alike = all(abs(number - usual) < 3 for number in numbers)  # or one of them is the suspect
    if alike and (abs(gap := usual - (faces + 1) / 2) > faces / 5 or numbers != sorted(numbers)):
        rising = np.clip(np.sort(numbers) - int(gap), 1, faces).tolist()
        values = dict(zip(k.QUALITIES, rising, strict=True))
        yield suspect("table", evidence, values, max(ODD, abs(gap) / 1.25))
    if (step := max(map(abs, np.diff([0, *morale["casualties"]]).tolist()))) > 1:
        evidence = f"it is {morale['casualties']}, on a d{faces}"
        yield suspect("penalty for casualties", evidence, {"casualties": [1, 2, 3]}, step / 1.5)


def _exposure(setup: Setup, bonus: int) -> Iterator[Suspect]:
    if abs(bonus) > 1:
        nearer, subject = int(np.sign(bonus)), "the bonus against exposed targets"
        document, evidence = (
            with_table(setup, "exposed_bonus", nearer),
            f"it is {bonus} on each die",
        )
        yield Suspect("weapons", subject, evidence, f"at {nearer}", document, abs(bonus) / 1.5)


def _army_morale(setup: Setup, army: dict[str, list[int]], faces: int) -> Iterator[Suspect]:
    """The remedy stretches the table, so that an army is as likely as not to break at half."""
    rows = list(zip(army["shares"], army["breaks_on"], strict=True))
    evens = faces // 2 + 1
    likely, breaks_on = next((row for row in rows if row[1] <= evens), (100, 0))
    stretched = {min(100, max(1, round(share * 50 / likely))): die for share, die in rows}
    if not breaks_on:
        stretched = {share: die for share, die in stretched.items() if share < 50} | {50: evens}
    chance = f"{(faces + 1 - breaks_on) / faces:.0%} of armies break at {likely}% losses"
    table = {"shares": [*stretched], "breaks_on": [*stretched.values()]}
    yield Suspect(
        "morale",
        "the army morale table",
        chance if breaks_on else "an army is never likely to break",
        "with a break likely at 50% losses",
        with_table(setup, "army_morale", table),
        max(60 / likely, likely / 50),
    )
