"""Scenario files and saves: what they can say, and what is refused."""

import copy
import json
import random
import tomllib
from contextlib import suppress
from itertools import islice

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.ww1.scenario import schema
from tests.envs.ww1.positions import MISS, US, Table, aboard, forces, loaded, saved
from tests.envs.ww1.random_play import random_scenario, wander
from tests.envs.ww1.rules_page import code_blocks, page

ONE = {"infantry": 1}
AFTER = {"armistice": True, "turn": "germany"}


def test_the_set_up_has_each_powers_printed_forces():
    totals = {}
    for armies in new_game("1914").position()["units"].values():
        for power, units in armies.items():
            totals[power] = totals.get(power, 0) + sum(units.values())
    assert totals == {"austria": 63, "russia": 52, "germany": 94, "france": 45, "britain": 55,
                      "ottoman": 31, "italy": 32, "usa": 10}  # fmt: skip


def test_a_listed_place_holds_exactly_its_units_and_the_rest_is_as_at_set_up():
    units = {"ukraine": {"Austria-Hungary": {"Infantry": 5, "tanks": 0}, "russia": ONE}}
    position = new_game("1914", {"units": units}).position()
    usual = new_game("1914").position()
    assert position["units"] == usual["units"] | {
        "Ukraine": {"austria": {"infantry": 5}, "russia": ONE}
    }
    assert position["control"] | {"Ukraine": "russia"} == usual["control"] != position["control"]


def test_a_position_does_not_depend_on_how_its_scenario_was_written():
    def position(round, *holds):
        cargo = [aboard("SZ 16", "france", hold) for hold in holds]
        return json.dumps(new_game("1914", {"round": round, "cargo": cargo}).position())

    assert position(2, "italy 1 tank; france 1 tank", "france 1 tank, 1 infantry") == position(
        2.0, "france 1 infantry, 1 tank", "france 1 tank; italy 1 tank"
    )


def test_a_minor_with_units_or_a_controller_has_mobilized():
    units = {"Ruhr": "germany 2 infantry", "Holland": "britain 1 infantry"}
    table = Table("germany", units, control={"Belgium": "france"})
    table.play("move 1 infantry from Ruhr to Belgium", "move 1 infantry from Ruhr to Holland")
    assert table.play("end turn", dice=MISS * 2).at("Belgium") == "germany 1 infantry"


def test_the_united_states_is_at_war_from_its_round_or_once_invaded():
    assert [Table(round=round)["us_at_war"] for round in (3, 4)] == [None, True]
    assert Table(units={US: "usa 1 infantry; germany 1 infantry"}, round=2)["us_at_war"]
    assert Table(units={}, round=2, control={US: "germany"})["us_at_war"]


