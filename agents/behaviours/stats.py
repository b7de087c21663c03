"""Sums of what happened in watched games."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

# A key starts with a word; each game gives the rest its meaning.
PlayStats: TypeAlias = Counter[tuple[Any, ...]]
GAMES_WATCHED, ROUNDS_WATCHED = ("games",), ("rounds",)


def means(stats: PlayStats, *start: Any) -> dict[tuple[Any, ...], float]:
    """The means over games of the keys that begin with `start`, by the rest of the key."""
    games, cut = stats[GAMES_WATCHED], len(start)
    return {key[cut:]: total / games for key, total in stats.items() if key[:cut] == start}


def mean(stats: PlayStats, *key: Any) -> float:
    return stats[key] / stats[GAMES_WATCHED]


def largest(values: Mapping[Any, float], count: int) -> list[Any]:
    """The keys of the largest values above 0. Ties go by key, so that runs repeat."""
    present = [key for key in values if values[key] > 0]
    return sorted(present, key=lambda key: (-values[key], key))[:count]
