"""The loop's hooks for games that are steered or watched.

Steering strikes candidates from the list before the agent sees it. So it works on any agent, and
every game is still a legal one.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from petrograd.envs.batch.loop import GO_ON, NO_HOOKS, PAUSE, Hooks
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Record, record
from petrograd.envs.core.journal import JOURNAL, KEPT

FORBIDDEN, FREE, FORCED = -1, 0, 1  # a candidate's rank

_BUFFER_SIZE = 1 << 13  # entries; a longer game is taken off in parts


@cache
def make_prune(constraints: Any) -> Callable[[Record, Record, Record], None]:
    @entry
    def prune(g: Record, r: Record, data: Record) -> None:
        """Keep the candidates of the highest rank, and note in `kept` where each was listed.

        What is forced outranks what is free, and that outranks what is forbidden. So a behaviour
        gives way where the rules leave no other choice.
        """
        top, count = FORBIDDEN - 1, 0
        for index in range(g.n_candidates - g.n_steps):  # the steps could do anything
            rank = constraints.rank_candidate(g, r, data.limits, index)
            if rank > top:
                top, count = rank, 0
            if rank == top:
                data.kept[count] = index
                count += 1
        for index in range(count):
            if data.kept[index] != index:
                constraints.move_candidate(g, index, data.kept[index])
        g.n_candidates, g.n_added, g.n_steps = count, 0, 0

    return prune


@cache
def make_hooks(constraints: Any, max_candidates: int) -> Hooks:
    prune = make_prune(constraints)

    @compiled
    def before_decision(g: Record, r: Record, data: Record) -> int:
        if data.watched:
            _copy_journal(g, data)
            if data.buffered + KEPT > _BUFFER_SIZE:
                return PAUSE
        if data.steered:
            prune(g, r, data)
        return GO_ON

    data = record(
        ("steered", "?"),
        ("limits", constraints.LIMITS),
        ("kept", "i8", (max_candidates,)),
        ("watched", "?"),
        ("copied", "i8"),  # journal entries copied so far
        ("buffered", "i8"),  # of those, how many are in the buffer now
        ("buffer", JOURNAL["entries"].base, (_BUFFER_SIZE,)),
    )
    return Hooks(data, before_decision, NO_HOOKS.before_action)


@compiled
def _copy_journal(g: Record, data: Record) -> None:
    for index in range(max(data.copied, g.journal.length - KEPT), g.journal.length):
        data.buffer[data.buffered] = g.journal.entries[index % KEPT]
        data.buffered += 1
    data.copied = g.journal.length
