import json
import re
import runpy
import sys
from importlib import import_module

import pytest

from tests.helpers import ROOT

EXPECTED = {
    "stock_maskable_ppo.py": "total_timesteps",
    "custom_network.py": "total_timesteps",
    "imitation.py": "score against random",
    "pettingzoo_self_play.py": "allies",
    "own_agent.py": "'games': 4",
}
TRAINING = "--minutes 0.001 --games 2 --max-rounds 1"
# These take either game, and print their scores as JSON.
BUDGETS = {
    "graph_self_play.py": f"{TRAINING} --num-envs 4 --num-steps 8",
    "offline_cloning.py": f"{TRAINING} --recorded 2",
    "tree_search.py": "--games 2 --max-rounds 1",
}
EXAMPLES = sorted((ROOT / "examples").glob("*.py"))


def output_of(name, arguments, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, *arguments.split()])
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    return capsys.readouterr().out


@pytest.mark.parametrize("name", [path.name for path in EXAMPLES if path.name not in BUDGETS])
def test_the_example_runs(name, monkeypatch, capsys):
    assert EXPECTED[name] in output_of(name, "512", monkeypatch, capsys)


@pytest.mark.parametrize("game", ["1914", "red-and-white"])
@pytest.mark.parametrize("name", BUDGETS)
def test_the_example_plays_either_game(name, game, monkeypatch, capsys):
    printed = json.loads(output_of(name, f"{game} {BUDGETS[name]}", monkeypatch, capsys))
    assert printed["script"]["games"] == printed["random"]["games"] == 2
    assert all(printed[work] > 0 for work in printed.keys() & {"steps", "updates"})


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_example_imports_only_public_names(path):
    imports = re.findall(r"^from (petrograd\S*) import (.+)", path.read_text("utf-8"), re.MULTILINE)
    for module, names in imports:
        assert set(names.split(", ")) <= set(import_module(module).__all__)
