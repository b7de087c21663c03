"""The drawn map agrees with the board."""

import json
import re
from functools import reduce
from itertools import combinations

import numpy as np
import pytest
import shapely

from petrograd.envs.ww1.board import BOARD_DATA, PLACES
from tests.helpers import ROOT

MAP = json.loads((ROOT / "envs/ww1/data/map.json").read_text("utf-8"))
LINKS = {
    frozenset(pair)
    for kind in ("land_links", "impassable_borders", "sea_links", "coasts")
    for pair in BOARD_DATA[kind]
}


def shape_of(path):
    steps = [np.array(re.findall(r"-?\d+", ring), int) for ring in path.split("M")[1:]]
    rings = [shapely.Polygon(ring.reshape(-1, 2).cumsum(axis=0)) for ring in steps]
    return reduce(shapely.symmetric_difference, rings)


@pytest.fixture(scope="module")
def shapes():
    return {name: shape_of(MAP["places"][name]["path"]) for name in PLACES.names}


def test_shapes_share_a_border_exactly_where_the_board_has_one(shapes):
    shared = {
        frozenset((a, b)): shapes[a].boundary.intersection(shapes[b].boundary).length
        for a, b in combinations(shapes, 2)
    }
    assert {pair for pair, length in shared.items() if length > 0} == LINKS
    assert {frozenset(border["between"]) for border in MAP["borders"]} == LINKS
    # Only at Suez and Gibraltar is a border too short to be seen at a glance.
    assert {pair for pair in LINKS if shared[pair] < 30} <= {
        frozenset(("SZ 19", "SZ 28")),
        frozenset(("SZ 14", "SZ 16")),
    }


def test_shapes_fill_the_board_without_overlapping(shapes):
    board = MAP["width"] * MAP["height"]
    assert sum(shape.area for shape in shapes.values()) == board
    assert shapely.union_all(list(shapes.values())).area == board


def test_each_anchor_is_inside_its_shape(shapes):
    for name, shape in shapes.items():
        assert shape.contains(shapely.Point(MAP["places"][name]["anchor"])), name
