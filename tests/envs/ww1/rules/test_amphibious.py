"""A: landings."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table, aboard


def off_smyrna(cargo, defenders, escort="", **more):
    """Britain in SZ 19, with a transport for each of `cargo`."""
    units = {"SZ 19": f"britain {len(cargo)} transport{escort}", "Smyrna": defenders}
    units |= {place.replace("_", "-"): text for place, text in more.items()}
    control = {"Trans-Jordan": "britain"} if "britain" in more.get("Trans_Jordan", "") else {}
    holds = [aboard("SZ 19", "britain", f"britain {load}") for load in cargo]
    return Table("britain", units, cargo=holds, control=control)


def land(units, shore="Smyrna"):
    return f"offload {units} from SZ 19 into {shore}"


def test_a1_a_landing_is_a_compulsory_battle_that_units_from_land_and_air_join():
    table = off_smyrna(
        ["1 infantry"], "ottoman 3 infantry", Trans_Jordan="britain 1 infantry, 1 fighter"
    )
    table.play(land("1 infantry"), "move 1 infantry, 1 fighter from Trans-Jordan to Smyrna")
    table.play("end turn", dice=HIT * 3 + MISS * 3)
    assert (table.at("Smyrna"), table.holder("Smyrna")) == (
        "britain 2 infantry, 1 fighter",
        "britain",
    )


def test_a1_a7_a_neutrals_new_artillery_strikes_the_landing():
    table = Table(
        "britain",
        {"SZ 5": "britain 1 transport"},
        cargo=[aboard("SZ 5", "britain", "britain 1 infantry")],
    )
    table.play("offload 1 infantry from SZ 5 into Norway", "end turn", dice=HIT)
    assert (table.at("Norway"), table.holder("Norway")) == (
        "austria 7 infantry, 1 artillery",
        "austria",
    )


def test_a2_if_the_zone_is_not_cleared_the_cargo_stays_aboard_and_the_rest_fight_alone():
    table = off_smyrna(
        ["2 infantry"],
        "ottoman 1 infantry, 1 artillery",
        ", 1 cruiser; ottoman 1 cruiser",
        Trans_Jordan="britain 1 infantry",
    )
    table.play(land("2 infantry"), "move 1 infantry from Trans-Jordan to Smyrna")
    table.play("fight", "break off", "end turn", dice=MISS * 5)
    assert table.at("Smyrna") == "britain 1 infantry; ottoman 1 infantry, 1 artillery"
    assert table["cargo"] == [aboard("SZ 19", "britain", "britain 2 infantry")]


def test_a2_enemy_submarines_and_transports_may_be_ignored():
    table = off_smyrna(["1 infantry"], "", "; ottoman 1 submarine, 1 transport")
    assert table.play(land("1 infantry"), "end turn").holder("Smyrna") == "britain"


def test_a2_h8_a_landing_from_a_hostile_zone_needs_a_warship_that_stays():
    off_smyrna(["1 infantry"], "", "; ottoman 1 cruiser").refuses(land("1 infantry"), "A2")
    table = off_smyrna(["1 infantry"], "", ", 2 cruiser; ottoman 1 cruiser").play(
        land("1 infantry")
    )
    table.play("move 1 cruiser from SZ 19 to SZ 28")
    table.refuses("move 1 cruiser from SZ 19 to SZ 28", "A2")


def test_a3_a5_bombardment_strike_air_battle_and_round_follow_in_order():
    table = off_smyrna(
        ["2 infantry", "1 fighter"], "ottoman 1 infantry, 1 artillery, 1 fighter", ", 1 battleship"
    )
    table.play(land("2 infantry, 1 fighter"), "end turn", dice=[4, 5, 2, 3, 6, 6, 6, 6, 3])
    assert [line for line in table.log if "roll" in line] == [
        "battleships bombard, rolling 4: 1 hit",
        "artillery strikes the landing, rolling 5: 0 hits",
        "fighters of the Allies roll 2: 1 hit",
        "fighters of the Central Powers roll 3: 0 hits",
        "the Allies roll 6 6 6: 0 hits",
        "the Central Powers roll 6 3: 1 hit",
    ]
    assert table.at("Smyrna") == "britain 1 infantry, 1 fighter; ottoman 1 infantry"


def test_a4_cruisers_never_bombard_and_battleships_may_hold_fire():
    table = off_smyrna(["2 infantry"], "ottoman 1 infantry", ", 1 cruiser, 1 battleship")
    table.play(land("2 infantry"))
    table.refuses("bombard Smyrna with 1 cruiser from SZ 19", "A4")
    table.refuses("bombard Trans-Jordan with 1 battleship from SZ 19", "A4")
    table.play("hold fire in SZ 19", "end turn", dice=MISS * 3)


def test_a4_a_sea_battle_in_the_zone_rules_out_bombardment():
    table = off_smyrna(["1 infantry"], "ottoman 1 infantry", ", 1 battleship; ottoman 1 transport")
    table.play(land("1 infantry"), "attack SZ 19")
    table.refuses("bombard Smyrna with 1 battleship from SZ 19", "A4")
    table.play("end turn", dice=MISS * 2)


def test_a4_each_battleship_fires_once_at_the_assault_of_its_choice():
    table = off_smyrna(
        ["1 infantry"] * 2,
        "ottoman 1 infantry",
        ", 1 battleship",
        Trans_Jordan="ottoman 1 infantry",
    )
    table.play(land("1 infantry"), land("1 infantry", "Trans-Jordan"))
    table.play("bombard Trans-Jordan with 1 battleship from SZ 19")
    table.refuses("bombard Smyrna with 1 battleship from SZ 19", "A4")
    table.play("fight Trans-Jordan", "end turn", dice=[4] + MISS * 4)
    assert (table.holder("Trans-Jordan"), table.holder("Smyrna")) == ("britain", None)


def test_a4_h12_by_default_a_battleship_wastes_no_fire_on_an_undefended_shore():
    table = Table(
        "britain",
        {"SZ 24": "britain 2 transport, 1 battleship", "Kamerun": "germany 1 infantry"},
        cargo=[aboard("SZ 24", "britain", "britain 1 infantry")] * 2,
    )
    table.play(*(f"offload 1 infantry from SZ 24 into {shore}" for shore in ("Angola", "Kamerun")))
    assert table.play("end turn", dice=[4, 6, 6]).holder("Kamerun") == "britain"


def test_a6_a7_the_strike_hits_on_three_at_once_and_only_units_from_the_sea():
    table = off_smyrna(
        ["1 infantry, 1 tank"],
        "ottoman 1 infantry, 2 artillery, 1 fighter",
        Trans_Jordan="britain 1 infantry, 1 artillery",
    )
    table.play(
        land("1 infantry, 1 tank"), "move 1 infantry, 1 artillery from Trans-Jordan to Smyrna"
    )
    table.play("fight", dice=[3, 4])
    table.refuses("lose 1 artillery", "A7")
    table.play("lose 1 tank", "end turn", dice=MISS * 7)
    assert table.at("Smyrna").startswith("britain 2 infantry, 1 artillery;")


def test_a7_surplus_hits_of_the_strike_are_lost():
    table = off_smyrna(
        ["1 infantry"], "ottoman 1 infantry, 3 artillery", Trans_Jordan="britain 2 infantry"
    )
    table.play(land("1 infantry"), "move 2 infantry from Trans-Jordan to Smyrna")
    table.play("end turn", dice=HIT * 3 + MISS * 6)
    assert table.at("Smyrna").startswith("britain 2 infantry;")


def test_a8_the_strike_spares_an_infantry_that_other_units_need():
    table = off_smyrna(
        ["1 infantry"], "ottoman 1 infantry, 1 artillery", Trans_Jordan="britain 1 infantry, 1 tank"
    )
    table.play(land("1 infantry"), "move 1 tank from Trans-Jordan to Smyrna")
    table.play("end turn", dice=HIT + MISS * 4)
    assert table.at("Smyrna").startswith("britain 1 infantry, 1 tank;")


def test_a8_bombardment_hits_are_taken_even_if_no_attacker_is_left():
    table = off_smyrna(["1 infantry"], "ottoman 1 infantry, 1 artillery", ", 1 battleship")
    table.play(land("1 infantry"), "end turn", dice=HIT * 2)
    assert (table.at("Smyrna"), table.holder("Smyrna")) == ("ottoman 1 infantry", "ottoman")


@pytest.mark.parametrize("attack", [False, True])
def test_a9_a_landing_in_a_contested_territory_is_a_reinforcement(attack):
    table = off_smyrna(
        ["1 infantry"], "ottoman 1 infantry, 1 artillery; france 1 infantry", ", 1 battleship"
    )
    table.play(land("1 infantry")).refuses("bombard Smyrna with 1 battleship from SZ 19", "A9")
    table.play(*["attack Smyrna"] * attack, "end turn", dice=MISS * 3 * attack)
    assert table["units"]["Smyrna"]["britain"] == {"infantry": 1}


def through_mines(cargo, **more):
    """Britain sails for Kiel, with a transport for each of `cargo`."""
    holds = [aboard("SZ 5", "britain", f"britain {load}") for load in cargo]
    table = Table("britain", {"SZ 5": f"britain {len(cargo)} transport"} | more, cargo=holds)
    table.play(*(f"move ship {number + 1} to SZ 10" for number in range(len(cargo))))
    return table.play(f"offload {', '.join(cargo)} from SZ 10 into Kiel")


def test_a10_units_that_land_without_their_infantry_exchange_one_for_it():
    table = through_mines(["1 infantry", "1 artillery, 1 tank"]).play("fight", dice=HIT + MISS)
    assert table.play("exchange 1 tank").at("Kiel") == "britain 1 infantry, 1 artillery"


@pytest.mark.parametrize("guard", [True, False])
def test_a10_fighters_left_alone_fly_back_or_are_lost_if_no_infantry_is_there(guard):
    table = through_mines(["1 infantry"], Belgium="britain 1 infantry, 1 fighter")
    table.play("move 1 fighter from Belgium to Kiel")
    table.play(*["move 1 infantry from Belgium to Picardy"] * (not guard), "end turn", dice=HIT)
    assert (table.at("Kiel"), table.holder("Kiel")) == ("", "germany")
    assert table.at("Belgium") == ("britain 1 infantry, 1 fighter" if guard else "")


def test_a10_h9_a_fighter_stays_aboard_if_no_land_unit_gets_ashore():
    table = through_mines(["1 infantry", "1 fighter"]).play("end turn", dice=HIT + MISS)
    assert (table.at("Kiel"), table["cargo"]) == (
        "",
        [aboard("SZ 10", "britain", "britain 1 fighter")],
    )


def test_a11_no_more_battleships_bombard_than_land_units_offload():
    table = off_smyrna(["1 infantry, 1 fighter"], "ottoman 2 infantry", ", 3 battleship")
    table.play(land("1 infantry, 1 fighter"))
    table.refuses("bombard Smyrna with 2 battleships from SZ 19", "A11")
    table.play("end turn", dice=HIT + MISS * 4)
    assert table.at("Smyrna").endswith("ottoman 1 infantry")
