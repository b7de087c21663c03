"""Distances and fronts, worked out once for each map. Only agents and their candidates use them."""

import numpy as np

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    FAR,
    N_PLACES,
    N_TERRITORIES,
    NOBODY,
    OVERSEAS,
    PACE,
    SEA_PACE,
)

_UNREACHABLE = 100  # in moves
_MINED_ZONE_PACES = PACE // 2


def add_geography(r: Record) -> None:
    at_sea = np.arange(N_PLACES) >= N_TERRITORIES
    links = r.adjacent & (at_sea[:, None] == at_sea)
    r.distance[:] = _shortest(links, np.ones(N_PLACES), _UNREACHABLE)
    r.nearest[:] = np.argsort(r.distance, axis=1, kind="stable")
    neutral = r.minor & (r.aligned == NOBODY)
    entering = PACE + neutral * (PACE + np.minimum(r.value, 4) * PACE // 2)
    r.march[:] = _shortest(links[:N_TERRITORIES, :N_TERRITORIES], entering, 2 * FAR)
    for side in (CENTRAL, ALLIES):
        entering = np.full(N_PLACES, SEA_PACE)
        for base in r.bases[: r.n_bases]:
            if r.side[r.owner[base["territory"]]] != side:
                entering[base["zone"]] = SEA_PACE + _MINED_ZONE_PACES
        r.voyage[side] = _shortest(links, entering, 2 * FAR)
    _assign_fronts(r)


def _shortest(links: Array, entering: Array, unreachable: int) -> Array:
    """Floyd-Warshall, as [to, from]. Importing SciPy for it would slow every start."""
    lengths: Array = np.where(links, entering[:, None], unreachable).astype(np.int16)
    np.fill_diagonal(lengths, 0)
    for via in range(len(lengths)):
        np.minimum(lengths, lengths[:, via, None] + lengths[via], out=lengths)
    return lengths


def _assign_fronts(r: Record) -> None:
    """Land belongs to its owner's front, or the nearest capital's; remote land is overseas."""
    for territory in range(N_TERRITORIES):
        distances = r.distance[r.capital[:OVERSEAS], territory]
        owner, aligned = r.owner[territory], r.aligned[territory]
        front = next((p for p in (owner, aligned) if 0 <= p < OVERSEAS and distances[p] <= 3), None)
        if front is None:
            front = int(distances.argmin()) if distances.min() <= 4 else OVERSEAS
        r.front[territory] = front
