"""The rollout buffer for `CandidatePolicy`, which stores no padding."""

from collections.abc import Callable, Generator, Sequence
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)

from petrograd.envs.core.jit.structs import Array
from petrograd.training.collector import Rollout
from petrograd.training.packing import PackedDecisions, concatenate

_COLUMNS = ("actions", "rewards", "returns", "episode_starts", "values", "log_probs", "advantages")
_SAMPLED_STEPS = 64


class CollectedBuffer(MaskableDictRolloutBuffer):
    """Filled at once, by `load`. A block is one step of one collector's games.

    A minibatch is a few blocks, drawn at random, so it is copied quickly.

    :param precision: in which candidates are stored; the same as the policy's.
    """

    def __init__(self, *args: Any, precision: torch.dtype = torch.float32, **kwargs: Any) -> None:
        self._precision = precision
        super().__init__(*args, **kwargs)

    def reset(self) -> None:
        self.steps: list[PackedDecisions] = []
        for column in _COLUMNS:
            setattr(self, column, np.zeros((self.buffer_size, self.n_envs), np.float32))
        self.pos, self.full = 0, False

    def get(  # type: ignore[override]
        self, batch_size: int | None = None
    ) -> Generator[MaskableDictRolloutBufferSamples, None, None]:
        blocks = len(self.steps)
        order = np.random.permutation(blocks)
        size = max(1, batch_size // len(self.steps[0].summary)) if batch_size else blocks
        columns = (self.actions, self.values, self.log_probs, self.advantages, self.returns)
        table = np.stack(columns, dtype=np.float32).reshape(len(columns), blocks, -1)
        for start in range(0, blocks, size):
            chosen = order[start : start + size]
            decisions: Any = concatenate([self.steps[step] for step in chosen], self.device)
            rows = self.to_torch(table[:, chosen].reshape(len(columns), -1), copy=False)
            actions, values, log_probs, advantages, returns = rows
            yield MaskableDictRolloutBufferSamples(
                decisions, actions, values, log_probs, advantages, returns, decisions.masks
            )

    @torch.no_grad()
    def load(
        self, rollouts: Sequence[Rollout], value: Callable[[torch.Tensor], torch.Tensor]
    ) -> None:
        steps = np.concatenate([rollout.steps for rollout in rollouts], axis=1)
        self.actions, self.labels = steps["action"], steps["label"]
        self.log_probs, self.rewards = steps["log_probability"], steps["reward"].copy()
        self.episode_starts[1:] = steps["ended"][:-1]
        summaries = [self.to_torch(rollout.summaries, copy=False) for rollout in rollouts]
        values = torch.cat([value(summary).squeeze(2) for summary in summaries], dim=1)
        self.values = values[:-1].cpu().numpy()
        for rewards, rollout in zip(np.hsplit(self.rewards, len(rollouts)), rollouts, strict=True):
            if rollout.capped:  # such a game would have gone on
                times, games, last = map(np.array, zip(*rollout.capped, strict=True))
                worth = value(self.to_torch(last)).flatten().cpu().numpy()
                rewards[times, games] += self.gamma * worth
        self.compute_returns_and_advantage(values[-1], steps["ended"][-1])
        blocks = map(self._blocks, rollouts, summaries)
        self.steps = [block for step in zip(*blocks, strict=True) for block in step]
        self.pos, self.full = self.buffer_size, True

    def sample_of_decisions(self) -> PackedDecisions:
        return concatenate(self.steps[:: -(-len(self.steps) // _SAMPLED_STEPS)], self.device)

    def _blocks(self, rollout: Rollout, summaries: torch.Tensor) -> list[PackedDecisions]:
        counts: Array = rollout.steps["count"].copy()
        rows = self.to_torch(rollout.candidates, copy=False).to(self._precision)
        space: Any = self.action_space
        masks = torch.arange(space.n, device=self.device) < self.to_torch(counts).unsqueeze(2)
        return list(
            map(PackedDecisions, summaries, torch.split(rows, counts.sum(1).tolist()), masks)
        )
