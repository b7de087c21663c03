"""The text of each page that is generated, whole or in part."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from petrograd.agents.levels import shipped_path
from tools.manual.features import feature_tables
from tools.manual.flags import command_tables
from tools.manual.measurements import ROOT, Measurement, matching, sections

GAMES = {"1914": "1914", "red-and-white": "Red & White"}
_GENERATED = re.compile(r"(?<=<!-- tools\.manual -->\n).*?(?=<!-- end -->)", re.DOTALL)


def generated_pages() -> dict[Path, str]:
    parts = {
        "README.md": _render("headlines.md"),
        "docs/reference.md": command_tables(),
        **{f"docs/{game}/reference.md": feature_tables(game) for game in GAMES},
    }
    pages = {ROOT / name: _with_part(ROOT / name, part) for name, part in parts.items()}
    return pages | {ROOT / "docs/results.md": _render("results.md") + "\n"}


def _with_part(page: Path, part: str) -> str:
    before, after = _GENERATED.split(page.read_text(encoding="utf-8"))
    return f"{before}\n{part}\n\n{after}"


def _render(template: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters |= {"score": _score, "spread": _spread, "count": "{:,}".format}
    environment.filters |= {"machines": _machines, "two_places": "{:.2f}".format, "gap": _gap}
    cards = {game: shipped_path(game).with_suffix(".json").read_bytes() for game in GAMES}
    scores = {game: json.loads(card)["scores"] for game, card in cards.items()}
    unmeasured = [
        f"`{section}/{name}`"
        for section, name, stored in matching(["*"])
        if stored.get("keep") and not stored["result"]
    ]
    page = environment.get_template(template)
    return page.render(sections(), games=GAMES, cards=scores, unmeasured=unmeasured).rstrip()


def _score(figures: Mapping[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{figures['score']:.2f} ({low:.2f}-{high:.2f})"


def _gap(figures: Mapping[str, Any]) -> str:
    low, high = figures["interval"]
    return f"{figures['difference']:z.2f} ({low:z.2f} to {high:z.2f})"


def _spread(figures: Mapping[str, float], unit: int = 1, digits: int = 1) -> str:
    median, low, high = (f"{figures[key] / unit:.{digits}f}" for key in ("median", "min", "max"))
    return f"{median} ({low}-{high})"


def _machines(section: Mapping[str, Measurement]) -> str:
    return ", and on ".join(
        dict.fromkeys(stored["machine"] for stored in section.values() if stored["result"])
    )
