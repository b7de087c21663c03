"""H21: the endings that make a short scenario."""

import pytest

from petrograd.envs import InputError, new_game
from tests.envs.ww1.positions import Table

BY_REVOLUTION = {"central": {"by_revolution": True}}
RING = dict.fromkeys(("Poland", "Livonia", "Belarus", "Ukraine"), "germany")


@pytest.mark.parametrize(("victory", "winner"), [(BY_REVOLUTION, "central"), ({}, None)])
def test_h21_the_armistice_can_win_the_game_at_the_end_of_russias_turn(victory, winner):
    game = Table("russia", {}, control=RING, victory=victory).play("end turn").game
    assert game.position()["armistice"]
    assert (game.over, game.winner) == (winner is not None, winner)


def test_h21_a_declined_armistice_wins_nothing():
    table = Table(
        "russia", {}, control=RING, victory=BY_REVOLUTION, options={"revolution": "errata"}
    )
    assert not table.play("end turn", "decline armistice").game.over


@pytest.mark.parametrize("side", ["central", "allies"])
@pytest.mark.parametrize("last_round", [5, 6])
def test_h21_a_side_can_win_by_holding_out_until_the_rounds_run_out(side, last_round):
    victory, options = {side: {"by_holding_out": True}}, {"max_rounds": last_round}
    game = Table("usa", {}, victory=victory, options=options).play("end turn").game
    assert game.winner == (side if last_round == 5 else None)


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"victory": {"allies": {"by_revolution": True}}}, "only the Central Powers"),
        ({"victory": BY_REVOLUTION, "options": {"revolution": "off"}}, "revolution is off"),
        ({"victory": {"allies": {"by_holding_out": True}}}, "needs options.max_rounds"),
        ({"victory": {s: {"by_holding_out": True} for s in ("central", "allies")}}, "one side"),
    ],
)
def test_h21_an_ending_that_cannot_come_is_refused(scenario, cause):
    with pytest.raises(InputError, match=cause):
        new_game("1914", scenario)
