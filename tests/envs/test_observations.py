"""The whole observation, the graph, self-play, and a game as a search uses it."""

import random

import gymnasium as gym
import numpy as np
import pytest

from petrograd.agents import NetworkAgent, make_agent
from petrograd.envs import InputError, make_aec_env, make_selfplay_env, new_game
from petrograd.evaluation import play_match
from tests.helpers import same

GAMES = pytest.mark.parametrize("name", ["1914", "red-and-white"])
SETS = pytest.mark.parametrize("actions", ["all", "assessed", "elementary"])
IDS = {"1914": "petrograd.envs:WW1-v1", "red-and-white": "petrograd.envs:RedAndWhite-v1"}


def at_random(rng, masks):
    return (rng.random(len(masks)) * masks.sum(axis=1)).astype(int)


def walk(name, actions, seed, steps):
    game, rng = new_game(name, f"generated:{seed}", seed, actions=actions), random.Random(seed)
    while steps and not game.over:
        yield game
        game.step(rng.choice(game.legal_actions()))
        steps -= 1


@GAMES
@SETS
def test_a_batch_that_writes_only_changes_shows_what_a_game_does(name, actions):
    envs = make_selfplay_env(name, 3, actions=actions, scenario="generated:1-8", max_rounds=7)
    (seen, info), rng, players = envs.reset(seed=0), np.random.default_rng(0), set()
    for step in range(1500):
        if step % 3 == 0:
            row = step // 3 % 3
            game = envs._episodes.game(row)
            if not game.over and game.round <= 7:
                assert same({key: part[row] for key, part in seen.items()}, game.observe())
                assert game.side == game.spec.sides[info["player"][row]]
                assert envs.single_observation_space.contains(game.observe())
                players.add(game.side)
        seen, rewards, _, _, info = envs.step(at_random(rng, info["action_mask"]))
        assert rewards.shape == (3, 2) and not rewards.sum()
    assert len(players) == 2


@GAMES
@SETS
@pytest.mark.parametrize("seed", range(3))
def test_no_two_candidates_look_alike(name, actions, seed):
    for game in walk(name, actions, seed, 1200):
        seen, count = game.observe(), len(game.legal_actions())
        rows = np.hstack([seen["candidates"], seen["targets"]])[:count]
        assert len({row.tobytes() for row in rows}) == count, list(map(game.describe, range(count)))
        assert (seen["targets"][count:] == -1).all() and not seen["candidates"][count:].any()


@GAMES
@pytest.mark.parametrize("seed", range(3))
def test_actions_that_lead_to_different_positions_lead_to_different_observations(name, seed):
    compared = 0
    for number, game in enumerate(walk(name, "all", seed, 600)):
        if number % 6:
            continue
        by_key = {}
        for action in game.legal_actions():
            (after := game.copy()).step(action)
            other = by_key.setdefault(after.key(), after)
            assert other.position() == after.position() and str(other) == str(after)
            compared += 1
    assert compared > 100


@GAMES
def test_a_key_ignores_the_dice_and_a_seeded_copy_has_its_own(name):
    game = new_game(name, seed=1)
    assert game.key() == game.copy(seed=5).key() and len({game.key(), game.copy().key()}) == 1

    def future(copy):
        agent = make_agent("script", name, 0)
        for _ in range(150):
            copy.step(agent.choose(copy))
        return copy.key()

    assert future(game.copy(seed=5)) == future(game.copy(seed=5)) != future(game.copy(seed=6))
    assert future(game.copy()) == future(game)


def test_1914_s_key_does_not_depend_on_the_order_of_moves():
    orders = ["move 1 infantry from Vienna to Bohemia", "move 1 infantry from Trieste to Tyrolia"]
    games = new_game("1914", seed=1), new_game("1914", seed=2)
    for game, way in zip(games, (1, -1), strict=True):
        for order in orders[::way]:
            game.order(order)
    assert games[0].key() == games[1].key() != new_game("1914").key()
    assert games[0].actor == "austria"


