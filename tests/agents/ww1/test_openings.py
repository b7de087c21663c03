from collections import Counter

import numpy as np
import pytest

from petrograd.agents.levels import shipped_file
from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.agents.registry import make_agent
from petrograd.envs.registry import game_spec, new_game

ABROAD = ("Albania", "Poland", "Romania", "Serbia", "Switzerland", "Ukraine", "Venice")


def openings(agent, games):
    found = Counter()
    for seed in range(games):
        game, player = new_game("1914", seed=seed), make_agent(agent, "1914", seed)
        targets = set()
        while game.state.power == 0:
            action = player.choose(game)
            targets.add(game.describe(action).rpartition(" to ")[2])
            game.step(action)
        found[tuple(place for place in ABROAD if place in targets)] += 1
    return found


def test_hard_has_four_openings_and_none_fills_half_of_its_games():
    counts = sorted(openings("hard", 200).values(), reverse=True)
    assert counts[0] <= 100
    assert counts[3] >= 10


def test_a_checkpoint_plays_without_the_book():
    assert len(openings(str(shipped_file("1914")), 20)) == 1


@pytest.mark.parametrize(("book", "expected"), [(2, 1), (4, 3), (9, 3)])
def test_the_book_gives_way_where_the_policy_is_set_against_it(book, expected):
    tensors = read_checkpoint(shipped_file("1914"), game_spec("1914")).tensors
    weights, scores = network.flatten(tensors, book=book), np.float32([0, 8, 7, 5])
    assert network.by_the_book(weights, scores, 0b1001, 1) == expected
