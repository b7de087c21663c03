"""The observation holds the whole position, and the graph follows the scenario."""

import numpy as np
import pytest

from petrograd.envs import new_game
from petrograd.envs.red_and_white.observation.features import FEATURES
from petrograd.envs.red_and_white.state import PIECE, STATUSES

READ_ONLY_IF = {"hit_by": "lost", "from_x": "charged", "from_y": "charged", "rank": "charged"}


def differing(first, second):
    return {key for key in first if not np.array_equal(first[key], second[key])}


@pytest.mark.parametrize("field", [name for name in PIECE.names if name != "in_contact"])
def test_every_field_of_a_piece_shows_on_the_board(field):
    game = new_game("red-and-white", "kakhovka", 1)
    pieces = game.state.pieces
    pieces[READ_ONLY_IF.get(field, field)][3] = field in READ_ONLY_IF
    before = game.observe()["board"]
    pieces[field][3] = 1
    changed = {FEATURES.board[n] for n in (game.observe()["board"] != before)[3].nonzero()[0]}
    assert f"is_{field}" in changed if field in STATUSES else changed


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"tables.morale.raw": 2}, "rules"),
        ({"tables.fire.rifles.dice": 3}, "weapons"),
        ({"terrain": []}, "terrain"),
        ({"turns": 30}, "status"),
    ],
)
def test_the_rules_in_force_and_the_terrain_show(changes, key):
    usual, changed = (
        new_game("red-and-white", "the-winter-steppe", 1, changes=c) for c in ({}, changes)
    )
    assert key in differing(usual.observe(), changed.observe())


def test_candidates_point_into_the_graph():
    game, named = new_game("red-and-white", "the-evacuation", 1), 0
    graph = game.graph
    pairs = set(zip(*graph.edges.tolist(), strict=True))
    assert pairs == {(b, a) for a, b in pairs} and all(graph.names[a] for a, _ in pairs)
    assert {graph.kinds[kind] for kind in graph.edge_kinds} >= {"friend", "enemy", "exit"}
    for _ in range(150):
        seen = game.observe()
        assert len(graph.names) == len(seen["board"])
        for action, (origin, target) in enumerate(seen["targets"][: len(game.legal_actions())]):
            assert graph.names[origin] == game.actor
            if (text := game.describe(action)).startswith("fire"):
                assert text.endswith(graph.names[target]) and (origin, target) in pairs
                named += 1
        game.step(game.legal_actions()[-2:][0])
    assert named
