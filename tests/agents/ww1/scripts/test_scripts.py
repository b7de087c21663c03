"""The scripts play as a sensible person would."""

import re

import pytest

from petrograd.agents import make_agent
from petrograd.agents.ww1.scripts import BEST, PLANS
from petrograd.envs import new_game
from petrograd.evaluation import play_match

SCRIPTS = [f"script:{name}" for name in PLANS]
each_script = pytest.mark.parametrize("script", SCRIPTS)


def play_turn(script, turn, units, control=None, **keys):
    """The game after `script` has played one power's turn on an otherwise empty board."""
    scenario = {"round": 5, "turn": turn, "clear_units": True, "units": units, **keys}
    game = new_game("1914", {**scenario, "control": control or {}}, seed=1)
    agent = make_agent(script, "1914", seed=1)
    while game.position()["turn"] == turn and not game.over:
        game.step(agent.choose(game))
    return game


def play_rounds(script, rounds, seed):
    game = new_game("1914", seed=seed)
    agent = make_agent(script, "1914", seed=seed)
    while game.round <= rounds and not game.over:
        game.step(agent.choose(game))
    return game


def count(game, place, power):
    return sum(game.position()["units"].get(place, {}).get(power, {}).values())


def test_there_are_five_scripts_and_script_names_one_for_each_side():
    assert len(PLANS) >= 5
    assert set(BEST) <= set(PLANS)


@each_script
def test_a_capital_left_open_is_taken(script):
    game = play_turn(
        script, "germany", {"Picardy": {"germany": {"infantry": 4}}}, {"Picardy": "germany"}
    )
    assert game.position()["control"]["Paris"] == "germany"


@each_script
def test_an_open_capital_is_taken_from_the_sea(script):
    units = {"London": {"britain": {"infantry": 2}}, "SZ 9": {"britain": {"transport": 1}}}
    game = play_turn(script, "britain", units | {"SZ 11": {"britain": {"cruiser": 1}}})
    assert any(re.search("offloads .* into Berlin", line) for line in game.log())


@each_script
def test_a_threatened_capital_calls_in_its_neighbours(script):
    units = {
        "Picardy": {"germany": {"infantry": 14, "artillery": 4}},
        "Paris": {"france": {"infantry": 4}},
        "Bordeaux": {"france": {"infantry": 8}},
    }
    game = play_turn(script, "france", units, {"Picardy": "germany"}, treasury={"france": 0})
    assert count(game, "Paris", "france") >= 11


@each_script
def test_nobody_leaves_a_besieged_capital(script):
    units = {"Paris": {"france": {"infantry": 6}, "germany": {"infantry": 30}}}
    game = play_turn(script, "france", units, treasury={"france": 0})
    assert not any(" moves " in line for line in game.log())


@each_script
def test_a_hopeless_attack_is_not_made_and_an_easy_one_is(script):
    def attacks(defenders):
        units = {"Lorraine": {"germany": {"infantry": 8}, "france": {"infantry": defenders}}}
        return any("attacks Lorraine" in line for line in play_turn(script, "germany", units).log())

    assert attacks(1)
    assert not attacks(30)


@each_script
def test_stacks_that_are_too_weak_alone_attack_together(script):
    army = {"germany": {"infantry": 10, "artillery": 5}}
    units = {"Prussia": army, "Silesia": army, "Poland": {"russia": {"infantry": 13}}}
    game = play_turn(script, "germany", units)
    # One infantry may stay behind as a guard.
    assert re.search("Germany has (19|20) infantry, 10 artillery", "\n".join(game.log()))


@each_script
def test_a_loaded_transport_keeps_away_from_an_enemy_fleet(script):
    units = {
        "SZ 2": {"britain": {"transport": 1}},
        "Canada": {"britain": {"infantry": 2}},
        "SZ 9": {"germany": {"battleship": 2}},
    }
    game = play_turn(script, "britain", units, treasury={"britain": 0})
    within_reach = ("SZ 3", "SZ 4", "SZ 7", "SZ 8", "SZ 9", "SZ 15")
    assert not any(count(game, zone, "britain") for zone in within_reach)


@each_script
def test_british_and_american_armies_cross_the_sea(script):
    # Several games, since the Americans are late in some, and a few are over before they come.
    log = "\n".join(line for seed in range(4) for line in play_rounds(script, 12, seed).log())
    for power in ("Britain", "United States"):
        landings = re.findall(rf"{power} offloads (.*) from", log)
        assert sum(map(int, re.findall(r"\d+", " ".join(landings)))) >= 4 * 8


def test_the_tank_offensive_buys_tanks():
    assert any(
        re.search("Germany buys .*tank", line) for line in play_rounds("script:tanks", 6, 2).log()
    )


def test_openings_vary_with_the_seed():
    def opening(seed):
        game, agent = new_game("1914", seed=0), make_agent("script", "1914", seed=seed)
        while game.round == 1:
            game.step(agent.choose(game))
        return tuple(game.log())

    assert len({opening(seed) for seed in range(8)}) >= 3


@each_script
def test_each_script_finishes_off_random_play_from_both_sides(script):
    match = play_match("1914", script, "random", 20, swap=True, workers=1)
    assert match["score"] >= 0.95
    assert match["capped"] == 0


def test_one_script_brings_the_revolution_and_another_avoids_it():
    def revolutions(script):
        return play_match("1914", script, "script", 40, workers=1)["revolutions"]

    assert revolutions("script:revolution") >= 20
    assert revolutions("script:moscow") <= 4


def test_the_bid_of_even_scripts_makes_an_even_game():
    match = play_match("1914", "script", "script", 600, scenario="even-scripts", workers=1)
    assert 0.40 <= match["score"] <= 0.60
