"""Collecting rollouts with the compiled network."""

import numpy as np
import pytest
import torch

from petrograd.training.env_setup import EnvSetup
from petrograd.training.ppo import Learner
from petrograd.training.settings import Settings


def collected(**settings):
    settings = Settings(game="raids", steps=1, n_steps=24, precision="float32", **settings)
    learner = Learner(EnvSetup(settings).batches(settings.num_envs), settings, seed=1)
    with torch.no_grad():
        learner.network.direct.weight.normal_(0, 2)
    learner.collect()
    return learner


def test_the_compiled_network_samples_as_torch_would():
    learner = collected(num_envs=512)
    (rollout,) = learner.rollout_buffer.get()
    values, logs, entropy = learner.policy.evaluate_actions(
        rollout.observations, rollout.actions.long()
    )
    assert torch.allclose(logs, rollout.old_log_prob, atol=1e-4)
    assert torch.allclose(values.flatten(), rollout.old_values, atol=1e-5)
    assert -logs.mean().item() == pytest.approx(entropy.mean().item(), abs=0.02)


def test_a_rollout_does_not_depend_on_the_number_of_workers():
    one, two = (collected(num_envs=512, workers=n).rollout_buffer for n in (1, 2))
    assert np.array_equal(one.actions, two.actions) and np.array_equal(one.returns, two.returns)


def test_a_capped_game_keeps_its_value_and_a_finished_one_does_not():
    for max_rounds, keeps in ((1, True), (0, False)):
        learner = collected(num_envs=64, max_rounds=max_rounds, shaping=0)
        with torch.no_grad():
            learner.network.value[-1].bias += 100
        learner.collect()
        buffer = learner.rollout_buffer
        (collector,) = learner._collectors
        last_steps = buffer.returns[collector._steps["ended"][:-1].ravel()]
        assert len(last_steps) and (np.median(last_steps) > 90) == keeps


def test_leaving_out_unlikely_candidates_keeps_the_probabilities_consistent():
    learner = collected(num_envs=512)
    stored = len(learner.rollout_buffer._rows)
    learner.collect(least=0.2)
    (rollout,) = learner.rollout_buffer.get()
    _, logs, _ = learner.policy.evaluate_actions(rollout.observations, rollout.actions.long())
    assert torch.allclose(logs, rollout.old_log_prob, atol=1e-4)
    assert len(learner.rollout_buffer._rows) < 0.9 * stored


def test_a_game_s_rewards_add_up_to_its_result_whatever_the_material():
    steps = collected(num_envs=256, shaping=3, scenario=["short"])._collectors[0]._steps[:-1]
    finished = [game for game in steps.T if game["ended"].any()]
    totals = [
        g["reward"][: g["ended"].argmax() + 1].sum() + 3 * g["potential"][0] for g in finished
    ]
    assert set(np.round(totals, 3)) == {-4, 4}


def test_the_prior_is_added_once_and_a_constant_column_sways_nothing():
    learner = collected(num_envs=64, prior={"prize": 5})
    network = learner.network
    with torch.no_grad():
        network.direct.weight.zero_()
    for _ in range(2):
        learner.adopt_prior(cloned=False)
        assert (network.direct.weight * network.candidate_scale).tolist() == [[5, 0]]
    sample = learner.rollout_buffer.sample_of_decisions()
    sample.summary[:, 0] = 0.5
    network.initialize(sample)
    assert not network.summary.weight[:, 0].any() and network.summary.weight[:, 1].all()


@pytest.mark.parametrize(("log_barrier", "reopens"), [(0, False), (10, True)])
def test_the_barrier_reopens_candidates_that_the_policy_no_longer_tries(log_barrier, reopens):
    learner = collected(num_envs=256, log_barrier=log_barrier, learning_rate=0.05)
    decisions = learner.rollout_buffer.sample_of_decisions()
    with torch.no_grad():
        learner.network.direct.weight *= 30

    def mean_log():
        return learner.network.log_probabilities(decisions)[decisions.masks].mean().item()

    before = mean_log()
    for _ in range(15):
        learner.improve(1)
    assert (mean_log() > 0.5 * before) == reopens
