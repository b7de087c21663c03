"""Scenario files, house tables from a file, and saves."""

import json
import re
import tomllib

import pytest

from petrograd.envs import InputError, load_game, new_game
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.tables import HOUSE_TABLES
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.evaluation import play_match
from tests.envs.red_and_white.positions import area, inf, line, unit, volley
from tests.helpers import ROOT

DOCS = ROOT / "docs"
HELD_OUT = ("the-mill-bridge", "the-winter-steppe", "the-brickworks")
SMALL = {"red": {"A": inf(30)}, "white": {"X": inf(10)}}


def red(**pieces):
    return {"red": pieces}


def test_five_scenarios_ship_for_training_and_three_are_held_out():
    assert shipped_scenarios(SPEC) == sorted(SPEC.training_scenarios + HELD_OUT)
    assert len(SPEC.training_scenarios) == 5


@pytest.mark.parametrize("scenario", HELD_OUT)
def test_the_scripts_play_an_even_game_on_a_held_out_scenario(scenario):
    assert (
        0.35 <= play_match(SPEC.name, "script", "script", 400, scenario=scenario)["score"] <= 0.65
    )


def test_the_scenario_in_the_docs_plays():
    text = (DOCS / "red-and-white/scenarios.md").read_text()
    game = new_game(SPEC.name, tomllib.loads(re.search(r"```toml\n(.*?)```", text, re.S)[1]), 1)
    while not game.over:
        game.step(0)
    assert game.winner == "red"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"table": [97, 72]}, "table.1: expected at most 96"),
        ({"table": [96, 73]}, "table.2: expected at most 72"),
        ({"turns": True}, "turns: expected a number"),
        ({"turn": 11}, "only 10 turns"),
        ({"trains": 1}, "unknown key 'trains'"),
        ({"include": "charts.toml"}, "unknown key 'include'"),
        ({"home": {"red": "east", "white": "east"}}, "an edge of its own"),
        ({"red": {f"U{n}": inf(n, n) for n in range(33)}}, "from 1 to 32 units"),
        ({"red": {}}, "from 1 to 32 units"),
        ({"objectives": {f"P{n}": {"at": [1, n]} for n in range(9)}}, "at most 8"),
        ({"objectives": {"R1": {"at": [1, 1]}}}, "reads as another's tag"),
        ({"terrain": [area("woods", 0, 0, 2, 2)] * 61}, "terrain.61: a table holds at most 60"),
        ({"terrain": [line("road", (0, 0), (2, 2))] * 25}, "at most 24 roads"),
        ({"terrain": [area("swamp", 0, 0, 2, 2)]}, "unknown terrain 'swamp'"),
        ({"terrain": [area("woods", 5, 5, 2, 2)]}, r"\[west, south, east, north\]"),
        ({"terrain": [area("woods", 0, 0, 60, 2)]}, "off the table"),
        ({"terrain": [line("river", (0, 0), (2, 2))]}, "river takes line and width"),
        ({"terrain": [line("road", (0, 0), (0, 0))]}, "same point twice"),
        ({"terrain": [area("water", 28, 18, 32, 22)]}, "red.A: .* impassable"),
        ({"cut_wire": [[3, 3]]}, "no wire at"),
        (red(x=inf(30)), "white.X: the name is used twice"),
        (red(**{"A\x1bB": inf(30)}), "is no name"),
        (red(A=inf(float("nan"))), "red.A.at"),
        (red(A=inf(11)), 'less than 2" from A'),
        (red(A=inf()), "give one of at, aboard and attached_to"),
        (red(A=unit("infantery", 30)), "did you mean 'infantry'"),
        (red(A=inf(30, stands=9)), "at most 8"),
        (red(A=inf(30, stands=0)), "no stand left"),
        (red(A=inf(30, barges=1)), "barges is only for"),
        (red(A=inf(30, 20, "hmg", "hmg")), "given twice"),
        (red(A=inf(30, place="aboard")), "aboard nothing"),
        (red(A=inf(30, arrives_on=[1, 3])), "needs arrives"),
        (red(A=unit("plain train", 30)), "line of a railway"),
        (red(A=inf(aboard="X")), "not another unit of this side"),
        (red(A=inf(aboard="B"), B=inf(aboard="A")), "red.A: "),
        (red(A=inf(aboard="T"), B=inf(aboard="T"), T=unit("truck", 30)), "no room"),
        (red(A=unit("cavalry", aboard="T"), T=unit("truck", 30)), "carriers take foot"),
        (red(T=unit("tank", 30), L=unit("leader", attached_to="T")), "a vehicle none"),
        (red(A=inf(12, charge={"defender": "X", "start": [15, 20]})), "from step 3 on"),
        ({"tables": {"fire": {"rifles": {"long": 3}}}}, "ranges must rise"),
        ({"tables": {"fire": {"lasers": {}}}}, "unknown weapon 'lasers'"),
        ({"tables": {"army_morale": {"shares": [50]}}}, "each needs one number"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=message):
        new_game(SPEC.name, SMALL | changes)


def test_a_scenario_changes_the_house_tables_by_key():
    tables = {"Fire": {"Rifles": {"dice": 2, "long hit": 5}}}
    assert volley(inf(20), inf(30), 5, tables=tables) == (16, 16)
    changed = load_setup(SPEC, "kakhovka", {"tables.vehicles.tank.points": 5})
    assert set(changed.rules[0].profiles["base"][changed.rules[0].profiles["type"] == k.TANK]) == {
        5
    }


def test_the_house_tables_are_replaced_from_a_file_that_a_save_no_longer_needs(tmp_path):
    charts = tmp_path / "charts.toml"
    charts.write_text(HOUSE_TABLES.read_text().replace("regular = 6", "regular = 9"))
    text = (SPEC.scenario_folder / "tulgas.toml").read_text()
    (tmp_path / "mine.toml").write_text(f'include = "charts.toml"\n{text}')
    new_game(SPEC.name, tmp_path / "mine.toml", 1).save(tmp_path / "game.json")
    by_change = load_setup(SPEC, "tulgas", {"include": charts})
    charts.unlink()
    assert load_game(tmp_path / "game.json").rules.tables.morale.tolist() == [5, 9, 7]
    assert by_change.rules[0].tables.morale.tolist() == [5, 9, 7]
    with pytest.raises(InputError, match=r"charts\.toml"):
        new_game(SPEC.name, tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("round", 99, "state.round"),
        ("step", "tea", "state.step"),
        ("question", "withdraw", "raises no such question"),
        ("cut_wire", [[-1, 900]], "no wire"),
        ("cut_wire", 7, "expected a list of cells"),
        ("pieces.Steamer.x", 20, "off its line"),
        ("pieces.Gunboat.stands", 9, "at most 4"),
        ("pieces.Vickers.carrier", "Steamer", "its own side"),
        ("pieces.Vickers.defender", "Captain", "only an active unit charges"),
        ("pieces.Vickers.y", 1e9, "expected a number"),
    ],
)
def test_a_damaged_save_is_refused(path, value, message, tmp_path):
    file = tmp_path / "game.json"
    new_game(SPEC.name, "tulgas", 1).save(file)
    save = json.loads(file.read_text())
    *tables, key = path.split(".")
    table = save["state"]
    for name in tables:
        table = table[name]
    table[key] = value
    file.write_text(json.dumps(save))
    with pytest.raises(InputError, match=message):
        load_game(file)
