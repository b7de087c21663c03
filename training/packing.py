"""Decisions without their padding. About a third of the candidate rows are legal."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor

NOT_DRAWN = -1


class PackedDecisions(NamedTuple):
    """Some decisions: a summary and a mask for each, and one row for each legal candidate."""

    summary: Tensor
    candidates: Tensor
    masks: Tensor
    drawn: Tensor | None = None  # for each decision, a candidate drawn by lot, or NOT_DRAWN


def pack(
    observation: Mapping[str, Any] | PackedDecisions, masks: Any, dtype: torch.dtype
) -> PackedDecisions:
    """Pack a batch of observations. Without masks, the rows up to the last not all zero count.

    A mask that allows everything is taken for none, since a rollout without masks stores that.
    """
    if isinstance(observation, PackedDecisions):
        return observation
    summary, padded = (torch.as_tensor(observation[key]) for key in ("summary", "candidates"))
    legal = padded.ne(0).any(2).flip(1).cummax(1).values.flip(1)
    legal[:, 0] = True
    if masks is not None:
        given = torch.as_tensor(masks, device=padded.device).reshape(legal.shape).bool()
        legal = torch.where(given.all(1, keepdim=True), legal, given)
    rows = padded.flatten(0, 1).index_select(0, legal.flatten().nonzero().squeeze(1))
    return PackedDecisions(summary, rows.to(dtype), legal)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the processor multiplies it natively, which is faster."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()  # noqa: SLF001
    return torch.bfloat16 if native else torch.float32
