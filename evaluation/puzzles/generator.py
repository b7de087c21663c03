"""Puzzles by seed, each with the exact odds of the turn that brings every unit to bear."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np

from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.odds import Force, Odds, land_odds
from petrograd.envs.ww1.board import KINDS, UNIT_TYPES
from petrograd.envs.ww1.constants import N_KINDS
from petrograd.evaluation.puzzles.positions import Sketch, printed_rules

_SURE, _LOST = 0.9, 0.4  # the answer has the first chance or more, and a neglect the second at most


class Puzzle(NamedTuple):
    kind: str
    scenario: Document
    capital: str
    aim: str  # to "take" the capital, to "contest" it or to "hold" it
    best: float  # the chance of that


def puzzles(seed: int) -> Iterator[Puzzle]:
    """Of each kind in turn, without end."""
    for number in count():
        kind = list(_KINDS)[number % len(_KINDS)]
        rng = Random(derive_seed("puzzle", seed, number))
        yield next(filter(None, (_KINDS[kind](kind, Sketch(rng)) for _ in count())))


def _odds(attackers: Counter[str], defenders: Counter[str], by_sea: bool = False) -> Odds:
    r = printed_rules()
    ours, theirs = (
        np.array(
            [force[kind] for kind in KINDS.names] + [0] * (N_KINDS - len(KINDS.names)), np.int32
        )
        for force in (attackers, defenders)
    )
    forces = Force(ours, r.usual_cost), Force(theirs, r.usual_cost)
    return land_odds(r, *forces, ours * np.int32(by_sea), np.zeros_like(ours))


def _stacks(sketch: Sketch, power: str, most: int, sizes: tuple[int, int]) -> Counter[str]:
    """Up to `most` armies next to the capital, and their sum."""
    lands = sketch.lands_by(sketch.capital)[: sketch.rng.randint(1, most)]
    armies = [sketch.put(land, power, sketch.army(sketch.rng.randint(*sizes))) for land in lands]
    return sum(armies, Counter())


def _expedition(sketch: Sketch, power: str) -> Counter[str]:
    """Transports up to two zones from the capital, and on their coast the troops to fill them."""
    for zone in sketch.zones_near(2):
        for coast in sketch.lands_by(zone):
            if sketch.moves(sketch.capital, coast) > 1:
                ships = sketch.rng.randint(2, 7)
                sketch.put(zone, power, Counter(transport=ships))
                return sketch.put(coast, power, sketch.army(2 * ships))
    return Counter()


def _finished(kind: str, sketch: Sketch, mover: str, aim: str, best: float) -> Puzzle | None:
    sketch.add_decoys(mover)
    return (
        Puzzle(kind, sketch.document(mover), sketch.capital, aim, best) if best >= _SURE else None
    )


def _attackers(kind: str, sketch: Sketch, power: str) -> Counter[str]:
    return _expedition(sketch, power) if "sea" in kind else _stacks(sketch, power, 3, (3, 14))


def _win(kind: str, sketch: Sketch) -> Puzzle | None:
    guard = sketch.put(sketch.capital, sketch.owner, sketch.army(sketch.rng.randint(1, 8)))
    if not (army := _attackers(kind, sketch, sketch.invader)):
        return None
    sketch.treasury[sketch.invader] = sketch.rng.randint(0, 30)
    return _finished(
        kind, sketch, sketch.invader, "take", _odds(army, guard, "sea" in kind).captured
    )


def _contest(kind: str, sketch: Sketch) -> Puzzle | None:
    """The enemy has both capitals, and wins unless someone survives a battle in this one (W3)."""
    held_by = sketch.put(sketch.capital, sketch.invader, sketch.army(sketch.rng.randint(3, 24)))
    if not (army := _attackers(kind, sketch, sketch.owner)):
        return None
    best = 1 - _odds(army, held_by, "sea" in kind).repelled
    return _finished(kind, sketch, sketch.owner, "contest", best)


def _hold(kind: str, sketch: Sketch) -> Puzzle | None:
    """The garrison must stay, and be joined by the armies near it or by recruits."""
    rng, lands = sketch.rng, sketch.lands_by(sketch.capital)
    if not lands:
        return None
    threat = sketch.put(lands[0], sketch.invader, sketch.army(rng.randint(10, 40)))
    guard = sketch.put(sketch.capital, sketch.owner, sketch.army(rng.randint(1, 20)))
    relief = Counter[str]() if "staying" in kind else _attackers(kind, sketch, sketch.owner)
    money = sketch.treasury[sketch.owner] = rng.choice((0, rng.randint(6, 24)))
    recruits = Counter(infantry=money // UNIT_TYPES["infantry"]["cost"])
    neglect = sketch.army(guard.total() // 2) if "staying" in kind else guard
    if 1 - _odds(threat, neglect + recruits).captured > _LOST:
        return None
    best = 1 - _odds(threat, guard + relief + recruits).captured
    return _finished(kind, sketch, sketch.owner, "hold", best)


_KINDS: dict[str, Callable[[str, Sketch], Puzzle | None]] = {
    "win by land": _win, "win by sea": _win,
    "contest by land": _contest, "contest by sea": _contest,
    "hold by staying": _hold, "hold by land": _hold, "hold by sea": _hold,
}  # fmt: skip
