"""Charts, as SVG to put in a page."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from petrograd.evaluation.report.parts import Curves, Series

INK, FAINT, RULE = "#26221c", "#6d6557", "#e4ddcd"
_COLOURS = ("#2b6ca3", "#d9772b", "#3d8b6e", "#a8323a", "#7a5ea8", "#c9a227", "#6fb1d6", "#8a6a4a",
            "#d98cb3", "#8c9199", "#1d3b57", "#a5bd5c")  # fmt: skip
_STYLE: Any = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "petrograd",  # one result gives one file
    "text.parse_math": False,  # a dollar sign is a dollar sign
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": FAINT,
    "axes.axisbelow": True,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "ytick.major.size": 0,
    "grid.color": RULE,
}


def colour(part: Curves, index: int) -> str:
    colours = part.colours or _COLOURS
    return colours[index % len(colours)]


@contextmanager
def styled_axes(width: float, height: float) -> Iterator[Axes]:
    """Axes in the report's style. Call `svg` before leaving."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield Figure((width, height), layout="constrained").subplots()


def svg(axes: Axes) -> Markup:
    figure, text = axes.get_figure(), io.StringIO()
    assert isinstance(figure, Figure)
    blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.savefig(text, format="svg", transparent=True, metadata=blank)
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])  # matplotlib escapes text


def curves(part: Curves) -> Markup:
    xs = list(dict.fromkeys(x for series in part.series for x in series.x))
    named = any(isinstance(x, str) for x in xs)
    at = {x: float(n if named else x) for n, x in enumerate(xs)}
    with styled_axes(5.6, 3.3) as axes:
        if part.stacked:
            _bars(axes, part, at)
        else:
            for n, series in enumerate(part.series):
                shift = 0.4 * ((n + 0.5) / len(part.series) - 0.5) if named else 0
                _line(axes, series, [at[x] + shift for x in series.x], colour(part, n), named)
        if named:
            labels = [_short(str(x), 22) for x in xs]
            slant: Any = {"rotation": 30, "ha": "right"} if len("".join(labels)) > 50 else {}
            axes.set_xticks(range(len(xs)), labels, **slant)
            axes.set_xlim(-0.5, max(len(xs), 1) - 0.5)
        elif all(x.is_integer() for x in at.values()):
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        if part.share:
            axes.set_ylim(-0.02 * (not part.stacked), 1.02)
            axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
            if not part.stacked:
                axes.axhline(0.5, color=FAINT, linewidth=0.8, linestyle=(0, (4, 3)), zorder=1)
        axes.set(xlabel=_short(part.x_label, 60), ylabel=_short(part.y_label, 36))
        axes.grid(axis="y")
        return svg(axes)


def _line(axes: Axes, series: Series, xs: list[float], ink: str, named: bool) -> None:
    """Named values have no order, so no line joins them."""
    marker = "o" if named or len(xs) <= 15 else ""
    axes.plot(xs, series.y, marker + ("" if named else "-"), color=ink, markersize=5, linewidth=1.8)
    if series.intervals:
        low, high = np.transpose(series.intervals)
        if named or len(xs) == 1:
            axes.vlines(xs, low, high, ink, linewidth=2)
        else:
            axes.fill_between(xs, low, high, color=ink, alpha=0.16, linewidth=0)


def _bars(axes: Axes, part: Curves, at: dict[Any, float]) -> None:
    places = sorted(at.values())
    width = 0.78 * min(np.diff(places), default=1)
    tops = dict.fromkeys(places, 0.0)
    for n, series in enumerate(part.series):
        bars = {at[x]: y for x, y in zip(series.x, series.y, strict=True) if y}
        axes.bar(
            list(bars), list(bars.values()), width, [tops[x] for x in bars], color=colour(part, n)
        )
        tops |= {x: tops[x] + y for x, y in bars.items()}


def _short(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 1]}…"
