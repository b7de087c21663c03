"""What every game must hold to."""

import pickle
from copy import deepcopy
from itertools import islice

import numpy as np
import pytest

from petrograd.agents import list_agents, make_agent
from petrograd.agents.registry import AgentRegistry
from petrograd.envs import IllegalOrder, load_game, new_game
from petrograd.envs.batch.games import Games
from petrograd.envs.core.actions import DETAILED, offered
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.core.observation import whole_keys
from petrograd.envs.registry import game_spec
from petrograd.evaluation.match import make_pairing
from tests.helpers import positions, python


def future(game, steps=40):
    """All that a player and a learner see of the next decisions."""
    seen = []
    for step in range(steps):
        if game.over:
            break
        actions = game.legal_actions()
        observed = [part.tobytes() for part in game.features(game.state.side, DETAILED)]
        seen.append((game.side, [game.describe(action) for action in actions], observed))
        game.step(actions[step * 5 % len(actions)])
    return seen, game.position(), game.winner


def test_a_save_at_any_decision_resumes_to_the_same_game(spec, tmp_path):
    for seed in (1, 2):
        for game in islice(positions(spec, seed, 700), 0, None, 13):
            game.save(tmp_path / "game.json")
            assert future(load_game(tmp_path / "game.json"), 15) == future(game.copy(), 15)


@pytest.mark.parametrize("duplicate", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_duplicate_plays_on_alike_and_apart(spec, duplicate):
    *_, game = positions(spec, 3, 10)
    before = game.position()
    played = future(duplicate(game))
    assert game.position() == before
    assert future(game) == played


def test_observations_are_whole_bounded_and_blind_to_the_dice(spec):
    features = spec.features

    def observed(game, side, filler):
        summary = np.full(len(features.summary), filler, np.float32)
        rows = np.full((features.max_candidates, len(features.candidate)), filler, np.float32)
        whole = np.zeros(1, spec.engine.WHOLE)
        tables = [whole[key] for key in whole_keys(spec) if whole[key].dtype.kind == "f"]
        for table in tables:
            table.fill(filler)
        spec.engine.observe(game.state, game.rules, side, summary, rows)
        spec.engine.observe_board(game.state, game.rules, side, whole[0], True)
        rows = rows[: len(game.legal_actions()) * (spec.sides[side] == game.side)]
        return np.concatenate([summary, rows.ravel(), *map(np.ravel, tables)])

    for seed in range(5):
        for game in islice(positions(spec, seed, 2500), 0, None, 7):
            assert 1 <= len(game.legal_actions()) <= features.max_candidates
            assert -1 <= spec.engine.advantage(game.state, game.rules) <= 1
            for side in (0, 1):
                seen = observed(game, side, np.nan)
                assert (np.abs(seen) <= 1).all()
                assert np.array_equal(seen, observed(game.with_fresh_dice(), side, 0))


def test_no_agent_reads_the_dice_or_changes_the_game(spec):
    for name in list_agents(spec.name):
        honest, blinded = (make_agent(name, spec.name, 5) for _ in range(2))
        for game in islice(positions(spec, 4, 400), 0, None, 9):
            other = game.with_fresh_dice()
            other.force_dice([1] * 50)
            before = game.position()
            assert honest.choose(game) == blinded.choose(other) in game.legal_actions()
            assert game.position() == before


def test_an_illegal_action_changes_nothing(spec):
    game = new_game(spec.name, seed=1)
    untouched = game.copy()
    for action in (-1, len(game.legal_actions()), 0.0, None):
        with pytest.raises(IllegalOrder, match="not legal"):
            game.step(action)
    assert future(game) == future(untouched)


def test_every_shipped_scenario_passes_check(spec, petrograd):
    for name in shipped_scenarios(spec):
        file = spec.scenario_folder / f"{name}.toml"
        game = new_game(spec.name, name, seed=0)
        assert petrograd.json("check", file) == game.position()
        assert petrograd.text("check", file).startswith(str(game).strip())


def test_the_same_game_is_played_without_the_compiler(spec):
    program = f"""
import gymnasium as gym, tests.toy
from petrograd.evaluation import play_match
print(play_match({spec.name!r}, "script", "random", 2, swap=True, max_rounds=2))
env = gym.make({spec.env_id!r}, shaping=1)
env.reset(seed=1)
print([env.step(0)[4]["action_mask"].sum() for _ in range(20)], env.unwrapped.game.position())
"""
    assert python("-c", program, NUMBA_DISABLE_JIT="1") == python("-c", program)


def test_playing_imports_no_torch(spec):
    program = f"""
import sys, tests.toy, petrograd.cli
try:
    petrograd.cli.main(["match", {spec.name!r}, "script", "random", "--games", "1"])
finally:
    print("torch" in sys.modules)
"""
    assert python("-c", program).endswith("False\n")


def test_the_details_are_whole_bounded_and_the_same_whatever_is_listed(spec):
    features = spec.features.for_actions(DETAILED)
    for game in islice(positions(spec, 6, 1500), 0, None, 11):
        if (count := offered(game.state, DETAILED)) < 2:
            continue
        summary, rows = (np.full_like(part, np.nan) for part in spec.features.widest().blank())
        for observe in (spec.engine.observe, spec.engine.observe_details):
            observe(game.state, game.rules, int(game.state.side), summary, rows)
        seen = game.with_fresh_dice().observe(False, "detailed")
        assert all(np.abs(part).max() <= 1 for part in seen.values())
        assert np.array_equal(seen["summary"], summary)
        assert np.array_equal(seen["candidates"][:count], rows[:count, : len(features.candidate)])


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_each_kind_of_luck_has_a_mean_of_nothing(name):
    """Or taking it out of the rewards would teach a learner to seek some rolls."""
    scenarios, totals = game_spec(name).training_scenarios, []
    for opponents in (("script", "random"), ("random", "script")):
        pairing = make_pairing(AgentRegistry(name), *opponents, False, 1, scenarios, None, None)
        games = Games(pairing.registry, list(pairing.setups.values()), 1, pairing.cap)
        luck = [
            games.states["dice"]["luck"][0].copy() for _ in pairing.play_in(games, range(1, 301))
        ]
        totals.append(np.array(luck))
    for luck in totals:
        assert (np.abs(luck.mean(0)) <= 4 * luck.std(0) / np.sqrt(len(luck))).all()
        assert (luck.std(0) > 0).sum() >= 5
