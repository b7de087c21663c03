"""The Gymnasium, Stable-Baselines3 and PettingZoo adapters."""

import os
import pickle
import warnings
from copy import deepcopy
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, render_test, seed_test
from sb3_contrib import MaskablePPO
from stable_baselines3.common import env_checker
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import SubprocVecEnv, VecMonitor

from petrograd.envs import IllegalOrder, InputError, make_aec_env, new_game
from petrograd.envs.tasks import TASKS
from petrograd.evaluation import play_match
from petrograd.training import make_vec_env
from tests.helpers import python, same, some_legal

TOY = "tests.toy:Raids-v0"


def episode(env, seed=None):
    """The steps of one episode, after its first observation and info."""
    first = observation, info = env.reset(seed=seed)
    steps, ended = [], False
    while not ended:
        steps.append(env.step(some_legal(info["action_mask"], len(steps))))
        observation, _, terminated, truncated, info = steps[-1]
        assert observation in env.observation_space and info["action_mask"].any()
        ended = terminated or truncated
    return first, steps


@pytest.mark.filterwarnings("ignore:.*unconventional shape", "ignore:An illegal action")
def test_the_libraries_checkers_pass(spec):
    for env_id in [spec.env_id, *(task for task in TASKS if TASKS[task]["game"] == spec.name)]:
        check_env(gym.make(env_id).unwrapped)
        env_checker.check_env(gym.make(env_id))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_checkers_pass(spec):
    api_test(make_aec_env(spec.name, max_rounds=2), num_cycles=300)
    seed_test(partial(make_aec_env, spec.name), num_cycles=100)
    render_test(partial(make_aec_env, spec.name))


def test_both_render_modes_show_the_game(spec):
    text, picture = (gym.make(spec.env_id, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(seed=0), picture.reset(seed=0)
    assert text.render() == str(text.unwrapped.game)
    assert picture.render().dtype == np.uint8 and picture.render().shape[2] == 3


@pytest.mark.parametrize("threads", [1, 2])
def test_one_seed_gives_one_episode_alone_or_in_a_batch(spec, threads):
    arguments = {"side": "both", "shaping": 1, "max_rounds": 1, "opponent": ["script", "random"]}
    arguments["scenario"] = list(spec.training_scenarios)
    row, size = 35, 40
    single = gym.make(spec.env_id, **arguments)
    batch = gym.make_vec(spec.env_id, size, threads=threads, autoreset_mode="SameStep", **arguments)
    sb3 = make_vec_env(spec.name, size, seed=100, threads=threads, **arguments)
    alone, info = single.reset(seed=100 + row)
    together, endings = batch.reset(seed=100)[0], 0
    assert same(together, sb3.reset())
    for step in range(1000):
        assert same(alone, {key: part[row] for key, part in together.items()})
        assert np.array_equal(info["action_mask"], batch.action_masks()[row])
        actions = some_legal(batch.action_masks(), step)
        alone, reward, terminated, truncated, info = single.step(actions[row])
        together, rewards, terminations, truncations, infos = batch.step(actions)
        sb3_observation, sb3_rewards, dones, sb3_infos = sb3.step(actions)
        assert (reward, terminated, truncated) == (
            rewards[row],
            terminations[row],
            truncations[row],
        )
        assert same(together, sb3_observation) and np.allclose(rewards, sb3_rewards)
        assert np.array_equal(dones, terminations | truncations)
        if terminated or truncated:
            assert same(alone, infos["final_obs"][row])
            assert same(alone, sb3_infos[row]["terminal_observation"])
            assert sb3_infos[row]["TimeLimit.truncated"] == truncated
            alone, info = single.reset()
            if (endings := endings + 1) == 2:
                break
    assert endings == 2


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.DISABLED])
def test_the_batch_resets_as_gymnasiums_own_does(mode):
    ours = gym.make_vec(TOY, 3, shaping=1, autoreset_mode=mode)
    theirs = gym.make_vec(TOY, 3, "sync", {"autoreset_mode": mode}, shaping=1)
    assert ours.observation_space == theirs.observation_space
    assert ours.observation_space.sample() in theirs.observation_space
    info, endings = ours.reset(seed=5)[1], 0
    theirs.reset(seed=5)
    for step in range(80):
        actions = some_legal(info["action_mask"], step)
        (seen, *flags, info), (wanted, *wanted_flags, wanted_info) = (
            envs.step(actions) for envs in (ours, theirs)
        )
        assert same(seen, wanted) and np.array_equal(flags, wanted_flags)
        assert same(info, wanted_info)
        endings += (ended := flags[1] | flags[2]).sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            seen, info = ours.reset(options={"reset_mask": ended})
            assert same(seen, theirs.reset(options={"reset_mask": ended})[0])
    assert endings > 6


