"""The puzzles, and what the policy is shown of them."""

from itertools import islice

import pytest

from petrograd.agents.registry import AgentRegistry, make_agent
from petrograd.envs.registry import new_game
from petrograd.evaluation.match import play_match
from petrograd.evaluation.puzzles.generator import puzzles
from petrograd.evaluation.puzzles.solving import MARGIN, chance_after, is_solved


@pytest.fixture(scope="module")
def seventy():
    return list(islice(puzzles(3), 70))


def test_a_turn_that_does_nothing_solves_only_the_puzzles_that_ask_for_that(seventy):
    def idle(game):
        return 0

    agent = AgentRegistry("1914").player(idle).make(0)
    solved = {p.kind for p in seventy if chance_after(p, agent, 0) >= p.best - MARGIN}
    assert solved == {"hold by staying"}


@pytest.mark.parametrize(("agent", "least"), [("hard", 0.88), ("normal", 0.8)])
def test_the_levels_win_and_save_the_war(agent, least, seventy):
    assert sum(is_solved(puzzle, agent, 1) for puzzle in seventy) >= least * len(seventy)


@pytest.mark.parametrize(
    "changes", [{"options.revolution_earliest_round": 2}, {"options.max_rounds": 30}]
)
def test_an_option_that_never_comes_into_play_changes_no_move(changes):
    def log_of(game):
        agent = make_agent("hard", "1914", 0)
        while game.round < 4:
            game.step(agent.choose(game))
        return game.log()

    assert log_of(new_game("1914", seed=1, changes=changes)) == log_of(new_game("1914", seed=1))


def test_the_policy_does_not_take_moscow_where_that_forfeits_the_revolution():
    assert play_match("1914", "hard", "normal", 60, scenario="eastern-front")["score"] > 0.75
