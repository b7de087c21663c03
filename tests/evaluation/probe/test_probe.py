"""The probe, end to end on Red & White, whose games are quick."""

import json
from pathlib import Path

import numpy as np
import pytest

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.evaluation.probe import ppo_responses, run, run_probe
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.crossplay import maximin_mix
from petrograd.evaluation.probe.matchups import Matchup, pure_mix
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.probe.script_responses import script_strategy
from petrograd.evaluation.probe.symptoms import explain_symptoms
from petrograd.evaluation.workers.scheduler import Workers
from tests.helpers import ROOT

GAME = "red-and-white"
FAULTS = ROOT / "examples" / "faults"


def blamed(metrics):
    return [found["subject"] for found in metrics["details"] if found["kind"] == "cause"]


def test_the_equilibrium_of_a_known_game():
    assert maximin_mix(
        np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5], [0.4] * 3])
    ) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert maximin_mix(np.array([[1, 0], [0, 1 / 3]])) == pytest.approx([0.25, 0.75])


def test_a_fault_is_named_and_the_harmless_change_beside_it_is_not(petrograd, tmp_path):
    scenario = FAULTS / "free-objective.toml"
    metrics = petrograd.json(
        "probe", GAME, "--games", 1500, "--workers", 1, "--scenario", scenario, "--out", tmp_path
    )
    (cause,) = blamed(metrics)
    assert cause.endswith("the objective Windmill")
    assert not any("truck" in finding for finding in metrics["findings"])
    effects = [found["effect"] for found in metrics["details"]]
    assert effects == sorted(effects, reverse=True)
    assert all("95%" in finding and "games" in finding for finding in metrics["findings"][:-1])
    assert "cannot prove" in metrics["findings"][-1] and metrics["report"].endswith("report.html")
    assert metrics["games"] <= 1500
    assert "Windmill" in Path(metrics["report"]).read_text(encoding="utf-8")
    assert json.loads((tmp_path / "report.json").read_text())["findings"] == metrics["findings"]


def test_a_river_that_keeps_a_side_from_the_objectives_is_named():
    runner = Runner(AgentRegistry(GAME), 40, 0, ProbeBudget(None, 2000), Workers())
    setup, script = (
        load_setup(runner.spec, FAULTS / "moat.toml"),
        pure_mix(script_strategy(runner, "script")),
    )
    matchup = Matchup(setup.document, (script, script))
    (baseline,) = runner.play([matchup], 20, watched=True)
    explain_symptoms(runner, matchup, runner.behaviours.suspects(setup, baseline.stats), 800)
    (found,) = runner.findings
    assert found.subject.startswith("the river")
    assert "White takes Level crossing goes from 0.00" in found.text


def test_the_unchanged_game_has_no_cause_and_a_budget_in_games_repeats(tmp_path):
    alone, shared = (run_probe(GAME, tmp_path / str(n), games=800, workers=n) for n in (1, 2))
    assert not blamed(alone)
    for strategies in alone["strategies"].values():
        assert any("deadliest" in "".join(strategy["conduct"]) for strategy in strategies)
    assert alone | {"report": ""} == shared | {"report": ""}


def test_a_budget_too_small_says_so(tmp_path):
    metrics = run_probe(GAME, tmp_path, minutes=0.0001)
    assert "too thin" in metrics["findings"][0]
    assert "ran out" in metrics["findings"][-1]


def test_a_batch_that_outlasts_the_minutes_is_cut_short(monkeypatch):
    budget, played = ProbeBudget(1, None), []
    runner = Runner(AgentRegistry(GAME), 40, 0, budget, Workers())
    budget.pace = 100.0
    monkeypatch.setattr(budget, "seconds", lambda: 20.0 * len(played))
    monkeypatch.setattr("petrograd.evaluation.probe.runner.play", lambda *job: played.append(job))
    with pytest.raises(BudgetSpent):
        runner.play([None], 400)
    assert len(played) == 3


def test_best_responses_are_trained_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_LEAST_FOR_NETWORKS", 0)
    monkeypatch.setattr(ppo_responses, "_LEAST_STEPS", 500)
    monkeypatch.setattr(ppo_responses, "_MOST_ROUNDS", 1)
    metrics = run_probe(GAME, tmp_path, games=2000, agents=[])
    assert metrics["searched"]["best responses by PPO"] == 2
    assert metrics["strategies"]["white"][-1]["name"] == "white ppo 1"
    assert AgentRegistry(GAME).player(tmp_path / "networks" / "white-ppo-1.safetensors")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--games", 10), "200 to"),
        (("--minutes", "nan"), "minutes"),
        (("--minutes", 1, "--games", 500), "either minutes or games"),
        (("--agent", "random"), "scripts and networks"),
        (("--set", "turns=0"), "turns"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(petrograd, tmp_path, arguments, cause):
    assert cause in petrograd.refusal("probe", GAME, "--out", tmp_path / "new", *arguments)
    assert not (tmp_path / "new").exists()


def test_earlier_work_is_kept(petrograd, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert "not empty" in petrograd.refusal("probe", GAME, "--out", tmp_path)
    assert (tmp_path / "report.html").read_text() == "mine"