def test_a_changed_map_changes_moves_income_building_and_victory():
    changes = {
        "add_borders": [["Kiel", "London"]],
        "remove_borders": [["Kiel", "Ruhr"], ["SZ 10", "SZ 5"]],
        "remove_bases": [["Berlin", "SZ 11"]],
        "remove_coasts": [["Berlin", "SZ 11"]],
        "add_bases": [["Prussia", "SZ 11"]],
        "values": {"Ruhr": 10},
        "capitals": {"germany": "Munich"},
    }
    victory = {"central": {"territories": ["London", "Egypt"], "count": 1}}
    units = {"Kiel": "germany 1 infantry", "SZ 10": "germany 1 transport"}
    table = Table("germany", units, map=changes, victory=victory, unit_types={"tank": {"cost": 5}})
    table.play("buy 1 infantry, 1 tank, 1 cruiser").refuses(
        "move 1 infantry from Kiel to Ruhr", "M2"
    )
    table.refuses("move 1 transport from SZ 10 to SZ 4 via SZ 5", "S1")
    table.play("move 1 infantry from Kiel to London", "place 1 cruiser in SZ 11", "end turn")
    assert table.at("Munich") == "germany 1 infantry, 1 tank"
    assert table.money("germany") == 35 - 17 + 30 + 39 + 6
    assert table.play(*["end turn"] * 5).game.winner == "central"


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        ({"game": "chess"}, "this scenario is for 'chess'"),
        ({"rounds": 2}, "did you mean 'round'"),
        ({"round": 0}, "round: expected at least 1, not 0"),
        ({"round": 2.5}, "round: expected a whole number, not 2.5"),
        ({"round": True}, "round: expected a number, not true"),
        ({"round": 3, "options": {"max_rounds": 2}}, "past options.max_rounds"),
        ({"turn": "prussia"}, "turn: unknown power"),
        ({"options": {"revolution": "maybe"}}, "choose from printed, errata, off"),
        ({"treasury": {"russia": -1}}, "treasury.russia"),
        ({"treasury": {"usa": 1, "US": 2}}, "'usa' is given twice"),
        ({"unit_types": {"tank": {"cost": 0}}}, "unit_types.tank.cost"),
        ({"unit_types": {"cruiser": {"attack": 0}}}, "must hit on 1 or more"),
        ({"unit_types": {"transport": {"defence": 1}}}, "transports do not fire"),
        ({"units": {"Polnad": {}}}, "did you mean 'Poland'"),
        ({"units": {"Poland": forces("russia 1 tank")}}, "no infantry (U11)"),
        ({"units": {"Poland": forces("russia 1 cruiser")}}, "no cruiser can stand there"),
        ({"units": {"SZ 5": {"russia": ONE}}}, "list units at sea under `cargo`"),
        ({"units": {"SZ 5": forces("russia 600 cruiser")}}, "600 ships at most"),
        ({"units": {"Sahara": {"france": ONE}}}, "impassable"),
        ({"units": {"Poland": {"germany": ONE}}}, "holds only its enemies"),
        ({"control": {"Poland": "germany"}}, "holds only its enemies"),
        ({"units": {"Picardy": {"usa": ONE}}}, "set us_at_war = true"),
        ({"units": {US: {"britain": ONE}}}, "set us_at_war = true"),
        ({"control": {"Paris": "britain"}}, "a capital returns to its owner"),
        ({"clear_units": True, "control": {US: "britain"}}, "a capital returns to its owner"),
        ({"captured": ["Paris"]}, "a capital that its owner does not control"),
        ({"mobilized": ["Paris"]}, "not the capital of a minor power"),
        ({"damaged": {"SZ 9": {"britain": 2}}}, "it has 1 battleships there"),
        ({"cargo": [aboard("SZ 5", "germany", "germany 1 tank")]}, "no empty transport"),
        ({"cargo": [aboard("SZ 9", "britain", "britain 3 tank")]}, "two land units"),
        ({"cargo": [aboard("SZ 9", "britain", "germany 1 tank")]}, "cannot carry that cargo"),
        (AFTER | {"turn": "russia"}, "Russia has no turns after the armistice"),
        (AFTER | {"options": {"revolution": "off"}}, "there is none if the revolution is off"),
        (AFTER | {"shared": ["Galicia"]}, "must be Russian land"),
        ({"shared": ["Poland"]}, "only after the armistice"),
        ({"map": {"add_borders": [["Kiel", "Ruhr"]]}}, "already touch"),
        ({"map": {"add_borders": [["Kiel", "SZ 5"]]}}, "make a coast, not a border"),
        ({"map": {"add_borders": [["Libya", "Sahara"]]}}, "impassable"),
        ({"map": {"remove_coasts": [["Kiel", "SZ 10"]]}}, "has a base in SZ 10 but no coast"),
        ({"map": {"add_bases": [["Spain", "SZ 7"]]}}, "no major power's original territory"),
        ({"map": {"add_coasts": [["Ruhr", f"SZ {n + 1}"] for n in range(17)]}}, "may touch 16"),
        ({"map": {"capitals": {"italy": "Paris"}}}, "not one of its original territories"),
        ({"victory": {"allies": {"count": 4}}}, "4 is more than its 3 territories"),
        ({"victory": {"allies": {"territories": ["Sahara"], "count": 1}}}, "Sahara is impassable"),
        ({"victory": {"allies": {"one_of": ["Kiel"]}}}, "must be among"),
    ],
)
def test_an_impossible_scenario_is_refused_with_its_cause(scenario, cause):
    with pytest.raises(InputError) as refusal:
        new_game("1914", scenario)
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "example", code_blocks("1914/scenarios.md", "toml"), ids=lambda text: text[:20]
)
def test_the_pages_examples_load_as_toml_and_as_json(example, petrograd, tmp_path):
    (tmp_path / "a.toml").write_text(example)
    (tmp_path / "a.json").write_text(json.dumps(tomllib.loads(example)))
    position = petrograd.json("check", tmp_path / "a.toml")
    assert position == petrograd.json("check", tmp_path / "a.json") != new_game("1914").position()
    assert new_game("1914", position).position() == position


