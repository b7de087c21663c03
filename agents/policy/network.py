"""The candidate-scoring network, compiled, so that playing needs no torch.

    context = relu(summary @ A + a) @ B + b
    score   = relu(relu(candidate @ C + context) @ D + d) @ e + candidate @ f

Each decision is worked out alone, so a choice never depends on what else is in a batch.
"""

from collections.abc import Mapping

import numpy as np

from petrograd.agents.policy.simd import LANES, blocks, dot, layer, padded
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import Array

MAX_WIDTH = 1024
SCRATCH = 5 * MAX_WIDTH  # the scores, the inputs, and three layers

# The header of the weights: the three widths, how the policy chooses, and its inputs' widths.
_TEMPERATURE, _REACH, _OPENING, _BOOK, _COLUMNS, _SUMMARY = range(3, 9)
_HEADER = LANES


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


def flatten(
    tensors: Mapping[str, Array],
    temperature: float = 0.0,
    reach: float = np.inf,
    opening: float = 1.0,
    book: float = 0.0,
) -> Array:
    """A policy's tensors as the one array that `best` reads, with the input scaling folded in.

    At a `temperature` of 1 it chooses by its probabilities, and at 0 always the likeliest. It
    never chooses a candidate that scores more than `reach` below the likeliest. In the first
    round, both are `opening` times as large, and it follows the book to `book` below the likeliest.
    """
    summary = tensors["summary.weight"] * tensors["summary_scale"]
    candidate = tensors["candidate.weight"] * tensors["candidate_scale"]
    biases = [
        padded(tensors["summary.bias"] - (summary * tensors["summary_mean"]).sum(1)),
        padded(tensors["context.bias"] - (candidate * tensors["candidate_mean"]).sum(1)),
        padded(tensors["hidden.bias"]),
    ]
    inputs = candidate.shape[1], summary.shape[1]
    pieces = [
        padded(np.array([*map(len, biases), temperature, reach, opening, book, *inputs])),
        blocks(summary),
        biases[0],
        blocks(tensors["context.weight"]),
        biases[1],
        blocks(candidate),
        blocks(tensors["hidden.weight"]),
        biases[2],
        padded(tensors["score.weight"]),
        padded(tensors["direct.weight"] * tensors["candidate_scale"]),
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
    opening: bool,
) -> int:
    """The highest-scoring of the first `count` candidates, once each has its Gumbel noise.

    Their scores, without the noise, are left at the start of `scratch`.
    """
    _score(weights, summary, candidates, count, scratch)
    chosen = 0
    for row in range(count):
        if scratch[row] > scratch[chosen]:
            chosen = row
    if weights[_TEMPERATURE] == 0:
        return chosen
    freedom = float(weights[_OPENING]) if opening else 1.0
    least, highest = scratch[chosen] - freedom * weights[_REACH], -np.inf
    for row in range(count):
        if scratch[row] >= least:
            gumbel = -np.log(-np.log(noise(seed, 64 * decision + row) + 1e-10))
            score = scratch[row] + freedom * weights[_TEMPERATURE] * gumbel
            if score > highest:
                chosen, highest = row, score
    return chosen


@entry
def has_book(weights: Array) -> bool:
    return bool(weights[_BOOK] > 0)


@entry
def by_the_book(weights: Array, scores: Array, moves: int, chosen: int) -> int:
    """The best candidate that has a bit in `moves`, unless the position speaks against them all."""
    least = scores[chosen] - weights[_BOOK]
    for row in range(len(scores)):
        if moves >> row & 1 and scores[row] >= least:
            chosen, least = row, scores[row]
    return chosen


@compiled
def _score(weights: Array, summary: Array, candidates: Array, count: int, scratch: Array) -> None:
    wide = scratch[2 * MAX_WIDTH : 2 * MAX_WIDTH + int(weights[0])]
    context = scratch[3 * MAX_WIDTH : 3 * MAX_WIDTH + int(weights[1])]
    first = scratch[2 * MAX_WIDTH : 2 * MAX_WIDTH + len(context)]  # `wide` is done with by then
    second = scratch[4 * MAX_WIDTH : 4 * MAX_WIDTH + int(weights[2])]

    figures = summary[: int(weights[_SUMMARY])]
    inputs = scratch[MAX_WIDTH : MAX_WIDTH + _pad(figures, scratch[MAX_WIDTH:])]
    at = _biased_layer(weights, _HEADER, inputs, wide, 0.0)
    of_candidate = weights[_biased_layer(weights, at, wide, context, -np.inf) :]
    for row in range(count):
        figures = candidates[row, : int(weights[_COLUMNS])]
        inputs = scratch[MAX_WIDTH : MAX_WIDTH + _pad(figures, scratch[MAX_WIDTH:])]
        layer(of_candidate, context, inputs, first, 0.0)
        at = _biased_layer(of_candidate, len(inputs) * len(first), first, second, 0.0)
        scratch[row] = dot(of_candidate[at:], second)
        scratch[row] += dot(of_candidate[at + len(second) :], inputs)


@compiled
def _pad(figures: Array, out: Array) -> int:
    """Copy `figures`, fill their last vector with zeros, and return the length of it all."""
    for index in range(len(figures)):
        out[index] = figures[index]
    spare = out[len(figures) : len(figures) + -len(figures) % LANES]
    for index in range(len(spare)):
        spare[index] = 0
    return len(figures) + len(spare)


@compiled
def _biased_layer(weights: Array, start: int, inputs: Array, out: Array, floor: float) -> int:
    """Apply the matrix at `start` and the bias after it, and return where they end."""
    bias = start + len(inputs) * len(out)
    layer(weights[start:], weights[bias:], inputs, out, floor)
    return bias + len(out)
