"""The shipped policies, their cards and their recipes."""

import shutil

import pytest

from petrograd.agents import make_agent
from petrograd.agents.levels import shipped_file
from petrograd.agents.policy.checkpoint import add_scores, read_checkpoint, write_checkpoint
from petrograd.agents.registry import AgentRegistry
from petrograd.envs import new_game
from petrograd.envs.core.actions import BASIC
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match
from petrograd.evaluation.match_file import agent_digest
from tests.helpers import ROOT, same
from tools.rebuild import policies, read_recipe, rebuild, ship

FIRST_RELEASE = ROOT / "checkpoints/1914-first-release.safetensors"  # never replace it
SMALL = {"num_envs": 32, "n_steps": 16, "batch_size": 256, "evaluation_games": 20, "steps": 2048}


def holds_an_optimizer(file, spec):
    return any(name.startswith("optimizer") for name in read_checkpoint(file, spec).tensors)


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_a_card_has_scores_and_the_settings_of_its_recipe(name):
    spec = game_spec(name)
    card, recipe = read_checkpoint(shipped_file(name), spec).card, read_recipe(spec)
    assert card["env"].split("-v")[0] == spec.env_id.split("-v")[0]  # of the version it learnt on
    assert {"hard", "champion"} <= {figures["a"] for figures in card["scores"].values()}
    assert list(card["stages"]) == list(recipe)
    for given, stage in zip(recipe.values(), card["stages"].values(), strict=True):
        budget = "games" if "games" in given else "steps"
        assert stage[budget] <= 1.01 * given[budget]
        for key in given.keys() - {"steps", "start", "keep"}:
            assert given[key] == stage["settings"][key], key


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_a_policy_ships_without_its_optimizer(name):
    assert not holds_an_optimizer(shipped_file(name), game_spec(name))


@pytest.mark.parametrize(
    ("name", "games", "least"), [("1914", 100, 0.75), ("red-and-white", 1500, 0.6)]
)
def test_ppo_beats_the_script(name, games, least):
    """The whole 95% interval lies above `least`."""
    scenarios = game_spec(name).training_scenarios
    match = play_match(name, "ppo", "script", games, swap=True, seed=15, scenario=scenarios)
    assert match["interval"][0] > least
    assert all(side["score"] > 0.5 for side in match["by_side"].values())


def test_the_first_release_s_1914_policy_still_beats_the_script():
    match = play_match(
        "1914", FIRST_RELEASE, "script", 100, swap=True, seed=15, scenario="even-scripts"
    )
    assert match["interval"][0] > 0.75
    assert all(side["score"] > 0.5 for side in match["by_side"].values())


@pytest.mark.parametrize("actions", ["all", "assessed"])
def test_the_first_release_s_policy_plays_the_same_whatever_else_is_listed(actions):
    def log_of(game):
        agent = make_agent(FIRST_RELEASE, "1914", 0)
        while game.round < 5:
            game.step(agent.choose(game))
        return game.log()

    as_it_learnt = new_game("1914", seed=3).offering(BASIC)
    assert log_of(new_game("1914", seed=3, actions=actions).copy()) == log_of(as_it_learnt)


def test_new_scores_leave_an_older_policy_as_it_was(tmp_path):
    registry, file = AgentRegistry("1914"), shutil.copy(FIRST_RELEASE, tmp_path / "p.safetensors")
    add_scores(file, {"new": {"score": 1}})
    before, after = (read_checkpoint(each, registry.spec) for each in (FIRST_RELEASE, file))
    assert after.card["scores"] == before.card["scores"] | {"new": {"score": 1}}
    assert after.actions == BASIC and same(after.tensors, before.tensors)


def test_the_policies_take_under_20_mb():
    assert sum(file.stat().st_size for file in shipped_file("1914").parent.iterdir()) < 20_000_000


def test_a_champion_changes_with_its_weights_and_not_with_its_card(tmp_path):
    registry, file, digests = AgentRegistry("1914"), tmp_path / "policy.safetensors", []
    tensors, card, _ = read_checkpoint(shipped_file("1914"), registry.spec)
    for scores, factor in (({}, 1), ({"new": 1}, 1), ({}, 2)):
        scaled = tensors | {"value.0.bias": factor * tensors["value.0.bias"]}
        write_checkpoint(file, registry.spec, scaled, card | {"scores": scores})
        digests.append(agent_digest(registry.with_checkpoint(registry.player("champion"), file)))
    assert digests[0] == digests[1] != digests[2]


def test_a_rebuild_goes_on_where_it_stopped_and_ships_its_last_stage(tmp_path):
    spec, shipped = game_spec("raids"), tmp_path / "raids.safetensors"
    recipe = {"good": SMALL | {"steps": 30_000}, "bad": SMALL | {"start": "good", "keep": "last"}}
    rebuild(spec, recipe, tmp_path)
    files = policies(recipe, tmp_path)
    ship(spec, files, shipped)
    assert holds_an_optimizer(files["bad"], spec) and not holds_an_optimizer(shipped, spec)
    recipe["more"] = SMALL | {"start": "bad"}
    rebuild(spec, recipe, tmp_path)
    ship(spec, policies(recipe, tmp_path), shipped)
    card = read_checkpoint(shipped, spec).card
    assert list(card["stages"]) == list(recipe) and tmp_path.name not in str(card)
    assert card["stages"]["good"]["steps"] < 2 * 30_000


def test_tuning_improves_a_weak_policy_and_goes_on_where_it_stopped(tmp_path):
    spec, tuning = game_spec("raids"), {"start": "weak", "scenario": ["short"], "batch": 200}
    recipe = {"weak": SMALL | {"clone": False, "steps": 1}, "tuned": tuning | {"games": 1600}}
    rebuild(spec, recipe, tmp_path)
    files = policies(recipe, tmp_path)
    assert play_match("raids", files["tuned"], files["weak"], 1000, swap=True)["interval"][0] > 0.5
    tuned = files["tuned"].read_bytes()
    rebuild(spec, recipe, tmp_path)
    assert files["tuned"].read_bytes() == tuned
    ship(spec, files, shipped := tmp_path / "raids.safetensors")
    assert read_checkpoint(shipped, spec).card["stages"]["tuned"]["games"] == 1600
