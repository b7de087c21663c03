"""The candidate-scoring network, compiled, so that playing needs no torch.

    context = relu(summary @ A + a) @ B + b
    score   = relu(relu(candidate @ C + context) @ D + d) @ e + candidate @ f

Each decision is worked out alone, so a choice never depends on what else is in a batch.
"""

from collections.abc import Mapping

import numpy as np

from petrograd.envs.core.compiling import compiled, entry
from petrograd.envs.core.dice import noise
from petrograd.envs.core.records import Array

MAX_WIDTH = 1024
SCRATCH = 4 * MAX_WIDTH

_HEADER = 16  # the three widths and the temperature, padded so that the matrices stay aligned


def shapes(summary: int, candidate: int, widths: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    """The tensors that a policy needs, as torch names and lays them out."""
    wide, first, second = widths
    return {
        "summary_mean": (summary,),
        "summary_scale": (summary,),
        "candidate_mean": (candidate,),
        "candidate_scale": (candidate,),
        "summary.weight": (wide, summary),
        "summary.bias": (wide,),
        "context.weight": (first, wide),
        "context.bias": (first,),
        "candidate.weight": (first, candidate),
        "hidden.weight": (second, first),
        "hidden.bias": (second,),
        "score.weight": (1, second),
        "direct.weight": (1, candidate),
    }


def flatten(tensors: Mapping[str, Array], temperature: float = 0.0) -> Array:
    """A policy's tensors as the one array that `best` reads, with the input scaling folded in.

    At a `temperature` of 1 it chooses by its probabilities, and at 0 always the likeliest.
    """
    summary = tensors["summary.weight"] * tensors["summary_scale"]
    candidate = tensors["candidate.weight"] * tensors["candidate_scale"]
    header = np.zeros(_HEADER)
    header[:4] = len(summary), len(candidate), len(tensors["hidden.bias"]), temperature
    pieces = [
        header,
        summary.T,
        tensors["summary.bias"] - (summary * tensors["summary_mean"]).sum(1),
        tensors["context.weight"].T,
        tensors["context.bias"] - (candidate * tensors["candidate_mean"]).sum(1),
        candidate.T,
        tensors["hidden.weight"].T,
        tensors["hidden.bias"],
        tensors["score.weight"],
        tensors["direct.weight"] * tensors["candidate_scale"],
    ]
    return np.concatenate([piece.ravel() for piece in pieces], dtype=np.float32)


@entry
def best(
    weights: Array,
    summary: Array,
    candidates: Array,
    count: int,
    scratch: Array,
    seed: int,
    decision: int,
) -> int:
    """The highest-scoring of the first `count` candidates, once each has its Gumbel noise."""
    wide = scratch[: int(weights[0])]
    context = scratch[MAX_WIDTH : MAX_WIDTH + int(weights[1])]
    first = scratch[2 * MAX_WIDTH : 2 * MAX_WIDTH + len(context)]
    second = scratch[3 * MAX_WIDTH : 3 * MAX_WIDTH + int(weights[2])]

    at = _biased_layer(weights, _HEADER, summary, wide, 0.0)
    of_candidate = weights[_biased_layer(weights, at, wide, context, -np.inf) :]
    of_hidden = of_candidate[candidates.shape[1] * len(first) :]
    chosen, highest = 0, -np.inf
    for row in range(count):
        _layer(of_candidate, context, candidates[row], first, 0.0)
        rest = of_hidden[_biased_layer(of_hidden, 0, first, second, 0.0) :]
        score = _dot(rest, second) + _dot(rest[len(second) :], candidates[row])
        if weights[3] > 0:
            score -= weights[3] * np.log(-np.log(noise(seed, 64 * decision + row) + 1e-10))
        if score > highest:
            chosen, highest = row, score
    return chosen


@compiled
def _biased_layer(weights: Array, start: int, inputs: Array, out: Array, floor: float) -> int:
    """Apply the matrix at `start` and the bias after it, and return where they end."""
    bias = start + len(inputs) * len(out)
    _layer(weights[start:], weights[bias:], inputs, out, floor)
    return bias + len(out)


@compiled
def _layer(matrix: Array, bias: Array, inputs: Array, out: Array, floor: float) -> None:
    width = len(out)
    for j in range(width):
        out[j] = bias[j]
    for i in range(len(inputs)):
        value = inputs[i]
        if value != 0:
            row = matrix[i * width :]
            for j in range(width):
                out[j] += value * row[j]
    for j in range(width):
        out[j] = max(out[j], np.float32(floor))


@compiled
def _dot(weights: Array, inputs: Array) -> float:
    total = 0.0
    for i in range(len(inputs)):
        total += weights[i] * inputs[i]
    return total