def test_the_page_names_every_key_of_a_scenario_and_a_save():
    save = saved(new_game("1914"))
    assert [key for key in save if f"`{key}`" not in page("formats.md")] == []
    keys = [*save["state"]]
    for model in (schema.Scenario1914, schema.UnitType, schema.Map, schema.Victory, schema.Cargo):
        keys += model.model_fields
    assert [key for key in keys if f"`{key}`" not in page("1914/scenarios.md")] == []


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["version"], 2, "upgrade"),
        (["state", "power"], "prussia", "state.power: unknown value"),
        (["state", "treasury", "italy"], -1, "state.treasury.italy: expected a number"),
        (["state", "units", "italy", "Rome"], {"tank": 1}, "no infantry (U11)"),
        (["state", "unmoved", "Vienna", "tank"], 1, "more units are unmoved than are there"),
        (["state", "camp", "italy"], "central", "wrong camp"),
        (["state", "battle", "stage"], "fire", "the battle does not fit"),
        (["state", "ships", 0, "route"], [], "has no route"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(path, value, cause):
    save = saved(new_game("1914"))
    table = save
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    with pytest.raises(InputError) as refusal:
        loaded(save)
    assert cause in str(refusal.value)


def slots(node):
    """Every (container, key) in a document."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def garbled(document, rng):
    """A copy with one value replaced: by junk, or by what stands under that key elsewhere."""
    document = copy.deepcopy(document)
    everything = list(slots(document))
    name = rng.choice(list(dict.fromkeys(key for _, key in everything)))
    alike = [slot for slot in everything if slot[1] == name]
    (node, key), (other, _) = rng.choice(alike), rng.choice(alike)
    junk = [None, -1, 0, 1, 7, 10**12, 1.5, True, False, [], {}, "", "russia", "Poland", "SZ 9"]
    junk += ["contested", "movement", "land_battles", "sea_battles", "air_losses", "end"]
    node[key] = copy.deepcopy(rng.choice([*junk, *[other[key]] * 10]))
    return document


def plays_on(game):
    for _ in range(60):
        if not game.over:
            game.step(game.legal_actions()[-1])
    return bool(str(game) and game.position() and game.log() is not None)


def test_a_garbled_scenario_is_refused_or_played():
    rng, played = random.Random(2), 0
    for _ in range(250):
        with suppress(InputError):
            played += plays_on(new_game("1914", garbled(random_scenario(rng), rng), seed=1))
    assert 20 < played < 230


def test_a_garbled_save_is_refused_or_played():
    rng, played = random.Random(3), 0
    for game in islice(wander(1, 600), 0, None, 20):
        save = saved(game)
        for _ in range(5):
            with suppress(InputError):
                played += plays_on(loaded(save | {"state": garbled(save["state"], rng)}))
    assert 20 < played < 140
