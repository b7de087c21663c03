"""From `normal` up, an agent does what any player would see at a glance.

Chance may stop a unit from obeying, so each position is played with several dice.
"""

import pytest

from petrograd.agents import make_agent
from petrograd.envs import new_game
from tests.envs.red_and_white.positions import inf, unit

GAME = "red-and-white"
SEATS = {"normal": 20, "hard": 20, "champion": 5}  # games
SIDES = [("red", "white"), ("white", "red")]

pytestmark = pytest.mark.parametrize("level", SEATS)
each_side = pytest.mark.parametrize(("side", "enemy"), SIDES)


def endings(level, side, scenario):
    """The level's games from this position, against `script`."""
    for seed in range(SEATS[level]):
        game = new_game(GAME, scenario, seed)
        agent, script = make_agent(level, GAME, seed), make_agent("script", GAME, seed)
        while not game.over:
            game.step((agent if game.side == side else script).choose(game))
        yield game


def wins(level, side, scenario):
    return sum(game.winner == side for game in endings(level, side, scenario)) / SEATS[level]


def table(side, own, enemy, others, **keys):
    """`side` is at home in the west, and has a leader with its first unit."""
    leader = {"Colonel": {"type": "leader", "at": next(iter(own.values()))["at"]}}
    home = {side: "west", enemy: "east"}
    return {"table": [96, 48], "home": home, side: own | leader, enemy: others, **keys}


@each_side
def test_an_objective_left_open_is_taken(level, side, enemy):
    farm = {"Farm": {"at": [28, 20], "held_by": enemy}}
    scenario = table(side, {"A": inf(20)}, enemy, {"X": inf(94, 46)}, objectives=farm, turns=4)
    assert wins(level, side, scenario) >= 0.8


@each_side
def test_an_objective_that_wins_is_guarded(level, side, enemy):
    farm = {"Farm": {"at": [20, 20], "held_by": side}}
    own = {"A": inf(20, 20, "hmg"), "B": inf(16, 24)}
    scenario = table(side, own, enemy, {"X": unit("cavalry", 44, 30)}, objectives=farm, turns=4)
    assert wins(level, side, scenario) >= 0.8


@each_side
def test_a_beaten_enemy_is_finished_off(level, side, enemy):
    farm = {"Farm": {"at": [34, 20], "held_by": enemy}}
    own = {"A": inf(22, 16), "B": inf(22, 24), "Guns": unit("battery", 14, 20)}
    scenario = table(side, own, enemy, {"X": inf(34, stands=4)}, objectives=farm, turns=5)
    assert wins(level, side, scenario) >= 0.8


def test_the_ships_are_used(level):
    scenario = new_game(GAME, "the-evacuation").position() | {"step": "start"}
    scenario["red"] = {"Late": inf(70, 40, arrives=99)}
    ends = [game.position()["white"].values() for game in endings(level, "white", scenario)]
    places = [piece.get("place") for end in ends for piece in end if "exit_points" in piece]
    assert places.count("exited") >= 0.6 * len(places)  # bad dice can strand a ship
