"""Forcing the use of something that no agent used, to learn whether they were right."""

from typing import Any

from petrograd.agents.behaviours.interface import behaviours_of, has_behaviours
from petrograd.agents.behaviours.steering import steer
from petrograd.envs.core.names import normalized
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.sweep.points import Point, SweepRunner

_GAMES = 200


def force_use(sweep: SweepRunner, key: str, point: Point) -> list[dict[str, Any]]:
    """What each side gains by being made to use what `key` changes, if a behaviour can do that."""
    spec = point.pairing.registry.spec
    if not has_behaviours(spec):
        return []
    behaviours, setup = behaviours_of(spec), next(iter(point.pairing.setups.values()))
    parts = [normalized(part) for part in key.split(".")]
    tried = {side: behaviours.forcing(setup, parts, side) for side in range(2)}
    texts = {side: text for side, text in tried.items() if text}
    pairings = {f"{point.label}, {text}": steer(point.pairing, [text]) for text in texts.values()}
    games = min(_GAMES, len(point.results))
    played = sweep.play_pairings(pairings, games).values()
    found = []
    for (side, text), results in zip(texts.items(), played, strict=True):
        forced, free = (
            [r.outcome.score(side) for r in rs[:games]] for rs in (results, point.results)
        )
        change = paired_difference(forced, free, point.games_per_seed)
        found.append({"side": spec.sides[side], "behaviour": text, **change})
    return found
