"""Names on a map."""

from collections.abc import Iterable

from matplotlib.axes import Axes

from petrograd.evaluation.report.charts import INK

_PLATE = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.75, "linewidth": 0}
_LETTER, _LINE = 0.013, 0.032  # roughly, as shares of the map's longer side


def add_labels(axes: Axes, labels: Iterable[tuple[str, float, float]]) -> None:
    """Each under its point, unless it would cover an earlier one."""
    size = max(abs(high - low) for low, high in (axes.get_xlim(), axes.get_ylim()))
    taken: list[tuple[float, float, float]] = []
    for name, x, y in labels:
        text = " ".join(name.split())[:24]
        half = _LETTER * size * len(text) / 2
        if all(abs(x - x2) > half + half2 or abs(y - y2) > _LINE * size for x2, y2, half2 in taken):
            taken.append((x, y, half))
            axes.annotate(text, (x, y), (0, -5), textcoords="offset points", ha="center", va="top",
                          fontsize=8, color=INK, bbox=_PLATE, in_layout=False)  # fmt: skip
