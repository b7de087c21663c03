"""Generated scenarios, in every game that has them."""

import json

import pytest

from petrograd.envs import new_game
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setup, load_setups
from petrograd.envs.registry import GAMES, game_spec
from petrograd.evaluation import play_match

each_game = pytest.mark.parametrize("name", [name for name in GAMES if game_spec(name).vary])


@each_game
def test_a_seed_fixes_a_scenario_and_no_two_are_alike(name):
    vary = game_spec(name).vary
    texts = [json.dumps(vary(seed)) for seed in range(40)]
    assert texts == [json.dumps(vary(seed)) for seed in range(40)]
    assert len(set(texts)) >= 36


@each_game
def test_each_is_legal_and_either_side_wins_some(name):
    result = play_match(name, "script", "script", 40, scenario="generated:1-40")
    assert list(result["by_scenario"]) == [f"generated:{seed}" for seed in range(1, 41)]
    assert min(result["wins"].values()) >= 8


@pytest.mark.parametrize("seed", [1887, 2783, 3288])
def test_an_army_that_thrusts_into_empty_land_takes_it(seed):
    taken = game_spec("1914").vary(seed)["control"]
    control = new_game("1914", f"generated:{seed}").position()["control"]
    assert taken.items() & control.items()


@each_game
def test_a_generated_scenario_is_named_by_its_seed(name):
    spec = game_spec(name)
    assert load_setup(spec, " Generated: 7").document == load_setup(spec, spec.vary(7)).document
    assert new_game(name, "generated:7", seed=1).legal_actions()


@each_game
@pytest.mark.parametrize("seed", ["", "seven", "-1", "1.5", "1-5", "9" * 5000])
def test_a_seed_is_one_whole_number(name, seed):
    with pytest.raises(InputError, match="whole number"):
        new_game(name, f"generated:{seed}")


@each_game
@pytest.mark.parametrize("run", ["5-4", "0-500"])
def test_a_run_is_short_and_counts_upwards(name, run):
    with pytest.raises(InputError, match="500 scenarios at most"):
        load_setups(game_spec(name), f"generated:{run}")


def test_a_game_without_a_generator_says_so():
    with pytest.raises(InputError, match="raids has no generated scenarios"):
        new_game("raids", "generated:1")
