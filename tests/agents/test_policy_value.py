"""The shipped network's priors and value, and the shipped searches among the newer candidates."""

import random

import numpy as np
import pytest

from petrograd.agents import PolicyValue, make_agent
from petrograd.agents.advice import chances
from petrograd.agents.levels import shipped_file
from petrograd.envs import InputError, new_game
from petrograd.envs.core.actions import BASIC, offered

GAMES = pytest.mark.parametrize("name", ["1914", "red-and-white"])


def wandering(name, steps, actions="all"):
    """Half of its choices are random, so it strays into the elementary steps."""
    game, rng = new_game(name, seed=1, actions=actions), random.Random(1)
    script = make_agent("script", name, 1)
    for _ in range(steps):
        yield game
        game.step(rng.choice(game.legal_actions()) if rng.random() < 0.5 else script.choose(game))


@GAMES
@pytest.mark.parametrize("actions", ["all", "assessed"])
def test_the_likeliest_action_is_the_checkpoint_s_choice(name, actions):
    network, values = PolicyValue(name), set()
    greedy = make_agent(shipped_file(name), name)
    for game in wandering(name, 200, actions):
        priors, value = network.priors(game), network.value(game)
        assert len(priors) == len(game.legal_actions()) and priors.sum() == pytest.approx(1)
        assert priors.argmax() == greedy.choose(game)
        assert not priors[offered(game.state, greedy.player.actions) :].any()
        other = game.copy(seed=9)
        assert np.array_equal(priors, network.priors(other)) and value == network.value(other)
        values.add(value)
    assert len(values) > 20 and all(-1 <= value <= 1 for value in values)


@pytest.mark.parametrize(("turn", "sign"), [("germany", 1), ("france", -1)])
def test_the_value_is_the_deciding_side_s(turn, sign):
    network = PolicyValue("1914", shipped_file("1914"))
    usual, stronger = (
        network.value(new_game("1914", changes={"turn": turn} | more))
        for more in ({}, {"add_units.Ruhr.germany.infantry": 60})
    )
    assert sign * (stronger - usual) > 0.05


def test_a_finished_game_is_worth_its_result_and_has_no_priors():
    network, script = PolicyValue("1914"), make_agent("script", "1914", 0)
    game = new_game("1914", "eastern-front", 1)
    while not game.over:
        game.step(script.choose(game))
    assert network.value(game) == (1 if game.winner == game.side else -1)
    with pytest.raises(InputError, match="over"):
        network.priors(game)


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [("raids", {}, "plays 1914"), ("1914", {"actions": "elementary"}, "elementary")],
)
def test_a_game_that_it_does_not_know_is_refused(game, arguments, cause):
    for ask in (PolicyValue("1914").priors, PolicyValue("1914").value):
        with pytest.raises(InputError, match=cause):
            ask(new_game(game, **arguments))


@GAMES
@pytest.mark.parametrize("search", ["lookahead:40", "champion:40"])
def test_a_search_takes_over_anywhere_and_ignores_what_its_guide_never_learnt(name, search):
    in_steps = 0
    for game in wandering(name, 80):
        agent, twin = (make_agent(search, name, 3) for _ in range(2))
        action = agent.choose(game)
        assert action < offered(game.state, agent.player.actions) and 0 <= chances(game) <= 1
        if game.state.n_steps > 1:
            in_steps += 1
            assert action == 0  # the way back to the list
        elif agent.player.actions == BASIC and offered(game.state, BASIC) > 1:
            narrow = game.offering(BASIC)
            assert narrow.describe(twin.choose(narrow)) == game.describe(action)
    assert in_steps
