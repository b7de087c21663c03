"""A diagram of the position: places at their longitude and latitude, joined by their borders."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import BOARD_DATA, PLACES, POWER_TITLES
from petrograd.envs.ww1.constants import CONTESTED, N_TERRITORIES, NOBODY
from petrograd.envs.ww1.scenario.position import controllers
from petrograd.envs.ww1.text.descriptions import awaited

_SIZE = (1280, 960)
_COLOURS = ("#2e8b57", "#a0522d", "#444444", "#1f5fbf", "#c9a227", "#17a2b8", "#e07b24", "#6b7f2a")
_UNHELD = {NOBODY: "#d8d2c4", CONTESTED: "#d62728"}
# Europe is crowded, so it gets most of the picture.
_LONGITUDES = ((-82, -12, 30, 45, 82), (0.05, 0.14, 0.72, 0.86, 0.98))
_LATITUDES = ((-40, 30, 38, 57, 71), (0.97, 0.74, 0.65, 0.15, 0.05))


@cache
def _points() -> list[tuple[float, float]]:
    places = BOARD_DATA["territories"] + BOARD_DATA["sea_zones"]
    xs = np.interp([place["lon"] for place in places], *_LONGITUDES) * _SIZE[0]
    ys = np.interp([place["lat"] for place in places], *_LATITUDES) * _SIZE[1]
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def draw(setup: Setup, g: Record) -> Array:
    r, points = setup.rules[0], _points()
    picture = Image.new("RGB", _SIZE, "#f4f1e8")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(11)
    for a, b in np.argwhere(np.triu(r.adjacent)).tolist():
        if (a < N_TERRITORIES) == (b < N_TERRITORIES):
            pen.line([points[a], points[b]], "#c4bba6" if a < N_TERRITORIES else "#c5dcee")
    control = controllers(g).tolist()
    for place, (x, y) in enumerate(points):
        if place < N_TERRITORIES:
            radius = 9 if place in r.capital else 5
            colour = _UNHELD.get(control[place]) or _COLOURS[control[place]]
            pen.ellipse([x - radius, y - radius, x + radius, y + radius], colour)
        pen.text(
            (x, y - 9), PLACES[place], "#333333" if place < N_TERRITORIES else "#3b75a3", font, "mb"
        )
        _draw_stacks(pen, font, g.strength[place].tolist(), x, y + 9)
    pen.text((10, 8), f"Round {g.round}: {awaited(g)}", "black", ImageFont.load_default(16))
    for power, name in enumerate(POWER_TITLES):
        pen.text((10, 32 + 14 * power), f"{name}: {g.income[power]} a turn", _COLOURS[power], font)
    return np.array(picture)


def _draw_stacks(
    pen: ImageDraw.ImageDraw, font: Any, counts: list[int], x: float, y: float
) -> None:
    stacks = [(power, count) for power, count in enumerate(counts) if count]
    for slot, (power, count) in enumerate(stacks):
        left = x + 22 * slot - 11 * len(stacks)
        pen.rectangle([left, y, left + 20, y + 12], _COLOURS[power])
        pen.text((left + 10, y + 6), str(count), "white", font, "mm")
