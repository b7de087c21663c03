"""H22, H23: kinds of unit, and their abilities, as data."""

import pytest

from petrograd.envs import InputError, new_game
from tests.envs.ww1.positions import HIT, MISS, Table, aboard, loaded, saved

KINDS = {
    "cavalry": {"like": "infantry", "cost": 4, "move": 2, "defence": 2},
    "howitzer": {"like": "artillery", "attack": 5, "supports": 2, "strikes_landings": False},
    "zeppelin": {"like": "fighter", "move": 4, "attack": 1, "cost": 5},
    "destroyer": {"like": "cruiser", "attack": 2, "bombards": True},
    "raider": {"like": "cruiser", "carries": 1, "absorbs_hit": True},
    "liner": {"like": "transport", "carries": 3},
    "minelayer": {"like": "cruiser", "submerges": True},
}


def table(turn, units, **keys):
    return Table(turn, units, unit_types=KINDS, **keys)


def test_h22_a_kind_like_infantry_escorts_guns_and_dies_last():
    t = table(
        "germany", {"Berlin": "germany 1 cavalry, 1 artillery", "Poland": "russia 1 infantry"}
    )
    t.refuses("move 1 cavalry from Berlin to Silesia", "U11")
    t.allows("move 1 cavalry, 1 artillery from Berlin to Silesia")
    t = table("germany", {"Poland": "germany 1 cavalry, 1 artillery; russia 1 infantry"})
    t.play("attack Poland", "fight", dice=MISS * 2 + HIT)
    assert t.at("Poland") == "russia 1 infantry; germany 1 cavalry"


def test_h22_a_force_moves_as_far_as_its_slowest_unit():
    t = table("germany", {"Ruhr": "germany 1 infantry, 2 cavalry"})
    t.refuses("move 1 infantry, 1 cavalry from Ruhr to Berlin", "M2")
    assert t.play("move 2 cavalry from Ruhr to Berlin").at("Berlin") == "germany 2 cavalry"


def test_h22_support_is_a_count_and_new_kinds_take_it_last():
    units = {"Poland": "germany 1 infantry, 2 cavalry, 1 howitzer; russia 9 infantry"}
    t = table("germany", units).play("attack Poland", "fight", dice=[3, 3, 3, 5] + MISS * 9)
    assert "russia 6 infantry" in t.at("Poland")


def test_h22_each_kind_that_flies_has_its_own_range_and_fights_in_the_air():
    units = {"Ruhr": "germany 1 infantry, 1 fighter, 1 zeppelin"}
    t = table("germany", units | {"Poland": "germany 1 infantry; russia 1 infantry, 1 fighter"})
    t.refuses("move 1 fighter, 1 zeppelin from Ruhr to Poland", "M7")
    t.play("move 1 zeppelin from Ruhr to Poland")
    assert saved(loaded(saved(t.game))) == saved(t.game)
    t.play("attack Poland", "fight", dice=[2, 2] + MISS * 3)
    assert t.at("Poland") == "russia 1 infantry, 1 fighter; germany 1 infantry"


def test_h22_a_ship_carries_as_many_as_its_berths():
    t = table("britain", {"London": "britain 5 infantry", "SZ 9": "britain 1 liner, 1 raider"})
    t.refuses("load 5 infantry from London into SZ 9", "S5")
    t.play("load 4 infantry from London into SZ 9")
    assert new_game("1914", t.game.position()).position()["cargo"] == t["cargo"]
    t.play("offload 4 infantry from SZ 9 into Picardy", "end turn")
    assert t.at("Picardy") == "britain 4 infantry"


def test_h22_any_ship_may_bombard_and_only_some_guns_strike_a_landing():
    units = {
        "SZ 19": "britain 1 transport, 1 destroyer",
        "Smyrna": "ottoman 1 infantry, 1 howitzer",
    }
    t = table("britain", units, cargo=[aboard("SZ 19", "britain", "britain 1 infantry")])
    t.play("offload 1 infantry from SZ 19 into Smyrna", "end turn", dice=[2] + MISS * 3)
    assert t.at("Smyrna") == "britain 1 infantry; ottoman 1 infantry"


