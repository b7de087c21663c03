"""League training."""

import json
import shutil
import signal

import numpy as np
import pytest
import safetensors.numpy

from petrograd.agents.registry import AgentRegistry
from petrograd.envs import InputError
from petrograd.envs.registry import game_spec
from petrograd.training import train
from petrograd.training.env_setup import EnvSetup
from petrograd.training.league import League
from petrograd.training.progress import Progress
from petrograd.training.run_folder import RunFolder
from petrograd.training.settings import Settings

SMALL = {"num_envs": 32, "n_steps": 16, "batch_size": 256, "evaluation_games": 20}
LEAGUE = SMALL | {"steps": 30_000, "generations": 3, "exploiter_share": 0.25}


def progress(folder):
    return json.loads((folder / "run.json").read_text())["progress"]


def weights(file):
    return safetensors.numpy.load_file(file.with_suffix(".safetensors"))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    train("raids", folder, **LEAGUE)
    return folder


def test_past_selves_and_exploiters_join_and_are_met(run):
    members = ["past-1", "exploiter-1", "past-2", "exploiter-2"]
    assert progress(run)["members"] == members
    assert {*members, "script"} <= set(progress(run)["league_scores"])
    past, exploiter = (weights(run / "league" / name)["hidden.weight"] for name in members[:2])
    assert not np.array_equal(past, exploiter)


def test_a_league_repeats_exactly(run, tmp_path):
    train("raids", tmp_path, workers=2, **LEAGUE)
    first, second = weights(run / "last"), weights(tmp_path / "last")
    assert all(np.array_equal(first[key], second[key]) for key in first)


def test_harder_opponents_are_met_more_often(run):
    scores = {"past-1": 0.9, "exploiter-1": 0.3, "script": 1.0, "random": 1.0}
    league = League(
        AgentRegistry("raids"),
        {"script": 3, "random": 1},
        Settings(game="raids", steps=1, league_script_share=0.2, league_self_share=0.5),
        Progress(members=["past-1", "exploiter-1"], league_scores=scores),
        RunFolder(run, game_spec("raids")),
    )
    mix = {player.name: share for player, share in league.mix().items()}
    assert mix["exploiter-1"] > 10 * mix["past-1"] > 0
    assert [mix[name] for name in ("script", "random", "self")] == pytest.approx([0.15, 0.05, 0.4])


def test_a_stopped_league_resumes_with_its_members(tmp_path):
    def interrupt(line):
        if "after PPO" in line and progress(tmp_path)["members"]:
            signal.raise_signal(signal.SIGINT)

    assert train("raids", tmp_path, say=interrupt, **LEAGUE)["interrupted"]
    before = weights(tmp_path / "league" / "past-1")["hidden.weight"]
    train("raids", tmp_path, resume=True)
    assert progress(tmp_path)["members"] == ["past-1", "exploiter-1", "past-2", "exploiter-2"]
    assert np.array_equal(before, weights(tmp_path / "league" / "past-1")["hidden.weight"])


def test_an_extended_league_goes_on_growing(run, tmp_path):
    shutil.copytree(run, tmp_path / "run")
    train("raids", tmp_path / "run", resume=True, steps=LEAGUE["steps"])
    assert progress(tmp_path / "run")["members"][-2:] == ["past-5", "exploiter-5"]


@pytest.mark.parametrize("game", ["1914", "red-and-white"])
def test_varied_scenarios_take_their_share_of_the_games(game):
    (batch,) = EnvSetup(Settings(game=game, steps=1, varied=2, varied_share=0.75)).batches(200)
    batch.seed(0)
    batch.reset()
    varied = batch.episodes.games.slots["scenario"] >= len(game_spec(game).training_scenarios)
    assert varied.mean() == pytest.approx(0.75, abs=0.1)


def test_a_game_without_a_generator_cannot_be_varied(tmp_path):
    with pytest.raises(InputError, match="no generator"):
        train("raids", tmp_path, steps=1, varied=3)
