"""The rules in force as numbers, and the graph. Both are fixed by the scenario."""

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Graph, Setup
from petrograd.envs.red_and_white.observation.features import FEATURES, FIRST_EXIT, FIRST_OBJECTIVE
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.state import SHOWN

_HALF = 8.0  # the figure that shows as a half
_EDGE_KINDS = ("friend", "enemy", "objective", "exit")


def write_shown(r: Record) -> None:
    """Every figure of the pieces, the charts and the routes, brought into (-1, 1)."""
    rules = np.frombuffer(r.tables, r.tables.dtype)[list(SHOWN["rules"][0].names or ())]
    tables = r.profiles, r.tables.weapons, r.routes, r.rectangles, rules
    for key, table in zip(SHOWN, tables, strict=True):
        figures = structured_to_unstructured(table, np.float32)
        r.shown[key][:] = figures / (abs(figures) + _HALF)


def graph(setup: Setup) -> Graph:
    """Each piece is joined to every other, to each objective, and to the exits that it may use."""
    r, pieces = setup.rules[0], PieceNames(setup.document).names
    objectives, count = list(setup.document.get("objectives", ())), len(pieces)
    names = [""] * FEATURES.board_rows
    names[:count] = pieces
    names[FIRST_OBJECTIVE : FIRST_OBJECTIVE + len(objectives)] = objectives
    names[FIRST_EXIT : FIRST_EXIT + r.n_exits] = (f"exit {n + 1}" for n in range(r.n_exits))
    kinds, sides = np.full((len(names), len(names)), -1), r.profiles["side"][:count]
    kinds[:count, :count] = sides[:, None] != sides
    np.fill_diagonal(kinds, -1)
    kinds[:count, FIRST_OBJECTIVE : FIRST_OBJECTIVE + len(objectives)] = _EDGE_KINDS.index(
        "objective"
    )
    kinds[:count, FIRST_EXIT:] = np.where(
        r.profiles["exits"][:count], _EDGE_KINDS.index("exit"), -1
    )
    kinds[FIRST_EXIT + r.n_exits :] = kinds[:, FIRST_EXIT + r.n_exits :] = -1
    kinds = np.maximum(kinds, kinds.T)
    edges = np.array((kinds >= 0).nonzero(), np.int64)
    return Graph(tuple(names), edges, kinds[*edges], _EDGE_KINDS)