def test_h22_any_warship_may_absorb_a_hit_or_submerge():
    units = {"SZ 9": "germany 1 minelayer; britain 1 raider", "SZ 8": "germany 1 minelayer"}
    t = table("germany", units).play("attack SZ 9", "fight", "done", dice=HIT + MISS)
    assert t["damaged"] == {"SZ 9": {"britain": {"raider": 1}}}
    assert new_game("1914", t.game.position()).position()["damaged"] == t["damaged"]
    t.play("press on", "submerge 1 minelayer")
    assert "Germany submerges 1 minelayer" in t.log


def test_h22_a_kind_takes_the_changes_to_the_one_that_it_is_like():
    types = {"b": {"like": "a"}, "a": {"like": "tanks", "move": 3}, "tank": {"attack": 5}}
    types = {f"{name}car" if len(name) == 1 else name: row for name, row in types.items()}
    types["bcar"]["like"] = "acar"
    r = new_game("1914", {"unit_types": types, "options": {"tank_round": 2}}).rules
    assert (r.attack[8], r.move[8], r.absorbs_hit[8], r.first_round[0, 8]) == (5, 3, 1, 2)


def test_h22_a_new_kind_comes_before_an_alias_and_is_typed_loosely():
    types = {"dreadnought": {"like": "battleship", "cost": 15}, "storm_troops": {"like": "inf"}}
    t = Table("germany", unit_types=types).play("buy 1 dreadnought, 2 Storm Troops, 1 bb")
    assert t.log[-1] == "Germany buys 1 battleship, 1 dreadnought, 2 storm troops"
    assert t.money("germany") == 35 - 15 - 6 - 12


def test_h23_prices_and_sale_go_by_power_and_round():
    types = {
        "infantry": {"cost_by_power": {"Russia": 2}},
        "zeppelin": {"like": "fighter", "powers": ["germany"], "first_round": 6},
    }
    russia = Table("russia", unit_types=types)
    russia.refuses("buy 1 zeppelin", "H23")
    assert russia.play("buy 12 infantry").money("russia") == 1
    Table("germany", unit_types=types).refuses("buy 12 infantry", "P1")
    Table("germany", unit_types=types).refuses("buy 1 zeppelin", "E8")
    Table("germany", unit_types=types, round=6).allows("buy 1 zeppelin")


@pytest.mark.parametrize(
    ("types", "message"),
    [
        ({"cavalry": {"cost": 4}}, r"unit_types: unknown unit type 'cavalry'.*like ="),
        ({"infantyr": {"cost": 4}}, "did you mean 'infantry'"),
        ({"cavalry": {"like": "horse"}}, "unit_types.cavalry.like: unknown unit type 'horse'"),
        ({"tank": {"like": "infantry"}}, "unit_types.tank.like: only a new kind"),
        ({"aa": {"like": "bbb"}, "bbb": {"like": "aa"}}, r"unit_types.bbb.like: .* circle"),
        ({"mark 4": {"like": "tank"}}, "unit_types.mark 4: a kind's name is words"),
        ({"ship of the line": {"like": "bb"}}, "the word 'of'"),
        ({"Paris": {"like": "art"}}, "the name of a place"),
        ({"cavalry": {"like": "inf", "carries": 1}}, "unit_types.cavalry.carries: only ships"),
        ({"cruiser": {"flies": True}}, "unit_types.cruiser.flies: only land and air"),
        ({"cruiser": {"defence": 0}}, "unit_types.cruiser.defence: a warship or"),
        ({"transport": {"submerges": True}}, "unit_types.transport.submerges: a ship needs"),
        ({"battleship": {"carries": 1}}, "both carry and bombard"),
        ({"transport": {"carries": 5}}, "unit_types.transport.carries: expected at most 4"),
        ({"infantry": {"first_round": 2}}, "unit_types.infantry.first_round"),
        ({"tank": {"cost_by_power": {"prussia": 1}}}, "unit_types.tank.cost_by_power: unknown"),
        ({"kind" + "q" * n: {"like": "inf"} for n in range(9)}, "8 kinds of unit at most"),
    ],
)
def test_a_bad_kind_is_refused_by_its_key(types, message):
    with pytest.raises(InputError, match=message):
        new_game("1914", {"unit_types": types})
