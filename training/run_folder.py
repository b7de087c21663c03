"""A run's folder.

run.json             settings, versions, progress and evaluations
best.safetensors     the best policy by evaluation
clone.safetensors    the policy before PPO
last.safetensors     the latest policy, with all that a resumed run needs
inputs.zip           the user's scenarios and agents, as they were when the run began
league/              a league's past selves and exploiters
tensorboard/
"""

import hashlib
import json
import platform
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from petrograd.agents.policy.checkpoint import BEST, SUFFIX, read_checkpoint, write_checkpoint
from petrograd.agents.run_record import RUN_FORMAT, RUN_RECORD, RUN_STATE, RUN_VERSION
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import (
    make_folder,
    remove_temporary_files,
    write_lock,
    write_stored,
)
from petrograd.envs.core.io.documents import error_context, validated
from petrograd.envs.core.io.inputs import ARCHIVE, Inputs
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec
from petrograd.training.progress import Progress
from petrograd.training.settings import Settings

_LEAGUE = "league"
_LIBRARIES = ("numpy", "numba", "torch", "gymnasium", "stable-baselines3", "sb3-contrib")


class RunFolder:
    def __init__(self, path: Path, spec: GameSpec, inputs: Inputs | None = None) -> None:
        self.path = path
        self.best = path / BEST
        self.clone = path / f"clone{SUFFIX}"
        self.last = path / RUN_STATE
        self.events = path / "tensorboard"
        self.inputs = inputs or Inputs()
        self._spec = spec
        self._last_env: object = spec.env_id

    def refuse_if_used(self) -> None:
        if self.last.exists():
            raise InputError(
                f"{self.path} holds a run; resume it (--resume) or choose a new folder"
            )
        policies = [self.best, self.clone, self.last]
        cards = [file.with_suffix(".json") for file in policies]
        others = [self.path / name for name in (RUN_RECORD, ARCHIVE, _LEAGUE)]
        for taken in (*policies, *cards, *others):
            if taken.exists():
                raise InputError(f"training would replace {taken}; choose a new folder")

    @contextmanager
    def created(self) -> Iterator[None]:
        """Hold the folder for a new run."""
        with write_lock(make_folder(self.path)):
            self.refuse_if_used()
            remove_temporary_files(self.path)
            yield

    @contextmanager
    def reopened(self) -> Iterator[tuple[dict[str, Array], Settings, Progress]]:
        """Hold the folder, and yield the state of its run."""
        if not self.last.exists():
            raise InputError(f"{self.path} holds no run to resume")
        with write_lock(self.path):
            remove_temporary_files(self.path, _LEAGUE)
            tensors, card, _ = read_checkpoint(self.last, self._spec, to_train=True)
            with error_context(self.last):
                settings = validated(Settings, card.get("settings"))
                progress = validated(Progress, card.get("progress"))
            self.inputs, self._last_env = Inputs.from_archive(self.path / ARCHIVE), card.get("env")
            yield tensors, settings, progress

    @property
    def may_have_other_rules(self) -> bool:
        """Whether a reopened run began with files that it did not keep, or in another release."""
        return self.inputs.has_new or self._last_env != self._spec.env_id

    def archive_inputs(self) -> None:
        if self.inputs.has_new:
            self.inputs.write_archive(self.path / ARCHIVE)

    def write_policy(
        self, file: Path, tensors: Mapping[str, Array], settings: Settings, progress: Progress
    ) -> None:
        write_checkpoint(file, self._spec, tensors, _metadata(settings, progress))

    def write_state(
        self, tensors: Mapping[str, Array], settings: Settings, progress: Progress
    ) -> None:
        self.write_policy(self.last, tensors, settings, progress)
        record = {"format": RUN_FORMAT, "version": RUN_VERSION, "env": self._spec.env_id}
        digests = {
            name: hashlib.sha256(b"".join(copy.parts.values())).hexdigest()[:16]
            for name, copy in sorted(self.inputs.copies.items())
        }
        text = json.dumps(record | _metadata(settings, progress) | {"inputs": digests}, indent=1)
        write_stored(self.path / RUN_RECORD, text.encode())

    def write_member(self, name: str, tensors: Mapping[str, Array]) -> None:
        make_folder(self.path / _LEAGUE)
        write_checkpoint(self.member(name), self._spec, tensors, {})

    def read(self, file: Path) -> dict[str, Array]:
        return read_checkpoint(file, self._spec, to_train=True).tensors

    def member(self, name: str) -> Path:
        return self.path / _LEAGUE / f"{name}{SUFFIX}"


def _metadata(settings: Settings, progress: Progress) -> dict[str, Any]:
    versions = {name: _version(name) for name in ("petrograd", *_LIBRARIES)}
    return {
        "settings": settings.model_dump(mode="json"),
        "progress": progress.model_dump(mode="json"),
        "versions": {"python": platform.python_version(), **versions},
    }


@cache
def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
