"""Whether a changed rule came into play, found in the same way for every key.

A game is replayed, and each of its actions is also tried under the other rules, with the same dice.
The change came into play if they refuse one, or if one ends differently. An agent that only reacts
to seeing the change does neither.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.agents.behaviours.steering import behaviours_in
from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record, duplicate
from petrograd.envs.core.spec import GameSpec
from petrograd.evaluation.sweep.points import Point
from petrograd.evaluation.workers.scheduler import Workers


class _CameIntoPlay(Exception):
    pass


def measure_use(pool: Workers, point: Point, other: Point, most: int) -> dict[str, Any]:
    """The share of each point's games in which the difference between the two came into play."""
    games = min(most, len(point.results), len(other.results))
    if behaviours_in(point.pairing) != behaviours_in(other.pairing):  # it acts by changing a move
        pairs = zip(point.results[:games], other.results, strict=False)
        shares = [fmean(a.outcome != b.outcome for a, b in pairs)] * 2
    else:
        ways = ((point.pairing, other.pairing), (other.pairing, point.pairing))
        tasks = [(partial(_uses, *way), range(1, games + 1)) for way in ways]
        shares = list(map(fmean, pool.play(tasks)))
    return {"games": games, "value": shares[0], "against": shares[1]}


def _uses(pairing: Pairing, other: Pairing, numbers: Sequence[int]) -> Iterator[bool]:
    return (came_into_play(pairing, other, number) for number in numbers)


def came_into_play(pairing: Pairing, other: Pairing, number: int) -> bool:
    spec = pairing.registry.spec
    own, theirs = (list(p.setups.values())[p.fixture(number).scenario] for p in (pairing, other))
    if not _alike(spec, own.state[0], theirs.state[0]):
        return True

    def step(game: Game, action: int) -> None:
        shadow = Game(spec, theirs, duplicate(game.state_array))
        if action and not _is_allowed(shadow, action):  # the first candidate changes nothing
            raise _CameIntoPlay
        spec.engine.play(shadow.state, shadow.rules, action)
        spec.engine.play(game.state, game.rules, action)
        same_dice = game.state.dice.rolled == shadow.state.dice.rolled
        if not (same_dice and _alike(spec, game.state, shadow.state)):
            raise _CameIntoPlay

    try:
        pairing.replay(number, step)
    except _CameIntoPlay:
        return True
    return False


def _alike(spec: GameSpec, first: Record, second: Record) -> bool:
    return all(first[name].tobytes() == second[name].tobytes() for name in spec.rule_fields)


def _is_allowed(shadow: Game, action: int) -> bool:
    spec, trial = shadow.spec, shadow.copy()
    if spec.allows:
        return spec.allows(trial.setup, trial.state, action)
    try:
        trial.order(shadow.describe(action))
    except IllegalOrder:
        return False
    return True
