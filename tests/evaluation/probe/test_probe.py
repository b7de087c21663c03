"""The probe, end to end on Red & White, whose games are quick."""

import json
from pathlib import Path

import numpy as np
import pytest

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.registry import game_spec
from petrograd.evaluation.probe import best_responses, run, run_probe, runner
from petrograd.evaluation.probe.budget import BudgetSpent, ProbeBudget
from petrograd.evaluation.probe.crossplay import maximin_mix
from petrograd.evaluation.probe.edits import edits_of
from petrograd.evaluation.probe.matchups import Matchup, Sample, pure_mix
from petrograd.evaluation.probe.runner import Runner
from petrograd.evaluation.workers.scheduler import Workers

GAME = "red-and-white"
WINDMILL = {"objectives.Windmill": {"at": [5, 10], "value": 6}, "tables.vehicles.truck.carries": 12}


def blamed(metrics):
    return [found["subject"] for found in metrics["details"] if found["kind"] == "cause"]


def test_the_equilibrium_of_a_known_game():
    assert maximin_mix(
        np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5], [0.4] * 3])
    ) == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert maximin_mix(np.array([[1, 0], [0, 1 / 3]])) == pytest.approx([0.25, 0.75])


def test_a_fault_is_named_and_the_harmless_change_beside_it_is_not(petrograd, tmp_path):
    scenario = tmp_path / "mine.json"
    scenario.write_text(json.dumps(load_setup(game_spec(GAME), None, WINDMILL).document))
    tmp_path /= "out"
    metrics = petrograd.json(
        "probe", GAME, "--games", 6000, "--workers", 1, "--scenario", scenario, "--out", tmp_path
    )
    assert any(cause.startswith("objectives.Windmill") for cause in blamed(metrics))
    assert not any("truck" in found["subject"] for found in metrics["details"])
    assert any("smallest change found to end it" in finding for finding in metrics["findings"])
    assert len(list((tmp_path / "games").iterdir())) >= 3
    effects = [found["effect"] for found in metrics["details"]]
    assert effects == sorted(effects, reverse=True)
    assert all("95%" in found["text"] for found in metrics["details"] if found["subject"])
    assert "cannot prove" in metrics["findings"][-1] and metrics["report"].endswith("report.html")
    assert metrics["games"] <= 6000
    assert "Windmill" in Path(metrics["report"]).read_text(encoding="utf-8")
    assert json.loads((tmp_path / "report.json").read_text())["findings"] == metrics["findings"]


def test_a_stopped_probe_goes_on_to_the_same_findings(tmp_path, monkeypatch):
    def stop_at_half(used):
        if used > 0.5:
            raise KeyboardInterrupt

    def probe(name, **more):
        return run_probe(GAME, tmp_path / name, games=1200, changes=WINDMILL, **more)

    whole, played, usual = probe("whole"), [], runner.play
    with pytest.raises(KeyboardInterrupt):
        probe("stopped", on_progress=stop_at_half)
    with pytest.raises(InputError, match="`seed` differs"):
        probe("stopped", seed=1)
    monkeypatch.setattr(runner, "play", lambda *job: played.extend(job[2]) or usual(*job))
    assert probe("stopped") | {"report": ""} == whole | {"report": ""}
    assert 0 < len(played) < 600
    assert not (tmp_path / "stopped" / "progress").exists()
    with pytest.raises(InputError, match="not empty"):
        probe("stopped")


def test_every_key_is_tried_and_one_that_stands_out_comes_first(spec):
    changes = {"1914": {"unit_types.tank.move": 6}, GAME: WINDMILL}.get(spec.name)
    setup = load_setup(spec, None, changes)
    edits = edits_of(setup.document, spec.spell_out(setup))
    odd = [edit.words for edit in edits if edit.weight == 1]
    if spec.name == GAME:
        assert "with objectives (Windmill, value) at 2 in place of 6" in odd
        assert {"turns", "red.Maxims", "tables.morale.raw"} <= {edit.key for edit in edits}
    elif changes:
        assert "with tank move at 2 in place of 6" in odd
        assert {"treasury.italy", "units.Rome.italy.infantry"} <= {edit.key for edit in edits}
    assert spec.build(spec.spell_out(setup)).rules.tobytes() == setup.rules.tobytes()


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
    batches = Runner(AgentRegistry(GAME), 40, 0, budget, Workers())
    budget.pace, script = 100.0, pure_mix(batches.strategy("script"))
    monkeypatch.setattr(budget, "is_overdue", lambda: len(played) == 3)
    monkeypatch.setattr(runner, "play", lambda *job: played.append(job) or (Sample(), 0.0))
    with pytest.raises(BudgetSpent):
        batches.play([Matchup({}, (script, script))], 400)
    assert len(played) == 3


def test_best_responses_are_trained_and_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "_LEAST_FOR_NETWORKS", 0)
    monkeypatch.setattr(best_responses, "_LEAST_STEPS", 500)
    monkeypatch.setattr(best_responses, "_MOST_ROUNDS", 1)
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
