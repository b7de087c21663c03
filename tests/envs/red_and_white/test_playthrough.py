"""A recorded game, so that a change to a rule shows as a readable difference.

To record it again: python -m tests.envs.red_and_white.test_playthrough
"""

from pathlib import Path

from petrograd.agents import make_agent
from petrograd.envs import new_game

RECORD = Path(__file__).with_name("playthrough.txt")


def start():
    return new_game("red-and-white", "capturing-the-dragon", seed=1919)


def transcript(orders):
    """Each order, marked with >, and what came of it."""
    game, lines, told = start(), [], 0
    for order in [None, *orders]:
        if order:
            game.order(order)
            lines.append(f"> {order}")
        log = game.log()
        lines, told = lines + log[told:], len(log)
    assert game.over
    return "\n".join([*lines, "", str(game), ""])


def test_the_recorded_orders_give_the_recorded_game():
    recorded = RECORD.read_text()
    orders = [text[2:] for text in recorded.splitlines() if text.startswith("> ")]
    assert transcript(orders) == recorded


if __name__ == "__main__":
    game, script, orders = start(), make_agent("script:shock", "red-and-white", 1), []
    while not game.over:
        orders.append(game.describe(script.choose(game)))
        game.order(orders[-1])
    RECORD.write_text(transcript(orders))
