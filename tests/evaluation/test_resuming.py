"""Work that resumes keeps the files that it began with."""

import json
import shutil
import signal
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from petrograd.envs import InputError
from petrograd.evaluation import play_ladder, play_match, play_sweep
from petrograd.evaluation.exploit import exploit
from petrograd.training import train
from tests.training.test_training import SMALL

AGENT = """
def agent(game):
    from tactics import PLACE
    return game.legal_actions()[PLACE]
"""
FILES = {
    "rules.toml": 'include = "parts/base.toml"',
    "parts/base.toml": "options.goal = 12",
    "mine.py": AGENT,
    "tactics/__init__.py": "from .places import PLACE",
    "tactics/places.py": "PLACE = 0",
}
EDITS = {
    "parts/base.toml": "options.goal = 60",
    "mine.py": "def agent(game): return 99",
    "tactics/places.py": "PLACE = -1",
    "rival/best.safetensors": "overwritten",
}
RULES = {"scenario": "rules.toml"}


@pytest.fixture(scope="module")
def rival(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rival")
    train("raids", folder, steps=1, **SMALL)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, rival, monkeypatch):
    """The user's folder, and the current one."""
    shutil.copytree(rival, tmp_path / "home" / "rival")
    monkeypatch.chdir(tmp_path / "home")
    write(FILES)
    return tmp_path / "home"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def match(out, games, at=""):
    agents = f"{at}mine.py:agent", f"{at}rival"
    return play_match("raids", *agents, games, scenario=f"{at}rules.toml", csv=out)


def ladder(out, games, at=""):
    agents, changes = [f"{at}mine.py:agent", f"{at}rival"], {"include": f"{at}rules.toml"}
    return play_ladder("raids", agents, games, changes=changes, out=out) | {"report": None}


def sweep(out, games, at=""):
    agents, vary = (f"{at}mine.py:agent", f"{at}rival"), {"scenario": [f"{at}rules.toml", "long"]}
    return play_sweep("raids", *agents, vary, games, out=out) | {"report": None}


@pytest.mark.parametrize("work", [match, ladder, sweep])
def test_games_go_on_with_the_files_that_they_began_with(work, home, caplog, monkeypatch):
    wanted, out = [work(None, games) for games in (6, 10, 14)], home.parent / "out"
    work(out, 2)
    monkeypatch.chdir(home.parent)
    assert work(out, 6, "home/") == wanted[0] and not caplog.text
    monkeypatch.chdir(home)
    write(EDITS)
    assert work(out, 10) == wanted[1]
    assert "base.toml has changed" in caplog.text and "mine.py:agent has changed" in caplog.text
    assert "rival has changed" in caplog.text and "rules.toml" not in caplog.text
    monkeypatch.chdir(home.parent)
    shutil.rmtree(home)
    assert work(out, 14) == wanted[2] and "rules.toml can no longer be read" in caplog.text


def test_a_module_beside_an_agent_is_named_when_it_changes_and_new_work_uses_it(caplog):
    before = match("m.csv", 20)
    write({"tactics/places.py": "PLACE = -1"})
    assert match("new.csv", 20) != before and not caplog.text
    assert match("m.csv", 20) == before and "(in tactics/places.py)" in caplog.text


def test_a_match_whose_rows_are_deleted_starts_from_the_files_as_they_are():
    before = match("m.csv", 4)
    Path("m.csv").unlink()
    write({"parts/base.toml": "options.goal = 60"})
    assert match("m.csv", 4) == match(None, 4) != before
    assert match("m.csv", 8) == match(None, 8)


def test_an_edit_changes_no_sweep_under_way():
    vary = {"options.goal": [1, 64]}
    search = partial(play_sweep, "raids", "mine.py:agent", "rival", vary, 60, even=True, **RULES)
    wanted = search()
    assert wanted["searched"] and search(on_progress=lambda *_: write(EDITS)) == wanted


def test_a_game_replays_once_its_agents_are_gone(petrograd, home, monkeypatch):
    match(home.parent / "m.csv", 2)
    sweep(home.parent / "out", 2)
    files = [home.parent / "m.csv", next((home.parent / "out" / "matches").glob("*.csv"))]
    wanted = [petrograd.json("replay", file, 2) for file in files]
    monkeypatch.chdir(home.parent)
    shutil.rmtree(home)
    assert [petrograd.json("replay", file, 2) for file in files] == wanted


