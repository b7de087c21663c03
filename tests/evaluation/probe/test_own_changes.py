"""`probe --against`."""

from copy import deepcopy

from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.registry import game_spec
from petrograd.evaluation.probe.matchups import setup_of
from petrograd.evaluation.probe.run import run_probe
from petrograd.evaluation.probe.scenario_changes import changes_between, with_changes


def test_two_scenarios_differ_by_changes_that_can_be_made_one_at_a_time():
    spec = game_spec("1914")
    base = {"game": "1914", "map": {"add_borders": [["Kiel", "Paris"]]}, "bid": {"allies": 3}}
    mine = {"game": "1914", "map": {"add_borders": [["Berlin", "Rome"], ["Kiel", "Paris"]]}}
    mine["unit_types"] = {
        "tank": {"cost": 5},
        "cavalry": {"like": "infantry", "move": 2, "cost": 4},
    }
    paths = changes_between(base, mine, lambda document: setup_of(spec.name, document) is not None)
    assert paths == [
        ("bid", "allies"), ("map", "add_borders", '["Berlin", "Rome"]'), ("unit_types", "cavalry"),
        ("unit_types", "tank", "cost"),
    ]  # fmt: skip
    assert with_changes(base, mine, []) == base
    assert with_changes(base, mine, paths[3:]) == base | {"unit_types": {"tank": {"cost": 5}}}


def test_the_change_that_matters_is_named_and_the_harmless_one_is_not(tmp_path):
    mine = deepcopy(load_setup(game_spec("red-and-white"), "tulgas").document)
    mine |= {"turns": 2, "tables": mine.get("tables", {}) | {"barge_capacity": 9}}
    found = run_probe("red-and-white", tmp_path, games=2000, scenario=mine, against="tulgas")
    named = [each["subject"] for each in found["details"] if each["kind"] == "change"]
    assert named == ["turns", ""]
    assert any(line.startswith("Over the games of script") for line in found["findings"])
    assert any("Nothing was shown to hang on barge" in line for line in found["findings"])
