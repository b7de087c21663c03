"""Checkpoints: a policy's tensors in safetensors, and a JSON card that says what they are.

The card is in the file's own metadata, so that the two change in one step. A copy stands beside
the file for people to read.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import safetensors
import safetensors.numpy
from pydantic import BaseModel

from petrograd.agents.policy.tensors import check_tensors, refitted
from petrograd.envs.core.actions import ADDED, ALL, ASSESSED, BASIC, DETAILED, ELEMENTARY
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import (
    MAX_STORED_BYTES,
    WriteError,
    check_format,
    write_atomically,
)
from petrograd.envs.core.io.documents import error_context, parse_document, read_document, validated
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec

FORMAT = "petrograd-checkpoint"
VERSION = 1
SUFFIX = ".safetensors"
BEST = f"best{SUFFIX}"  # what a run's folder stands for
MAX_BYTES = 256_000_000  # twice the widest network with its optimizer


class Checkpoint(NamedTuple):
    tensors: dict[str, Array]
    card: dict[str, Any]
    actions: int = ASSESSED  # the set that it learnt on


class _Features(BaseModel):
    summary: list[str]
    candidate: list[str]


class _Card(BaseModel):
    """The keys that are read again. A card may have more."""

    game: str
    features: _Features
    settings: dict[str, Any] | None = None


def write_checkpoint(
    path: Path, spec: GameSpec, tensors: Mapping[str, Array], facts: Mapping[str, Any]
) -> None:
    """Store a policy. `facts` go on its card: how it was made and what it scored."""
    sizes = (len(tensors.get(f"{kind}_mean", ())) for kind in ("summary", "candidate"))
    actions = actions_by_size(spec, *sizes)
    features = _feature_names(spec, ASSESSED if actions is None else actions)
    beside = path.with_suffix(".json")
    try:
        check_tensors(tensors, features)  # a network that has diverged must not replace a good one
    except InputError as error:
        raise WriteError(f"cannot write {path}: {error}") from None
    if beside.exists() and not _is_card(beside):
        raise WriteError(f"the card of {path} would replace {beside}; choose another name")
    card = {"format": FORMAT, "version": VERSION, "game": spec.name, "env": spec.env_id}
    _write(path, tensors, {**card, **facts, "features": features})


def add_scores(path: Path, scores: Mapping[str, Any]) -> None:
    """Put matches on a card."""
    add_facts(path, {"scores": read_as_stored(path).card["scores"] | dict(scores)})


def add_facts(path: Path, facts: Mapping[str, Any]) -> None:
    """The policy stays as stored, so it learns of no newer candidates."""
    tensors, card, _ = read_as_stored(path)
    _write(path, tensors, card | dict(facts))


def _write(path: Path, tensors: Mapping[str, Array], card: Mapping[str, Any]) -> None:
    text = json.dumps(card, indent=1)
    write_atomically(path, safetensors.numpy.save(dict(tensors), {"card": text}))
    write_atomically(path.with_suffix(".json"), text.encode())


def _is_card(file: Path) -> bool:
    with suppress(InputError):
        return file.is_file() and read_document(file, MAX_STORED_BYTES).get("format") == FORMAT
    return False


def checkpoint_file(path: str | os.PathLike[str]) -> Path:
    """The file that a checkpoint's path, its card's or its run's folder stands for."""
    file = Path(path) / BEST if Path(path).is_dir() else Path(path)
    return file.with_suffix(SUFFIX) if file.suffix == ".json" else file


def read_checkpoint(
    path: str | os.PathLike[str], spec: GameSpec, to_train: bool = False
) -> Checkpoint:
    """A policy that fits this game, from its file, its card or its run's folder.

    :param to_train: fit it to the detailed set of actions, on which every run learns.
    """
    file = checkpoint_file(path)
    with error_context(file):
        return parse_checkpoint(checkpoint_bytes(file), spec, to_train)


