"""The game loop. Matches, environments, training, searches and probes all play through it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from petrograd.envs.batch.players import (
    CAPPED,
    FRESH,
    LEARNER,
    LEARNER_TO_ACT,
    OVER,
    PAUSED,
    PYTHON,
    PYTHON_TO_ACT,
    RANDOM,
    SCRIPT,
)
from petrograd.envs.core.actions import DETAILED, offered
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.array_ops import clear_from
from petrograd.envs.core.jit.decorators import bulk_entry, compiled, entry
from petrograd.envs.core.jit.structs import Array, Record, record
from petrograd.envs.core.observation import clear_targets
from petrograd.envs.core.spec import NO_WINNER, Engine

PAUSE_AFTER = 10_000  # actions in one game; Python can heed Ctrl-C only between calls

# What a hook asks of the loop. STOP hands the next real decision over as if to a learner.
GO_ON, STOP, PAUSE = range(3)

_NO_ACTION = -1


class Hooks(NamedTuple):
    """Compiled functions that the loop calls, with a record of `data` for each game."""

    data: np.dtype[Any]
    before_decision: Callable[[Record, Record, Record], int]  # (g, r, data)
    before_action: Callable[[Record, Record], None]  # (g, data)


@compiled
def _go_on(g: Record, r: Record, data: Record) -> int:
    return GO_ON


@compiled
def _do_nothing(g: Record, data: Record) -> None:
    pass


NO_HOOKS = Hooks(record(("unused", "u1")), _go_on, _do_nothing)


@cache
def make_choose(engine: Engine, scripts: Any, network: Any) -> Callable[..., int]:
    """One game's compiled players. `summary` and `candidates` are room for a policy to work in."""

    @entry
    def choose(
        g: Record, r: Record, kind: int, actions: int, plan: Record, weights: Array, seed: int,
        decision: int, scratch: Array, summary: Array, candidates: Array,
    ) -> int:  # fmt: skip
        count, opening = offered(g, actions), g.round == 1
        if count == 1:
            return 0
        if kind == SCRIPT:
            return int(scripts.choose(g, r, plan, seed))
        if kind == RANDOM:
            return int(noise(seed, decision) * count)
        engine.observe(g, r, g.side, summary, candidates)
        if actions == DETAILED:
            engine.observe_details(g, r, g.side, summary, candidates)
        chosen = network.best(weights, summary, candidates, count, scratch, seed, decision, opening)
        if opening and network.has_book(weights):
            chosen = network.by_the_book(
                weights, scratch[:count], scripts.book_moves(g, seed), chosen
            )
        return int(chosen)

    return choose


