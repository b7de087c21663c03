"""A rollout buffer for `CandidatePolicy` that stores no padding."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)

from petrograd.training.packing import Packed, join, pack

_COLUMNS = ("actions", "rewards", "returns", "episode_starts", "values", "log_probs", "advantages")


class PackedRolloutBuffer(MaskableDictRolloutBuffer):
    """A minibatch is a few whole steps of the batch, drawn at random, so it is copied in blocks.

    :param precision: in which candidates are stored; the same as the policy's.
    """

    def __init__(self, *args: Any, precision: torch.dtype = torch.float32, **kwargs: Any) -> None:
        self._precision = precision
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        self.steps: list[Packed] = []
        for column in _COLUMNS:
            setattr(self, column, np.zeros((self.buffer_size, self.n_envs), np.float32))
        self.pos, self.full = 0, False

    def add(  # type: ignore[override]
        self,
        obs: Any,
        action: Any,
        reward: Any,
        episode_start: Any,
        value: torch.Tensor,
        log_prob: torch.Tensor,
        action_masks: Any = None,
    ) -> None:
        self.steps.append(pack(obs, action_masks, self._precision))
        self.actions[self.pos] = action.ravel()
        self.rewards[self.pos] = reward
        self.episode_starts[self.pos] = episode_start
        self.values[self.pos] = value.cpu().numpy().ravel()
        self.log_probs[self.pos] = log_prob.cpu().numpy()
        self.pos += 1
        self.full = self.pos == self.buffer_size

    def get(  # type: ignore[override]
        self, batch_size: int | None = None
    ) -> Generator[MaskableDictRolloutBufferSamples, None, None]:
        order = np.random.permutation(self.pos)
        size = max(1, batch_size // self.n_envs) if batch_size else self.pos
        for start in range(0, self.pos, size):
            chosen = order[start : start + size]
            decisions: Any = join([self.steps[step] for step in chosen], self.device)
            columns = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
            actions, values, log_probs, advantages, returns = (
                self.to_torch(column[chosen].ravel(), copy=False) for column in columns
            )
            yield MaskableDictRolloutBufferSamples(
                decisions, actions, values, log_probs, advantages, returns, decisions.masks
            )
