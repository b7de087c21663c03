"""M: land and air movement."""

import pytest

from tests.envs.ww1.positions import MISS, Table, aboard

FRONT = "germany 4 infantry; russia 1 infantry"


def test_m1_each_unit_moves_once():
    table = Table(
        "germany", {"Berlin": "germany 2 infantry, 1 fighter", "SZ 11": "germany 1 cruiser"}
    )
    table.play(
        "move 1 infantry, 1 fighter from Berlin to Kiel", "move 1 cruiser from SZ 11 to SZ 10"
    )
    table.refuses("move 1 infantry from Kiel to Ruhr", "M1")
    table.refuses("move 1 fighter from Kiel to Berlin", "M1")
    assert table.play("move 1 infantry from Berlin to Kiel").at("Berlin") == ""


def test_m2_land_units_move_to_any_adjacent_territory():
    table = Table("germany", {"Alsace": "germany 1 infantry, 1 artillery, 1 tank"})
    for target in ("Ruhr", "Lorraine", "Belgium", "Switzerland"):
        table.allows(f"move 1 infantry, 1 artillery, 1 tank from Alsace to {target}")
    for target in ("Hanover", "Alsace"):
        table.refuses(f"move 1 infantry, 1 artillery, 1 tank from Alsace to {target}", "M2")


def test_m3_from_a_contested_territory_only_to_where_the_power_had_control_or_units():
    table = Table(
        "germany",
        {"Poland": FRONT, "Livonia": FRONT, "Ukraine": "austria 1 infantry; russia 1 infantry"},
    )
    for target in ("Belarus", "Galicia", "Ukraine"):
        table.refuses(f"move 1 infantry from Poland to {target}", "M3")
    table.allows("move 1 infantry from Poland to Prussia", "move 1 infantry from Poland to Livonia")
    Table("germany", {"Poland": FRONT, "Galicia": "germany 1 infantry"}).allows(
        "move 1 infantry from Poland to Galicia"
    )
    Table("russia", {"Ukraine": FRONT}).refuses("move 1 infantry from Ukraine to Romania", "M3")


def test_m3_is_judged_by_the_start_of_the_turn():
    table = Table("germany", {"Poland": FRONT, "Silesia": "germany 1 infantry", "Livonia": FRONT})
    table.play("move 1 infantry from Silesia to Galicia")
    table.refuses("move 1 infantry from Poland to Galicia", "M3")
    table.play("move 4 infantry from Poland to Prussia", "move 1 infantry from Livonia to Poland")
    assert table.at("Poland") == "russia 1 infantry; germany 1 infantry"


def test_m4_units_shipped_from_a_contested_territory_land_under_m3_or_stay_at_sea():
    units = {"Picardy": "britain 2 infantry; germany 1 infantry", "SZ 8": "britain 1 transport"}
    table = Table("britain", units).play("load 2 infantry from Picardy into SZ 8")
    table.refuses("offload 2 infantry from SZ 8 into Brest", "M4")
    table.allows("offload 2 infantry from SZ 8 into Wales")
    table.until("britain").play("offload 2 infantry from SZ 8 into Brest", "end turn")
    assert table.at("Brest") == "britain 2 infantry"


def test_m5_m6_k4_a_power_may_leave_entirely_without_fire_and_the_enemy_takes_over():
    table = Table("russia", {"Poland": FRONT}).play(
        "move 1 infantry from Poland to Belarus", "done"
    )
    assert (table.holder("Poland"), table.at("Belarus")) == ("germany", "russia 1 infantry")


@pytest.mark.parametrize(
    ("origin", "target"),
    [("Berlin", "Ruhr"), ("Kiel", "Norway"), ("Prussia", "Belarus"), ("Alsace", "Burgundy")],
    ids=["friendly", "sea", "contested", "hostile"],
)
def test_m7_m8_a_fighter_crosses_one_space_of_any_kind_and_triggers_nothing(origin, target):
    units = {origin: "germany 1 infantry, 1 fighter", target: "germany 1 infantry", "Poland": FRONT}
    units |= {"Lorraine": "france 1 infantry, 1 fighter", "SZ 10": "britain 1 battleship"}
    table = Table("germany", units, control={target: "germany"})
    table.play(f"move 1 fighter from {origin} to {target}", "end turn")
    assert table.at(target) == "germany 1 infantry, 1 fighter"


def test_m7_m8_a_fighter_ends_within_two_spaces_with_land_units_that_may_have_just_come():
    units = {"Berlin": "germany 2 infantry, 1 fighter", "Alsace": "germany 1 infantry"}
    table = Table("germany", units | {"Ruhr": "austria 1 infantry"})
    table.refuses("move 1 fighter from Berlin to Alsace", "M7")
    table.refuses("move 1 fighter from Berlin to Ruhr", "M7")
    table.play("move 1 infantry from Alsace to Ruhr", "move 1 fighter from Berlin to Ruhr")
    assert table.at("Ruhr") == "austria 1 infantry; germany 1 infantry, 1 fighter"


