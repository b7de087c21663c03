"""Suspects on the table of Red & White: objectives, the turn limit and terrain."""

from collections.abc import Iterator
from math import prod
from statistics import median

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Suspect, Symptom
from petrograd.agents.behaviours.stats import PlayStats, mean
from petrograd.agents.red_and_white.behaviours.statistics import NEAR, SIDES
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.envs.red_and_white.scenario.schema import MAX_TURNS

_NEARLY_ALWAYS = 0.8
_PRIZE = 0.2  # of the points at stake; less is an outpost
_HARDLY = 0.03  # of the games, or of the points
_VAST = 0.3  # of the table


def terrain_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    for n, name in enumerate(setup.document.get("objectives", {})):
        yield from _objective(setup, stats, n, name)
    yield from _turn_limit(setup, stats)
    yield from _terrain(setup, stats)


def idle_objectives(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    """Those that are worth next to nothing, or that never change hands while others do."""
    r = setup.rules[0]
    for n, name in enumerate(setup.document.get("objectives", {})):
        value = r.objectives[n].value
        if r.n_objectives > 1 and (_untouched(r, stats, n) or value <= _HARDLY * r.points_at_stake):
            evidence = (
                f"it is worth {value} of the {r.points_at_stake:.0f} points, and changes hands in "
                f"{_taken(stats, n):.0%} of games"
            )
            subject, document = f"the objective {name}", _without(setup, name)
            yield Suspect("objectives", subject, evidence, "without it", document, ODD)


def _taken(stats: PlayStats, n: int) -> float:
    return mean(stats, "took", 0, n) + mean(stats, "took", 1, n)


def _untouched(r: Record, stats: PlayStats, n: int) -> bool:
    busiest = max(_taken(stats, other) for other in range(r.n_objectives))
    unheld = not stats["held", 0, n] + stats["held", 1, n]
    return _taken(stats, n) < _HARDLY and (unheld or busiest >= 10 * _HARDLY)


def _without(setup: Setup, name: str) -> Document:
    others = {key: aim for key, aim in setup.document["objectives"].items() if key != name}
    return setup.document | {"objectives": others}


def _objective(setup: Setup, stats: PlayStats, n: int, name: str) -> Iterator[Suspect]:
    r = setup.rules[0]
    values = r.objectives["value"][: r.n_objectives].tolist()
    value, subject = values.pop(n), f"the objective {name}"
    side = max(range(2), key=lambda side: stats["held", side, n])
    walks, worth = mean(stats, "walked into", side, n), value / r.points_at_stake
    evidence = f"it is worth {value} of the {r.points_at_stake:.0f} points, and {SIDES[side]} "
    if walks >= 0.5:
        turn = stats["took in", side, n] / stats["took", side, n]
        evidence += (
            f"reaches it first without a fight in {walks:.0%} of games, about turn {turn:.0f}"
        )
        gift = walks >= _NEARLY_ALWAYS and worth >= _PRIZE
        oddness = ODD * walks / _NEARLY_ALWAYS + 2 * worth if gift else 1 + 0.9 * walks
    else:
        neared = mean(stats, "neared", 1 - side, n)
        evidence += f"ends with it in {mean(stats, 'held', side, n):.0%} of games, while "
        evidence += f'{SIDES[1 - side]} comes within {NEAR:.0f}" of it in {neared:.0%}'
        oddness = 1 + (1 - neared) * (0.5 if worth < 0.5 or not values else 2)
        if barred := next(_barred(setup, stats, n), None):
            evidence, oddness = f"{evidence}; {barred[0]}", 1.5 * ODD
        elif _untouched(r, stats, n) and worth >= 0.5:
            evidence, oddness = f"{evidence}; it hardly ever changes hands", ODD + 2 * worth
    if values:
        document, remedy = _without(setup, name), "without that objective"
    else:
        document, remedy = _moved_between(setup, name), "with it midway between the armies"
    yield Suspect("objectives", subject, evidence, remedy, document, oddness, side, about=[name])
    if values and value > median(values):
        usual = round(median(values))
        document = merged(setup.document, {"objectives": {name: {"value": usual}}})
        subject, remedy = f"the value of the objective {name}", f"with a value of {usual}"
        oddness = max(1.0, 0.8 * value / max(values))
        yield Suspect(
            "objectives", subject, evidence, remedy, document, oddness, side, about=[name]
        )


def _moved_between(setup: Setup, name: str) -> Document:
    r, pieces = setup.rules[0], setup.state[0].pieces
    armies = [pieces[r.units_from[side] : r.units_from[side + 1]] for side in range(2)]
    middle = [round(float(armies[0][axis].mean() + armies[1][axis].mean()) / 2) for axis in "xy"]
    value = int(r.objectives[0].value)
    return setup.document | {"objectives": {name: {"at": middle, "value": value}}}


def _turn_limit(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    """It stands out if it cuts games short before the side that is behind can take anything."""
    turns, share = int(setup.rules[0].turns), mean(stats, "ended by", k.BY_POINTS)
    evidence = f"{share:.0%} of games are still undecided after turn {turns}"
    longer = min(MAX_TURNS, max(2 * turns, turns + 6))
    oddness = max(1.0, ODD * share / _NEARLY_ALWAYS) * min(1.0, _march(setup) / turns) ** 0.5
    for other, odd in ((longer, max(1.0, oddness)), (turns // 2, 1.0)):
        if other != turns and other >= 1:
            document, remedy = setup.document | {"turns": other}, f"with {other} turns"
            subject = "the turn limit"
            yield Suspect(subject, subject, evidence, remedy, document, odd, timed=True)


def _march(setup: Setup) -> float:
    """Roughly, the turns that foot needs to cross the table under fire."""
    return float(max(setup.rules[0].width, setup.rules[0].depth)) / 7


def _terrain(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    """Water that cuts a side off from an objective, and features that fill the table."""
    features, r = setup.document.get("terrain", []), setup.rules[0]
    dearest = np.argsort(-r.objectives["value"][: r.n_objectives], kind="stable").tolist()
    barred = next((found for n in dearest for found in _barred(setup, stats, n)), None)
    for n, feature in enumerate(features):
        if feature["kind"] in ("railway", "lane"):
            continue
        points = feature.get("line") or (feature["area"][:2], feature["area"][2:])
        (x1, y1), (x2, y2) = points[0], points[-1]
        spans = abs(x2 - x1) / r.width, abs(y2 - y1) / r.depth
        evidence = f"it runs from ({x1:g}, {y1:g}) to ({x2:g}, {y2:g})"
        oddness = 1.0 if feature["kind"] == "road" else 1 + 0.9 * float(max(spans))
        symptom = None
        if barred and feature["kind"] in ("river", "water"):
            symptom = barred[1]
            evidence, oddness = f"{evidence}, and {barred[0]}", oddness + 1.5 * ODD
        elif "area" in feature and feature["kind"] != "clear" and (share := prod(spans)) >= _VAST:
            evidence, oddness = f"it covers {share:.0%} of the table", ODD * share / _VAST
        yield Suspect(
            "terrain",
            f"the {feature['kind']} (terrain.{n + 1})",
            evidence,
            "without it",
            setup.document | {"terrain": features[:n] + features[n + 1 :]},
            float(oddness),
            symptom=symptom,
        )


def _barred(setup: Setup, stats: PlayStats, n: int) -> Iterator[tuple[str, Symptom]]:
    """Evidence for each side that needs this objective, never takes it, and cannot walk there."""
    from scipy.ndimage import label  # slow to import, and workers do not need it

    r, g = setup.rules[0], setup.state[0]
    regions, _ = label(r.going[k.FEET, : r.width, : r.depth] != k.IMPASSABLE)
    x, y = np.indices(regions.shape) + 0.5
    beside = regions[np.hypot(x - r.objectives[n].x, y - r.objectives[n].y) <= HOLDING]
    for side in range(2):
        army = g.pieces[r.units_from[side] : r.units_from[side + 1]]
        starts = set(
            regions[
                np.minimum(army["x"], r.width - 1).astype(int),
                np.minimum(army["y"], r.depth - 1).astype(int),
            ]
        )
        lacks = g.holders[n] != side and mean(stats, "took", side, n) < _HARDLY
        if lacks and not starts & set(beside[beside > 0]):
            name = list(setup.document["objectives"])[n]
            words = f"{SIDES[side]} cannot reach {name} on foot"
            event, urged = (f"{SIDES[side]} {verb} {name}" for verb in ("takes", "makes for"))
            yield words, Symptom(("took", side, n), event, urged)
