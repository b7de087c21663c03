"""The graded tasks."""

import json
import runpy
import sys

from petrograd.evaluation import play_match
from tests.helpers import ROOT


def test_the_first_task_turns_on_the_revolution_and_chance_seldom_wins_it():
    chance, script = (
        play_match("1914", agent, "script", 200, scenario="eastern-front")
        for agent in ("random", "script")
    )
    assert chance["interval"][1] < 0.2 and script["score"] > 0.5
    assert script["wins"]["central"] == script["revolutions"] and script["draws"] == 0


def test_the_baselines_script_prints_its_figures(monkeypatch, capsys):
    arguments = ["EasternFront-v0", "--steps", "1", "--seeds", "2", "--games", "4"]
    monkeypatch.setattr(sys, "argv", ["baselines.py", *arguments])
    runpy.run_path(str(ROOT / "benchmarks" / "baselines.py"), run_name="__main__")
    figures = json.loads(capsys.readouterr().out)["EasternFront-v0"]
    assert figures["learner"]["score"] == sum(figures["seeds"]) / 2
