"""The held-out scripts are strong, play their own way, and stay out of training."""

from collections import Counter

import pytest

from petrograd.agents import make_agent
from petrograd.agents.registry import AgentRegistry
from petrograd.envs import new_game
from petrograd.envs.core.actions import BASIC, offered
from petrograd.envs.registry import GAMES, game_part, game_spec
from petrograd.evaluation import play_match

HELD_OUT = [
    (game, f"script:{name}")
    for game in GAMES
    for name in getattr(game_part(game, "scripts"), "HELD_OUT", ())
]
each_script = pytest.mark.parametrize(("game", "script"), HELD_OUT)


def test_each_game_holds_out_two():
    assert Counter(game for game, _ in HELD_OUT) == {"1914": 2, "red-and-white": 2}


@each_script
def test_it_is_listed_as_held_out(petrograd, game, script):
    (line,) = [line for line in petrograd.text("agents", game).splitlines() if script in line]
    assert "held out" in line
    assert script not in AgentRegistry(game).training_scripts()


@each_script
def test_it_holds_its_own_against_script(game, script):
    scenarios = game_spec(game).training_scenarios
    assert play_match(game, script, "script", 200, swap=True, scenario=scenarios)["score"] >= 0.36


@each_script
def test_it_often_chooses_what_no_training_script_would(game, script):
    played = new_game(game, game_spec(game).training_scenarios[-1], seed=1)
    own, *others = (
        make_agent(n, game, 1) for n in (script, *AgentRegistry(game).training_scripts())
    )
    alone = []
    while len(alone) < 400 and not played.over:
        action = own.choose(played)
        if offered(played.state, BASIC) > 1:  # scripts choose among these alone
            alone.append(all(other.choose(played) != action for other in others))
        played.step(action)
    assert sum(alone) >= 0.06 * len(alone)
