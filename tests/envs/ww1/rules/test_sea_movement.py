"""S: ships, transports, mines and the canal."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table, aboard


def test_s1_ships_stay_at_sea():
    table = Table("britain")
    table.refuses("move 1 cruiser from SZ 9 to London", "S1")
    table.refuses("move 1 cruiser from SZ 9 to SZ 8 via SZ 5, SZ 4, SZ 3", "S1")


@pytest.mark.parametrize("kind", ["transport", "cruiser", "battleship"])
def test_s2_s3_surface_ships_stop_in_a_hostile_zone_and_submarines_pass(kind):
    table = Table(
        "germany", {"SZ 22": f"germany 1 submarine, 1 {kind}", "SZ 23": "britain 1 cruiser"}
    )
    table.refuses(f"move 1 {kind} from SZ 22 to SZ 24", "S2")
    table.refuses(f"move 1 {kind} from SZ 22 to SZ 24 via SZ 23", "S2")
    table.play(f"move 1 {kind} from SZ 22 to SZ 23", "move 1 submarine from SZ 22 to SZ 24")
    assert table.at("SZ 24") == "germany 1 submarine"


def test_s4_a_ship_leaves_a_hostile_zone_freely():
    table = Table("germany", {"SZ 22": "germany 1 transport; britain 1 battleship"})
    table.play("move 1 transport from SZ 22 to SZ 24", "end turn")
    assert table.at("SZ 24") == "germany 1 transport"


def ferry(**more):
    units = {
        "London": "britain 4 infantry, 1 artillery, 1 tank, 1 fighter",
        "SZ 9": "britain 1 transport",
    }
    return Table("britain", units | {"Wales": "britain 2 infantry"} | more)


def test_s5_a_transport_carries_any_two_units():
    table = ferry()
    table.refuses("load 3 infantry from London into SZ 9", "S5")
    table.refuses("load 1 infantry from London into SZ 8", "S5")
    table.play("load 1 tank, 1 fighter from London into SZ 9")
    table.refuses("load 1 infantry from London into SZ 9", "S5")
    assert table["cargo"] == [aboard("SZ 9", "britain", "britain 1 fighter, 1 tank")]
    ferry(**{"SZ 9": "britain 1 cruiser"}).refuses("load 1 infantry from London into ship 1", "S5")


def test_s6_a_transport_loads_before_during_and_after_its_move():
    table = ferry(Brest="britain 1 infantry")
    table.refuses("load 1 infantry from Wales into SZ 9", "S6")
    table.play("load 1 infantry from London into SZ 9", "move 1 transport from SZ 9 to SZ 8")
    table.allows("load 1 infantry from Wales into SZ 8", "move 1 transport from SZ 8 to SZ 15")
    table = ferry(Brest="britain 1 infantry").play("move 1 transport from SZ 9 to SZ 15")
    table.play("load 1 infantry from Brest into SZ 15")
    table.refuses("move 1 transport from SZ 15 to SZ 7", "S1")
    table.play("offload 1 infantry from SZ 15 into Bordeaux", "end turn")
    assert table.at("Bordeaux") == "britain 1 infantry"


def test_s6_nothing_loads_in_a_hostile_zone():
    order = "load 1 infantry from London into SZ 9"
    ferry(**{"SZ 9": "britain 1 transport; germany 1 cruiser"}).refuses(order, "S6")
    ferry(**{"SZ 9": "britain 1 transport; germany 1 submarine"}).allows(order)


def test_s7_the_voyage_is_the_cargos_whole_move():
    table = ferry().play("move 2 infantry from Wales to Yorkshire")
    table.refuses("load 1 infantry from Yorkshire into SZ 9", "M1")
    table.play("load 2 infantry from London into SZ 9", "offload 1 infantry from SZ 9 into Picardy")
    table.refuses("move 1 infantry from Picardy to Paris", "M1")
    table.until("britain").until("britain")
    assert table.at("Picardy") == "britain 1 infantry"
    assert table["cargo"] == [aboard("SZ 9", "britain", "britain 1 infantry")]


def test_s8_a_transport_offloads_into_one_territory_and_is_then_done():
    table = ferry().play("load 2 infantry from London into SZ 9")
    table.refuses("offload 1 infantry from SZ 9 into Brest", "S8")
    table.play("offload 1 infantry from SZ 9 into Picardy")
    table.refuses("offload 1 infantry from SZ 9 into Scotland", "S8")
    table.refuses("move 1 transport from SZ 9 to SZ 8", "S8")
    table.refuses("load 1 infantry from London into SZ 9", "S8")
    table.play("offload 1 infantry from SZ 9 into Picardy", "end turn")
    assert table.at("Picardy") == "britain 2 infantry"


@pytest.mark.parametrize(("dice", "ashore"), [(HIT + MISS, "britain 1 infantry"), (MISS + HIT, "")])
def test_s9_even_a_friendly_shore_needs_the_zone_cleared(dice, ashore):
    table = Table(
        "britain",
        {"SZ 9": "britain 1 transport, 1 cruiser; germany 1 cruiser"},
        cargo=[aboard("SZ 9", "britain", "britain 1 infantry")],
    )
    table.play("offload 1 infantry from SZ 9 into Picardy", "end turn", dice=dice)
    assert table.at("Picardy") == ashore


def test_s10_s11_an_allys_units_board_ride_and_land_in_separate_turns():
    table = ferry(**{"SZ 9": "france 1 transport"}).play("load 2 infantry from London into SZ 9")
    table.refuses("offload 2 infantry from SZ 9 into Picardy", "S11")
    table.refuses("move 1 transport from SZ 9 to SZ 8", "G8")
    table.until("france").play("move 1 transport from SZ 9 to SZ 15")
    table.refuses("offload 2 infantry from SZ 15 into Brest", "G8")
    table.play("end turn", "offload 2 infantry from SZ 15 into Brest", "end turn")
    assert table.at("Brest") == "britain 2 infantry"


def test_s10_an_enemys_transport_carries_nothing():
    ferry(**{"SZ 9": "germany 1 transport"}).refuses("load 1 infantry from London into SZ 9", "S10")


def test_s12_cargo_neither_fires_nor_takes_hits_and_is_lost_with_its_transport():
    table = Table(
        "germany",
        {"SZ 5": "germany 2 cruiser; britain 1 cruiser, 1 transport"},
        cargo=[aboard("SZ 5", "britain", "britain 1 fighter; france 1 artillery")],
    )
    table.play("attack SZ 5", "end turn", dice=HIT * 2 + MISS)
    assert (table["units"], table["cargo"]) == ({"SZ 5": {"germany": {"cruiser": 2}}}, None)


@pytest.mark.parametrize(
    ("power", "units", "control", "mined"),
    [
        ("britain", {}, {}, True),
        ("britain", {}, {"Kiel": "austria"}, True),
        ("britain", {"Kiel": "germany 1 infantry; france 1 infantry"}, {}, True),
        ("britain", {}, {"Kiel": "france"}, False),
        ("austria", {}, {}, False),
        ("germany", {}, {"Kiel": "france"}, False),
    ],
)
def test_s13_a_base_mines_its_zone_against_its_owners_enemies_unless_they_hold_it(
    power, units, control, mined
):
    table = Table(power, {"SZ 5": f"{power} 1 cruiser"} | units, control=control)
    table.play("move 1 cruiser from SZ 5 to SZ 10", "end turn", dice=HIT * mined)
    assert table.at("SZ 10") == ("" if mined else f"{power} 1 cruiser")


def test_s14_s15_h6_each_ship_rolls_in_each_mined_zone_entered_and_a_one_hits_that_ship():
    table = Table("britain", {"SZ 5": "britain 1 submarine, 1 transport, 1 cruiser, 2 battleship"})
    table.play("move 1 submarine, 1 transport, 1 cruiser, 2 battleships from SZ 5 to SZ 11")
    table.play("end turn", dice=[1, 1, 2, 1, 2, 2, 1, 6, 1])
    assert table.at("SZ 11") == "britain 1 cruiser, 1 battleship"
    assert table["damaged"] == {"SZ 11": {"britain": 1}}


def test_s15_staying_leaving_and_launching_need_no_roll():
    mines_off_london = {"add_bases": [["Kiel", "SZ 9"]], "add_coasts": [["Kiel", "SZ 9"]]}
    table = Table("britain", {"SZ 9": "britain 2 cruiser"}, map=mines_off_london)
    table.play("buy 1 transport", "move 1 cruiser from SZ 9 to SZ 5", "place 1 transport in SZ 9")
    assert table.until("britain").at("SZ 9") == "britain 1 transport, 1 cruiser"
    assert table.play("move 1 cruiser from SZ 5 to SZ 9", "end turn", dice=HIT).at("SZ 5") == ""


def test_s16_mines_are_rolled_after_all_moves_and_then_none_is_changed():
    table = Table("britain", {"SZ 5": "britain 2 cruiser"})
    table.play("move 1 cruiser from SZ 5 to SZ 10").play("done", dice=HIT)
    table.refuses("move 1 cruiser from SZ 5 to SZ 10", "G3")


def test_s16_a_sunk_transport_loses_what_it_had_loaded_and_the_rest_stays_ashore():
    units = dict.fromkeys(("Norway", "Denmark"), "britain 1 infantry")
    table = Table("britain", units | {"SZ 5": "britain 1 transport"})
    table.play("load 1 infantry from Norway into SZ 5", "move 1 transport from SZ 5 to SZ 10")
    table.play("load 1 infantry from Denmark into SZ 10", "move 1 transport from SZ 10 to SZ 9")
    table.play("offload 2 infantry from SZ 9 into London", "end turn", dice=HIT)
    assert table["units"] == {"Denmark": {"britain": {"infantry": 1}}}
    assert "Britain is left with 1 infantry ashore in Denmark" in table.log


def test_h7_a_ship_takes_the_route_with_fewest_mines_unless_told_otherwise():
    units = {"SZ 5": "germany 1 cruiser"}
    Table("germany", units).play("move 1 cruiser from SZ 5 to SZ 7", "end turn")
    table = Table("germany", units).play("move 1 cruiser from SZ 5 to SZ 7 via SZ 9, SZ 8")
    assert table.play("end turn", dice=MISS * 2).at("SZ 7") == "germany 1 cruiser"


@pytest.mark.parametrize(
    ("egypt", "control", "open_to"),
    [
        ("", "britain", {"france"}),
        ("", "ottoman", {"germany"}),
        ("britain 1 infantry; ottoman 1 infantry", "britain", set()),
    ],
)
@pytest.mark.parametrize("power", ["france", "germany"])
@pytest.mark.parametrize(("origin", "target"), [("SZ 19", "SZ 28"), ("SZ 28", "SZ 19")])
def test_s17_s18_the_canal_opens_to_the_side_that_controls_egypt(
    egypt, control, open_to, power, origin, target
):
    table = Table(
        power, {origin: f"{power} 1 submarine", "Egypt": egypt}, control={"Egypt": control}
    )
    order = f"move 1 submarine from {origin} to {target}"
    if power in open_to:
        assert table.play(order).at(target) == f"{power} 1 submarine"
    else:
        table.refuses(order, "S17")


def test_s18_taking_egypt_opens_the_canal_only_from_the_next_turn():
    table = Table("ottoman", {"SZ 19": "ottoman 1 cruiser", "Trans-Jordan": "ottoman 1 infantry"})
    table.play("move 1 infantry from Trans-Jordan to Egypt")
    table.refuses("move 1 cruiser from SZ 19 to SZ 28", "S17")
    table.until("ottoman").allows("move 1 cruiser from SZ 19 to SZ 28")


def test_s19_constantinople_and_denmark_bar_no_ships():
    table = Table(
        "russia",
        {"SZ 21": "russia 1 cruiser", "SZ 12": "russia 1 cruiser"},
        control={"Denmark": "germany"},
    )
    table.play("move 1 cruiser from SZ 21 to SZ 19", "move 1 cruiser from SZ 12 to SZ 5")
    table.play("end turn", dice=MISS * 3)
    assert table.at("SZ 19") == table.at("SZ 5") == "russia 1 cruiser"


def test_s20_an_escort_stops_with_its_transport_and_sails_on_within_its_move():
    fleet = {"SZ 9": "britain 1 cruiser, 1 transport", "Wales": "britain 1 infantry"}
    table = Table("britain", fleet).play(
        "move 1 cruiser, 1 transport from SZ 9 to SZ 8",
        "load 1 infantry from Wales into SZ 8",
        "move 1 cruiser, 1 transport from SZ 8 to SZ 9",
        "move 1 cruiser from SZ 9 to SZ 8",
    )
    table.refuses("move 1 cruiser from SZ 8 to SZ 9", "S1")
    table.refuses("move 1 transport from SZ 9 to SZ 8", "S1")


def test_s16_a_battleship_is_damaged_where_the_mine_was():
    table = Table("russia", {"SZ 12": "russia 1 battleship"})
    table.play("move 1 battleship from SZ 12 to SZ 10", "done", dice=HIT + MISS)
    assert "Russia has 1 battleship damaged in SZ 11" in table.log
