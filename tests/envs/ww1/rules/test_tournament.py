"""V: the tournament options. V4 is tested with victory."""

import pytest

from tests.envs.ww1.positions import MISS, Table

MOVEMENT = {"tournament_movement": True}


def test_v1_v2_the_tournament_set_up():
    usual, changed = Table(round=1), Table(round=1, options={"tournament_setup": "on"})
    emptied = (
        "Rhodesia",
        "British East Africa",
        "French West Africa",
        "Togoland",
        "Kamerun",
        "Somaliland",
    )
    differences = {
        place: changed.at(place)
        for place in usual["units"] | changed["units"]
        if usual.at(place) != changed.at(place)
    }
    assert differences == dict.fromkeys(emptied, "") | {
        "Sevastopol": "russia 6 infantry, 2 artillery",
        "Livonia": "russia 6 infantry, 2 artillery",
        "SZ 15": "france 1 cruiser",
        "SZ 9": "britain 1 transport, 3 cruiser, 1 battleship",
    }


@pytest.mark.parametrize("kind", ["cruiser", "submarine"])
def test_v3_ships_stop_on_entering_enemy_mines_but_leave_them_freely(kind):
    units = {"SZ 5": f"britain 1 {kind}", "SZ 10": f"britain 1 {kind}"}
    Table("britain", units).allows(f"move 1 {kind} from SZ 5 to SZ 11")
    table = Table("britain", units, options={"tournament_mines": True})
    table.refuses(f"move 1 {kind} from SZ 5 to SZ 11", "V3")
    table.play(f"move 1 {kind} from SZ 10 to SZ 8", f"move 1 {kind} from SZ 5 to SZ 10")
    assert table.play("end turn", dice=MISS).at("SZ 8") == f"britain 1 {kind}"


def test_v5_land_units_move_two_spaces_to_friendly_or_contested_ground():
    units = {"Berlin": "germany 4 infantry, 1 fighter", "Alsace": "germany 1 infantry"}
    table = Table(
        "germany", units | {"Galicia": "austria 1 infantry; russia 1 infantry"}, options=MOVEMENT
    )
    table.refuses("move 1 infantry from Berlin to Poland", "V5")
    table.refuses("move 1 fighter from Berlin to Alsace", "M7")
    table.refuses("move 1 infantry from Berlin to Alsace", "V6")
    table.play(
        *(f"move 1 infantry from Berlin to {land}" for land in ("Ruhr", "Bohemia", "Galicia"))
    )
    assert table.play("end turn").at("Berlin") == "germany 1 infantry, 1 fighter"


def test_v6_a_long_move_starts_in_and_crosses_its_sides_land():
    front = "germany 1 infantry; russia 1 infantry"
    units = {"Poland": front, "Prussia": "germany 1 infantry", "Livonia": front}
    table = Table("germany", units | {"Ankara": "germany 1 infantry"}, options=MOVEMENT)
    table.refuses("move 1 infantry from Poland to Berlin", "V6")
    table.refuses("move 1 infantry from Prussia to Livonia", "V6")


def test_v6_a_long_move_may_end_in_a_friendly_minor_but_in_no_other():
    units = {"Moscow": "russia 2 infantry", "Livonia": "russia 1 infantry"}
    table = Table("russia", units, options=MOVEMENT)
    table.refuses("move 1 infantry from Livonia to Sweden", "V6")
    table.play("move 1 infantry from Moscow to Romania", "done")
    assert table.holder("Romania") == "russia" and "artillery" in table.at("Romania")
    table = Table("germany", {"Silesia": "germany 1 infantry"}, options=MOVEMENT)
    table.refuses("move 1 infantry from Silesia to Romania", "V6")


@pytest.mark.parametrize(
    ("options", "control", "faster"),
    [(MOVEMENT, {}, True), ({}, {}, False), (MOVEMENT, {"Brest": "germany"}, False)],
)
def test_v7_a_ship_that_starts_at_a_friendly_base_moves_one_further(options, control, faster):
    table = Table("britain", {"SZ 15": "britain 1 transport"}, options=options, control=control)
    table.refuses("move 1 transport from SZ 15 to SZ 23", "S1")
    if faster:
        table.allows("move 1 transport from SZ 15 to SZ 22")
    else:
        table.refuses("move 1 transport from SZ 15 to SZ 22", "S1")


def test_h19_a_captured_base_is_friendly_to_its_captors_and_a_contested_one_to_nobody():
    units, order = {"SZ 15": "germany 1 transport"}, "move 1 transport from SZ 15 to SZ 22"
    Table("germany", units, options=MOVEMENT, control={"Brest": "austria"}).allows(order)
    units["Brest"] = "germany 1 infantry; france 1 infantry"
    Table("germany", units, options=MOVEMENT).refuses(order, "S1")
