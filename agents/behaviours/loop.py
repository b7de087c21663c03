"""The compiled loop for one game that is steered or watched. A template, like envs/batch/loop.py.

Steering strikes candidates from the list before the agent sees it. So it works on any agent, and
every game is still a legal one.
"""

from petrograd.agents.behaviours.seats import ENDED, NO_ACTION, TAPE_FULL
from petrograd.envs.batch.players import PAUSE_AFTER, POLICY, RANDOM, SCRIPT
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.journal import KEPT

engine, scripts, network, limits = globals()["LINKED"]


@entry
def advance(
    states: Array,
    rules: Array,
    tables: Array,
    bounds: Array,
    plans: Array,
    weights: Array,
    scratch: Array,
    summary: Array,
    candidates: Array,
    kept: Array,
    tape: Array,
    action: int,
) -> int:
    """Play `action` and go on. Returns ENDED, TAPE_FULL, or the side whose agent is in Python."""
    g, r, table = states[0], rules[0], tables[0]
    played = 0
    while True:
        played += 1
        if action != NO_ACTION:
            engine.play(g, r, action)
        if len(tape):
            _record(g, table, tape)
            if table.taped + KEPT > len(tape):
                return TAPE_FULL
        if played == PAUSE_AFTER:
            return TAPE_FULL
        if g.over or g.round > table.cap:
            return ENDED
        if table.steered:
            prune(states, rules, bounds, kept)
        action, side = 0, int(g.side)
        if g.n_candidates == 1:
            continue
        kind, seed, decision = table.kind[side], table.seed[side], table.decisions[side]
        if kind == SCRIPT:
            action = scripts.choose(g, r, plans[side], seed)
        elif kind == RANDOM:
            action = int(noise(seed, decision) * g.n_candidates)
        elif kind == POLICY:
            engine.observe(g, r, side, summary, candidates)
            own, count, opening = weights[table.weights[side] :], g.n_candidates, g.round == 1
            action = network.best(own, summary, candidates, count, scratch, seed, decision, opening)
        else:
            return side
        table.decisions[side] += 1


@entry
def prune(states: Array, rules: Array, bounds: Array, kept: Array) -> None:
    """Keep the candidates of the highest rank, and write where each was listed into `kept`.

    What is forced outranks what is free, and that outranks what is forbidden. So a behaviour
    gives way where the rules leave no other choice.
    """
    g, r = states[0], rules[0]
    top, count = -2, 0
    for index in range(g.n_candidates):
        rank = limits.rank(g, r, bounds[0], index)
        if rank > top:
            top, count = rank, 0
        if rank == top:
            kept[count] = index
            count += 1
    for index in range(count):
        if kept[index] != index:
            limits.shift(g, index, kept[index])
    g.n_candidates = count


@compiled
def _record(g: Record, table: Record, tape: Array) -> None:
    for index in range(max(table.seen, g.journal.length - KEPT), g.journal.length):
        tape[table.taped] = g.journal.entries[index % KEPT]
        table.taped += 1
    table.seen = g.journal.length
