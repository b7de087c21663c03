"""The board of 1914, each place shaded by its weight."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import PLACES, ZONES
from petrograd.evaluation.report.charts import INK
from petrograd.evaluation.report.maps.labels import add_labels

LOSSES = "IPCs"

_NAMED = 8
_SEA = "#dde8ee"
_MARGIN = 260  # around the places that must show, in the map's units
_WORTH_SHOWING = 0.15  # of the heaviest weight
_STRIDE = 3  # of an outline's points; the page stays small, and no eye can tell at this scale


@cache
def _map() -> Any:
    return json.loads((files("petrograd.envs.ww1") / "data" / "map.json").read_text("utf-8"))


def draw(axes: Axes, setup: Setup, weights: Mapping[str, float], heat: ScalarMappable) -> None:
    places, most = _map()["places"], max(weights.values(), default=0)
    ranked = sorted((name for name in weights if weights[name] > 0), key=lambda n: -weights[n])
    shown = [places[name]["anchor"] for name in ranked if weights[name] > _WORTH_SHOWING * most]
    (left, top), (right, bottom) = _view(shown)
    for name in sorted(places, key=lambda name: name not in ZONES):
        outline, weight = _outline(name), weights.get(name, 0.0)
        low, high = np.min(outline.vertices, 0), np.max(outline.vertices, 0)
        if low[0] < right and high[0] > left and low[1] < bottom and high[1] > top:
            calm = name in ZONES and weight <= 0.03 * most
            fill: Any = _SEA if calm else heat.to_rgba(np.array(weight))
            edge = "#ffffff" if name in ZONES else "#a39880"
            axes.add_artist(PathPatch(outline, facecolor=fill, edgecolor=edge, linewidth=0.4))
    axes.set(xlim=(left, right), ylim=(bottom, top))
    capitals = np.array([places[PLACES[n]]["anchor"] for n in setup.rules[0]["capital"]])
    axes.scatter(
        capitals[:, 0], capitals[:, 1], s=46, marker="*", c=INK, edgecolors="white", linewidths=0.4
    )
    anchors = {name: places[name]["anchor"] for name in ranked[:_NAMED]}
    add_labels(axes, [(name, x, y) for name, (x, y) in anchors.items()])


def _view(anchors: list[list[float]]) -> tuple[Any, Any]:
    """Europe, and as much beyond it as holds these points."""
    x, y, width, height = _map()["views"]["Europe"]
    around = [np.add(anchor, margin) for anchor in anchors for margin in (-_MARGIN, _MARGIN)]
    corners = np.array([(x, y), (x + width, y + height), *around])
    return corners.min(0), corners.max(0)


@cache
def _outline(name: str) -> Path:
    """A place's SVG path: rings of one absolute point and then relative ones.

    matplotlib fills by winding, so a ring within another must run the other way.
    """
    rings = []
    for text in _map()["places"][name]["path"].split("M")[1:]:
        points = np.array(re.findall(r"-?[\d.]+", text), float).reshape(-1, 2).cumsum(0)
        rings.append(points[::_STRIDE] if name not in ZONES and len(points) > 60 else points)
    paths = []
    for ring in rings:
        depth = sum(Path(other).contains_point(ring[0]) for other in rings if other is not ring)
        area = np.sum(ring[:, 0] * np.roll(ring[:, 1], 1) - ring[:, 1] * np.roll(ring[:, 0], 1))
        turned = ring[::-1] if (area > 0) == (depth % 2 == 1) else ring
        paths.append(Path(np.vstack([turned, turned[:1]]), closed=True))
    return Path.make_compound_path(*paths)
