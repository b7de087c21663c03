"""Suspects in the orders of battle of Red & White: units, their quality, arrival and numbers."""

import copy
import math
from collections import Counter
from collections.abc import Iterator

from petrograd.agents.behaviours.interface import Suspect, join_words
from petrograd.agents.behaviours.stats import ROUNDS_WATCHED, PlayStats, mean
from petrograd.agents.red_and_white.behaviours.statistics import SIDES, damage
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

_FIGHTING = k.TYPES[: k.PLAIN_TRAIN]
_ATTACKERS_EDGE = 1.25


def unit_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    for side in range(2):
        yield from _units(setup, stats, side)
        yield from _numbers(setup, stats, side)
        yield from _size(setup, side)
        yield from _quality(setup, side)
        yield from _arrivals(setup, stats, side)
        yield from _stuck(setup, side)
        yield from _special_points(setup, side)


def _units(setup: Setup, stats: PlayStats, side: int) -> Iterator[Suspect]:
    """Every army has its best unit, so none is odd enough to report in a balanced game."""
    piece_names, shares = PieceNames(setup.document), damage(setup, stats, side)
    for u, share in shares.items():
        form = setup.document[k.SIDES[side]][piece_names[u]]
        kind = f"{form['type']} with {form['guns']} guns" if "guns" in form else form["type"]
        if share * len(shares) >= 1:
            yield Suspect(
                "units",
                f"the {SIDES[side]} unit {piece_names[u]} ({kind})",
                f"it inflicts {share:.0%} of the losses that its side's {len(shares)} units do",
                "without it",
                _without(setup, side, [piece_names[u]]),
                1 + 0.95 * share,
                side,
                about=[piece_names[u]],
            )


def _numbers(setup: Setup, stats: PlayStats, side: int) -> Iterator[Suspect]:
    """The units of a type that one side has more of than the other."""
    own, other = (setup.document[k.SIDES[s]] for s in (side, 1 - side))
    piece_names = PieceNames(setup.document)
    shares = {piece_names[u]: share for u, share in damage(setup, stats, side).items()}
    for kind in _FIGHTING:
        names = [name for name in own if own[name]["type"] == kind]
        theirs = sum(form["type"] == kind for form in other.values())
        if len(names) - theirs >= 2:
            share = sum(shares[name] for name in names)
            yield Suspect(
                "units",
                f"the number of {SIDES[side]} {kind} units",
                f"there are {len(names)}, against {theirs}, and they inflict {share:.0%} "
                "of the losses that their side does",
                f"without {join_words(names[theirs:])}",
                _without(setup, side, names[theirs:]),
                1 + 0.95 * share,
                side,
            )


def _size(setup: Setup, side: int) -> Iterator[Suspect]:
    """The remedy takes units from the types in which the side's lead is greatest."""
    own, other = (setup.document[k.SIDES[s]] for s in (side, 1 - side))
    leads = Counter(form["type"] for form in own.values() if form["type"] in _FIGHTING)
    theirs = Counter(form["type"] for form in other.values() if form["type"] in _FIGHTING)
    count, usual = leads.total(), max(1, theirs.total())
    leads.subtract(theirs)
    gone: list[str] = []
    for _ in range(count - math.ceil(_ATTACKERS_EDGE * usual)):
        ((kind, _),) = leads.most_common(1)
        gone.append([name for name in own if own[name]["type"] == kind and name not in gone][-1])
        leads[kind] -= 1
    if gone:
        yield Suspect(
            "units",
            f"the size of {SIDES[side]}'s army",
            f"it has {count} fighting units, against {theirs.total()}",
            f"without {join_words(gone)}",
            _without(setup, side, gone),
            count / usual,
            side,
        )


