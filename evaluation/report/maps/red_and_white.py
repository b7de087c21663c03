"""A table of Red & White, with a disc at each point whose area is its weight."""

from collections.abc import Mapping
from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path

from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.victory import HOLDING
from petrograd.evaluation.report.charts import INK
from petrograd.evaluation.report.maps.labels import add_labels

LOSSES = "stands"

# By terrain, and paler than the table, so that the fighting stands out.
_GROUND = ("#e9edd9", "#dfd3b4", "#b4cbaa", "#bdb6b0", "#b9a68f", "#ccb99d", "#b0b0ba", "#bfd8e8")
_LARGEST = 1.9  # a disc's radius, in inches


def draw(
    axes: Axes, setup: Setup, weights: Mapping[tuple[float, float], float], heat: ScalarMappable
) -> None:
    r, most = setup.rules[0], max(weights.values(), default=0)
    axes.fill([0, r.width, r.width, 0], [0, 0, r.depth, r.depth], _GROUND[k.OPEN])
    terrain = r.terrain[: r.width, : r.depth]
    for kind in sorted(set(np.unique(terrain).tolist()) - {k.OPEN}):
        axes.add_artist(PathPatch(_cells(terrain == kind), facecolor=_GROUND[kind], linewidth=0))
    for route in r.routes[: r.n_routes]:
        line = route.x[: route.n], route.y[: route.n]
        if route.kind == k.HIGHWAY:
            axes.plot(*line, color="#fffaf0", linewidth=5, zorder=2)
        elif route.kind == k.RAILWAY:
            axes.plot(*line, color="#6d6557", linewidth=1, linestyle=(0, (4, 2)), zorder=2)
    for point, weight in sorted(weights.items(), key=lambda entry: entry[1]):
        if weight > 0.005 * most:
            radius, fill = _LARGEST * (weight / most) ** 0.5, heat.to_rgba(np.array(weight))
            axes.add_artist(Circle(point, radius, fc=fill, ec="#7a1622", linewidth=0.3, zorder=3))
    axes.set(xlim=(0, r.width), ylim=(0, r.depth))
    objectives = list(zip(setup.document.get("objectives", ()), r.objectives, strict=False))
    for _, at in objectives:
        axes.add_artist(Circle((at.x, at.y), HOLDING, fill=False, ec=INK, linewidth=0.8, zorder=3))
    add_labels(axes, [(name, at.x, max(at.y - HOLDING, 3)) for name, at in objectives])


def _cells(mask: Array) -> Path:
    """One rectangle for each run of cells in a column."""
    boxes = []
    for x, column in enumerate(mask.tolist()):
        top = 0
        for inside, run in groupby(column):
            y, top = top, top + len(list(run))
            if inside:
                boxes.append(
                    Path([(x, y), (x + 1, y), (x + 1, top), (x, top), (x, y)], closed=True)
                )
    return Path.make_compound_path(*boxes)
