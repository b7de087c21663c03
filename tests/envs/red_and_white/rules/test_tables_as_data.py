"""Each table that a scenario can change takes effect in play."""

import re

import pytest

from petrograd.envs.red_and_white.analysis.odds import activation_chance, shot_odds
from tests.envs.red_and_white.positions import Field, area, cav, inf, melee, unit, volley

LEWIS = {"fire": {"Lewis gun": {"like": "hmg", "dice": 5, "long": 40}}}
D6_MORALE = {"dice": {"morale": "D6"}, "morale": {"raw": 3, "regular": 4, "elite": 5}}
TRENCH = {"terrain": [area("trench", 21, 0, 30, 40)]}
WIRE = {"status": ["through_wire"]}
HERO = {"red": {"L": unit("leader", attached_to="A")}}


def totals(field):
    return [int(n) for n in re.search(r"(-?\d+) against (-?\d+)", field.said("A fights")).groups()]


@pytest.mark.parametrize(
    ("key", "attacker", "defender", "keys", "side"),
    [
        ("losses", inf(20, stands=6), inf(22), {}, 0),
        ("suppressed", inf(20), inf(22, status=["shaken"]), {}, 1),
        ("raw", inf(20, quality="raw"), inf(22), {}, 0),
        ("elite", inf(20), inf(22, quality="elite"), {}, 1),
        ("no_leader", inf(20), unit("armoured car", 22), {"led": False}, 0),
        ("heroic_leader", inf(20), inf(22), HERO, 0),
        ("grenades", inf(20), inf(22, grenades=True), {}, 1),
        ("cheka_or_priest", inf(20, 20, "cheka"), inf(22), {}, 0),
        ("through_wire", inf(20, **WIRE), inf(22), {}, 0),
        ("against_cavalry", cav(20), inf(22), {}, 1),
        ("against_tank", unit("tank", 20), inf(22), {}, 1),
        ("flank", inf(20), inf(22, facing="east"), {}, 1),
        ("machine_gun", inf(20), inf(22, 20, "hmg"), {}, 1),
        ("hard_cover", inf(20), inf(22), TRENCH, 1),
        ("armoured_train", inf(20), unit("armoured train", 22), {}, 1),
    ],
)
def test_each_melee_modifier(key, attacker, defender, keys, side):
    """C6"""
    for value in (0, 7):
        field = melee(attacker, defender, tables={"melee": {key: value}}, **keys)
        assert totals(field) == [3 + value * (n == side) for n in range(2)]


def test_the_steps_of_losses_and_numbers_and_the_melee_die():
    """C6"""
    tables = {"melee": {"losses_per": 3, "outnumbered": [-5, -9]}, "dice": {"melee": 12}}
    for stands, total in ((4, 12 - 1 - 5), (2, 12 - 2 - 9)):
        field = melee(inf(20), inf(22, stands=stands), (11, 20), tables=tables)
        assert totals(field) == [11, total]


@pytest.mark.parametrize(
    ("piece", "changes", "least"),
    [
        (inf(20), {}, 11),
        (inf(20, quality="raw"), {"raw": -4}, 15),
        (inf(20, quality="elite"), {"elite": 5}, 6),
        (cav(20, status=["after_melee"]), {"after_melee": -6}, 17),
        (inf(20, stands=4), {"casualties": [0, -8, 0]}, 19),
    ],
)
def test_activation_on_another_die(piece, changes, least):
    """A1 A2 A3"""
    tables = {"dice": {"activation": 20}, "activation": {"needs": 11, **changes}}
    for die in (least, least - 1):
        field = Field({"A": piece}, step="leaders", tables=tables)
        chance = activation_chance(field.game.state, field.game.rules, 0)
        assert chance == pytest.approx((21 - least) / 20)
        assert field.do("end step", die, 20).has("A", "inactive") == (die < least)


def test_the_reach_of_a_leader_and_the_cost_of_having_none():
    """P3 A3"""
    for radius, words in ((6, "(no leader -5)"), (7, "needing 3 or more [")):
        tables = {"leaders": {"radius": radius}, "activation": {"no_leader": -5}}
        red = {"A": inf(27), "L": unit("leader", 20)}
        field = Field(red, step="leaders", led=False, tables=tables).do("end step", 9, 9)
        assert words in field.said("A activates")


def test_the_dice_of_a_move_and_of_a_charge():
    """M1 M2 O13"""
    tables = {"movement": {"infantry": {"clear": 10, "charge": 5}, "cavalry": {"charge": 0}}}
    red = {"A": inf(20), "B": unit("mortar", 20, 40), "C": cav(60, 30)}
    field = Field(red, {"X": inf(80), "Y": inf(80, 30)}, "movement", tables=tables)
    assert field.do("move B to 90, 40", *[2] * 10).at("B") == (40, 40)
    assert field.do("charge X with A", *[1] * 15).at("A") == (35, 20)
    assert field.do("charge Y with C", *[1] * 4).at("C") == (64, 30)


@pytest.mark.parametrize(("model", "dice", "end"), [(None, 2, 22), ("half-track", 1, 26)])
def test_rough_dice_open_rough_ground_to_a_car(model, dice, end):
    """M1 M12"""
    tables = {"vehicles": {"Half-track": {"like": "armoured car"}},
              "movement": {"half track": {"rough": 1}}}  # fmt: skip
    keys = {"tables": tables, "terrain": [area("woods", 22, 0, 40, 40)]}
    field = Field({"A": unit("armoured car", 20, model=model)}, step="movement", **keys)
    assert field.do("move A to 35, 20", *[6] * dice).at("A") == (end, 20)


