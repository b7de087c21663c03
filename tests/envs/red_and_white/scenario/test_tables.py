"""Editions, new rows of the tables, points, and what is said of a bad value."""

import json
import re
import tomllib

import pytest

from petrograd.envs import InputError, load_game, new_game
from petrograd.envs.core.io.overrides import differing
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.names import merged
from petrograd.envs.red_and_white.scenario.points import army_points
from petrograd.envs.red_and_white.scenario.tables import HOUSE_TABLES, house_tables, tables_of
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.evaluation import play_match
from tests.envs.red_and_white.positions import inf, unit
from tests.formats.conftest import VERSION_1
from tests.formats.test_version_1 import holds
from tests.helpers import ROOT

RELEASED = json.loads((VERSION_1 / "red-and-white.json").read_bytes())["printed"]
NEW_ROWS = {
    "tables.fire.Lewis gun": {"like": "hmg", "middle": [{"to": 15, "hit": 9}]},
    "tables.vehicles.Whippet": {"like": "tank", "guns": 0, "mgs": 3},
}


def is_as_released(game, **changes):
    tables = tables_of(game.setup.document).dumped()
    expected = RELEASED | {"morale": RELEASED["morale"] | changes}
    unhindered = tables["charging_bonus"] == tables["morale"]["under_bombardment"] == 0
    old_rules = tables["leaders"]["hop"] and tables["bombardment_spends_guns"]
    return holds(tables, expected) and old_rules and unhindered


def test_a_save_and_a_scenario_of_the_first_edition_keep_its_tables(tmp_path):
    game = load_game(VERSION_1 / "red-and-white.json")
    game.save(tmp_path / "again.json")
    assert is_as_released(game, raw=4) and is_as_released(load_game(tmp_path / "again.json"), raw=4)
    assert is_as_released(
        new_game(SPEC.name, VERSION_1 / "data/scenarios/red-and-white--Mine.json")
    )


def test_the_shipped_scenarios_and_a_copy_of_the_tables_are_of_the_second_edition():
    for name in shipped_scenarios(SPEC):
        assert SPEC.differences(load_setup(SPEC, name)) == []
    bare = {"red": {"A": inf(20)}, "white": {"X": inf(30)}}
    assert SPEC.differences(load_setup(SPEC, bare)) == ["edition = 1, in place of 2"]
    assert SPEC.differences(load_setup(SPEC, bare, {"include": HOUSE_TABLES})) == []


def test_new_rows_and_dice_pass_through_a_save_and_a_position(tmp_path):
    changes = NEW_ROWS | {"white.1st tank.model": "whippet", "red.maxims.weapons": "lewis gun"}
    game = new_game(
        SPEC.name, load_setup(SPEC, "kakhovka", changes | {"tables.dice.melee": 8}).document
    )
    game.save(tmp_path / "game.json")
    for again in (load_game(tmp_path / "game.json"), new_game(SPEC.name, game.position())):
        assert again.rules.tables.tobytes() == game.rules.tables.tobytes()
        assert again.rules.profiles.tobytes() == game.rules.profiles.tobytes()
    assert "Whippet tank" in str(game) and "with Lewis gun" in str(game)