@cache
def make_loop(engine: Engine, scripts: Any, network: Any, hooks: Hooks) -> Callable[..., int]:
    """The loop for one game. It calls `engine.play` from one place, so that is compiled in once."""
    choose, (_, before_decision, before_action) = make_choose(engine, scripts, network), hooks

    @bulk_entry
    def advance(
        states: Array, slots: Array, hook_data: Array, plans: Array, rules: Array, weights: Array,
        rooms: Array, thread: int, rows: Array, acting: bool, summary: Array, candidates: Array,
        whole: Array,
    ) -> int:  # fmt: skip
        """Play each game in `rows` until it ends or needs Python, and observe it for its learner.

        With `acting`, a game that was waiting first plays its slot's action. Returns how many of
        the games have ended, have paused or wait for a Python agent.
        """
        unsettled, room = 0, rooms[thread]
        for i in rows:
            g, slot, data = states[i], slots[i], hook_data[i]
            r = rules[slot.scenario]
            if slot.status == FRESH:
                engine.begin(g, r)
            action = _take_answer(g, slot) if acting else _NO_ACTION
            played, paused, ended, side, kind = 0, False, False, 0, PYTHON
            while True:
                if action != _NO_ACTION:
                    before_action(g, data)
                    engine.play(g, r, action)
                    played += 1
                wish = before_decision(g, r, data)
                paused = wish == PAUSE or played == PAUSE_AFTER
                if paused:
                    break
                ended = g.over or g.round > slot.cap
                if not ended and g.n_candidates == 1:
                    action = 0
                    continue
                side = int(slot.kind[0] != LEARNER == slot.kind[1]) if ended else int(g.side)
                kind = LEARNER if wish == STOP else slot.kind[side]
                action = 0
                if not ended and wish != STOP and slot.choice[side] >= RANDOM:
                    action = choose(
                        g, r, slot.choice[side], slot.knows[side], plans[2 * i + side],
                        weights[slot.weights[side] :], slot.seed[side], slot.decisions[side],
                        room.scratch, room.summary, room.candidates,
                    )  # fmt: skip
                if ended or kind in (LEARNER, PYTHON):
                    break
                slot.decisions[side] += 1

            slot.status = PAUSED if paused else _status(g, ended, kind)
            unsettled += slot.status != LEARNER_TO_ACT
            if kind == LEARNER and not paused:
                engine.observe(g, r, side, summary[i], candidates[i])
                if g.actions[side] == DETAILED:
                    engine.observe_details(g, r, side, summary[i], candidates[i])
                _hand_over(g, slot, action, candidates[i])
                if len(whole):
                    engine.observe_board(g, r, side, whole[i], whole[i].episode != slot.episode)
                    whole[i].episode = slot.episode
                    clear_targets(whole[i], slot.count)
                _reward(g, slot, engine.advantage(g, r) if slot.shaping else 0.0)
        return unsettled

    return advance


@cache
def make_observe(engine: Engine) -> Callable[..., None]:
    """Observing games that wait for an agent in Python."""

    @bulk_entry
    def observe(
        states: Array, slots: Array, rules: Array, rows: Array, summary: Array, candidates: Array,
        whole: Array,
    ) -> None:  # fmt: skip
        for i in rows:
            g, r = states[i], rules[slots[i].scenario]
            engine.observe(g, r, g.side, summary[i], candidates[i])
            if g.actions[g.side] == DETAILED:
                engine.observe_details(g, r, g.side, summary[i], candidates[i])
            clear_from(candidates[i], g.n_candidates)
            if len(whole):
                engine.observe_board(g, r, g.side, whole[i], whole[i].episode != slots[i].episode)
                whole[i].episode = slots[i].episode
                clear_targets(whole[i], g.n_candidates)

    return observe


@cache
def policy_room(features: tuple[int, int, int], scratch: int) -> np.dtype[Any]:
    """Where a thread's policies work. `features` is the summary's size and the rows' shape."""
    size = -(-features[0] // 16) * 16  # so that the next thread's room starts on a cache line
    return record(
        ("scratch", "f4", (scratch,)), ("candidates", "f4", features[1:]),
        ("summary", "f4", (features[0],)), ("padding", "f4", (16 + size - features[0],)),
    )  # fmt: skip


@compiled
def _take_answer(g: Record, slot: Record) -> int:
    if slot.status in (FRESH, OVER, CAPPED):
        return _NO_ACTION
    slot.decisions[g.side] += 1
    legal = 0 <= slot.action < g.n_candidates
    if slot.status == LEARNER_TO_ACT:
        slot.illegal = not legal
    return int(slot.action) if legal else 0


@compiled
def _status(g: Record, ended: bool, kind: int) -> int:
    if ended:
        return OVER if g.over else CAPPED
    return LEARNER_TO_ACT if kind == LEARNER else PYTHON_TO_ACT


@compiled
def _hand_over(g: Record, slot: Record, label: int, candidates: Array) -> None:
    """Finish what the learner is shown."""
    ended = slot.status != LEARNER_TO_ACT
    slot.count = 0 if ended else g.n_candidates
    slot.label = label
    clear_from(candidates, slot.count)


@compiled
def _reward(g: Record, slot: Record, advantage: float) -> None:
    slot.reward = slot.shaping * (advantage - slot.potential)
    slot.potential = advantage
    if g.over and g.winner != NO_WINNER:
        slot.reward += 1 if g.winner == 0 else -1
