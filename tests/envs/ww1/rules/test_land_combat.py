"""C: land battles."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table, aboard


def battle(units, dice, place="Poland", turn="germany", **keys):
    """An attack in a contested territory, fought up to its first choice."""
    return Table(turn, {place: units}, **keys).play(f"attack {place}", "fight", dice=dice)


def test_c1_c5_entering_enemy_ground_forces_one_round_after_which_both_sides_stay():
    table = Table("germany", {"Silesia": "germany 2 infantry", "Poland": "russia 2 infantry"})
    table.play("move 2 infantry from Silesia to Poland", "end turn", dice=[1, 6, 6, 6])
    assert table.at("Poland") == "russia 1 infantry; germany 2 infantry"
    assert table.holder("Poland") is None


def test_c2_in_a_contested_territory_attacking_is_optional():
    units = {"Silesia": "germany 2 infantry", "Poland": "russia 2 infantry; germany 1 infantry"}
    table = Table("germany", units).play("move 2 infantry from Silesia to Poland", "end turn")
    assert table.at("Poland") == "russia 2 infantry; germany 3 infantry"


def test_c2_an_attack_needs_units_of_the_power_and_an_enemy():
    units = {"Silesia": "germany 2 infantry", "Poland": "russia 2 infantry; austria 1 infantry"}
    for place in ("Silesia", "Poland"):
        Table("germany", units).refuses(f"attack {place}", "C2")


def test_c3_battles_are_declared_first_and_fought_once_each_by_group_in_the_attackers_order():
    land, sea = "britain 1 infantry; ottoman 1 infantry", "britain 1 cruiser; ottoman 1 cruiser"
    table = Table(
        "britain",
        {"Ankara": land, "Egypt": land, "India": land, "SZ 22": sea, "SZ 23": sea}
        | {
            "SZ 19": "britain 2 transport",
            "Smyrna": "ottoman 1 infantry",
            "Trans-Jordan": "ottoman 1 infantry",
        },
        cargo=[aboard("SZ 19", "britain", "britain 1 infantry")] * 2,
    )
    table.play(
        *(f"offload 1 infantry from SZ 19 into {shore}" for shore in ("Smyrna", "Trans-Jordan"))
    )
    table.play(*(f"attack {place}" for place in ("Ankara", "Egypt", "SZ 22", "SZ 23")), "done")
    table.refuses("fight Smyrna", "C3")
    table.play("fight SZ 23", dice=(HIT + MISS) * 2)
    table.refuses("attack India", "C3")
    table.refuses("fight Egypt", "C3")
    table.play("fight Trans-Jordan", dice=MISS * 4)
    table.refuses("fight Smyrna", "C3")
    table.play("fight Egypt", "end turn", dice=MISS * 4)
    fought = [line.split(" attacks ")[1] for line in table.log if " attacks " in line]
    assert fought == ["SZ 23", "SZ 22", "Trans-Jordan", "Smyrna", "Egypt", "Ankara"]


def test_c4_the_power_attacks_without_its_allies_against_all_enemies():
    units = "austria 3 infantry; germany 1 infantry; russia 1 infantry; france 1 infantry"
    table = battle(units, MISS + HIT * 2)
    assert table.at("Poland") == "austria 3 infantry; russia 1 infantry; france 1 infantry"
    Table("germany", {"Poland": units}).refuses("attack Austria in Poland", "C4")


def test_c6_the_air_battle_repeats_and_removes_only_fighters():
    units = "germany 1 infantry, 3 fighter; russia 1 infantry, 2 fighter"
    table = battle(units, [3, 3, 3, 3, 3, 2, 6, 6, 2, 6, 1, 2, 6] + MISS * 4)
    assert table.at("Poland") == "russia 1 infantry; germany 1 infantry, 2 fighter"


def test_c6_joint_defenders_choose_whose_fighter_falls():
    units = (
        "germany 1 infantry, 1 fighter; russia 1 infantry, 1 fighter; france 1 infantry, 1 fighter"
    )
    table = battle(units, [1, 1, 6])
    table.refuses("lose 1 infantry of France", "C6")
    table.play("lose 1 fighter of France", dice=MISS * 4)
    assert (
        table.at("Poland") == "russia 1 infantry, 1 fighter; germany 1 infantry; france 1 infantry"
    )


@pytest.mark.parametrize(("air", "hits"), [([1, 6], (1, 0)), ([6, 1], (0, 1)), ([1, 1], (0, 0))])
def test_c7_only_the_side_left_with_fighters_has_its_artillery_hit_on_four(air, hits):
    army = "2 infantry, 1 artillery, 1 fighter"
    fire = [die for fighters in hits for die in MISS * (2 + fighters) + [4]]
    table = battle(f"germany {army}; russia {army}", air + fire)
    volleys = [line for line in table.log if line.startswith("the ")]
    assert tuple(int(line.split(": ")[1][0]) for line in volleys) == hits


def test_c8_h5_each_artillery_supports_one_unit_infantry_before_tanks_and_no_higher_than_three():
    units = "germany 2 infantry, 3 artillery, 2 tank, 1 fighter; russia 9 infantry"
    table = battle(units, [3, 4, 3, 3] + MISS * 13)
    assert table.at("Poland").startswith("russia 7 infantry")


def test_c8_defenders_get_no_support():
    table = battle("germany 1 infantry; russia 1 infantry, 2 artillery, 1 tank", [6, 4, 2, 6, 6])
    assert table.at("Poland").endswith("germany 1 infantry")


def test_c9_c14_casualties_still_fire_and_a_wipe_out_leaves_it_to_the_original_owner():
    table = battle("germany 1 infantry; france 1 infantry", HIT * 2)
    assert (table.at("Poland"), table.holder("Poland")) == ("", "russia")


def test_c10_each_attacking_tank_cancels_a_hit_and_defending_ones_none():
    table = battle("germany 2 infantry, 2 tank; russia 2 infantry, 1 tank", [1, 6, 6, 6, 1, 1, 1])
    table.play("end turn")
    assert table.at("Poland") == "russia 1 infantry, 1 tank; germany 1 infantry, 2 tank"


def test_c11_each_side_picks_its_casualties_the_defender_first():
    units = "germany 2 infantry, 1 fighter; russia 2 infantry, 1 tank"
    table = battle(units, [1, 6, 6, 1, 6, 6])
    assert table.game.side == "allies"
    table.refuses("lose 1 infantry, 1 tank", "C11")
    table.refuses("lose 1 artillery", "C11")
    table.refuses("lose 1 infantry of Germany", "C11")
    assert table.play("lose 1 tank").game.side == "central"
    assert table.play("lose 1 fighter").at("Poland") == "russia 2 infantry; germany 2 infantry"


def test_c11_joint_defenders_may_give_up_one_powers_whole_force():
    units = "germany 2 infantry; russia 1 infantry, 1 artillery; france 1 infantry"
    table = battle(units, HIT * 2 + MISS * 3).play("lose 1 infantry, 1 artillery of Russia")
    assert table.at("Poland") == "germany 2 infantry; france 1 infantry"


def test_c11_c13_surplus_hits_are_lost_and_the_survivor_takes_the_territory():
    table = battle("germany 3 infantry; russia 1 infantry", HIT * 3 + MISS)
    assert (table.at("Poland"), table.holder("Poland")) == ("germany 3 infantry", "germany")


def test_c12_the_last_infantry_dies_last():
    table = battle("germany 2 infantry; russia 2 infantry, 1 artillery, 1 tank", HIT * 2 + MISS * 4)
    table.refuses("lose 2 infantry", "C12")
    assert table.play("end turn").at("Poland").startswith("russia 1 infantry, 1 tank;")


def test_c13_k4_a_surviving_defender_takes_the_territory():
    table = battle("germany 1 infantry; russia 1 infantry", MISS + HIT, turn="russia")
    assert table.holder("Poland") == "germany"


def test_c15_a_wipe_out_in_an_invasion_leaves_the_controller():
    units = {"Belarus": "russia 1 infantry", "Poland": "germany 1 infantry"}
    table = Table("russia", units, control={"Poland": "austria"})
    table.play("move 1 infantry from Belarus to Poland", "end turn", dice=HIT * 2)
    assert (table["units"], table.holder("Poland")) == ({}, "austria")


@pytest.mark.parametrize("first_battle", [True, False])
def test_c15_a_wiped_out_minor_is_unclaimed_and_falls_to_the_next_comer(first_battle):
    units = {"Munich": "germany 2 infantry", "Burgundy": "france 1 infantry"}
    if first_battle:
        table = Table("germany", units)
        table.play("move 2 infantry from Munich to Switzerland", "end turn", dice=HIT * 4)
    else:
        table = Table("germany", units | {"Switzerland": "germany 1 infantry; italy 1 infantry"})
        table.play("attack Switzerland", "end turn", dice=HIT * 2)
    assert (table.at("Switzerland"), table.holder("Switzerland")) == ("", None)
    table.play("move 1 infantry from Burgundy to Switzerland", "end turn")
    assert (table.at("Switzerland"), table.holder("Switzerland")) == ("france 1 infantry", "france")


def test_h3_a_territory_whose_defenders_repel_an_invasion_keeps_its_controller():
    units = {"Belarus": "russia 1 infantry", "Poland": "germany 1 infantry"}
    table = Table("russia", units, control={"Poland": "austria"})
    table.play("move 1 infantry from Belarus to Poland", "end turn", dice=MISS + HIT)
    assert table.holder("Poland") == "austria"
