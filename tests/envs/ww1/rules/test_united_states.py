"""E: the United States, submarine warfare and tanks."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, US, Table, aboard


@pytest.mark.parametrize(
    ("options", "entry"), [({}, 4), ({"us_entry_round": 2}, 2), ({"us_entry_round": 9}, 9)]
)
def test_e1_the_united_states_joins_at_the_start_of_its_round(options, entry):
    table = Table("usa", {}, round=entry - 1, options=options)
    assert not table["us_at_war"]
    assert table.play("end turn")["us_at_war"]


def test_e2_h4_an_invasion_brings_it_in_once_the_invaders_are_ashore():
    table = Table(
        "germany",
        {"SZ 2": "germany 1 transport", "SZ 1": "usa 1 battleship", US: "usa 1 infantry"},
        round=2,
        cargo=[aboard("SZ 2", "germany", "germany 1 infantry")],
    )
    table.play("move 1 transport from SZ 2 to SZ 1", "offload 1 infantry from SZ 1 into Washington")
    assert not table.play("attack US in Washington")["us_at_war"]
    assert table.play("end turn", dice=HIT + MISS)["us_at_war"]
    assert (table.holder(US), table.money("usa")) == ("germany", 0)


def test_e2_e5_h4_its_ships_are_attacked_only_by_name_which_brings_it_in_after_the_mines():
    table = Table("germany", {"SZ 2": "germany 1 cruiser", "SZ 1": "usa 1 cruiser"}, round=2)
    table.play("move 1 cruiser from SZ 2 to SZ 1").refuses("attack SZ 1", "E5")
    assert table.play("attack the US in SZ 1")["us_at_war"]
    assert table.play("end turn", dice=HIT + MISS).at("SZ 1") == "germany 1 cruiser"


def test_e3_while_neutral_it_enters_no_allys_land_and_ships_nobody():
    units = {US: "usa 2 infantry", "SZ 1": "usa 1 transport; britain 1 transport"}
    table = Table(
        "britain", units | {"Canada": "britain 1 infantry", "SZ 2": "usa 1 transport"}, round=2
    )
    table.refuses("load 1 infantry from Canada into SZ 2", "E3")
    table.until("usa").refuses("move 1 infantry from Washington to Canada", "E3")
    table.refuses("load 1 infantry from Washington into SZ 1", "E3")


def test_e4_while_neutral_it_builds_collects_and_sails_but_stays_out_of_the_war():
    units = {US: "usa 1 infantry", "SZ 1": "usa 1 cruiser", "SZ 2": "germany 1 transport"}
    table = Table("usa", units, round=2, control={"Canada": "germany"})
    table.play("buy 2 infantry", "move 1 cruiser from SZ 1 to SZ 2")
    table.refuses("move 1 infantry from Washington to Canada", "E4")
    table.refuses("attack SZ 2", "E4")
    assert (table.play("end turn").at(US), table.money("usa")) == ("usa 3 infantry", 34)


def test_e4_other_allies_enter_it_only_once_it_is_at_war():
    order = "move 1 infantry from Canada to Washington"
    Table("britain", round=3).refuses(order, "E4")
    Table("britain", round=4).allows(order)


def test_e5_neutral_ships_neither_block_nor_are_blocked_nor_fight_and_mines_ignore_them():
    units = {
        "SZ 9": "usa 1 cruiser",
        "SZ 10": "germany 1 cruiser",
        "SZ 12": "russia 1 cruiser; usa 1 cruiser",
    }
    table = Table("usa", units, round=2).play("move 1 cruiser from SZ 9 to SZ 11").until("germany")
    table.play("move 1 cruiser from SZ 10 to SZ 12", "attack SZ 12", "end turn", dice=[6, 1, 6])
    assert (table.at("SZ 12"), table["us_at_war"]) == ("germany 1 cruiser; usa 1 cruiser", None)


@pytest.mark.parametrize("declared", [False, True])
def test_e5_its_mines_work_once_it_is_at_war(declared):
    table = Table("germany", {"SZ 2": "germany 1 cruiser"}, round=2)
    table.play(*["declare submarine warfare"] * declared, "move 1 cruiser from SZ 2 to SZ 1")
    assert table.play("end turn", dice=HIT * declared).at("SZ 1") == (
        "" if declared else "germany 1 cruiser"
    )


def test_e2_e6_germany_declares_submarine_warfare_once_at_the_start_of_a_turn():
    order = "declare unrestricted submarine warfare"
    Table("austria", {}, round=2).refuses(order, "E6")
    Table("germany", {}, round=2).play("buy 1 infantry").refuses(order, "E6")
    table = Table("germany", {}, round=2).play(order)
    assert table["us_at_war"]
    assert table.until("germany")["submarine_warfare"]
    table.refuses(order, "E6")


RAIDERS = {f"SZ {zone}": "germany 1 submarine; austria 1 submarine" for zone in (2, 3, 7, 8)}


def test_e7_e9_submarines_on_the_lanes_roll_afresh_against_british_and_american_income():
    table = Table("france", RAIDERS, submarine_warfare=True).play("end turn")
    table.play("end turn", dice=[1, 2, 3]).until("usa").play("end turn", dice=[2, 3, 6])
    assert [table.money(power) for power in ("france", "britain", "usa", "germany")] == [
        48,
        58,
        39,
        35,
    ]


def test_e7_nothing_is_rolled_before_the_declaration():
    assert Table("britain", RAIDERS).play("end turn").money("britain") == 60


def test_e9_income_never_falls_below_zero():
    table = Table("usa", {"SZ 2": "germany 25 submarine"}, submarine_warfare=True)
    assert table.play("end turn", dice=HIT * 25).money("usa") == 20


@pytest.mark.parametrize(
    ("options", "first"), [({}, 4), ({"tank_round": 2}, 2), ({"tank_round": 7}, 7)]
)
def test_e8_tanks_are_bought_from_their_round(options, first):
    Table("usa", {}, round=first - 1, options=options).refuses("buy 1 tank", "E8")
    Table("austria", {}, round=first, options=options).allows("buy 1 tank")


def test_h18_while_it_is_neutral_the_canal_is_closed_to_it_and_its_sky_to_others():
    order = "move 1 cruiser from SZ 19 to SZ 28"
    Table("usa", {"SZ 19": "usa 1 cruiser"}, round=3).refuses(order, "S17")
    Table("usa", {"SZ 19": "usa 1 cruiser"}, round=4).allows(order)
    units = {"Canada": "britain 1 infantry, 1 fighter", "Ireland": "britain 1 infantry"}
    bridge, order = {"add_borders": [[US, "Ireland"]]}, "move 1 fighter from Canada to Ireland"
    Table("britain", units, round=3, map=bridge).refuses(order, "M10")
    Table("britain", units, round=4, map=bridge).allows(order)
