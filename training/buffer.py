"""The rollout buffer for `CandidatePolicy`, which stores no padding."""

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)

from petrograd.envs.core.jit.structs import Array
from petrograd.training.advantages import Discounts, advantages
from petrograd.training.collector import Rollout
from petrograd.training.packing import PackedDecisions
from petrograd.training.policy import Network

_SAMPLED_STEPS = 16384
_SURE_SHARE = 0.2  # of the decisions with one candidate stored, which teach only the value


class CollectedBuffer(MaskableDictRolloutBuffer):
    """Filled at once, by `load`. Its columns hold the collectors' steps end to end.

    :param precision: in which candidates are stored; the same as the policy's.
    :param round_gamma: the discount for each round.
    """

    def __init__(
        self,
        *args: Any,
        precision: torch.dtype = torch.float32,
        round_gamma: float = 1.0,
        **kwargs: Any,
    ) -> None:
        self._precision, self._round_gamma = precision, round_gamma
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        self.pos, self.full = 0, False

    def get(  # type: ignore[override]
        self, batch_size: int | None = None
    ) -> Generator[MaskableDictRolloutBufferSamples, None, None]:
        taught = (self._counts > 1) | (np.random.random(len(self._counts)) < _SURE_SHARE)
        order = np.random.permutation(np.flatnonzero(taught))
        columns = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
        table = np.stack(columns, dtype=np.float32)
        batches = round(len(order) / batch_size) if batch_size else 1
        for chosen in np.array_split(order, max(1, batches)) if len(order) else ():
            decisions: Any = self._decisions(chosen)
            actions, values, log_probs, advantages, returns = self.to_torch(table[:, chosen])
            yield MaskableDictRolloutBufferSamples(
                decisions, actions, values, log_probs, advantages, returns, decisions.masks
            )

    @torch.no_grad()
    def load(self, rollouts: Sequence[Rollout], network: Network) -> None:
        def end_to_end(column: Array) -> Array:
            return np.concatenate([part.ravel() for part in np.hsplit(column, len(rollouts))])

        steps = np.concatenate([rollout.steps for rollout in rollouts], axis=1)
        judged = [self._judged(rollout.summaries, network) for rollout in rollouts]
        values, traits = (np.concatenate(part, axis=1) for part in zip(*judged, strict=True))
        rewards = np.hstack([self._rewards(rollout, network) for rollout in rollouts])
        discounts = Discounts(self.gamma, self.gae_lambda, self._round_gamma)
        found = advantages(steps, values, traits[:-1], rewards, discounts)
        self.values, self.advantages = end_to_end(values[:-1]), end_to_end(found.scaled)
        self.returns, self.luck_share = self.values + end_to_end(found.plain), found.luck_share
        self.actions, self.labels, self.log_probs, self._counts = (
            end_to_end(steps[name][:-1]) for name in ("action", "label", "log_probability", "count")
        )
        self._drawn = end_to_end(steps["drawn"][:-1])
        self._starts = self._counts.cumsum() - self._counts
        summaries = np.concatenate([rollout.summaries[:-1] for rollout in rollouts])
        self._summaries = self.to_torch(summaries, copy=False).flatten(0, 1)
        rows = np.concatenate([rollout.candidates for rollout in rollouts])
        self._rows = self.to_torch(rows, copy=False).to(self._precision)
        self.pos, self.full = self.buffer_size, True

    def sample_of_decisions(self) -> PackedDecisions:
        steps = len(self._counts)
        return self._decisions(np.random.permutation(steps)[:_SAMPLED_STEPS])

    def _judged(self, summaries: Array, network: Network) -> tuple[Array, Array]:
        """The values, and the layer before them. A few steps at a time stay in the cache."""
        parts = torch.split(self.to_torch(summaries, copy=False), 4)
        traits = torch.cat([network.value_traits(part) for part in parts])
        return network.value[-1](traits).squeeze(-1).cpu().numpy(), traits.cpu().numpy()

    def _rewards(self, rollout: Rollout, network: Network) -> Array:
        """A game that the round cap stopped would have gone on."""
        rewards: Array = rollout.steps["reward"][:-1].copy()
        for time, game, summary in rollout.capped:
            step = rollout.steps[time, game]
            sign = 1 if step["both_sides"] else step["sign"]  # of the side that saw the end
            value = sign * network.values(self.to_torch(summary)).item()
            rewards[time, game] += self.gamma * self._round_gamma * value
        return rewards

    def _decisions(self, chosen: Array) -> PackedDecisions:
        counts = self._counts[chosen]
        masks = np.arange(counts.max()) < counts[:, None]
        rows = (self._starts[chosen, None] + np.arange(masks.shape[1]))[masks]
        return PackedDecisions(
            self._summaries.index_select(0, self.to_torch(chosen)),
            self._rows.index_select(0, self.to_torch(rows)),
            self.to_torch(masks),
            self.to_torch(self._drawn[chosen]),
        )
