"""The manual's commands and Python run as they are printed, but on small budgets."""

import io
import re
import tomllib

import pytest
import uvicorn

from petrograd.training.settings import Settings
from tests.project.manual import PAGES, ROOT, blocks, command_lines, for_each

SMALL_TRAINING = {"num_envs": 8, "n_steps": 8, "evaluations": 1, "evaluation_games": 2}
# A flag, and what replaces it and its value. Other tests start a cluster.
SMALLER = {
    "--games": "--games 2",
    "--fine-tune": "--fine-tune 0.0001 --max-rounds 1",
    "--cluster": "",
}
MINUTES = {
    "train": "--steps 64",
    "exploit": "--steps 1 --games 2 --max-rounds 1",
    "probe": "--games 200",
    "sweep": "--minutes 0.01 --max-rounds 1",
}


def on_a_small_budget(name, arguments):
    replacements, words, small = SMALLER | {"--minutes": MINUTES.get(name)}, iter(arguments), []
    for word in words:
        if word in replacements:
            next(words)
            small += replacements[word].split()
        else:
            small.append(word)
    if name == "play":  # a test serves nothing but loopback
        small = ["--host=127.0.0.1" if word == "--host" else word for word in small]
        return [*small, "--no-browser", "--port", "0"]
    return small if name in ("terminal", "record", "replay", "runs") else [*small, "--workers", "1"]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PETROGRAD_DATA", str(tmp_path / "data"))


@for_each([page for page in PAGES if any(command_lines(page))])
def test_a_pages_commands_succeed_one_after_another(page, petrograd, monkeypatch):
    monkeypatch.setattr("petrograd.training.run.game_settings", lambda *_: SMALL_TRAINING)
    monkeypatch.setattr("petrograd.cli.train._LEAGUE_GENERATIONS", 2)
    monkeypatch.setattr("petrograd.cli.train._LEAGUE_SCENARIOS", 2)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)  # it would serve until Ctrl-C
    for name, arguments in command_lines(page):
        monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
        assert petrograd.text(name, *on_a_small_budget(name, arguments))


@for_each([page for page in PAGES if blocks(page, "python")])
def test_each_of_a_pages_programs_runs_by_itself(page):
    for program in blocks(page, "python"):
        small = re.sub(r"(?<=num_envs=)\d+|(?<=\.learn\()\w+", "8", program)
        exec(compile(small, str(page), "exec"), {})


def test_the_training_guides_settings_are_valid():
    (example,) = blocks(ROOT / "docs/researchers/training.md", "toml")
    assert Settings(game="1914", **tomllib.loads(example)).opponents["script"] == 3
