"""What a piece is just now, what it sees, and whether it can act."""

import numpy as np

from petrograd.envs.core.jit.decorators import entry
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.sandbox import Order, Sandbox
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.bombardment import gunner_refusal, reaches
from petrograd.envs.red_and_white.rules.spotting import has_view
from petrograd.envs.red_and_white.rules.units import armed_stands

_FLAGS = ("inactive", "shaken", "pinned", "falling_back", "immobile", "spent", "fired", "moved",
          "done")  # fmt: skip


def statuses(sandbox: Sandbox, p: int) -> list[str]:
    """In the words of the scenario form."""
    piece, kind = sandbox.pieces[p], sandbox.profiles["type"][p]
    words = [flag for flag in _FLAGS if piece[flag]]
    words += ["dismounted"] * bool(kind == k.CAVALRY and not piece["mounted"])
    for arm in (k.MACHINE_GUNS, k.GUNS):
        readiness = piece["readiness"][arm]
        if readiness != k.READY and armed_stands(sandbox.g, sandbox.r, p, arm):
            limbered = readiness == k.PACKED and arm == k.GUNS and kind != k.MORTAR_UNIT
            words.append("limbered" if limbered else k.READINESS[readiness])
    return words + ["silenced"] * bool(piece["silenced"])


def gunners(sandbox: Sandbox) -> list[int]:
    """The units that could join a bombardment now."""
    units = sandbox.units(int(sandbox.g.side))
    return [u for u in units if not gunner_refusal(sandbox.g, sandbox.r, u)]


def idle_because(sandbox: Sandbox, p: int) -> int:
    """The refusal that leaves a piece no choice in this step, or ALLOWED."""
    step = sandbox.g.step
    if step == k.BOMBARDMENT:
        return gunner_refusal(sandbox.g, sandbox.r, p)
    if step in (k.LEADERS, k.MOVEMENT):
        kind = k.LAND if sandbox.pieces["place"][p] == k.ABOARD else k.MOVE
        why = sandbox.refusal(Order(*sandbox.at(p), kind, p))
        return no.ALLOWED if why == no.NOT_FREE else why
    # No unit may fire at itself, so any other refusal is the firer's own.
    if (why := sandbox.refusal(Order(kind=k.SHOOT, unit=p, target=p))) != no.NO_ENEMY:
        return why
    shots = (Order(0, 0, kind, p, t) for t in sandbox.enemies(p) for kind in (k.SHOOT, k.SHELL))
    return no.NO_ENEMY if all(map(sandbox.refusal, shots)) else no.ALLOWED


def field_of_view(sandbox: Sandbox, u: int, bombarding: bool) -> Array:
    """The cells whose centres a unit has in view, or could bombard."""
    cells = np.zeros((sandbox.r.width, sandbox.r.depth), bool)
    _write_field_of_view(sandbox.g, sandbox.r, u, bombarding, cells)
    return cells


@entry
def _write_field_of_view(g: Record, r: Record, u: int, bombarding: bool, cells: Array) -> None:
    for i in range(r.width):
        for j in range(r.depth):
            x, y = i + 0.5, j + 0.5
            cells[i, j] = reaches(g, r, u, x, y) if bombarding else has_view(g, r, u, x, y)