def test_a_fine_tuned_sweep_goes_on_under_its_own_rules_wherever_it_is(home, monkeypatch):
    tuned = partial(play_sweep, "raids", "rival", "mine.py:agent", games=10, fine_tune=0.005)
    (first,) = tuned({"scenario": ["rules.toml"]}, out="out")["points"]
    shutil.move("out", home.parent)
    monkeypatch.chdir(home.parent)
    shutil.rmtree(home)
    again, new = tuned({"scenario": ["rules.toml", "short"]}, out="out")["points"]
    assert again == first and new["games"] == 10


def weights(folder):
    return safetensors.numpy.load_file(Path(folder, "last.safetensors"))


@pytest.mark.parametrize("league", [{}, {"generations": 2}])
def test_a_run_goes_on_with_the_files_that_it_began_with(league, home, caplog, monkeypatch):
    uses = {"opponents": ["mine.py:agent", "rival"], "yardstick": "mine.py:agent", **RULES}
    train("raids", "../a", steps=2048, **uses, **league, **SMALL)
    for copy in "bcd":
        shutil.copytree("../a", f"../{copy}")
    resume = partial(train, "raids", resume=True, steps=2048)
    wanted = resume("../a")["best"]["score"]
    monkeypatch.chdir(home.parent)
    assert resume("b", scenario="home/rules.toml")["best"]["score"] == wanted and not caplog.text
    monkeypatch.chdir(home)
    write(EDITS)
    assert resume("../c")["best"]["score"] == wanted and "base.toml has changed" in caplog.text
    monkeypatch.chdir(home.parent)
    shutil.rmtree(home)
    assert resume("d")["best"]["score"] == wanted
    for copy in "bcd":
        assert np.array_equal(weights("a")["hidden.weight"], weights(copy)["hidden.weight"])


def test_a_run_that_kept_no_files_measures_its_best_again(caplog):
    before = train("raids", "a", steps=2048, **RULES, **SMALL)["best"]
    Path("a/inputs.zip").unlink()  # as the first release left a run
    shutil.copytree("a", "b")
    assert train("raids", "a", resume=True)["best"] == before and not caplog.text
    write({"parts/base.toml": "options.goal = 60"})
    after = train("raids", "b", resume=True)
    assert "changed since it began" in caplog.text and Path("b/inputs.zip").exists()
    assert min(after["best"]["rounds"], after["clone"]["rounds"]) > 2 * before["rounds"]


def test_runs_on_two_contents_of_one_file_are_two_recipes(petrograd):
    for seed, goal in enumerate([12, 12, 60]):
        write({"parts/base.toml": f"options.goal = {goal}"})
        train("raids", f"runs/{seed}", steps=1, seed=seed, **RULES, **SMALL)
    assert [len(recipe["runs"]) for recipe in petrograd.json("runs", "runs")["recipes"]] == [2, 1]


def test_a_stopped_exploiter_goes_on_against_the_agent_that_it_began_with(monkeypatch):
    hunt = partial(exploit, "raids", "rival", steps=1, games=4, scenario=["rules.toml"], out="out")
    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        ctrl_c = lambda *_: signal.raise_signal(signal.SIGINT)  # noqa: E731
        stopping.setattr("petrograd.training.run_log.RunLog.rollout", ctrl_c)
        hunt()
    write(EDITS)
    assert hunt()["rounds"] < 12
    assert json.loads(Path("out/north-from-clone/run.json").read_text())["progress"]["resumes"] == 1


def test_a_damaged_archive_is_named_and_a_users_own_is_not_replaced():
    match("m.csv", 2)
    archive = Path("m.csv.inputs.zip")
    archive.write_bytes(archive.read_bytes()[:-30])
    with pytest.raises(InputError, match=r"inputs\.zip: not a readable"):
        match("m.csv", 4)
    write({"new.csv.inputs.zip": "mine", "run/inputs.zip": "mine"})
    for work in (partial(match, "new.csv", 2), partial(train, "raids", "run", steps=1, **RULES)):
        with pytest.raises(InputError, match="would replace"):
            work()
    assert Path("new.csv.inputs.zip").read_text() == Path("run/inputs.zip").read_text() == "mine"