def parse_checkpoint(content: bytes, spec: GameSpec, to_train: bool = False) -> Checkpoint:
    tensors, card, _ = parse_as_stored(content)
    learnt = _features_on(card, spec)
    actions = _actions_of(spec, set(learnt["candidate"]))
    if to_train and actions in (ALL, ELEMENTARY):
        raise InputError("this policy learnt the elementary steps, which a run does not offer")
    actions = DETAILED if to_train else actions
    present = _feature_names(spec, actions)
    check_tensors(tensors, learnt)
    return Checkpoint(refitted(tensors, learnt, present), card | {"features": present}, actions)


def read_as_stored(file: Path) -> Checkpoint:
    """What a file holds, not yet checked against any game."""
    return parse_as_stored(checkpoint_bytes(file))


def checkpoint_bytes(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise InputError("no such checkpoint")
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes")
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"not a readable checkpoint: {error!s:.200}") from None


def parse_as_stored(content: bytes) -> Checkpoint:
    header = int.from_bytes(content[:8], "little")
    if header > MAX_STORED_BYTES:
        raise InputError("not a readable checkpoint: its header is too large")
    try:
        # This gives no metadata, but has checked it.
        stored = safetensors.deserialize(content)  # type: ignore[no-untyped-call]
    except safetensors.SafetensorError as error:
        raise InputError(f"not a readable checkpoint: {error!s:.200}") from None
    text = (json.loads(content[8 : 8 + header]).get("__metadata__") or {}).get("card")
    card = parse_document(text.encode(), "its card", MAX_STORED_BYTES) if text else {}
    check_format(card, FORMAT, VERSION)
    if any(tensor["dtype"] != "F32" for _, tensor in stored):
        raise InputError("its tensors do not all hold float32 numbers")
    try:
        return Checkpoint(dict(sorted(safetensors.numpy.load(content).items())), card)
    except ValueError as error:  # such as more dimensions than NumPy has
        raise InputError(f"not a readable checkpoint: {error!s:.200}") from None


def _features_on(card: dict[str, Any], spec: GameSpec) -> dict[str, list[str]]:
    """The features that a card's policy learnt on. This release must have each of them."""
    checked = validated(_Card, card)
    if checked.game != spec.name:
        raise InputError(f"this checkpoint plays {checked.game!r:.60}, not {spec.name!r}")
    if checked.settings is None:
        card.pop("settings", None)
    learnt: dict[str, list[str]] = checked.features.model_dump()
    features = spec.features.widest()
    for kind, present in (("summary", features.summary), ("candidate", features.candidate)):
        if len(set(learnt[kind])) < len(learnt[kind]):
            raise InputError(f"features.{kind}: a feature is named twice")
        for feature in sorted(set(learnt[kind]) - set(present)):
            raise InputError(
                f"this checkpoint reads the feature {feature!r:.60}, which {spec.env_id} does not "
                "have here; if a newer Petrograd trained it, upgrade"
            )
    return learnt


def _feature_names(spec: GameSpec, actions: int) -> dict[str, list[str]]:
    features = spec.features.for_actions(actions)
    return {"summary": list(features.summary), "candidate": list(features.candidate)}


def _actions_of(spec: GameSpec, columns: set[str]) -> int:
    """The narrowest set of actions whose candidates have all these columns."""
    assessed = set(spec.features.for_actions(ASSESSED).candidate)
    if columns <= assessed:
        return BASIC if ADDED in assessed - columns else ASSESSED
    if columns & set(spec.features.candidate_details):
        return DETAILED
    return ELEMENTARY if columns <= set(spec.features.for_actions(ELEMENTARY).candidate) else ALL


def actions_by_size(spec: GameSpec, summary: int, candidate: int) -> int | None:
    """The set of actions whose observations have these numbers of columns, if any."""
    for actions in (ASSESSED, DETAILED, ALL, ELEMENTARY):
        features = spec.features.for_actions(actions)
        if (summary, candidate) == (len(features.summary), len(features.candidate)):
            return actions
    return None
