"""The map as a graph."""

import numpy as np

from petrograd.envs.core.spec import Graph, Setup
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import N_PLACES, N_TERRITORIES

_KINDS = ("border", "sea", "coast", "naval_base", "canal")


def graph(setup: Setup) -> Graph:
    r = setup.rules[0]
    at_sea = np.arange(N_PLACES) >= N_TERRITORIES
    kinds = np.where(at_sea[:, None] == at_sea, at_sea, _KINDS.index("coast"))
    for base in r.bases[: r.n_bases]:
        kinds[base.territory, base.zone] = kinds[base.zone, base.territory] = _KINDS.index(
            "naval_base"
        )
    kinds[r.canal.zones, r.canal.zones[::-1]] = _KINDS.index("canal")
    edges = np.array(r.adjacent.nonzero(), np.int64)
    return Graph(PLACES.names, edges, kinds[*edges].astype(np.int64), _KINDS)