def _without(setup: Setup, side: int, names: list[str]) -> Document:
    """Passengers and attached leaders go with a unit."""
    document, gone = copy.deepcopy(setup.document), set(names)
    piece_names = PieceNames(setup.document)
    army = document[k.SIDES[side]]
    for key in ("aboard", "attached_to"):
        for name, form in army.items():
            if key in form:
                form[key] = piece_names.proper(form[key])  # a tag would now name another unit
                gone |= {name} if form[key] in gone else set()
    for form in army.values():
        if repair := form.pop("repair", None):
            helper = piece_names.proper(repair["by"])
            form |= {} if helper in gone else {"repair": repair | {"by": helper}}
    document[k.SIDES[side]] = {name: form for name, form in army.items() if name not in gone}
    return document


def _changed(setup: Setup, side: int, names: list[str], **keys: object) -> Document:
    return dict(merged(setup.document, {k.SIDES[side]: dict.fromkeys(names, keys)}))


def _quality(setup: Setup, side: int) -> Iterator[Suspect]:
    army = setup.document[k.SIDES[side]]
    count = sum(form["type"] != "leader" for form in army.values())
    for quality, helps in (("elite", side), ("raw", 1 - side)):
        if names := [name for name, form in army.items() if form.get("quality") == quality]:
            yield Suspect(
                "quality",
                f"the {quality} quality of {SIDES[side]}'s troops",
                f"{len(names)} of its {count} units are {quality}",
                "with those regular",
                _changed(setup, side, names, quality="regular"),
                max(1.0, 3 * len(names) / count),
                helps,
            )


def _arrivals(setup: Setup, stats: PlayStats, side: int) -> Iterator[Suspect]:
    """Reinforcements, and units that are held in place, that miss the battle."""
    army, length = setup.document[k.SIDES[side]], mean(stats, *ROUNDS_WATCHED)
    for key, verb in (("arrives", "arrival"), ("moves_from", "release")):
        turns = {name: form[key] for name, form in army.items() if form.get(key, 1) > 1}
        if turns:
            last, sooner = max(turns.values()), max(1, round(length / 3))
            late = [name for name, turn in turns.items() if turn > sooner]
            missing = sum(turn > 0.8 * length for turn in turns.values()) / len(army)
            if late:
                yield Suspect(
                    "reinforcements",
                    f"the late {verb} of {SIDES[side]}'s {join_words(late)}",
                    f"it takes until turn {last}, in games of {length:.0f} turns",
                    f"with it in turn {sooner}",
                    _changed(setup, side, late, **{key: sooner}),
                    1 + 3 * missing,
                    1 - side,
                    about=late,
                )


def _stuck(setup: Setup, side: int) -> Iterator[Suspect]:
    """Units that are broken down, or soon will be."""
    document = copy.deepcopy(setup.document)
    army, names = document[k.SIDES[side]], []
    for name, form in army.items():
        if form.pop("immobile_from", None) or "immobile" in form.get("status", ()):
            form["status"] = [status for status in form.get("status", ()) if status != "immobile"]
            form.pop("repair", None)
            names.append(name)
    if names:
        subject = f"the immobility of {SIDES[side]}'s {join_words(names)}"
        evidence = f"that is {len(names)} of its {len(army)} units"
        oddness = 1 + 3 * len(names) / len(army)
        remedy = "with them free"
        yield Suspect("units", subject, evidence, remedy, document, oddness, 1 - side, about=names)


def _special_points(setup: Setup, side: int) -> Iterator[Suspect]:
    """Units that win the game, or much of it, by a special rule."""
    stake = setup.rules[0].points_at_stake
    for name, form in setup.document[k.SIDES[side]].items():
        points = {"exit_points": form.get("exit_points", 0), "errand": 0}
        points["errand"] = form["errand"]["points"] if "errand" in form else 0
        rules = {key: n / stake for key, n in points.items() if n >= stake / 4}
        rules |= {key: 0.2 for key in ("prize", "wins_by_exit") if form.get(key)}
        for key, share in rules.items():
            document = copy.deepcopy(setup.document)
            del document[k.SIDES[side]][name][key]
            evidence = (
                f"it is worth {share:.0%} of the points" if key in points else "it ends the game"
            )
            subject = f"the special rule {key} of {name}"
            family, oddness = "special rules", 1 + 2.5 * share
            yield Suspect(family, subject, evidence, "without it", document, oddness, about=[name])
