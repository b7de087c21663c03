"""The report as one HTML page. It runs no script and loads nothing."""

import base64
import re
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from petrograd.evaluation.report import charts
from petrograd.evaluation.report.maps import fight_map
from petrograd.evaluation.report.parts import Effects, Report, UnroundedFloat
from petrograd.evaluation.report.typical_games import Replay


def render(report: Report, stems: Sequence[str], replays: Mapping[str, Sequence[Replay]]) -> str:
    """`stems` name the parts' files, in the parts' order."""
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "cell": _cell,
        "tint": _tint,
        "download": _download,
        "breakable": _breakable,
    }
    templates.globals |= {"curves": charts.curves, "colour": charts.colour, "reach": _reach}
    templates.globals |= {"fight_map": fight_map, "kind": lambda part: type(part).__name__}
    names = iter(stems)
    sections = [(s, [(next(names), part) for part in s.parts]) for s in report.sections]
    page = templates.get_template("report.html")
    return page.render(report=report, sections=sections, replays=replays)


def _cell(value: object) -> str:
    if isinstance(value, bool | UnroundedFloat) or not isinstance(value, Real):
        return "" if value is None else str(value)
    if isinstance(value, Integral):
        return f"{int(value):,}"
    size = abs(float(value))
    return f"{float(value):,.{3 if size <= 1 else 1 if size < 100 else 0}f}"


def _breakable(heading: str) -> Markup:
    """A long key may wrap after an underscore or a colon."""
    return Markup("<wbr>").join(re.split("(?<=[_:])", heading))


def _tint(score: float) -> str:
    """Blue above a half and orange below, which colour-blind readers can tell apart."""
    hue = "43, 108, 163" if score > 0.5 else "217, 119, 43"
    return f"rgba({hue}, {abs(score - 0.5) * 1.15:.2f})"


def _reach(part: Effects) -> float:
    """How far the axis runs either side of zero."""
    ends = [abs(end) for _, effect in part.rows for end in effect["interval"]]
    return 1.05 * float(max(ends, default=0)) or 1.0


def _download(content: bytes) -> str:
    return f"data:application/json;base64,{base64.b64encode(content).decode()}"
