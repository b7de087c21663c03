"""What the loop is given in place of scripts and a network, where no compiled player takes part."""

import sys
from dataclasses import dataclass
from typing import Any

from petrograd.envs.batch.players import Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.core.spec import GameSpec

PLAN = record(("unused", "u1"))
SCRATCH = 16


@compiled
def choose(g: Record, r: Record, plan: Record, seed: int) -> int:
    return 0


@compiled
def best(
    weights: Array, summary: Array, candidates: Array, count: int, scratch: Array, seed: int,
    decision: int, opening: bool,
) -> int:  # fmt: skip
    return 0


@compiled
def book_moves(g: Record, seed: int) -> int:
    """For a game without an opening book, too."""
    return 0


@compiled
def has_book(weights: Array) -> bool:
    return False


@compiled
def by_the_book(weights: Array, scores: Array, moves: int, chosen: int) -> int:
    return chosen


@dataclass(frozen=True)
class NoAgents:
    spec: GameSpec

    @property
    def scripts(self) -> Any:
        return sys.modules[__name__]

    @property
    def network(self) -> Any:
        return sys.modules[__name__]

    def training_scripts(self) -> list[str]:
        return []

    def player(self, agent: object) -> Player:
        raise InputError("no agent plays in this environment")
