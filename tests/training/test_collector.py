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
        last_steps = buffer.returns[:-1][buffer.episode_starts[1:] == 1]
        assert len(last_steps) and (np.median(last_steps) > 90) == keeps
