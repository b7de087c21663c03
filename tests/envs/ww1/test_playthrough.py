"""A recorded game, so that any change to the rules shows as a difference in its text.

The lines that start with "> " are orders. `PETROGRAD_RECORD=1` plays them again and writes down
what now follows, dropping any that have become illegal.
"""

import os
from contextlib import suppress
from pathlib import Path

from petrograd.envs import IllegalOrder, new_game

RECORD = Path(__file__).with_name("playthrough.txt")


def transcript(orders):
    game = new_game("1914", seed=1914)
    lines = game.log()
    for order in orders:
        game = game.copy()  # a copy's log starts empty
        with suppress(IllegalOrder):
            game.order(order)
            lines += [f"> {order}", *game.log()]
    return [*lines, "", *str(game).splitlines()]


def test_the_recorded_game_plays_out_as_written():
    recorded = RECORD.read_text(encoding="utf-8").splitlines()
    played = transcript(line[2:] for line in recorded if line.startswith("> "))
    if os.environ.get("PETROGRAD_RECORD"):
        RECORD.write_text("\n".join([*played, ""]), encoding="utf-8")
    else:
        assert played == recorded
    assert any("Russia signs the armistice" in line for line in played)
