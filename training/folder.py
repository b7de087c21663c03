"""A run's folder.

run.json             settings, versions, progress and evaluations
best.safetensors     the best policy by evaluation
clone.safetensors    the policy before PPO
last.safetensors     the latest policy, with all that a resumed run needs
league/              a league's past selves and exploiters
tensorboard/
"""

import json
import platform
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

from petrograd.agents.checkpoint import (
    BEST,
    RUN_FORMAT,
    RUN_RECORD,
    RUN_VERSION,
    SUFFIX,
    read_checkpoint,
    write_checkpoint,
)
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import validated
from petrograd.envs.core.keeping import write_atomically
from petrograd.envs.core.records import Array
from petrograd.envs.core.spec import GameSpec
from petrograd.training.progress import Progress
from petrograd.training.settings import Settings

_PACKAGES = (
    "petrograd",
    "numpy",
    "numba",
    "torch",
    "gymnasium",
    "stable-baselines3",
    "sb3-contrib",
)


class RunFolder:
    def __init__(self, path: Path, spec: GameSpec) -> None:
        self.path = path
        self.best = path / BEST
        self.clone = path / f"clone{SUFFIX}"
        self.last = path / f"last{SUFFIX}"
        self._spec = spec

    def refuse_if_used(self) -> None:
        if self.last.exists():
            raise InputError(
                f"{self.path} holds a run; resume it (--resume) or choose a new folder"
            )
        for file in (self.best, self.clone, self.last):
            for taken in (file, file.with_suffix(".json"), self.path / RUN_RECORD):
                if taken.exists():
                    raise InputError(f"training would replace {taken}; choose a new folder")

    def create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {self.path}: {error.strerror}") from None

    def write_policy(
        self, file: Path, tensors: Mapping[str, Array], settings: Settings, progress: Progress
    ) -> None:
        write_checkpoint(file, self._spec, tensors, _facts(settings, progress))

    def write_state(
        self, tensors: Mapping[str, Array], settings: Settings, progress: Progress
    ) -> None:
        self.write_policy(self.last, tensors, settings, progress)
        record = {"format": RUN_FORMAT, "version": RUN_VERSION, "env": self._spec.env_id}
        text = json.dumps(record | _facts(settings, progress), indent=1)
        write_atomically(self.path / RUN_RECORD, text.encode())

    def write_member(self, name: str, tensors: Mapping[str, Array]) -> None:
        self._member(name).parent.mkdir(exist_ok=True)
        write_checkpoint(self._member(name), self._spec, tensors, {})

    def read_member(self, name: str) -> dict[str, Array]:
        return read_checkpoint(self._member(name), self._spec).tensors

    def read_best(self) -> dict[str, Array]:
        return read_checkpoint(self.best, self._spec).tensors

    def _member(self, name: str) -> Path:
        return self.path / "league" / f"{name}{SUFFIX}"

    def read_state(self) -> tuple[dict[str, Array], Settings, Progress]:
        if not self.last.exists():
            raise InputError(f"{self.path} holds no run to resume")
        tensors, card = read_checkpoint(self.last, self._spec)
        try:
            settings = validated(Settings, card.get("settings"))
            return tensors, settings, validated(Progress, card.get("progress"))
        except InputError as error:
            raise InputError(f"{self.last}: {error}") from None


def _facts(settings: Settings, progress: Progress) -> dict[str, Any]:
    versions = {"python": platform.python_version(), **{name: _version(name) for name in _PACKAGES}}
    return {
        "settings": settings.model_dump(mode="json"),
        "progress": progress.model_dump(mode="json"),
        "versions": versions,
    }


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