@pytest.mark.parametrize("duplicate", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_duplicate_keeps_the_position(spec, duplicate):
    for env in (gym.make(spec.env_id, opponent="random"), gym.make_vec(spec.env_id, 2)):
        info = env.reset(seed=2)[1]
        info = env.step(some_legal(info["action_mask"], 0))[4]
        other = duplicate(env)
        for step in range(30):
            action = some_legal(info["action_mask"], step)
            seen, *_, info = env.step(action)
            assert same(seen, other.step(action)[0])


def test_observations_are_not_overwritten_by_later_steps():
    envs = gym.make_vec(TOY, 4)
    kept = [envs.reset(seed=0)[0]["summary"][1:]]
    copies = deepcopy(kept)
    for _ in range(10):
        kept.append(envs.step(np.zeros(4, int))[0]["summary"][1:])
        copies.append(kept[-1].copy())
    assert np.array_equal(kept, copies)


def test_padding_rows_are_zero_and_single_candidates_play_themselves(spec):
    _, steps = episode(gym.make(spec.env_id, max_rounds=2), seed=1)
    for observation, *_, info in steps[:-1]:
        assert (count := info["action_mask"].sum()) > 1
        assert not observation["candidates"][count:].any()


@pytest.mark.parametrize("side", ["north", "south"])
def test_the_reward_is_the_result_and_shaping_adds_the_change_in_advantage(side):
    for seed in range(6):
        _, steps = episode(gym.make(TOY, side=side), seed)
        result = 2 * steps[-1][4]["score"] - 1
        assert [step[1] for step in steps] == [0] * (len(steps) - 1) + [result]
        (first, _), shaped = episode(gym.make(TOY, side=side, shaping=3), seed)
        start, end = (own - enemy for own, enemy in (first["summary"], shaped[-1][0]["summary"]))
        assert np.sign(end) == result
        assert sum(step[1] for step in shaped) == pytest.approx(
            result + 3 * (end - start), abs=1e-5
        )


def test_the_round_cap_truncates_and_is_no_win():
    *_, (_, reward, terminated, truncated, info) = episode(gym.make(TOY, max_rounds=3), 0)[1]
    assert (reward, terminated, truncated, info["score"], info["rounds"]) == (
        0,
        False,
        True,
        0.5,
        3,
    )


@pytest.mark.filterwarnings("ignore:An illegal action")
def test_an_illegal_action_is_flagged_or_if_strict_refused(spec):
    lenient, twin, strict = (gym.make(spec.env_id, strict=s) for s in (False, False, True))
    for env in (lenient, twin, strict):
        env.reset(seed=0)
    for action in (-1, 10**30, spec.features.max_candidates):
        with pytest.raises(IllegalOrder, match="not legal"):
            strict.step(action)
        seen, *_, info = lenient.step(action)
        wanted, *_, twin_info = twin.step(0)
        assert info["illegal_action"] and not twin_info["illegal_action"]
        assert same(seen, wanted) and same(seen, strict.step(0)[0])


def test_the_teacher_labels_each_position():
    (observation, info), steps = episode(gym.make(TOY, teacher="script:greedy"), 3)
    for seen, labels in [(observation, info), *((step[0], step[4]) for step in steps[:-1])]:
        prizes = seen["candidates"][:, 0]
        assert prizes[labels["teacher_action"]] == prizes.max()


def test_opponents_are_met_by_weight_and_can_be_changed():
    def opponents(envs, steps):
        infos = [info for _ in range(steps) for info in envs.step(np.zeros(64, int))[3]]
        return [info["opponent"] for info in infos if "opponent" in info]

    def first_raid(game):
        return 0

    envs = make_vec_env("raids", 64, seed=0, opponent={"script": 3, "random": 1})
    envs.reset()
    met = opponents(envs, 200)
    assert met.count("script") / len(met) == pytest.approx(0.75, abs=0.05)
    envs.env_method("set_opponent", first_raid)
    opponents(envs, 60)
    assert set(opponents(envs, 30)) == {"first_raid"}


def test_pettingzoo_rewards_go_to_the_winner_and_the_loser():
    env, totals = make_aec_env("raids"), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        totals[agent] = totals.get(agent, 0) + reward
        env.step(None if terminated else 0)
    assert totals[env.game.winner] == 1 and sum(totals.values()) == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"side": "east"}, "unknown side"),
        ({"side": ""}, "unknown side"),
        ({"opponent": "scrip"}, "did you mean 'script'"),
        ({"opponent": {"script": -1}}, "weights"),
        ({"opponent": 3}, "no agent"),
        ({"teacher": "script", "actions": "elementary"}, "another set of actions"),
        ({"gaol": 5}, "did you mean 'goal'"),
        ({"shaping": float("nan")}, "shaping"),
        ({"max_rounds": -1}, "max_rounds"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        gym.make(TOY, **arguments)


def test_a_scenario_that_runs_past_the_round_cap_is_not_cut_short_in_silence(caplog):
    for make in (partial(gym.make, "WW1-v1"), partial(make_aec_env, "1914")):
        with pytest.raises(InputError, match="starts in round 45, but games stop after round 40"):
            make(changes={"round": 45})
        make(changes={"round": 45, "options.max_rounds": 61}, max_rounds=0)
        make(changes={"options.max_rounds": 40})
    assert "no effect" not in caplog.text
    gym.make("WW1-v1", changes={"options.max_rounds": 61})
    assert "ending after round 61 has no effect" in caplog.text


def test_a_setting_that_an_environment_cannot_take_is_not_ignored(caplog):
    venv = make_vec_env("Raids-v0", 2)
    with pytest.raises(InputError, match="set_opponent"):
        venv.set_attr("opponent", "random")
    venv.set_options({"venv": 1})
    venv.reset()
    others = {"one": gym.make(TOY), "many": gym.make_vec(TOY, 2), "aec": make_aec_env("raids")}
    for name, env in others.items():
        env.reset(options={name: 1})
    assert all(f"the option '{name}' has no effect" in caplog.text for name in ["venv", *others])


@pytest.mark.parametrize("typed", ["SAME_STEP", "SameStep", "same step", AutoresetMode.SAME_STEP])
def test_an_autoreset_mode_is_read_by_name(typed):
    envs = gym.make_vec(TOY, 2, autoreset_mode=typed)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP


def test_an_action_may_be_an_array_of_no_dimensions():
    game = new_game("raids", seed=1)
    assert game.describe(np.array(1)) == game.describe(1)
    with pytest.raises(IllegalOrder):
        game.step(np.array(1.0))
    match = partial(play_match, "raids", b="script", games=4)
    assert match(a=lambda game: np.array(1))["wins"] == match(a=lambda game: 1)["wins"]


FORKED = """
import gymnasium as gym, multiprocessing
def play():
    gym.make_vec("tests.toy:Raids-v0", 64, threads=2).reset()
play()
child = multiprocessing.get_context("fork").Process(target=play, daemon=True)
child.start()
child.join(60)
print(child.exitcode)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_batch_with_threads_plays_in_a_forked_process():
    assert python("-c", FORKED) == "0\n"


def test_a_batch_refuses_a_step_before_reset_and_actions_of_the_wrong_shape():
    envs = gym.make_vec(TOY, 2)
    with pytest.raises(InputError, match="reset"):
        envs.step([0, 0])
    envs.reset()
    for actions in ([0], [0.5, 1.0]):
        with pytest.raises(InputError, match="2 whole numbers"):
            envs.step(actions)


def wrapped(env_id):
    env = gym.make(env_id, strict=True, max_rounds=2)
    return Monitor(gym.wrappers.FlattenObservation(env))


@pytest.mark.parametrize("way", ["make", "wrappers", "spawn", "batch"])
def test_stock_maskable_ppo_trains_and_plays_only_legal_actions(spec, way):
    env_id = f"tests.toy:{spec.env_id}"
    policy = "MlpPolicy" if way in ("wrappers", "spawn") else "MultiInputPolicy"
    env = {
        "make": lambda: gym.make(env_id, strict=True),
        "wrappers": lambda: wrapped(env_id),
        "spawn": lambda: SubprocVecEnv([partial(wrapped, env_id)], "spawn"),
        "batch": lambda: VecMonitor(make_vec_env(spec.name, 4, strict=True)),
    }[way]()
    model = MaskablePPO(policy, env, n_steps=32, batch_size=32, n_epochs=1, seed=0).learn(128)
    env.close()
    assert model.num_timesteps == 128 and not model.rollout_buffer.action_masks.all()


@pytest.mark.parametrize("kind", ["single", "batch", "sb3", "aec"])
def test_a_learner_without_masks_is_told_once(kind):
    env = {
        "single": lambda: gym.make(TOY).unwrapped,
        "batch": lambda: gym.make_vec(TOY, 1),
        "sb3": lambda: make_vec_env(TOY, 1),
        "aec": lambda: make_aec_env(TOY),
    }[kind]()
    env.reset()
    as_given = np.array if kind in ("single", "aec") else lambda action: np.array([action])
    with warnings.catch_warnings(record=True) as told:
        warnings.simplefilter("always")
        env.step(as_given(0))
        assert not told
        for _ in range(3):
            env.step(as_given(9))
    (warning,) = told
    assert "illegal action" in str(warning.message) and "mask" in str(warning.message)


@pytest.mark.filterwarnings("ignore:An illegal action")
def test_the_flag_of_a_games_last_action_stays_with_that_game():
    ours = gym.make_vec(TOY, 3, autoreset_mode="SameStep")
    theirs = gym.make_vec(TOY, 3, "sync", {"autoreset_mode": "SameStep"})
    ours.reset(seed=1), theirs.reset(seed=1)
    endings = 0
    for _ in range(80):
        (*_, ended, _, info), (*_, wanted) = (envs.step([9, 0, 9]) for envs in (ours, theirs))
        assert np.array_equal(info["illegal_action"], wanted["illegal_action"])
        if ended.any():
            flags = (each["final_info"]["illegal_action"] for each in (info, wanted))
            assert np.array_equal(*flags)
            endings += info["final_info"]["illegal_action"].sum()
    assert endings > 2


@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_a_limit_of_steps_truncates_as_gymnasiums_own_does(mode):
    limited = {"max_episode_steps": 5, "side": "both", "goal": 16}
    ours = gym.make_vec(TOY, 4, autoreset_mode=mode, **limited)
    theirs = gym.make_vec(TOY, 4, "sync", {"autoreset_mode": mode}, **limited)
    ours.reset(seed=5), theirs.reset(seed=5)
    endings = set()
    for _ in range(80):
        (seen, *flags, _), (wanted, *wanted_flags, _) = (e.step([0] * 4) for e in (ours, theirs))
        assert same(seen, wanted) and np.array_equal(flags, wanted_flags)
        endings |= set(zip(*flags[1:], strict=True))
        if mode is AutoresetMode.DISABLED and (ended := flags[1] | flags[2]).any():
            ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended})
    assert len(endings) == 4


def test_a_limit_of_steps_truncates_in_stable_baselines(spec):
    envs = make_vec_env(spec.name, 2, max_episode_steps=2)
    envs.reset()
    for step in range(4):
        *_, dones, infos = envs.step(np.zeros(2, int))
        assert dones.tolist() == [step % 2 == 1] * 2
    assert infos[0]["TimeLimit.truncated"] and infos[0]["episode"]["l"] == 2


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("way", ["vector_entry_point", "sync"])
def test_numpy_to_torch_passes_an_ending_on(mode, way):
    chosen = {"autoreset_mode": mode}
    made = gym.make_vec(TOY, 2, way, **({"vector_kwargs": chosen} if way == "sync" else chosen))
    envs, ended = gym.wrappers.vector.NumpyToTorch(made), [False]
    envs.reset(seed=0)
    while not ended[0]:
        _, _, ended, _, info = envs.step(torch.zeros(2, dtype=int))
    ending = info.get("final_info", info)
    assert ending["opponent"][0] == "script" and torch.is_tensor(ending["score"])
    assert mode == "NextStep" or torch.is_tensor(info["final_obs"][0]["summary"])


def test_numpy_to_torch_keeps_a_single_envs_names():
    env, ended = gym.wrappers.NumpyToTorch(gym.make(TOY)), False
    env.reset(seed=0)
    while not ended:
        _, _, ended, _, info = env.step(torch.tensor(0))
    assert (info["side"], info["opponent"]) == ("north", "script")


@pytest.mark.parametrize("name", ["Dragon-v1", "petrograd.envs:Dragon-v1"])
def test_every_maker_takes_an_id_as_gymnasium_does(name):
    wanted = gym.make(name).reset(seed=3)[0]
    assert same(wanted, {key: rows[0] for key, rows in make_vec_env(name, 1, 3).reset().items()})
    assert make_aec_env(name).observation_space("red")["observation"].contains(wanted)
    with pytest.raises(InputError, match="nowhere"):
        make_vec_env("nowhere:Dragon-v1")


def test_pettingzoo_names_a_step_out_of_turn():
    env = make_aec_env("raids")
    env.reset(seed=1)
    with pytest.raises(InputError, match="whole number, not"):
        env.step(None)
    while not env.last()[2]:
        env.step(0)
    with pytest.raises(InputError, match="has ended"):
        env.step(0)
    env.step(None), env.step(None)
    for call in (partial(env.step, None), partial(env.step, 0), env.last):
        with pytest.raises(InputError, match="call reset"):
            call()


UNPICKLED = """
import pickle, sys
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    env = pickle.load(open(sys.argv[1], "rb"))
    for _ in range(2):
        while not any(env.step(0)[2:4]):
            pass
        env.reset()
print(len(compiled.buffer))
"""


def test_a_pickled_env_with_a_searching_opponent_compiles_nothing(tmp_path):
    env = gym.make("Dragon-v1", opponent="champion:40", max_rounds=1)
    episode(env, 0)
    env.reset(seed=1)
    (tmp_path / "env.pickle").write_bytes(pickle.dumps(env))
    assert python("-c", UNPICKLED, tmp_path / "env.pickle") == "0\n"