def test_a_weapon_with_five_bands():
    """F3"""
    middle = [{"to": 4.5, "hit": 5}, {"to": 7, "hit": 6}, {"to": 11, "hit": 8}]
    row = {"short": 3, "short_hit": 3, "middle": middle, "long": 15, "long_hit": 9}
    for inches, hit in ((3, 3), (3.1, 5), (4.5, 5), (4.6, 6), (11, 8), (11.1, 9), (15, 9)):
        for die, hits in ((hit, 8), (hit - 1, 0)):
            tables = {"fire": {"rifles": row}}
            assert volley(inf(20), inf(20 + inches), die, tables=tables) == (8, hits)


def test_hits_and_saves_on_a_d20_and_their_odds():
    """F3 F6"""
    tables = {"dice": {"fire": "d20"}, "fire": {"rifles": {"long_hit": 18}}}
    tables["saves"] = {"open": {"bullet": 12}}
    field = Field({"A": inf(20)}, {"X": inf(30)}, tables=tables)
    odds = shot_odds(field.game.state, field.game.rules, 0, 2, False)
    assert odds.mean == pytest.approx(8 * 3 / 20 * 8 / 20)
    assert field.do("fire A at X", 20, 18, 17, *[10] * 5, 12, 13)["X"]["stands"] == 7


def test_a_save_of_the_dies_top_face_or_more_is_immunity():
    """F6"""
    weak = {"short_hit": 5, "long_hit": 6}
    rows = ("rifles", "mounted cavalry", "hmg", "vehicle mg", "mortar", "light gun", "field gun",
            "medium gun", "heavy gun")  # fmt: skip
    tables = {"dice": {"fire": 6}, "fire": dict.fromkeys(rows, weak)}
    field = Field({"A": inf(20)}, {"X": unit("armoured car", 30)}, tables=tables)
    assert field.do("fire A at X", *[6] * 8)["X"]["stands"] == 2


@pytest.mark.parametrize(("die", "pinned", "stands"), [(4, False, 8), (5, True, 7), (6, True, 7)])
def test_morale_on_a_d6(die, pinned, stands):
    """R1 B13"""
    keys = {"bombardments": [{"by": "white", "area": [18, 18, 22, 22]}], "tables": dict(D6_MORALE)}
    field = Field({"A": inf(20)}, step="movement", **keys).do("move A to 40, 20", 3, 3, die)
    assert (field.has("A", "pinned"), field["A"]["stands"]) == (pinned, stands)


@pytest.mark.parametrize("after", [1, 2])
def test_the_losses_that_call_for_a_test(after):
    """R4"""
    field = Field({"A": inf(20)}, {"X": inf(30)}, tables={"morale": {"tests_after": after}})
    field.game.force_dice([10, *[1] * 8])
    field.game.order("fire A at X")
    assert bool(field.said("for its losses")) == (after == 1)


def test_a_new_weapon_arms_only_the_units_that_name_it():
    """F3 M18"""
    lewis = unit("mg company", 20, weapons="lewis guns")
    assert volley(lewis, inf(55), 9, tables=dict(LEWIS)) == (15, 15)
    assert volley(unit("mg company", 20), inf(40), 9, tables=dict(LEWIS)) == (9, 9)
    field = Field({"A": lewis}, step="movement", tables=dict(LEWIS)).do("move A to 23, 20", 3, 3)
    assert field["A"]["packed"]


def test_a_new_gun_bombards_as_the_size_that_it_is_like():
    """B3 B6 B7"""
    fire = {"Howitzer": {"like": "heavy gun", "bombardment": 5}, "Pom-pom": {"like": "light gun"}}
    white = {
        "G": unit("battery", 60, guns="heavy", weapons=["howitzer"]),
        "P": unit("battery", 60, 30, guns="light", weapons=["pom-pom"]),
    }
    field = Field({"A": inf(20)}, white, "bombardment", tables={"fire": fire})
    field.refuses("bombard 20, 20 with P", "B6").do("bombard 20, 20 with G", 1, 1)
    west, south, east, north = field.game.position()["bombardments"][0]["area"]
    assert sorted((east - west, north - south)) == [4, 8]


def test_a_new_vehicle_has_its_own_row_and_the_rules_of_its_type():
    """V1 F6 T8"""
    whippet = {
        "like": "tank",
        "points": 5,
        "guns": 0,
        "mgs": 2,
        "weapons": "Hotchkiss",
        "bullet": 0,
    }
    tables = {"fire": {"Hotchkiss": {"like": "vehicle mg", "dice": 2}},
              "vehicles": {"Whippet": whippet}, "movement": {"Whippet": {"rough": 3}}}  # fmt: skip
    piece = unit("tank", 20, model="whippet")
    assert volley(piece, inf(30), tables=tables)[0] == 4
    field = Field({"A": inf(10)}, {"X": piece}, tables=tables).do("fire A at X", 10, *[1] * 7)
    assert field["X"]["stands"] == 4
    field = Field(
        {"A": piece}, step="movement", tables=tables, terrain=[area("wire", 22, 0, 23, 40)]
    )
    assert field.do("move A to 40, 20", 2, 2, 2).game.position()["cut_wire"]
