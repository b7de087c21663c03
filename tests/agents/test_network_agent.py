"""A user's own network, named as FILE.py:NAME, in a match, the ladder and the page."""

import pytest

from petrograd.envs import make_selfplay_env
from petrograd.web.catalogue import Catalogue
from petrograd.web.store.game_store import GameStore
from tests.web.client import Client

CODE = """
import numpy as np
from petrograd.agents import NetworkAgent

def network(seen):
    if seen["candidates"].shape[2] != {columns}:
        raise ValueError("these are the columns of another set of actions")
    weights = np.random.default_rng(0).normal(size={columns})
    scores = np.sin(100 * (seen["candidates"] @ weights + seen["targets"].sum(2)))
    return np.where(seen["action_mask"], scores, -2).argmax(1)

agent = NetworkAgent(network, "{actions}")
"""


@pytest.fixture(params=["all", "assessed", "elementary"])
def mine(request, spec, tmp_path):
    columns = len(make_selfplay_env(spec.name, 1, actions=request.param).features.candidate)
    (tmp_path / "mine.py").write_text(CODE.format(columns=columns, actions=request.param))
    return f"{tmp_path / 'mine.py'}:agent"


def test_it_plays_a_match_that_replays(petrograd, spec, mine, tmp_path):
    flags = "--games", 2, "--swap", "--max-rounds", 1, "--workers", 1, "--csv", tmp_path / "m.csv"
    match = petrograd.json("match", spec.name, mine, "lookahead:10", *flags)
    assert match["games"] == 2 and match["decisions"] > 0
    assert petrograd.json("replay", tmp_path / "m.csv", 2)["log"]


def test_it_is_rated_in_a_ladder(petrograd, spec, mine, tmp_path):
    flags = "--games", 1, "--max-rounds", 1, "--workers", 1, "--out", tmp_path / "ladder"
    ladder = petrograd.json("ladder", spec.name, mine, "script", *flags)
    assert {rating["agent"] for rating in ladder["ratings"]} == {mine, "script"}
    assert petrograd.json("ladder", spec.name, mine, "script", *flags) == ladder


def test_it_plays_in_the_page_and_its_game_opens_again(spec, mine, tmp_path):
    (catalogue := Catalogue()).add_agents([mine])
    seats = dict.fromkeys((seat.id for seat in catalogue[spec.name].lobby.seats), mine)
    client = Client(GameStore(tmp_path, catalogue)).begin(spec.name, None, computer=seats)
    opening = client.session.game.position()
    for _ in range(25):
        client.do("advance")
    game = client.session.game
    assert game.position() != opening
    assert GameStore(tmp_path, catalogue)[client.id].session.game.key() == game.key()
