"""Starting a training run, or resuming one."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch

from petrograd.agents.levels import shipped_file
from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.inputs import Copy, Inputs
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import normalized
from petrograd.envs.core.spec import GameSpec
from petrograd.envs.registry import game_settings, game_spec
from petrograd.training.interrupts import stop_requests
from petrograd.training.policy import widths_of
from petrograd.training.progress import Progress
from petrograd.training.run_folder import RunFolder
from petrograd.training.settings import MAX_GENERATIONS, Settings, warn_of_unused
from petrograd.training.trainer import Trainer

_CHANGEABLE = ("game", "minutes", "steps", "workers", "device")  # when a run is resumed


def train(
    game: str,
    out: str | os.PathLike[str],
    *,
    resume: bool = False,
    say: Callable[[str], None] = lambda line: None,
    _copies: Mapping[str, Copy] | None = None,  # files that are read already
    **settings: Any,
) -> dict[str, Any]:
    """Train a policy in the folder `out`, and return the metrics of `petrograd train --json`.

    :param resume: go on with the run in `out`: to the end of its budget, or for `minutes` or
        `steps` more.
    :param say: called with each line of progress.
    :param settings: any fields of `Settings`.
    """
    spec = game_spec(game)
    folder = RunFolder(Path(out), spec, Inputs(_copies))
    given = {**settings, "game": spec.name}
    with ExitStack() as stack:
        stack.enter_context(one_thread())
        if resume:
            tensors, stored, progress = stack.enter_context(folder.reopened())
            progress.resumes += 1
            chosen = _extended(stored, progress, given, PinnedRegistry(spec.name, folder.inputs))
            trainer = Trainer(chosen, progress, folder, tensors, say)
            if folder.may_have_other_rules:
                trainer.measure_again()
        else:
            chosen, tensors = initial_settings(spec, given)
            folder.refuse_if_used()
            trainer = Trainer(chosen, Progress(), folder, tensors, say)
            stack.enter_context(folder.created())  # only now, so that bad input leaves no folder
        return trainer.finish(stack.enter_context(stop_requests()))


@contextmanager
def one_thread() -> Iterator[None]:
    """A second thread gains little on so small a network, and would change the sums' order."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def initial_settings(spec: GameSpec, given: Mapping[str, Any]) -> tuple[Settings, dict[str, Array]]:
    """A new run's settings, and any weights that it starts from."""
    settings = validated(Settings, {**game_settings(spec.name, "training.toml"), **given})
    warn_of_unused(settings, given)
    if not settings.start:
        return settings, {}
    file = shipped_file(spec.name) if normalized(settings.start) == "ppo" else settings.start
    tensors = read_checkpoint(file, spec, to_train=True).tensors
    return validated(Settings, settings.model_dump() | widths_of(tensors)), tensors


def _extended(
    stored: Settings, progress: Progress, given: Mapping[str, Any], registry: PinnedRegistry
) -> Settings:
    """A stored run's settings, with the budget that is asked for on top of what it has used."""
    budget = {"minutes": None, "steps": None} if {"minutes", "steps"} & set(given) else {}
    settings = validated(Settings, {**stored.model_dump(), **budget, **given})
    settings.scenario, settings.yardstick = registry.known_as(
        [settings.scenario, settings.yardstick]
    )
    settings.opponents = {registry.known_as(name): n for name, n in settings.opponents.items()}
    settings.changes = registry.known_changes(settings.changes)
    for key, value in settings:
        if key not in _CHANGEABLE and value != getattr(stored, key):
            raise InputError(f"this run has {key} = {getattr(stored, key)!r}, and must keep it")
    if budget and settings.minutes:
        settings.minutes += progress.seconds / 60
    if budget and settings.steps:
        settings.steps += progress.steps
    if budget and stored.generations and progress.steps and progress.seconds:
        # Generations keep their length, so that an extended league goes on growing.
        growth = _share_used(stored, progress) / _share_used(settings, progress)
        wanted = max(progress.generation + 1, round(stored.generations * growth))
        settings.generations = min(wanted, MAX_GENERATIONS)
    return settings


def _share_used(settings: Settings, progress: Progress) -> float:
    if settings.minutes:
        return progress.seconds / 60 / settings.minutes
    assert settings.steps
    return progress.steps / settings.steps
