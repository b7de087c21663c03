"""Render modes."""

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.names import unknown_name

MODES = ["ansi", "rgb_array"]  # gym.make adds "human", as a window on the picture
METADATA = {"render_modes": MODES, "render_fps": 4}


def checked_mode(mode: str | None, modes: list[str] = MODES) -> str | None:
    if mode is not None and mode not in modes:
        raise InputError(unknown_name("render mode", mode, modes))
    return mode


def render(game: Game, mode: str | None) -> str | Array | None:
    if mode == "rgb_array":
        draw = game.spec.draw
        return draw(game.setup, game.state) if draw else _picture_of(str(game))
    if mode == "human":
        print(game)
    return str(game) if mode == "ansi" else None


def _picture_of(text: str) -> Array:
    """The picture of a game that draws none of its own."""
    import numpy as np
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (960, 1280), "white")
    ImageDraw.Draw(image).multiline_text((8, 8), text, "black")
    return np.array(image)
