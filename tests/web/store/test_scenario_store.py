"""Kept scenarios: their names, their files, and what the lobby is told of them."""

import json
from urllib.parse import quote

import pytest

from petrograd.envs import new_game
from petrograd.envs.core.errors import InputError
from petrograd.web.schema import SavedScenario
from petrograd.web.store import scenario_store
from tests.envs.red_and_white.positions import inf
from tests.web.site import CATALOGUE

GAME = "red-and-white"
SMALL = {"game": GAME, "red": {"A": inf(30, arrives=11)}, "white": {"X": inf(10)}}
TYPED = """game = "red-and-white"  # ours
red.A = { type = "infantry", at = [30, 20] }
white.X = { type = "infantry", at = [10, 20] }
"""


def keep(folder, name, scenario=SMALL, **more):
    return scenario_store.save(
        folder, CATALOGUE[GAME], SavedScenario(name=name, scenario=scenario, **more)
    )


def kept(folder):
    return {entry.pop("name"): entry for entry in scenario_store.saved(folder, CATALOGUE[GAME])}


@pytest.mark.parametrize(
    "name", ["Ж" * 60, "戦" * 60, "🚂" * 30, "«№»" * 20, "%41/.:*?" * 7, "a.b"]
)
def test_a_name_as_long_as_the_page_allows_is_kept_renamed_and_deleted(tmp_path, name):
    assert keep(tmp_path, name) and not keep(tmp_path, name)
    scenario_store.rename(tmp_path, CATALOGUE[GAME], name, f"{name}!")
    assert kept(tmp_path) == {f"{name}!": {"scenario": SMALL}}
    scenario_store.delete(tmp_path, CATALOGUE[GAME], f"{name}!")
    assert kept(tmp_path) == {}


def test_a_file_that_the_first_release_named_is_the_same_scenario(tmp_path):
    (tmp_path / f"{GAME}--{quote('Бой')}.json").write_text(json.dumps(SMALL), "utf-8")
    assert not keep(tmp_path, "Бой")
    assert keep(tmp_path, "Бой", SMALL | {"turns": 3}, replace=True)
    assert len(list(tmp_path.glob("*--*"))) == 1 and kept(tmp_path)["Бой"]["scenario"]["turns"] == 3


def test_toml_is_kept_as_it_is_and_takes_the_place_of_json(tmp_path):
    keep(tmp_path, "Mine")
    assert not keep(tmp_path, "Mine", TYPED) and keep(tmp_path, "Mine", TYPED, replace=True)
    [file] = tmp_path.glob("*--*")
    assert kept(tmp_path)["Mine"]["toml"] == TYPED and not new_game(GAME, file).over
    with pytest.raises(InputError, match="not valid TOML"):
        keep(tmp_path, "Mine", "red = [", replace=True)
    assert file.read_text("utf-8") == TYPED


@pytest.mark.parametrize(
    ("name", "to", "why"),
    [
        ("A", "B", "already"),
        ("C", "D", "no longer"),
        ("A", "", "name the"),
        ("A", "Ж" * 200, "shorter"),
    ],
)
def test_a_renaming_that_is_refused_changes_nothing(tmp_path, name, to, why):
    keep(tmp_path, "A")
    keep(tmp_path, "B", TYPED)
    before = kept(tmp_path)
    with pytest.raises(InputError, match=why):
        scenario_store.rename(tmp_path, CATALOGUE[GAME], name, to)
    assert kept(tmp_path) == before


def test_an_unplayable_scenario_is_kept_with_the_engines_objection(tmp_path):
    keep(tmp_path, "Half", SMALL | {"white": {}})
    assert kept(tmp_path)["Half"]["problem"].startswith("white: a side has from 1")
