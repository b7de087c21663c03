"""Advantages from both seats, and without the luck."""

import numpy as np
import pytest

from petrograd.training.advantages import Discounts, advantages
from petrograd.training.collector import STEP


def blank(length, games):
    steps = np.zeros((length + 1, games), STEP)
    steps["sign"] = 1
    return steps, np.zeros(steps.shape, np.float32), np.zeros((length, games), np.float32)


def plain(steps, values, rewards, gamma=1, gae_lambda=1):
    traits = np.ones((*rewards.shape, 1), np.float32)
    return advantages(steps, values, traits, rewards, Discounts(gamma, gae_lambda)).plain


def test_one_side_s_win_is_the_other_s_loss_and_does_not_reach_the_game_before():
    steps, values, rewards = blank(4, 1)
    steps["sign"][:, 0], steps["ended"][[0, 3]], rewards[3] = [1, 1, -1, 1, 1], True, 1
    found = plain(steps, values, rewards)
    assert found.ravel().tolist() == [0, 1, -1, 1]


def test_a_value_is_its_decider_s():
    steps, values, rewards = blank(1, 1)
    steps["sign"][1], values[:, 0] = -1, [0.25, 0.5]
    assert plain(steps, values, rewards).item() == -0.75


def test_a_round_is_discounted_alike_whether_the_learner_plays_one_side_or_both():
    steps, values, rewards = blank(5, 2)
    steps["both_sides"][:, 1], rewards[2, 0], rewards[4, 1] = True, 1, 1
    found = plain(steps, values, rewards, 0.9, 0.8)
    assert found[0] == pytest.approx([0.72**2] * 2)


def test_the_dice_s_part_of_a_reward_is_taken_out_and_the_choice_s_is_left():
    steps, values, _ = blank(1, 5000)
    luck, skill = np.random.default_rng(0).normal(size=(2, 1, 5000)).astype(np.float32)
    steps["luck"][:1, :, 3], steps["ended"] = luck, True
    found, _, share = advantages(
        steps, values, np.ones((1, 5000, 1)), 3 * luck + skill, Discounts(1, 1)
    )
    assert np.abs(found - skill).mean() < 0.05
    assert share == pytest.approx(0.9, abs=0.01)


def test_a_quiet_position_teaches_the_policy_nearly_as_much_as_a_wild_one():
    steps, values, _ = blank(1, 8000)
    wild = np.arange(8000) % 2 == 0
    rewards = np.random.default_rng(0).normal(size=(1, 8000)) * np.where(wild, 10, 1)
    found = advantages(steps, values, wild[None, :, None] * 1.0, rewards, Discounts(1, 1))
    assert found.scaled[0, wild].std() < 3 * found.scaled[0, ~wild].std()
    assert found.plain[0] == pytest.approx(rewards[0], abs=1e-5)


def test_a_loss_is_discounted_by_its_round_and_not_by_the_moves_before_it():
    steps, values, rewards = blank(6, 2)
    steps["round"][1:], rewards[1, 0], rewards[5, 1] = 1, -1, -1
    traits = np.ones((*rewards.shape, 1), np.float32)
    found = advantages(steps, values, traits, rewards, Discounts(1, 1, round_gamma=0.5)).plain
    assert found[0].tolist() == [-0.5, -0.5]
