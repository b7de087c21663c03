"""A stored network's tensors: checked, and fitted to this release's observation.

They are the policy's, any value network's, and Adam's for any of these, as `optimizer.NAME.MOMENT`.
Compiled code checks no bounds, and nor does torch's fused Adam, so every shape is checked here.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from petrograd.agents.policy import network
from petrograd.envs.core.actions import ADDED
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array

OPTIMIZER = "optimizer."

Shapes = dict[str, tuple[int, ...]]
Inputs = Mapping[str, Sequence[str]]  # the names of the summary's features, and of a candidate's

_LARGEST = 1e6  # of a weight; so no sum of five layers overflows
_MOST_VALUE_LAYERS = 9
_SELDOM = -4.0  # log odds
# The tensors whose last axis runs over each kind of feature.
_READERS = {
    "summary": ("summary_mean", "summary_scale", "summary.weight", "value.0.weight"),
    "candidate": ("candidate_mean", "candidate_scale", "candidate.weight", "direct.weight"),
}


def without_optimizer(tensors: Mapping[str, Array]) -> dict[str, Array]:
    return {name: tensor for name, tensor in tensors.items() if not name.startswith(OPTIMIZER)}


def check_tensors(tensors: Mapping[str, Array], inputs: Inputs) -> None:
    shapes = _shapes(tensors, len(inputs["summary"]), len(inputs["candidate"]))
    for name in sorted(tensors.keys() - shapes.keys()):
        raise InputError(f"the tensor {name!r:.60} is no part of a policy")
    for name, shape in shapes.items():
        if name not in tensors or tensors[name].shape != shape:
            raise InputError(f"the tensor {name} is missing, or its shape is not {shape}")
        high = np.finfo(np.float32).max if name.startswith(OPTIMIZER) else _LARGEST
        low = 0 if name.endswith((".step", ".exp_avg_sq")) else -high
        tensor = tensors[name]
        if tensor.dtype != np.float32 or not ((low <= tensor) & (tensor <= high)).all():
            raise InputError(
                f"the tensor {name} does not hold finite float32 numbers, from {low:g} to {high:g}"
            )


def _shapes(tensors: Mapping[str, Array], summary: int, candidate: int) -> Shapes:
    """What the tensors should be, going by their biases."""
    layers = ["summary", "context", "hidden"]
    layers += (f"value.{n}" for n in range(_MOST_VALUE_LAYERS) if f"value.{n}.bias" in tensors)
    widths = [np.size(tensors.get(f"{layer}.bias", ())) for layer in layers]
    if not all(0 < width <= network.MAX_WIDTH for width in widths):
        raise InputError(f"a layer has 1 to {network.MAX_WIDTH} units, and these have {widths}")
    shapes = network.shapes(summary, candidate, tuple(widths[:3]))
    sizes = [summary, *widths[3:-1], 1]
    for n in range(len(layers) - 3):
        shapes[f"value.{n}.weight"] = sizes[n + 1], sizes[n]
        shapes[f"value.{n}.bias"] = (sizes[n + 1],)
    for name, shape in list(shapes.items()):
        if "." in name and f"{OPTIMIZER}{name}.step" in tensors:
            moments = {"step": (), "exp_avg": shape, "exp_avg_sq": shape}
            shapes |= {f"{OPTIMIZER}{name}.{moment}": size for moment, size in moments.items()}
    return shapes


def refitted(tensors: Mapping[str, Array], learnt: Inputs, present: Inputs) -> dict[str, Array]:
    """The same network on the `present` features, which include all those that it `learnt` on.

    It gives a new feature no weight, so it plays as it did. If it is trained on, it begins by
    seldom choosing the added candidates.
    """
    fitted = dict(tensors)
    for kind, readers in _READERS.items():
        columns = [present[kind].index(feature) for feature in learnt[kind]]
        for name, tensor in tensors.items():
            if tensor.ndim and name.removeprefix(OPTIMIZER).startswith(readers):
                shape = (*tensor.shape[:-1], len(present[kind]))
                fitted[name] = np.full(shape, name.endswith("_scale"), np.float32)
                fitted[name][..., columns] = tensor
    if ADDED in set(present["candidate"]) - set(learnt["candidate"]):
        fitted["direct.weight"][0, present["candidate"].index(ADDED)] = _SELDOM
    return fitted
