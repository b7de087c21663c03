"""Teaches one network to play each side as a different policy does (policy distillation)."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.registry import game_spec
from petrograd.training.env_setup import EnvSetup
from petrograd.training.policy import Network, widths_of
from petrograd.training.ppo import Learner
from petrograd.training.settings import Settings

# Also matched at a higher temperature, since a search needs the unlikely candidates in order too.
_TEMPERATURES = (1, 3)
_STAGGER = 600  # decisions over which the games' starts are spread


def distil(
    settings: Settings,
    start: Mapping[str, Array],
    teachers: Mapping[str, Path],
    say: Callable[[str], None],
) -> dict[str, Array]:
    """From `start`, learn each side's teacher in the positions that the student reaches.

    Half of the games are against the other side's teacher, and half against the scripts.
    """
    assert settings.steps
    spec = game_spec(settings.game)
    pairs = zip(spec.sides, reversed(spec.sides), strict=True)
    players = [_player(settings, side, teachers[other]) for side, other in pairs]
    student = players[0].network
    student.load_tensors(start)
    for player in players:
        player.network = student
        player.stagger(min(_STAGGER, settings.steps // settings.num_envs), fresh=False)
    models = [_network(read_checkpoint(teachers[side], spec).tensors) for side in spec.sides]
    optimizer = torch.optim.Adam(student.parameters(), fused=True)
    rollouts = max(1, settings.steps // sum(player.rollout_steps for player in players))
    for done in range(rollouts):
        optimizer.param_groups[0]["lr"] = settings.learning_rate * (1 - done / rollouts)
        for player in players:
            player.collect()
        buffers = (player.rollout_buffer.get(settings.batch_size) for player in players)
        for batches in zip(*buffers, strict=True):
            losses = [_loss(student, *pair) for pair in zip(models, batches, strict=True)]
            optimizer.zero_grad()
            torch.stack(losses).sum().backward()
            torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0)
            optimizer.step()
        say(f"{done + 1} of {rollouts} rollouts; losses {losses[0]:.3f} and {losses[1]:.3f}")
    return student.tensors()


def _player(settings: Settings, side: str, opponent: Path) -> Learner:
    """It only plays, and its optimizer goes unused."""
    own = settings.model_copy(update={"side": side})
    env_setup = EnvSetup(own)
    env_setup.opponents = {**env_setup.opponents, str(opponent): sum(env_setup.opponents.values())}
    return Learner(env_setup.batches(own.num_envs), own, derive_seed("join", own.seed, side))


def _network(tensors: Mapping[str, Array]) -> Network:
    sizes = len(tensors["summary_mean"]), len(tensors["candidate_mean"])
    network = Network(*sizes, **widths_of(tensors))
    network.load_tensors(tensors)
    return network.requires_grad_(False)


def _loss(student: Network, teacher: Network, batch: Any) -> Tensor:
    decisions = batch.observations
    own, wanted = (network.log_probabilities(decisions) for network in (student, teacher))
    loss = functional.mse_loss(student.values(decisions.summary), teacher.values(decisions.summary))
    for temperature in _TEMPERATURES:
        logs, target = ((scores / temperature).log_softmax(1) for scores in (own, wanted))
        loss = loss + functional.kl_div(logs, target, reduction="batchmean", log_target=True)
    return loss
