"""The files in `2/` open whole, and today's writers still write their like."""

import json
import shutil
import zipfile
from itertools import chain

import numpy as np
import pytest
import safetensors.numpy

from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs import load_game, new_game
from petrograd.envs.core.io.recording import Recording
from petrograd.envs.registry import game_spec
from petrograd.training import train
from petrograd.web.store.game_store import GameStore
from tests.formats import make
from tests.formats.conftest import VERSION_1
from tests.formats.test_version_1 import GAMES, plays_on, read
from tests.web.site import CATALOGUE

VERSION_2 = VERSION_1.with_name("2")
# The keys below these are names, or follow the course of play. words.json has those of a state.
UNFIXED = ("state", "change", "league_scores", "scenarios", "by_scenario", "versions")
ADVICE = (
    "a writer has changed. If an older release could not read its file, raise the format's VERSION."
    " Then run `python -m tests.formats.make`"
)


@pytest.fixture
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(folder := shutil.copytree(VERSION_2, tmp_path / "2"))
    return folder


def layout(value, path=""):
    """Every key of a JSON value, with the kind of value under it."""
    if isinstance(value, dict):
        inner = {f"{path}.{key}": None if key in UNFIXED else each for key, each in value.items()}
        return {path}.union(*(layout(each, key) for key, each in inner.items()))
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(layout(each, f"{path}[]") for each in value))
    return {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}


def described(file):
    """A file's version, if it has one, and its layout."""
    if file.suffix == ".csv":
        return None, set(enumerate(file.read_text("utf-8-sig").splitlines()[0].split(",")))
    if file.suffix == ".zip":
        with zipfile.ZipFile(file) as archive:
            document, parts = json.loads(archive.read("inputs.json")), archive.namelist()
    elif file.suffix == ".safetensors":
        with safetensors.safe_open(file, "numpy") as stored:
            document, parts = json.loads(stored.metadata()["card"]), stored.keys()
    else:
        document, parts = read(file), ()
    return document.get("version"), layout(document) | set(parts)


def formats(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "tfevents" not in file.name)
    known = (file for file in files if file.parent.name != "typed")
    return {file.relative_to(folder).as_posix(): described(file) for file in known}


def test_todays_writers_write_the_versions_and_the_keys_of_the_samples(tmp_path):
    make.make(tmp_path)
    assert formats(tmp_path) == formats(make.CURRENT), ADVICE
    assert read(tmp_path / "words.json") == read(make.CURRENT / "words.json"), ADVICE


def test_a_format_that_keeps_its_version_has_lost_no_key():
    """So writing the samples again cannot hide a change that needs a new version."""
    old, new = formats(VERSION_1), formats(VERSION_2)
    alike = [name for name in old.keys() & new.keys() if old[name][0] == new[name][0]]
    assert {"run/last.safetensors", "match.csv.json"} <= set(alike)
    assert {name: lost for name in alike if (lost := old[name][1] - new[name][1])} == {}


@pytest.mark.parametrize("name", ["1914-movement", "1914-sea-battle", "red-and-white"])
def test_a_save_is_written_again_as_it_was_and_plays_on(samples, name):
    game = load_game(f"{name}.json")
    game.save("again.json")
    old, new = read(samples / f"{name}.json"), read(samples / "again.json")
    del old["state"]["cursor"], new["state"]["cursor"]  # it moves with the candidates
    assert new == old, ADVICE
    assert plays_on(game)


def test_every_recorded_game_is_written_again_as_it_was_and_shows_each_step(samples):
    files = sorted(samples.rglob("*.petrograd.json"))
    assert {file.parent.parent.name for file in files} >= {"data", "sweep"}
    for file in files:
        recording = Recording.read(read(file), game_spec)
        assert json.loads(recording.dumps()) == read(file), ADVICE
        assert all(recording.position(at).position() for at in range(len(recording.steps)))


def test_the_data_folder_holds_a_game_that_waits_for_dice_and_a_scenario(samples):
    session = GameStore(samples / "data", CATALOGUE).latest("1914", "At the table", None).session
    assert session.awaited
    while session.awaited:
        session.enter([6] * session.awaited.count, None)
    assert session.game.position()["turn"] == "russia"
    assert plays_on(new_game("red-and-white", "data/scenarios/red-and-white--Mine.json", 1))


@pytest.mark.parametrize("name", GAMES)
def test_a_checkpoint_keeps_its_weights_and_plays(samples, name):
    file, spec = samples / f"{name}-policy.safetensors", game_spec(name)
    tensors, old = read_checkpoint(file, spec).tensors, safetensors.numpy.load_file(file)
    for kind, learnt in read(file.with_suffix(".json"))["features"].items():
        columns = [getattr(spec.features, kind).index(feature) for feature in learnt]
        assert np.array_equal(tensors[f"{kind}.weight"][:, columns], old[f"{kind}.weight"])
    assert plays_on(new_game(name, seed=1), file)


def test_a_run_resumes_with_the_scenario_in_its_archive(samples):
    before = read(samples / "run" / "run.json")
    assert train("raids", "run", resume=True, steps=1)["steps"] > before["progress"]["steps"]
    after = read(samples / "run" / "run.json")
    assert after["inputs"] == before["inputs"] and list(after["inputs"]) == ["mine.toml"]
    assert after["progress"]["evaluations"][:2] == before["progress"]["evaluations"]


def test_a_match_replays_and_resumes_with_the_agent_and_the_scenario_in_its_archive(
    samples, petrograd
):
    rows, played = (samples / "match.csv").read_text(), []
    assert petrograd.json("replay", "match.csv", 3)["winner"] == rows.splitlines()[3].split(",")[3]
    make.match(6, on_progress=played.append)
    assert played == [5, 6] and (samples / "match.csv").read_text().startswith(rows)


def test_a_ladder_and_a_sweep_resume_to_the_same_scores(samples):
    old = [read(samples / name / "report.json")["figures"] for name in ("ladder", "sweep")]
    played = []
    new = [
        work(on_progress=lambda *count: played.append(count)) for work in (make.ladder, make.sweep)
    ]
    was, now = (
        [cell["wins"] for cell in chain(*ladder["table"], sweep["points"])]
        for ladder, sweep in (old, new)
    )
    assert now == was and not played
