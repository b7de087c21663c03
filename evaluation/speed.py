"""Our speed beside the peers', measured in one run."""

import random
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.util import find_spec
from itertools import count
from statistics import fmean, median
from typing import Any

import gymnasium as gym
import numpy as np

from petrograd.agents.registry import AgentRegistry
from petrograd.envs import make_selfplay_env
from petrograd.envs.core.actions import ALL, ASSESSED, ELEMENTARY
from petrograd.envs.registry import game_spec
from petrograd.evaluation.match import make_pairing

Work = Callable[[], int]  # does a little, and returns how many steps that was

_ROUNDS = 5
_BATCH, _LARGE_BATCH = 256, 4096
# A ratio's name -> what is divided by what.
RATIOS = {
    "batch_to_peer": ("batch", "peer"),
    "assessed_to_peer": ("assessed", "peer"),
    "self_play_to_peer": ("self_play", "peer"),
    "single_to_peer": ("single", "peer"),
    "two_cores_to_one": ("batch_two_cores", "batch"),
    "large_batch_to_batch": ("large_batch", "batch"),
    "ppo_to_cartpole": ("ppo", "cartpole"),
}


def measure_speeds(
    games: Iterable[str], seconds: float, training: bool, say: Callable[[str], None]
) -> dict[str, Any]:
    """Steps and games a second, and ratios, by game. Each measure takes about `seconds`."""
    metrics: dict[str, Any] = {}
    has_peer = find_spec("pyspiel") is not None
    if not has_peer:
        say("OpenSpiel is not installed, so there is no peer; it is the extra `bench`.")
    for game in [game_spec(game).name for game in games]:
        say(f"Measuring {game}")
        env_id = game_spec(game).env_id
        jobs = {
            **({"peer": _backgammon()} if has_peer else {}),
            "scripted": _scripted(game),
            "single": _single(env_id),
            "batch": _batch(env_id, _BATCH),
            "assessed": _batch(env_id, _BATCH, actions="assessed"),
            "self_play": _self_play(game),
            "batch_without_board": _batch(env_id, _BATCH, board=False),
            "batch_two_cores": _batch(env_id, _BATCH, threads=2),
            "large_batch": _batch(env_id, _LARGE_BATCH),
        }
        speeds = _interleaved(jobs, seconds)
        lengths = _game_lengths(game, jobs, seconds / _ROUNDS)
        games_a_second = {name: speeds[name] / steps for name, steps in lengths.items()}
        if training:
            from petrograd.training.speed import cartpole_speed, ppo_speed

            speeds |= {"cartpole": cartpole_speed(seconds), "ppo": ppo_speed(game, 4 * seconds)}
        ratios = {
            name: speeds[ours] / speeds[theirs]
            for name, (ours, theirs) in RATIOS.items()
            if theirs in speeds
        }
        metrics[game] = {"per_second": speeds, "games_per_second": games_a_second, "ratios": ratios}
    return {"games": metrics}


def _interleaved(jobs: dict[str, Work], seconds: float) -> dict[str, float]:
    """Each job's median speed. They take turns, so that a busy spell slows them all alike."""
    for work in jobs.values():
        work()  # compiles
    rounds = [{name: _speed(work, seconds / _ROUNDS) for name, work in jobs.items()}
              for _ in range(_ROUNDS)]  # fmt: skip
    return {name: median(speeds[name] for speeds in rounds) for name in jobs}


def _speed(work: Work, seconds: float) -> float:
    started, steps = time.perf_counter(), 0
    while (spent := time.perf_counter() - started) < seconds or not steps:
        steps += work()
    return steps / spent


def _game_lengths(game: str, jobs: dict[str, Work], seconds: float) -> dict[str, float]:
    """The mean steps in a game, for each measure. A batch's own games are too long to wait for."""
    games: dict[str, Work] = {name: jobs[name] for name in ("peer", "scripted") if name in jobs}
    games |= {"batch": _at_random(game, ALL), "assessed": _at_random(game, ASSESSED)}
    games |= {"self_play": _at_random(game, ELEMENTARY)}
    lengths = {}
    for name, play_one in games.items():
        started, steps = time.perf_counter(), [play_one(), play_one()]
        while time.perf_counter() - started < seconds:
            steps += play_one(), play_one()
        lengths[name] = fmean(steps)
    return lengths | {"single": lengths["batch"]}


def _at_random(game: str, actions: int) -> Work:
    """One whole game of random actions: against `script`, or for both sides if in steps."""
    player = replace(AgentRegistry(game).player("random"), actions=actions)
    opponent = player if actions == ELEMENTARY else "script"
    results = make_pairing(game, player, opponent, True, 0, None, None, None).play(count(1))

    def work() -> int:
        _, _, side, outcome = next(results)
        return sum(outcome.decisions) if actions == ELEMENTARY else outcome.decisions[side]

    return work


def _scripted(game: str) -> Work:
    scenarios = list(game_spec(game).training_scenarios)
    pairing = make_pairing(game, "script", "script", False, 0, scenarios, None, None)
    results = pairing.play(count(1))
    return lambda: sum(next(results).outcome.decisions)


def _single(env_id: str) -> Work:
    env = gym.make(env_id, side="both")
    info, rng = env.reset(seed=0)[1], random.Random(0)

    def work() -> int:
        nonlocal info
        for _ in range(100):
            action = rng.choice(info["action_mask"].nonzero()[0])
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                info = env.reset()[1]
        return 100

    return work


def _batch(env_id: str, size: int, **arguments: Any) -> Work:
    return _stepping(
        gym.make_vec(env_id, size, side="both", autoreset_mode="SameStep", **arguments)
    )


def _self_play(game: str) -> Work:
    return _stepping(
        make_selfplay_env(game, _BATCH, actions="elementary", autoreset_mode="SameStep")
    )


def _stepping(envs: gym.vector.VectorEnv[Any, Any, Any]) -> Work:
    info, rng, size = envs.reset(seed=0)[1], np.random.default_rng(0), envs.num_envs

    def work() -> int:
        nonlocal info
        # The legal actions are always the first ones.
        info = envs.step((rng.random(size) * info["action_mask"].sum(1)).astype(int))[4]
        return size

    return work


def _backgammon() -> Work:
    import pyspiel

    game, rng = pyspiel.load_game("backgammon"), random.Random(0)

    def work() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, weights)[0])
            else:
                state.observation_tensor()
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
        return decisions

    return work
