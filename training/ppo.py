"""MaskablePPO on the compiled batch, and the two updates that come before PPO's own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from torch.nn import functional

from petrograd.agents.policy import network
from petrograd.agents.policy.tensors import OPTIMIZER
from petrograd.envs.batch.games import aligned
from petrograd.envs.batch.interrupts import in_threads
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.training.buffer import CollectedBuffer
from petrograd.training.collector import Collector
from petrograd.training.devices import choose_device
from petrograd.training.packing import fast_dtype
from petrograd.training.policy import CandidatePolicy
from petrograd.training.settings import Settings
from petrograd.training.vec_env import GameVecEnv

T = TypeVar("T")

_SCORE_DECAY, _MAX_DECAYS = 0.9, 50
# PPO updates only the candidates that are at least this likely. Most of the rest have no gradient
# to speak of, and they are two thirds of the work.
_LEAST_LIKELY = 0.002
_DRAWS = 0.25  # the share of decisions on which the log barrier is estimated


class Learner(MaskablePPO):
    """`collect`, then one of `imitate`, `fit_value` and MaskablePPO's own `train`."""

    policy: CandidatePolicy
    rollout_buffer: CollectedBuffer  # type: ignore[assignment]

    def __init__(self, batches: Sequence[GameVecEnv], settings: Settings, seed: int) -> None:
        device = choose_device(settings)
        automatic = settings.precision == "auto"
        precision = fast_dtype(device) if automatic else getattr(torch, settings.precision)
        super().__init__(
            CandidatePolicy,
            batches[0],
            n_steps=settings.n_steps,
            batch_size=settings.batch_size,
            n_epochs=settings.epochs,
            gamma=settings.gamma,
            gae_lambda=settings.gae_lambda,
            clip_range=settings.clip_range,
            ent_coef=settings.entropy,
            rollout_buffer_class=CollectedBuffer,
            rollout_buffer_kwargs={"precision": precision, "round_gamma": settings.round_gamma},
            policy_kwargs={
                "widths": settings.widths,
                "value_widths": settings.value_widths,
                "precision": precision,
            },
            seed=seed % 2**32,
            device=device,
            _init_setup_model=False,
        )
        self.n_envs = sum(batch.num_envs for batch in batches)
        self._setup_model()
        self.network, self._settings = self.policy.network, settings
        self.rollout_steps = self.n_envs * settings.n_steps
        self._collectors = [
            Collector(batch.episodes, settings.n_steps, derive_seed(seed, number))
            for number, batch in enumerate(batches)
        ]
        columns = batches[0].features.candidate
        prior = [settings.prior.get(column, 0.0) for column in columns]
        self.policy.prior = self._prior = torch.tensor(prior, device=self.device)
        self.policy.barrier = settings.log_barrier / _DRAWS
        self.reset_optimizer()
        self.set_logger(Logger(None, []))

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

    def set_opponent(self, opponent: object) -> None:
        for collector in self._collectors:
            collector.episodes.set_opponent(opponent)

    def remove_teacher(self) -> None:
        for collector in self._collectors:
            collector.episodes.set_teacher(None)

    def stagger(self, steps: int, fresh: bool) -> None:
        """Spread the games over their first `steps` decisions.

        A `fresh` network cannot play yet. The teacher plays, or chance, and sets its input scales.
        """
        weights = None if fresh else self._weights()
        self._each(lambda collector: collector.stagger(weights, steps))
        if fresh:
            self.rollout_buffer.load(self._each(lambda c: c.play(None)), self.network)
            self.network.initialize(self.rollout_buffer.sample_of_decisions())

    @torch.no_grad()
    def adopt_prior(self, cloned: bool) -> None:
        """Add the prior to the scores, except where the policy has half of it or more already."""
        network = self.network
        if not self.rollout_buffer.full:
            self.collect()
        network.fit_scales(self.rollout_buffer.sample_of_decisions())
        held = network.direct.weight[0] * network.candidate_scale
        new = (held * self._prior < self._prior**2 / 2) | cloned
        network.direct.weight[0] += new * self._prior / network.candidate_scale

    def collect(self, least: float = 0.0) -> list[dict[str, Any]]:
        """Play one rollout with the present policy. Returns the infos of the games that ended."""
        weights = self._weights()
        draws = _DRAWS if self.policy.barrier else 0.0
        rollouts = self._each(lambda collector: collector.play(weights, least, draws))
        self.rollout_buffer.load(rollouts, self.network)
        return [ending for rollout in rollouts for ending in rollout.endings]

    def improve(self, left: float) -> list[dict[str, Any]]:
        """One rollout of PPO, with `left` of the learning rate and of the entropy bonus."""
        settings = self._settings
        self.set_rates(settings.learning_rate * left, settings.value_learning_rate * left**0.5)
        self.ent_coef = settings.entropy * left
        endings = self.collect(_LEAST_LIKELY)
        self.logger.record("train/luck_share", self.rollout_buffer.luck_share)
        self.train()
        return endings

    def imitate(self, batch_size: int) -> None:
        """Learn the teacher's choices in the positions that the policy itself reached (DAgger)."""
        self.rollout_buffer.actions = self.rollout_buffer.labels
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
    def raise_entropy(self, entropy: float) -> None:
        """Scale the scores down until the policy has this mean entropy where it now stands.

        A clone is as sure as its script, and PPO learns only from what it tries. The candidates
        keep their order, so the policy plays a match as before.
        """
        if not self.rollout_buffer.full:
            self.collect()
        decisions = self.rollout_buffer.sample_of_decisions()
        for _ in range(_MAX_DECAYS):
            logs = self.network.log_probabilities(decisions)
            if -(logs.exp() * logs).sum(1).mean() >= entropy:
                return
            self.network.score.weight *= _SCORE_DECAY
            self.network.direct.weight *= _SCORE_DECAY

    def tensors(self) -> dict[str, Array]:
        """The weights and the optimizer's state."""
        moments = {
            f"{OPTIMIZER}{name}.{moment}": tensor.cpu().numpy().copy()
            for name, parameter in self.network.named_parameters()
            for moment, tensor in self.policy.optimizer.state.get(parameter, {}).items()
        }
        return self.network.tensors() | moments

    def load_tensors(self, tensors: Mapping[str, Array]) -> None:
        self.network.load_tensors(tensors)
        optimizer = self.policy.optimizer
        order = [id(parameter) for group in optimizer.param_groups for parameter in group["params"]]
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, array in tensors.items():
            if key.startswith(OPTIMIZER):
                name, _, moment = key.removeprefix(OPTIMIZER).rpartition(".")
                index = order.index(id(self.network.get_parameter(name)))
                state.setdefault(index, {})[moment] = torch.tensor(array)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})

    def _weights(self) -> Array:
        return aligned(network.flatten(self.network.tensors(), temperature=1.0))

    def _each(self, work: Callable[[Collector], T]) -> list[T]:
        return in_threads(work, self._collectors, self._settings.workers)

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
