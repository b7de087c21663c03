"""Maps of the fighting."""

from typing import Any

from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize

from petrograd.envs.registry import game_part
from petrograd.evaluation.report.charts import FAINT, styled_axes, svg
from petrograd.evaluation.report.parts import FightMap

_HEAT = LinearSegmentedColormap.from_list("heat", ["#f3ead2", "#eeb86a", "#d1552f", "#7a1622"])


def fight_map(part: FightMap) -> Markup | None:
    """None for a game that has no map."""
    if (game := game_part(part.game, "report_map")) is None:
        return None
    heat = ScalarMappable(Normalize(0, max(part.weights.values(), default=0) or 1), _HEAT)
    with styled_axes(6.4, 4.9) as axes:
        axes.set_aspect("equal")
        axes.set_axis_off()
        game.draw(axes, part.setup, part.weights, heat)
        _add_scale(axes, heat, f"{part.unit}, in {game.LOSSES}")
        return svg(axes)


def _add_scale(axes: Axes, heat: ScalarMappable, unit: str) -> None:
    figure: Any = axes.get_figure()
    scale = figure.colorbar(heat, ax=axes, location="bottom", shrink=0.5, aspect=30, pad=0.02)
    scale.outline.set_visible(False)
    scale.set_label(unit, color=FAINT)
