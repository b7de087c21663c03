"""Where torch learns."""

import torch

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import log_warning
from petrograd.training.settings import Settings


def choose_device(settings: Settings) -> torch.device:
    """`auto` is a GPU that works, unless the run must repeat exactly: CUDA sums in any order."""
    if settings.device != "auto":
        return _tried(settings.device)
    if settings.steps is None and torch.cuda.is_available():
        try:
            return _tried("cuda")
        except InputError as error:
            log_warning(f"training on the CPU, since {error}")
    return torch.device("cpu")


def _tried(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.ones(2, device=device).sum().item()  # a card may hold memory, yet have no kernels
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"device {name!r} cannot be used: {cause}") from None
    return device
