"""An observation as users get it: a dict of arrays."""

import hashlib

import numpy as np

from petrograd.envs.core.actions import DETAILED
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import GameSpec


def whole_keys(spec: GameSpec) -> list[str]:
    return [name for name in spec.engine.WHOLE.names or () if name not in ("episode", "memo")]


def observation_of(
    spec: GameSpec, g: Record, r: Record, side: int, board: bool
) -> dict[str, Array]:
    """Fresh arrays. The candidates' columns are those of the deciding side's set of actions."""
    summary, candidates = spec.features.for_actions(g.actions[g.side]).blank()
    spec.engine.observe(g, r, side, summary, candidates)
    if g.actions[g.side] == DETAILED:
        spec.engine.observe_details(g, r, side, summary, candidates)
    observation = {"candidates": candidates, "summary": summary}
    if board:
        whole = np.zeros(1, spec.engine.WHOLE)
        spec.engine.observe_board(g, r, side, whole[0], True)
        whole["targets"][0, g.n_candidates :] = -1
        observation |= {key: whole[key][0] for key in whole_keys(spec)}
    return dict(sorted(observation.items()))


def position_key(observation: dict[str, Array]) -> bytes:
    """A digest of all but the candidates, which follow from the rest.

    A table of whole numbers lists things such as ships, in an order that means nothing.
    """
    digest = hashlib.sha256()
    for key, array in observation.items():
        if key in ("candidates", "targets"):
            continue
        if array.dtype.kind == "i" and key != "terrain":
            rows = array[: 1 + _filled(array).max(initial=-1) // array.shape[1]]
            digest.update(b"".join(sorted(rows.view(f"V{rows.strides[0]}").ravel().tolist())))
        else:  # most cells are 0, and it takes far longer to digest them than to skip them
            cells = _filled(array)
            digest.update(cells.tobytes() + array.take(cells).tobytes())
        digest.update(key.encode())
    return digest.digest()


def _filled(array: Array) -> Array:
    return np.flatnonzero(array != 0)


@compiled
def clear_targets(whole: Record, count: int) -> None:
    for row in range(count, len(whole.targets)):
        whole.targets[row, 0] = whole.targets[row, 1] = -1