LOAD = {"zone": "SZ 9", "transport": "britain"}
SEA = {"units": {"SZ 9": {"britain": {"transport": 1, "battleship": 1}}}}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"add_units.Picardy.france.infantry": 1}, {"add_units.Picardy.britain.infantry": 1}),
        (SEA, SEA | {"damaged": {"SZ 9": {"britain": 1}}}),
        *(
            (SEA | {"cargo": LOAD | {"units": {"britain": {"inf": 1}}}},
             SEA | {"cargo": LOAD | {"units": other}})
            for other in ({"france": {"inf": 1}}, {"britain": {"art": 1}})
        ),
        ({"control.Poland": "russia"}, {"control.Poland": "france"}),
        ({}, {"map.values.Poland": 7}),
    ],
)  # fmt: skip
def test_1914_s_board_tells_positions_apart(first, second):
    boards = (new_game("1914", changes=keys).observe()["board"] for keys in (first, second))
    assert not np.array_equal(*boards)


def test_1914_s_observation_shows_purchases_and_the_rules_in_force():
    game = new_game("1914")
    before = game.observe()
    game.order("buy 1 cruiser")
    assert not np.array_equal(before["board"], game.observe()["board"])
    for key, changes in (
        ("unit_types", {"unit_types.tank.move": 2}),
        ("rules", {"options.dice": "ll"}),
    ):
        assert not np.array_equal(before[key], new_game("1914", changes=changes).observe()[key])


def test_1914_s_graph_follows_the_scenario_and_candidates_point_into_it():
    env = gym.make(IDS["1914"], changes={"map.add_borders": [["Berlin", "Paris"]]})
    seen, _ = env.reset(seed=0)
    graph = env.unwrapped.graph
    pairs = {
        (graph.names[a], graph.names[b]): graph.kinds[kind]
        for a, b, kind in zip(*graph.edges, graph.edge_kinds, strict=True)
    }
    assert len(graph.names) == len(seen["board"]) and pairs.keys() == {(b, a) for a, b in pairs}
    assert [pairs[pair] for pair in (("Paris", "Berlin"), ("SZ 8", "SZ 9"), ("Kiel", "SZ 10"))] == [
        "border",
        "sea",
        "naval_base",
    ]
    assert pairs["SZ 9", "Picardy"] == "coast"
    for game in walk("1914", "all", 1, 200):
        for action, (origin, target) in enumerate(
            game.observe()["targets"][: len(game.legal_actions())]
        ):
            if " from " in (text := game.describe(action)) and text.startswith("move"):
                assert text.endswith(f"from {graph.names[origin]} to {graph.names[target]}")


@GAMES
def test_pettingzoo_s_state_is_in_its_space(name):
    env = make_aec_env(name)
    env.reset(seed=0)
    before = env.state()
    env.step(1)
    assert env.state_space.contains(env.state()) and not np.array_equal(before, env.state())


def biggest(observations):
    """A network of a kind: the legal candidate whose figures sum highest."""
    return np.where(observations["action_mask"], observations["candidates"].sum(2), -99).argmax(1)


@GAMES
@SETS
def test_a_network_plays_the_same_in_a_batch_as_on_one_game(name, actions):
    agent, sizes = NetworkAgent(biggest, actions), []
    alone = play_match(name, lambda game: agent.choose(game), "script", 2, max_rounds=2, workers=1)
    batched = play_match(name, agent, "script", 2, max_rounds=2, workers=1)
    assert (alone["score"], alone["rounds"]) == (batched["score"], batched["rounds"])
    counting = NetworkAgent(lambda seen: sizes.append(len(seen["board"])) or biggest(seen), actions)
    envs = gym.make_vec(IDS[name], 8, side=new_game(name).spec.sides[1], opponent=counting)
    envs.reset(seed=0)
    assert max(sizes) == 8


def test_a_network_s_illegal_action_is_refused():
    with pytest.raises(InputError, match="the legal actions were 0 to"):
        NetworkAgent(lambda seen: [31]).choose(new_game("1914"))


@GAMES
@pytest.mark.parametrize("teacher", ["hard", "lookahead:20", NetworkAgent(biggest)])
def test_any_agent_can_teach(name, teacher):
    env = gym.make(IDS[name], teacher=teacher, board=False)
    _, info = env.reset(seed=0)
    labels = []
    for _ in range(30):
        labels.append(info["teacher_action"])
        _, _, _, _, info = env.step(labels[-1])
        assert not info["illegal_action"]
    assert len(set(labels)) > 1


@pytest.mark.parametrize("make", [gym.make, make_aec_env, make_selfplay_env])
def test_an_old_id_names_the_new_one(make):
    with pytest.raises((gym.error.Error, InputError), match="WW1-v1"):
        make("petrograd.envs:WW1-v0")
