"""A picture of the table."""

import numpy as np
from PIL import Image, ImageDraw

from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.victory import HOLDING, points
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.position import moment, outcome

_SIZE = (864, 648)  # the table is scaled to fit, so that every scenario gives one shape of frame
_CAPTION = 24
_GROUND = np.array([(206, 214, 164), (196, 178, 128), (104, 148, 96), (150, 138, 130),
                    (132, 104, 72), (166, 136, 96), (112, 112, 124), (134, 176, 214)],
                   np.uint8)  # fmt: skip
_INK, _PAPER = (30, 30, 30), (250, 250, 245)
_COLOURS = ((196, 40, 40), _PAPER, (120, 120, 120))  # Red, White, neither
_SYMBOLS = ("I", "C", "MG", "M", "G", "T", "AC", "AT", "GB", "S", "Tr", "Tk", "W")


class _Canvas:
    """Draws in inches from the south-west corner."""

    def __init__(self, r: Record) -> None:
        self.image = Image.new("RGB", (_SIZE[0], _SIZE[1] + _CAPTION), _PAPER)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.scale = min(_SIZE[0] // int(r.width), _SIZE[1] // int(r.depth))
        self._depth = int(r.depth)

    def at(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale, _CAPTION + (self._depth - y) * self.scale

    def box(self, thing: Record, half_x: float, half_y: float) -> list[tuple[float, float]]:
        x, y = thing.x, thing.y
        return [self.at(x - half_x, y + half_y), self.at(x + half_x, y - half_y)]


def draw(setup: Setup, g: Record) -> Array:
    r, piece_names = setup.rules[0], PieceNames(setup.document)
    canvas = _Canvas(r)
    _draw_ground(canvas, g, r)
    for objective, holder in zip(r.objectives[: r.n_objectives], g.holders, strict=False):
        canvas.pen.ellipse(canvas.box(objective, HOLDING, HOLDING), None, _COLOURS[holder], 2)
        canvas.pen.text(canvas.at(objective.x, objective.y + 2.3), str(objective.value), _INK)
    for area in g.areas[: g.n_areas]:
        canvas.pen.rectangle(canvas.box(area, area.half_x, area.half_y), (240, 140, 0, 110), _INK)
    for p, tag in enumerate(piece_names.tags):
        if g.pieces[p].place == k.ON_TABLE:
            _draw_piece(canvas, g.pieces[p], r.profiles[p], tag)
    state = outcome(g.winner, g.ending) if g.over else f"{k.SIDES[g.active]}, {moment(setup, g)}"
    score = f"Red {points(g, r, k.RED)}, White {points(g, r, k.WHITE)}"
    canvas.pen.text((6, 6), f"Turn {g.round} of {r.turns}    {score}    {state}", _INK)
    return np.array(canvas.image)


def _draw_ground(canvas: _Canvas, g: Record, r: Record) -> None:
    terrain = np.where(np.unpackbits(g.cut_wire, 1, bitorder="little"), k.OPEN, r.terrain)
    cells = _GROUND[terrain[: r.width, : r.depth].T[::-1]]
    ground = cells.repeat(canvas.scale, 0).repeat(canvas.scale, 1)
    canvas.image.paste(Image.fromarray(ground), (0, _CAPTION))
    for route in r.routes[: r.n_routes]:
        line = [canvas.at(route.x[n], route.y[n]) for n in range(route.n)]
        if route.kind == k.HIGHWAY:
            canvas.pen.line(line, (232, 218, 184, 170), 2 * canvas.scale, "curve")
        elif route.kind == k.RAILWAY:
            canvas.pen.line(line, _INK, 2)


def _draw_piece(canvas: _Canvas, piece: Record, profile: Record, tag: str) -> None:
    pen, fill, (x, y) = canvas.pen, _COLOURS[profile.side], canvas.at(piece.x, piece.y)
    if profile.type == k.LEADER:
        shift = canvas.scale * (piece.carrier != k.NONE)
        pen.regular_polygon((x + shift, y - shift, 6), 3, fill=fill, outline=_INK)
        return
    nose = canvas.at(piece.x + 1.5 * piece.facing_x, piece.y + 1.5 * piece.facing_y)
    pen.line([(x, y), nose], _INK, 2)
    shape = pen.rectangle if profile.type >= k.TANK else pen.ellipse
    shape(canvas.box(piece, 1, 1), fill, _INK)
    symbol = _SYMBOLS[profile.type]
    on_foot = profile.type == k.CAVALRY and not piece.mounted
    limbered = profile.type == k.BATTERY and piece.readiness[k.GUNS] == k.PACKED
    label = f"{symbol.lower() if on_foot or limbered else symbol}{piece.stands}"
    pen.text((x, y), label, _INK if profile.side == k.WHITE else _PAPER, anchor="mm")
    marks = "!" * bool(piece.falling_back) + "*" * bool(piece.pinned)
    pen.text((x, y + canvas.scale), tag + marks, _INK, anchor="ma")
