"""Checkpoints: a policy's tensors in safetensors, and a JSON card that says what they are.

The card is in the file's own metadata, so that the two change in one step. A copy stands beside
the file for people to read.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from petrograd.agents import network
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.keeping import check_format, write_atomically
from petrograd.envs.core.records import Array
from petrograd.envs.core.spec import GameSpec

FORMAT = "petrograd-checkpoint"
VERSION = 1
SUFFIX = ".safetensors"
BEST = f"best{SUFFIX}"  # what a run's folder stands for
RUN_RECORD, RUN_FORMAT, RUN_VERSION = "run.json", "petrograd-run", 1

_WIDTHS = ("summary.bias", "context.bias", "hidden.bias")


class Checkpoint(NamedTuple):
    tensors: dict[str, Array]
    card: dict[str, Any]


def write_checkpoint(
    path: Path, spec: GameSpec, tensors: Mapping[str, Array], facts: Mapping[str, Any]
) -> None:
    """Store a policy. `facts` go on its card: how it was made and what it scored."""
    card = {"format": FORMAT, "version": VERSION, "game": spec.name, "env": spec.env_id}
    text = json.dumps({**card, **facts, "features": _feature_names(spec)}, indent=1)
    write_atomically(path, safetensors.numpy.save(dict(tensors), {"card": text}))
    write_atomically(path.with_suffix(".json"), text.encode())


def checkpoint_file(path: str | os.PathLike[str]) -> Path:
    """The file that a checkpoint's path, its card's or its run's folder stands for."""
    file = Path(path) / BEST if Path(path).is_dir() else Path(path)
    return file.with_suffix(SUFFIX) if file.suffix == ".json" else file


def read_checkpoint(path: str | os.PathLike[str], spec: GameSpec) -> Checkpoint:
    """A policy that fits this game, from its file, its card or its run's folder."""
    file = checkpoint_file(path)
    try:
        checkpoint = _read(file)
        _check_card(checkpoint.card, spec)
        _check_tensors(checkpoint.tensors, spec)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    return checkpoint


def _read(file: Path) -> Checkpoint:
    if not file.is_file():
        raise InputError("no such checkpoint")
    try:
        with safetensors.safe_open(file, "numpy") as stored:
            card = json.loads((stored.metadata() or {}).get("card", "null"))
            names = stored.keys()
            return Checkpoint({name: stored.get_tensor(name) for name in names}, card)
    except (safetensors.SafetensorError, OSError, ValueError, TypeError, RecursionError) as error:
        raise InputError(f"not a readable checkpoint: {error}") from None


def _check_card(card: Any, spec: GameSpec) -> None:
    check_format(card, FORMAT, VERSION)
    if card.get("game") != spec.name:
        raise InputError(f"this checkpoint plays {card.get('game')!r}, not {spec.name!r}")
    if card.get("features") != _feature_names(spec):
        raise InputError(
            f"this checkpoint learned on {card.get('env')}, with another observation than "
            f"{spec.env_id} has here; train it again"
        )


def _check_tensors(tensors: Mapping[str, Array], spec: GameSpec) -> None:
    """Compiled code checks no bounds, so every shape is checked here."""
    widths = tuple(tensors[name].size if name in tensors else 0 for name in _WIDTHS)
    if not all(0 < width <= network.MAX_WIDTH for width in widths):
        raise InputError(f"a layer has 1 to {network.MAX_WIDTH} units, and these have {widths}")
    sizes = len(spec.features.summary), len(spec.features.candidate)
    for name, shape in network.shapes(*sizes, widths).items():
        if name not in tensors or tensors[name].shape != shape:
            raise InputError(f"the tensor {name} is missing, or its shape is not {shape}")
    for name, tensor in tensors.items():
        if tensor.dtype != np.float32 or not np.isfinite(tensor).all():
            raise InputError(f"the tensor {name} does not hold finite float32 numbers")


def _feature_names(spec: GameSpec) -> dict[str, list[str]]:
    return {"summary": list(spec.features.summary), "candidate": list(spec.features.candidate)}
