"""The picture of the table."""

from petrograd.envs import new_game
from petrograd.envs.red_and_white.spec import SPEC
from tests.envs.red_and_white.random_scenarios import random_scenario


def test_every_table_gives_one_shape_of_frame_that_changes_with_play():
    for scenario in (*SPEC.training_scenarios, random_scenario(1)):
        game = new_game(SPEC.name, scenario, 1)
        first = SPEC.draw(game.setup, game.state)
        while not game.over:
            game.step(game.legal_actions()[-2:][0])
        assert (first.shape, first.dtype) == ((672, 864, 3), "uint8")
        assert (first[24:] != SPEC.draw(game.setup, game.state)[24:]).any()