@pytest.mark.parametrize(
    ("key", "value", "named", "words"),
    [
        ("edition", 3, "edition", "2"),
        ("tables.dice.fire", 6, "tables.fire.rifles.short_hit", "has 6 faces"),
        ("tables.dice.morale", 8, "tables.army_morale.breaks_on.1", "cannot show 10"),
        ("tables.dice.melee", "2D6", "tables.dice.melee", "'2D6'"),
        ("tables.dice.activation", 100, "tables.dice.activation", "20"),
        ("tables.activation.needs", 11, "tables.activation.needs", "has 10 faces"),
        ("tables.activation.casualties", [1], "tables.activation.casualties", "too short"),
        ("tables.melee.flnk", -1, "tables.melee", "did you mean 'flank'"),
        ("tables.melee.losses_per", 0, "tables.melee.losses_per", "1"),
        ("tables.leaders.hop", "often", "tables.leaders.hop", "true or false"),
        ("tables.movement.cavalry.clear", 11, "tables.movement.cavalry.clear", "10"),
        ("tables.movement.infantry.rough", 0, "tables.movement.infantry.rough", "armoured car"),
        ("tables.movement.gunboat.road", 5, "tables.movement.gunboat.road", "only clear"),
        ("tables.movement.truck.charge", 1, "tables.movement.truck.charge", "C1"),
        ("tables.movement.tank.road", None, "tables.movement.tank.road", "number of dice"),
        ("tables.movement.mortar.clear", 1, "tables.movement", "unknown row 'mortar'"),
        ("tables.fire.rifles.middle", {"to": 40, "hit": 9}, "tables.fire.rifles", "between short"),
        (
            "tables.fire.rifles.middle",
            {"to": 8, "hit": 12},
            "tables.fire.rifles.middle.1.hit",
            "12",
        ),
        ("tables.fire.rifles.middle", {"to": 8}, "tables.fire.rifles.middle.1", "such as"),
        ("tables.fire.rifles.like", "hmg", "tables.fire.rifles.like", "only a new row"),
        ("tables.fire.sling.dice", 1, "tables.fire", "a new weapon needs the key like"),
        ("tables.fire.sling.like", "bow", "tables.fire.sling.like", "unknown weapon 'bow'"),
        ("tables.fire.priest.like", "hmg", "tables.fire", "another meaning"),
        ("tables.fire.whippet.like", "hmg", "tables.vehicles.Whippet", "a weapon has this name"),
        (
            "tables.vehicles.sledge.like",
            "cavalry",
            "tables.vehicles.sledge.like",
            "unknown vehicle",
        ),
        ("tables.vehicles.tank.weapons", "lewis gun", "tables.vehicles.tank.weapons", "of hmg"),
        ("tables.points.dragon", 5, "tables.points", "unknown row 'dragon'"),
        ("tables.points.tank", "dear", "tables.points.tank", "'dear'"),
        ("white.1st tank.model", "whipet", "white.1st Tank.model", "did you mean 'Whippet'"),
        ("white.1st austin.model", "whippet", "white.1st Austin.model", 'type = "tank"'),
        ("red.maxims.weapons", "lewis", "red.Maxims.weapons", "did you mean 'Lewis gun'"),
        ("red.mortars.weapons", "lewis gun", "red.Mortars: weapons", "but it has mortar"),
        ("red.maxims.weapons", "hmg", "red.Maxims: weapons", "for new ones"),
        ("red.maxims.weapons", ["lewis gun"] * 2, "red.Maxims: weapons", "two weapons"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(key, value, named, words):
    with pytest.raises(InputError) as refusal:
        load_setup(SPEC, load_setup(SPEC, "kakhovka", NEW_ROWS).document, {key: value})
    assert str(refusal.value).startswith(named) and words in str(refusal.value), refusal.value


def test_the_new_weapon_and_the_new_vehicle_in_the_docs_play():
    text = (ROOT / "docs/red-and-white/scenarios.md").read_text(encoding="utf-8")
    mill, new = map(tomllib.loads, re.findall(r"```toml\n(.*?)```", text, re.S))
    match = play_match(SPEC.name, "script", "random", 4, scenario=merged(mill, new), swap=True)
    assert match["games"] == 4 and "Whippet tank" in str(new_game(SPEC.name, merged(mill, new)))


def test_an_army_is_worth_the_sum_of_its_parts(petrograd, tmp_path):
    points = {"infantry": 10, "elite": 3, "hmg": 2, "Lewis gun": 1, "late": -4, "battery": 5,
              "heavy gun": 20, "tank": 100, "light gun": 7, "leader": 1}  # fmt: skip
    red = {"A": inf(20, 20, "hmg", quality="elite", weapons=["lewis gun"], arrives=2),
           "G": unit("battery", 10, guns="heavy")}  # fmt: skip
    white = {"T": unit("tank", 40), "W": unit("tank", 44, model="whippet"), "L": unit("leader", 44)}
    setup = load_setup(SPEC, {"red": red, "white": white}, NEW_ROWS | {"tables.points": points})
    assert army_points(setup.document) == {"red": 12 + 45, "white": 107 + 100 + 1}
    (file := tmp_path / "mine.json").write_text(json.dumps(setup.document))
    assert "Red 57, White 208" in petrograd.text("check", file)


def test_between_them_the_generated_tables_change_every_new_key():
    usual, changed, keys, editions = house_tables().dumped(), set(), set(), set()
    for document in map(SPEC.vary, range(300)):
        editions.add(document["edition"])
        changed |= {line.split(" = ")[0] for line in differing(document.get("tables", {}), usual)}
        keys |= {key for side in SPEC.sides for piece in document[side].values() for key in piece}
    tables = ("dice", "leaders", "activation", "melee")
    wanted = {f"{table}.{key}" for table in tables for key in usual[table]}
    wanted |= {f"movement.cavalry.{key}" for key in usual["movement"]["cavalry"]}
    wanted |= {"charging_bonus", "bombardment_spends_guns", "morale.tests_after", "points.howitzer",
               "morale.under_bombardment", "fire.howitzer.like", "fire.howitzer.middle",
               "vehicles.Whippet.like", "vehicles.Whippet.weapons",
               "movement.Whippet.clear"}  # fmt: skip
    assert wanted <= changed and {"model", "weapons"} <= keys and editions == {1, 2}
