"""A roll's modifiers: a tuple of their values, in the order of `events.MODIFIERS`."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import events

Modifiers = tuple[int, ...]


@compiled
def applied(value: int, times: int) -> int:
    """Always 64 bits wide, since a compiled loop needs a tuple of one type."""
    return 0 + value * times


@compiled
def total(modifiers: Modifiers) -> int:
    result = 0
    for value in modifiers:
        result += value
    return result


@compiled
def log_modifiers(g: Record, u: int, roll: int, modifiers: Modifiers) -> None:
    for which in range(len(modifiers)):
        if modifiers[which]:
            log_event(g, events.MODIFIER, u, roll, which, modifiers[which])
