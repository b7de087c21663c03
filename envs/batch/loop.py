"""The compiled loop. This is a template: `linking.link` loads one copy of it for each game.

The compiler optimises the whole game again for each function that calls it. So only one
entry point plays, and it calls each of the game's functions from one place.
"""

import numpy as np

from petrograd.envs.batch.players import (
    CAPPED,
    EITHER_SIDE,
    FRESH,
    LEARNER,
    LEARNER_TO_ACT,
    OVER,
    PAUSE_AFTER,
    PAUSED,
    POLICY,
    PYTHON,
    PYTHON_TO_ACT,
    RANDOM,
    SCRIPT,
)
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.array_ops import clear_from
from petrograd.envs.core.jit.decorators import bulk_entry, compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER

engine, scripts, network = globals()["LINKED"]

_NO_ACTION = -1


@bulk_entry
def advance(
    states: Array,
    tables: Array,
    plans: Array,
    rules: Array,
    weights: Array,
    scratch: Array,
    rows: Array,
    acting: bool,
    summary: Array,
    candidates: Array,
    board: Array,
) -> int:
    """Play each game in `rows` until it ends or needs Python, and observe it for its learner.

    With `acting`, a game that was waiting first plays its table's action. Returns how many of the
    games have ended, have paused or wait for a Python agent.
    """
    unsettled = 0
    for i in rows:
        g, table = states[i], tables[i]
        r, trial, fields = rules[table.scenario], table.trial, states[i : i + 1].view(np.uint8)
        if table.status == FRESH:
            engine.begin(g, r)
        action = _take_answer(g, table) if acting else _NO_ACTION
        played, ended, side, kind = 0, False, 0, PYTHON
        while True:
            if action != _NO_ACTION:
                if trial.dice:
                    _share_luck(g, trial, fields)
                engine.play(g, r, action)
                played += trial.until == 0
            if played == PAUSE_AFTER:
                break
            ended = g.over or g.round > table.cap
            if not ended and g.n_candidates == 1:
                action = 0
                continue
            side = int(table.kind[1] == LEARNER) if ended else int(g.side)
            stops = trial.until > 0 and (ended or _has_arrived(g, trial, fields))
            kind = LEARNER if stops else table.kind[side]
            if kind == LEARNER or (kind == POLICY and not ended):
                engine.observe(g, r, side, summary[i], candidates[i])
            if not ended and (kind == SCRIPT or (kind == LEARNER and table.labelled)):
                action = scripts.choose(g, r, plans[2 * i + side], table.seed[side])
            if ended or kind in (LEARNER, PYTHON):
                break
            if kind != SCRIPT:
                action = _choose(g, table, weights, scratch, summary[i], candidates[i])
            table.decisions[side] += 1

        table.status = PAUSED if played == PAUSE_AFTER else _status(g, ended, kind)
        unsettled += table.status != LEARNER_TO_ACT
        if kind == LEARNER:
            _hand_over(g, table, action, candidates[i])
            if len(board):
                engine.observe_board(g, r, side, board[i])
            _reward(g, table, side, engine.advantage(g, r) if table.shaping else 0.0)
    return unsettled


@bulk_entry
def poll(state: Array, rules: Array, plans: Array, seeds: Array, choices: Array) -> None:
    """Each plan's choice in one game. A call for each would cost Python fifty times as much."""
    for i in range(len(plans)):
        choices[i] = scripts.choose(state[0], rules[0], plans[i], seeds[i])


@compiled
def _take_answer(g: Record, table: Record) -> int:
    if table.status in (FRESH, OVER, CAPPED):
        return _NO_ACTION
    table.decisions[g.side] += 1
    legal = 0 <= table.action < g.n_candidates
    if table.status == LEARNER_TO_ACT:
        table.illegal = not legal
    return int(table.action) if legal else 0


@compiled
def _choose(
    g: Record, table: Record, weights: Array, scratch: Array, summary: Array, candidates: Array
) -> int:
    """The choice of `random`, or of a policy."""
    seed, decision = table.seed[g.side], table.decisions[g.side]
    if table.kind[g.side] == RANDOM:
        return int(noise(seed, decision) * g.n_candidates)
    own, count = weights[table.weights[g.side] :], g.n_candidates
    return int(network.best(own, summary, candidates, count, scratch, seed, decision, g.round == 1))


@compiled
def _turn(g: Record, trial: Record, fields: Array) -> int:
    return int(g.round) * int(trial.turns) + int(fields[trial.turn_at])


@compiled
def _has_arrived(g: Record, trial: Record, fields: Array) -> bool:
    awaited = trial.side == EITHER_SIDE or trial.side == g.side
    return bool(awaited and _turn(g, trial, fields) >= trial.until)


@compiled
def _share_luck(g: Record, trial: Record, fields: Array) -> None:
    moment = _turn(g, trial, fields)
    for at in trial.moment_at:
        moment = 256 * moment + int(fields[at])
    if moment != trial.moment:
        trial.moment, g.dice.n_forced = moment, 0
        for word in range(4):
            g.dice.words[word] = int(noise(trial.dice, 4 * moment + word) * 2**32)


@compiled
def _status(g: Record, ended: bool, kind: int) -> int:
    if ended:
        return OVER if g.over else CAPPED
    return LEARNER_TO_ACT if kind == LEARNER else PYTHON_TO_ACT


@compiled
def _hand_over(g: Record, table: Record, label: int, candidates: Array) -> None:
    """Finish what the learner is shown."""
    ended = table.status != LEARNER_TO_ACT
    table.count = 0 if ended else g.n_candidates
    table.label = label if table.labelled and not ended else 0
    clear_from(candidates, table.count)


@compiled
def _reward(g: Record, table: Record, side: int, advantage: float) -> None:
    potential = advantage if side == 0 else -advantage
    table.reward = table.shaping * (potential - table.potential)
    table.potential = potential
    if g.over and g.winner != NO_WINNER:
        table.reward += 1 if g.winner == side else -1
