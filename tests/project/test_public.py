"""The names of docs/reference.md. After adding one, run `python -m tests.project.test_public`."""

import inspect
import re
import shlex
from importlib import import_module
from pathlib import Path

import gymnasium as gym
import pytest
import typer

from petrograd.agents import Agent, list_agents
from petrograd.cli.app import app
from petrograd.envs import Game, IllegalOrder, make_aec_env
from petrograd.envs.adapters.aec import GameAECEnv
from petrograd.envs.adapters.single import GameEnv
from petrograd.envs.adapters.vector import GameVectorEnv
from petrograd.envs.batch.episodes import Episodes
from petrograd.envs.registry import game_spec
from petrograd.training import CandidatePolicy, make_vec_env
from petrograd.training.settings import Settings
from tests.helpers import ROOT

PROMISED = Path(__file__).with_name("public.txt")
PACKAGES = ("envs", "agents", "training", "evaluation")


def signature(function, after=0):
    """Without annotations, or private parameters."""
    parameters = [
        each.replace(annotation=each.empty, default=... if is_function(each) else each.default)
        for each in list(inspect.signature(function).parameters.values())[after:]
        if not each.name.startswith("_")
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def is_function(parameter):
    return inspect.isfunction(parameter.default)


def python_names():
    for package in PACKAGES:
        module = import_module(f"petrograd.{package}")
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}{'' if inspect.isclass(value) else signature(value)}"
    for name, member in sorted(vars(Game).items()):
        if not name.startswith("_"):
            yield f"Game.{name}{signature(member, 1) if callable(member) else ''}"


def environments():
    for env_id, listed in gym.registry.items():
        if str(listed.entry_point).startswith("petrograd.") and env_id != "Raids-v0":
            yield f"{env_id} {listed.kwargs}"
    yield f"every Gymnasium env and VecEnv{signature(Episodes, 2)}"
    yield f"gym.make{signature(GameEnv, 1)}"
    yield f"gym.make_vec{signature(GameVectorEnv, 1)}"
    yield f"make_aec_env{signature(GameAECEnv, 1)}"
    yield f"train's settings: {' '.join(sorted(Settings.model_fields))}"


def members():
    """Of objects that a public function returns or takes."""
    envs = {
        "gym.make": gym.make("tests.toy:Raids-v0", teacher="script").unwrapped,
        "gym.make_vec": gym.make_vec("tests.toy:Raids-v0", 2, teacher="script"),
        "make_vec_env": make_vec_env("raids", 2),
        "make_aec_env": make_aec_env("raids").unwrapped,
    }
    for maker, env in envs.items():
        names = ("action_masks", "features", "game", "set_opponent", "teacher_actions")
        yield f"{maker} members: {' '.join(name for name in names if name in dir(env))}"
    for maker in ("gym.make", "gym.make_vec"):
        yield f"{maker} info: {' '.join(sorted(envs[maker].reset()[1]))}"
    for function in (Agent.choose, CandidatePolicy.__init__, IllegalOrder.__init__):
        yield f"{function.__qualname__}{signature(function, 1)}"
    yield f"IllegalOrder members: {' '.join(vars(IllegalOrder('')))}"


def games():
    for spec in map(game_spec, ("1914", "red-and-white")):
        scenarios = sorted(path.stem for path in spec.scenario_folder.glob("*.toml"))
        yield f"{spec.name} sides: {' '.join(spec.sides)}"
        yield f"{spec.name} scenarios: {' '.join(scenarios)}; default {spec.default_scenario}"
        yield f"{spec.name} agents: {' '.join(sorted(list_agents(spec.name)))}"


def commands():
    for name, command in sorted(typer.main.get_command(app).commands.items()):
        words = [word for each in command.params for word in (*each.opts, *each.secondary_opts)]
        arguments = [word.upper() for word in words if not word.startswith("-")]
        yield " ".join(["petrograd", name, *arguments, *sorted(w for w in words if w[0] == "-")])


def surface():
    return [*python_names(), *environments(), *members(), *games(), *commands()]


def test_the_public_names_are_those_promised():
    assert surface() == PROMISED.read_text(encoding="utf-8").splitlines()


def test_the_manual_lists_every_python_name_and_command():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [re.search(r"(\w+)(\(|$)", line)[1] for line in python_names()]
    assert [name for name in names if not re.search(rf"`{name}[`(]", page)] == []
    assert [line for line in commands() if f"| `{line.split()[1]}" not in page] == []


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        (
            "match 1914 script random --games 2 --max-rounds 1",
            "games wins draws capped score interval rounds revolutions",
        ),
        ("agents raids", "agents"),
        ("exploit raids script --steps 1 --games 2 --workers 1", "score interval"),
        ("odds '3 infantry' '2 infantry'", "captured contested repelled"),
        ("sweep raids script random --vary options.goal=5,6 --games 2", "points"),
        ("train raids --steps 64 --no-clone --out run", "checkpoint steps steps_per_second"),
    ],
)
def test_a_command_prints_its_promised_keys(petrograd, command, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    figures = petrograd.json(*shlex.split(command))
    assert set(keys.split()) <= set(figures)
    assert all({"value", "score", "interval"} <= set(each) for each in figures.get("points", ()))


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in surface()), encoding="utf-8")
