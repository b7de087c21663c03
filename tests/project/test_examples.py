import runpy
import sys

import pytest

from tests.helpers import ROOT

EXPECTED = {
    "stock_maskable_ppo.py": "total_timesteps",
    "custom_network.py": "total_timesteps",
    "imitation.py": "score against random",
    "pettingzoo_self_play.py": "allies",
    "own_agent.py": "'games': 4",
}


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "examples").glob("*.py")))
def test_the_example_runs(name, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [name, "512"])
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    assert EXPECTED[name] in capsys.readouterr().out