def test_m8_m9_a_fighter_leaves_a_contested_territory_freely_and_stays_where_it_fought():
    units = {"Poland": "germany 1 infantry, 1 fighter; russia 1 infantry"}
    table = Table(
        "germany", units | {"Galicia": "germany 1 infantry", "Ukraine": "russia 1 infantry"}
    )
    table.play("move 1 infantry from Galicia to Ukraine", "move 1 fighter from Poland to Ukraine")
    table.play("end turn", dice=MISS * 3)
    assert table.at("Ukraine") == "russia 1 infantry; germany 1 infantry, 1 fighter"


def test_m9_a_fighter_never_goes_to_sea_alone():
    table = Table(
        "germany", {"Kiel": "germany 1 infantry, 1 fighter", "SZ 10": "britain 1 cruiser"}
    )
    table.refuses("move 1 fighter from Kiel to SZ 10", "S5")


def test_m10_fighters_do_not_cross_a_neutral_until_it_is_claimed():
    units = {"Munich": "germany 1 infantry, 1 fighter", "Piedmont": "germany 1 infantry"}
    flight, control = "move 1 fighter from Munich to Piedmont", {"Piedmont": "germany"}
    Table("germany", units, control=control).refuses(flight, "M10")
    Table("germany", units, control=control | {"Switzerland": "france"}).allows(flight)


def test_m10_h14_an_aligned_minor_left_unclaimed_after_its_war_is_neutral_ground():
    units = {"Ruhr": "germany 1 infantry, 1 fighter", "Picardy": "germany 1 infantry"}
    table = Table("germany", units, control={"Picardy": "germany"}, mobilized=["Belgium"])
    table.refuses("move 1 fighter from Ruhr to Picardy", "M10")


def test_m11_a_declared_landing_counts_as_arrived():
    units = {"SZ 10": "germany 1 transport", "Ruhr": "germany 1 infantry, 1 artillery"}
    table = Table("germany", units, cargo=[aboard("SZ 10", "germany", "germany 1 infantry")])
    table.refuses("move 1 artillery from Ruhr to Kiel", "U11")
    table.play("offload 1 infantry from SZ 10 into Kiel", "move 1 artillery from Ruhr to Kiel")
    assert table.play("end turn").at("Kiel") == "germany 1 infantry, 1 artillery"


def test_m12_entering_an_allys_territory_leaves_its_control():
    table = Table("germany", {"Silesia": "germany 2 infantry"}, control={"Poland": "austria"})
    table.play("move 1 infantry from Silesia to Galicia", "move 1 infantry from Silesia to Poland")
    table.play("end turn")
    assert table.holder("Galicia") == table.holder("Poland") == "austria"


def test_m13_each_move_is_judged_as_it_is_made():
    units = {"Berlin": "germany 1 infantry, 1 artillery", "Kiel": "germany 1 infantry"}
    table = Table("germany", units)
    table.refuses("move 1 infantry from Berlin to Prussia", "U11")
    table.play("move 1 infantry from Kiel to Berlin", "move 1 infantry from Berlin to Prussia")
    assert table.at("Berlin") == "germany 1 infantry, 1 artillery"


def test_m13_no_move_may_leave_serbia_out_of_reach():
    units = {"Trieste": "austria 1 infantry", "Vienna": "austria 1 infantry, 1 artillery"}
    table = Table(
        "austria",
        units | {"SZ 18": "austria 2 transport"},
        round=1,
        cargo=[aboard("SZ 18", "austria", "austria 1 artillery")],
    )
    table.refuses("move 1 infantry from Trieste to Tyrolia", "M13")
    table.refuses("load 1 infantry from Trieste into SZ 18", "M13")
    table.refuses("move 1 artillery from Vienna to Trieste", "M13")
    table.refuses("offload 1 artillery from SZ 18 into Trieste", "M13")
    table.allows(
        "move 1 infantry, 1 artillery from Vienna to Trieste",
        "move 1 infantry from Trieste to Serbia",
    )


def test_h11_a_land_move_above_one_keeps_to_its_sides_land():
    units = {"Berlin": "germany 1 infantry, 1 tank", "Alsace": "germany 1 infantry"}
    table = Table("germany", units, unit_types={"tank": {"move": 3}})
    table.refuses("move 1 infantry, 1 tank from Berlin to Alsace", "M2")
    table.refuses("move 1 tank from Berlin to Poland", "V5")
    assert (
        table.play("move 1 tank from Berlin to Alsace").at("Alsace") == "germany 1 infantry, 1 tank"
    )
