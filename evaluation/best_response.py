"""Training a policy to answer given opponents, as exploiters, sweeps and probes do."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from petrograd.agents.policy.checkpoint import SUFFIX, read_checkpoint
from petrograd.envs.core.io.documents import gathering_warnings
from petrograd.envs.core.spec import Document
from petrograd.envs.registry import game_spec

# A trained policy needs gentler steps than a clone, or PPO's own noise undoes it.
_GENTLE = {"learning_rate": 2e-4, "batch_size": 4096, "exploration": 0.0, "entropy": 0.001}
_INHERITED = ("gamma", "round_gamma", "shaping")  # its value network is right only under these


def check_training_settings(game: str, settings: Mapping[str, Any]) -> None:
    """Refuse bad settings before a folder is claimed for them."""
    from petrograd.training.devices import choose_device
    from petrograd.training.run import initial_settings

    choose_device(initial_settings(game_spec(game), {**settings, "game": game})[0])


def train_response(
    game: str, folder: Path, start: str | Path | None, **settings: Any
) -> dict[str, Any]:
    """The metrics of one run, from the checkpoint `start` or else from a clone of the scripts."""
    from petrograd.training import train

    if settings.get("resume"):
        settings = {key: settings[key] for key in ("resume", "workers", "device")}
    elif start:
        own = read_checkpoint(start, game_spec(game)).card.get("settings", {})
        inherited = {key: own[key] for key in _INHERITED if key in own}
        settings = {"start": str(start), **_GENTLE, **inherited, **settings}
    metrics = train(game, folder, **settings)
    if metrics["interrupted"]:
        raise KeyboardInterrupt
    return metrics


def train_remotely(
    game: str,
    scenarios: Sequence[Document],
    start: bytes | None,
    opponents: Sequence[tuple[bytes | str, float]],
    **settings: Any,
) -> tuple[bytes, int]:
    """A checkpoint and its steps. Files travel as bytes, since a worker may share no disk.

    It trains on the CPU, since many run at once and each would take the GPU's memory.

    :param opponents: names or checkpoints, with their weights. The first is the yardstick.
    """
    # Whoever read the scenarios has given their warnings, under names that the user knows.
    with TemporaryDirectory() as folder, gathering_warnings():

        def stored(name: str, content: bytes) -> str:
            Path(folder, name).write_bytes(content)
            return str(Path(folder, name))

        mix: dict[str, float] = defaultdict(float)
        for n, (agent, weight) in enumerate(opponents):
            mix[agent if isinstance(agent, str) else stored(f"rival{n}{SUFFIX}", agent)] += weight
        files = [stored(f"{n}.json", json.dumps(form).encode()) for n, form in enumerate(scenarios)]
        file = stored(f"start{SUFFIX}", start) if start else None
        given = {"scenario": files, "opponents": dict(mix), "yardstick": next(iter(mix))}
        metrics = train_response(game, Path(folder, "run"), file, device="cpu", **given, **settings)
        return Path(metrics["checkpoint"]).read_bytes(), metrics["steps"]
