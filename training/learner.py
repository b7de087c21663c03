"""MaskablePPO on the compiled batch, and the two updates that come before PPO's own."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import get_device
from torch.nn import functional

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.records import Array
from petrograd.training.buffer import PackedRolloutBuffer
from petrograd.training.packing import Packed, fast_dtype, join, pack
from petrograd.training.policy import CandidatePolicy
from petrograd.training.settings import Settings
from petrograd.training.vec_env import GameVecEnv

_SCALE_SAMPLES = 64  # steps of the batch from which the inputs' scales are taken
_SOFTENING, _SOFTENINGS = 0.9, 50
_OPTIMIZER = "optimizer."  # the prefix of its tensors in a stored run


class Learner(MaskablePPO):
    """`collect`, then one of `imitate`, `fit_value` and MaskablePPO's own `train`."""

    policy: CandidatePolicy
    rollout_buffer: PackedRolloutBuffer
    _last_obs: Any
    _last_episode_starts: Array

    def __init__(self, env: GameVecEnv, settings: Settings, seed: int) -> None:
        device = _device(settings.device)
        automatic = settings.precision == "auto"
        precision = fast_dtype(device) if automatic else getattr(torch, settings.precision)
        super().__init__(
            CandidatePolicy,
            env,
            n_steps=settings.n_steps,
            batch_size=settings.batch_size,
            n_epochs=settings.epochs,
            gamma=settings.gamma,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip_range,
            ent_coef=settings.entropy,
            rollout_buffer_class=PackedRolloutBuffer,
            rollout_buffer_kwargs={"precision": precision},
            policy_kwargs={
                "widths": settings.widths,
                "value_widths": settings.value_widths,
                "precision": precision,
            },
            seed=seed % 2**32,
            device=device,
        )
        self.batch, self.network = env, self.policy.network
        self.reset_optimizer()
        self.set_logger(Logger(None, []))
        self.rollout_steps = env.num_envs * settings.n_steps
        self._settings = settings
        self._labels: list[Array] = []
        self._setup_learn(0)

    def reset_optimizer(self) -> None:
        """A fresh Adam, with one group for the policy and one for the value."""
        value = list(self.network.value.parameters())
        policy = [p for p in self.network.parameters() if all(p is not v for v in value)]
        groups = [{"params": policy}, {"params": value}]
        self.policy.optimizer = torch.optim.Adam(groups, eps=1e-6, fused=True)

    def set_rates(self, policy: float, value: float) -> None:
        for group, rate in zip(self.policy.optimizer.param_groups, (policy, value), strict=True):
            group["lr"] = rate

    def _update_learning_rate(self, optimizers: Any) -> None:
        self.logger.record("train/learning_rate", self.policy.optimizer.param_groups[0]["lr"])

    def stagger(self, steps: int, fresh: bool) -> None:
        """Spread the games over their first `steps` decisions, so that a rollout sees all stages.

        A `fresh` network cannot play yet. The teacher plays, or chance, and sets its input scales.
        """
        episodes, seen = self.batch.episodes, []
        restarts = np.arange(self.n_envs) * steps // self.n_envs
        out = episodes.reset()
        for step in range(steps):
            self._last_obs = observation = episodes.as_dict(out)
            masks = episodes.masks()
            if fresh and step % -(-steps // _SCALE_SAMPLES) == 0:
                seen.append(pack(observation, masks, torch.float32))
            if not fresh:
                actions = self._sampled()
            elif episodes.labelled:
                actions = episodes.labels()
            else:
                actions = np.random.randint(masks.sum(1))
            out, ended = episodes.step(actions)
            if len(rows := np.union1d(ended, np.flatnonzero(restarts == step))):
                episodes.restart(rows, out)
        self._last_obs = episodes.as_dict(out)
        if fresh:
            self.network.fit_scales(join(seen, self.device))

    def collect(self) -> list[dict[str, Any]]:
        """Play one rollout with the present policy. Returns the infos of the games that ended."""
        # MaskablePPO's own loop visits each game in Python, and sends the padding to the device.
        self.rollout_buffer.reset()
        self._labels = []
        with torch.no_grad():
            endings = [ending for _ in range(self.n_steps) for ending in self._step()]
            values = self.network.values(self._decisions().summary)
        self.rollout_buffer.compute_returns_and_advantage(values, self._last_episode_starts)
        return endings

    def improve(self, left: float) -> list[dict[str, Any]]:
        """One rollout of PPO, with `left` of the learning rate and of the entropy bonus."""
        settings = self._settings
        self.set_rates(settings.learning_rate * left, settings.value_learning_rate * left**0.5)
        self.ent_coef = settings.entropy * left
        endings = self.collect()
        self.train()
        return endings

    def imitate(self, batch_size: int) -> None:
        """Learn the teacher's choices in the positions that the policy itself reached (DAgger)."""
        self.rollout_buffer.actions[:] = self._labels
        for minibatch in self.rollout_buffer.get(batch_size):
            decisions: Any = minibatch.observations
            logs, wanted = self.network.log_probabilities(decisions), minibatch.actions.long()
            loss = functional.nll_loss(logs, wanted)
            self._descend(loss + self._value_loss(minibatch))
            self.logger.record_mean("clone/loss", loss.item())
            agreement = (logs.argmax(1) == wanted).float().mean()
            self.logger.record_mean("clone/agreement", agreement.item())

    def fit_value(self, batch_size: int) -> None:
        """Learn the value of the policy as it is, so that PPO's first steps are not noise."""
        for minibatch in self.rollout_buffer.get(batch_size):
            self._descend(self._value_loss(minibatch))

    @torch.no_grad()
    def soften(self, entropy: float) -> None:
        """Scale the scores down until the policy has this mean entropy where it now stands.

        A clone is as sure as its script, and PPO learns only from what it tries. The candidates
        keep their order, so the policy plays a match as before.
        """
        decisions = self._decisions()
        for _ in range(_SOFTENINGS):
            logs = self.network.log_probabilities(decisions)
            if -(logs.exp() * logs).sum(1).mean() >= entropy:
                return
            self.network.score.weight *= _SOFTENING
            self.network.direct.weight *= _SOFTENING

    def tensors(self) -> dict[str, Array]:
        """The weights and the optimizer's state."""
        moments = {
            f"{_OPTIMIZER}{index}.{name}": tensor.cpu().numpy().copy()
            for index, state in self.policy.optimizer.state_dict()["state"].items()
            for name, tensor in state.items()
        }
        return self.network.tensors() | moments

    def load_tensors(self, tensors: Mapping[str, Array]) -> None:
        self.network.load_tensors(
            {name: array for name, array in tensors.items() if not name.startswith(_OPTIMIZER)}
        )
        state: dict[int, dict[str, torch.Tensor]] = {}
        for name, array in tensors.items():
            if name.startswith(_OPTIMIZER):
                _, index, moment = name.split(".")
                state.setdefault(int(index), {})[moment] = torch.tensor(array)
        optimizer = self.policy.optimizer
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})

    def _decisions(self) -> Packed:
        observation: Any = self._last_obs
        packed = pack(observation, self.batch.action_masks(), self.policy.precision)
        return Packed(*(part.to(self.device) for part in packed))

    def _sampled(self) -> Array:
        with torch.no_grad():
            actions: Array = self.policy(self._decisions())[0].cpu().numpy()
        return actions

    def _step(self) -> list[dict[str, Any]]:
        """One decision in each game, into the buffer. Returns the infos of those that ended."""
        if self.batch.episodes.labelled:
            self._labels.append(self.batch.teacher_actions())
        decisions = self._decisions()
        actions, values, logs = (part.cpu() for part in self.policy(decisions))
        self._last_obs, rewards, dones, infos = self.batch.step(actions.numpy())
        ended = np.flatnonzero(dones).tolist()
        if capped := [row for row in ended if infos[row]["TimeLimit.truncated"]]:
            last = np.array([infos[row]["terminal_observation"]["summary"] for row in capped])
            worth = self.network.values(torch.as_tensor(last, device=self.device))
            rewards[capped] += self.gamma * worth.cpu().numpy().ravel()
        starts, self._last_episode_starts = self._last_episode_starts, dones
        self.rollout_buffer.add(decisions, actions.numpy(), rewards, starts, values, logs)
        return [infos[row] for row in ended]

    def _value_loss(self, minibatch: Any) -> torch.Tensor:
        values = self.network.values(minibatch.observations.summary).flatten()
        loss = functional.mse_loss(values, minibatch.returns)
        self.logger.record_mean("train/value_loss", loss.item())
        return loss

    def _descend(self, loss: torch.Tensor) -> None:
        self.policy.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
        self.policy.optimizer.step()


def _device(name: str) -> torch.device:
    try:
        device = get_device(name) if name == "auto" else torch.device(name)
        torch.zeros(1, device=device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f"device {name!r} cannot be used: {str(error).splitlines()[0]}") from None
    return device
