"""The scripts play sensibly."""

import math

import pytest

from petrograd.agents import make_agent
from petrograd.agents.red_and_white.scripts import PLANS
from petrograd.envs import new_game
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.evaluation import play_match
from tests.envs.red_and_white.positions import Field, area, cav, inf, line, unit

pytestmark = pytest.mark.parametrize("name", PLANS)


def play_out(game, name, until=lambda: False):
    script = make_agent(f"script:{name}", SPEC.name, 1)
    while not game.over and not until():
        game.step(script.choose(game))
    return game


def choice(field, name):
    return field.game.describe(make_agent(f"script:{name}", SPEC.name, 1).choose(field.game))


@pytest.mark.parametrize("scenario", SPEC.training_scenarios)
def test_a_script_beats_random_play(name, scenario):
    match = play_match(SPEC.name, f"script:{name}", "random", 100, swap=True, scenario=scenario)
    assert match["score"] >= 0.85


@pytest.mark.parametrize("kind", ["infantry", "cavalry", "tank", "armoured car"])
def test_a_unit_finds_its_way_out_of_a_bay_and_over_a_far_bridge(name, kind):
    terrain = [
        line("river", (30, 0), (26, 20), (30, 48), width=4), line("road", (22, 40), (38, 43)),
        area("water", 6, 2, 16, 4), area("water", 6, 14, 16, 16), area("water", 14, 2, 16, 16),
    ]  # fmt: skip
    scenario = {
        "table": [60, 48], "turns": 30, "terrain": terrain, "objectives": {"Far": {"at": [44, 8]}},
        "red": {"Late": inf(59, 47, arrives=99)}, "white": {"X": unit(kind, 11, 9)},
    }  # fmt: skip
    game = new_game(SPEC.name, scenario, 3)
    piece = game.state.pieces[1]
    assert not play_out(game, name, lambda: math.hypot(piece.x - 44, piece.y - 8) < 6).over


def test_a_script_charges_at_good_odds_and_not_at_bad(name):
    weak = {"X": inf(28, stands=4, quality="raw")}
    assert (
        choice(Field({"A": cav(20, quality="elite")}, weak, "movement"), name) == "charge X with A"
    )
    strong = {"X": inf(26, 20, "hmg", quality="elite")}
    field = Field(
        {"A": inf(20, stands=5)}, strong, "movement", terrain=[area("trench", 25, 0, 27, 40)]
    )
    assert not choice(field, name).startswith("charge")


def test_a_script_unlimbers_where_it_has_a_field_of_fire(name):
    field = Field({"A": unit("battery", 20, limbered=True)}, {"X": inf(50)}, "movement")
    assert choice(field, name) == "unlimber A"


def test_a_script_under_fire_takes_the_cover_by_its_objective(name):
    keys = {
        "terrain": [area("buildings", 21, 21, 24, 24)],
        "objectives": {"Farm": {"at": [21, 20], "held_by": "red"}},
    }
    field = Field({"A": inf(20)}, {"X": unit("mg company", 36)}, "movement", **keys)
    assert choice(field, name) in ("move A to 21.5, 21.5", "move A to 23.5, 21.5")


def test_a_script_attaches_its_leader(name):
    assert (
        choice(Field({"A": inf(20)}, {"X": inf(40)}, "leaders"), name) == "attach red leader to A"
    )


def test_a_script_evacuates_what_it_can(name):
    scenario = new_game(SPEC.name, "the-evacuation").position() | {"step": "start"}
    scenario["red"] = {"Late": inf(70, 40, arrives=99)}
    ends = [play_out(new_game(SPEC.name, scenario, seed), name).position() for seed in range(10)]
    places = [p.get("place") for end in ends for p in end["white"].values() if "exit_points" in p]
    assert places.count("exited") >= 0.7 * len(places)  # bad dice can strand a ship


def test_a_script_repairs_its_train_and_escapes(name):
    scenario = new_game(SPEC.name, "capturing-the-dragon").position() | {"step": "start"}
    scenario |= {"white": {"Late": inf(1, 1, arrives=99)}, "turns": 20}
    assert (
        play_out(new_game(SPEC.name, scenario, 2), name).log()[-1] == "Red wins: its unit escaped"
    )
