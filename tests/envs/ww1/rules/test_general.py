"""G, U, I, T and P: turns, units, income, territory and purchase."""

import pytest

from petrograd.envs import new_game
from tests.envs.ww1.positions import HIT, MISS, TURN_ORDER, US, Table, aboard

TREASURIES = dict(zip(TURN_ORDER, (26, 25, 35, 24, 30, 16, 14, 20), strict=True))
CAPITALS = ("Vienna", "Moscow", "Berlin", "Paris", "London", "Constantinople", "Rome", US)


def test_g1_g2_a_round_is_a_turn_for_each_power_in_order():
    table, turns = Table(units={}), []
    while table["round"] == 5:
        turns.append((table["turn"], table.game.side))
        table.play("end turn")
    central = ("austria", "germany", "ottoman")
    assert turns == [(power, "central" if power in central else "allies") for power in TURN_ORDER]
    assert (table["round"], table["turn"]) == (6, "austria")


def test_g3_an_order_of_a_later_phase_closes_the_earlier_ones():
    table = Table("germany", {"Poland": "germany 2 infantry; russia 1 infantry"})
    table.play("buy 1 infantry", "move 1 infantry from Poland to Prussia")
    table.refuses("buy 1 infantry", "G3")
    table.play("attack Poland")
    table.refuses("move 1 infantry from Poland to Silesia", "G3")
    table.play("place 1 infantry in Berlin", dice=MISS * 2)
    table.refuses("move 1 infantry from Berlin to Kiel", "G3")
    assert table.money("germany") == 32
    assert table.play("end turn").money("germany") == 32 + 35


@pytest.mark.parametrize(("power", "capital"), list(zip(TURN_ORDER, CAPITALS, strict=True)))
def test_g4_d1_new_units_go_to_the_capital(power, capital):
    table = Table(power, {}).play("buy 1 infantry, 1 fighter", "end turn")
    assert table["units"] == {capital: {power: {"infantry": 1, "fighter": 1}}}


@pytest.mark.parametrize("power", TURN_ORDER)
def test_g5_every_power_but_the_united_states_is_at_war_from_the_start(power):
    enemy = "italy" if power in ("austria", "germany", "ottoman") else "germany"
    table = Table(power, {"SZ 13": f"{power} 1 cruiser; {enemy} 1 cruiser"}, round=1)
    if power == "usa":
        table.refuses("attack SZ 13", "E4")
    else:
        table.play("attack SZ 13", "end turn", dice=HIT + MISS)
        assert table.at("SZ 13") == f"{power} 1 cruiser"


def test_g6_g7_one_infantry_must_enter_serbia_before_movement_ends():
    table = Table(round=1)
    for order in ("end turn", "fight"):
        table.refuses(order, "G7")
    table.play("move 1 infantry from Trieste to Serbia", "end turn", dice=MISS * 5)
    assert table["turn"] == "russia"


@pytest.mark.parametrize(
    ("units", "keys"),
    [
        ({"Budapest": "austria 1 infantry"}, {"round": 2}),
        ({"Budapest": "austria 1 infantry"}, {"round": 1, "control": {"Serbia": "russia"}}),
        ({"Vienna": "austria 1 infantry"}, {"round": 1}),
        ({"Budapest": "austria 1 infantry; russia 1 infantry"}, {"round": 1}),
    ],
)
def test_g7_binds_only_in_round_one_if_serbia_sleeps_and_can_be_entered(units, keys):
    assert Table("austria", units, **keys).play("end turn")["turn"] == "russia"


def test_g8_a_power_moves_only_its_own_units():
    table = Table("germany", {"Silesia": "austria 2 infantry", "SZ 11": "austria 1 cruiser"})
    table.refuses("move 1 infantry from Silesia to Berlin", "G8")
    table.refuses("move 1 cruiser from SZ 11 to SZ 10", "G8")
    table.refuses("move ship 1 to SZ 10", "G8")


def test_g9_there_are_no_limits_on_stacks_or_pieces():
    table = Table("germany", {"Berlin": "germany 50000 infantry"}, treasury={"germany": 90000})
    table.play("buy 30000 infantry", "end turn")
    assert table.at("Berlin") == "germany 80000 infantry"


@pytest.mark.parametrize(("british", "chooser"), [(2, "France"), (3, "Britain")])
def test_g10_the_power_with_most_units_chooses_and_ties_go_by_turn_order(british, chooser):
    units = f"germany 1 infantry; france 2 infantry; britain {british} infantry"
    table = Table("germany", {"Picardy": units})
    table.play("attack Picardy", "fight", dice=HIT + MISS * (2 + british))
    assert table.prompt == f"{chooser} picks the casualties of 1 hit in Picardy"
    assert table.game.side == "allies"


@pytest.mark.parametrize(
    ("kind", "cost"),
    {"infantry": 3, "artillery": 4, "tank": 6, "fighter": 6, "submarine": 6, "transport": 6,
     "cruiser": 9, "battleship": 12}.items(),
)  # fmt: skip
def test_u1_u2_u3_u4_u5_u6_u7_u8_costs(kind, cost):
    assert Table("germany", {}).play(f"buy 1 {kind}").money("germany") == 35 - cost


def rolls_of(table, side):
    return next(line for line in table.log if line.startswith(f"the {side} roll"))


@pytest.mark.parametrize(
    ("units", "attack", "defence"),
    [
        ("1 infantry", [2], [3]),
        ("1 infantry, 1 artillery", [3, 3], [3, 3]),
        ("1 infantry, 1 tank", [2, 2], [3, 1]),
        ("1 infantry, 1 fighter", [2, 2], [3, 2]),
        ("1 infantry, 2 artillery, 1 tank", [3, 3, 3, 3], [3, 1, 3, 3]),
        ("1 infantry, 1 artillery, 1 fighter", [3, 2, 4], [3, 2, 4]),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_u1_u2_u3_u4_combat_values(units, attack, defence, over):
    for turn, values in (("germany", attack), ("russia", defence)):
        table = Table(turn, {"Poland": f"germany {units}; russia 1 infantry"})
        dice = [value + over for value in values]
        table.play("attack Poland", "fight", dice=dice + MISS if turn == "germany" else MISS + dice)
        hits = 0 if over else len(values)
        assert f": {hits} hit" in rolls_of(table, "Central Powers")


@pytest.mark.parametrize(("kind", "value"), [("submarine", 2), ("cruiser", 3), ("battleship", 4)])
@pytest.mark.parametrize("over", [0, 1])
def test_u5_u7_u8_combat_values(kind, value, over):
    table = Table("germany", {"SZ 5": f"germany 1 {kind}; britain 1 {kind}"})
    table.play("attack SZ 5").game.force_dice([value + over] * 2)
    table.game.order("end turn")
    for side in ("Central Powers", "Allies"):
        assert rolls_of(table, side).endswith("0 hits" if over else "1 hit")


@pytest.mark.parametrize(
    ("kind", "move"), [("submarine", 2), ("transport", 2), ("cruiser", 3), ("battleship", 2)]
)
def test_u5_u6_u7_u8_s1_a_ship_moves_up_to_its_move(kind, move):
    table = Table("germany", {"SZ 22": f"germany 1 {kind}"})
    table.refuses(f"move 1 {kind} from SZ 22 to SZ {23 + move}", "S1")
    table.play(f"move 1 {kind} from SZ 22 to SZ {22 + move}")
    assert table.at(f"SZ {22 + move}") == f"germany 1 {kind}"


def test_u9_u10_a_damaged_battleship_stays_damaged_fights_in_full_and_sinks_to_the_next_hit():
    table = Table("germany", {"SZ 22": "germany 1 battleship; britain 2 cruiser"})
    table.play("attack SZ 22", "fight", "break off", dice=[6, 1, 6]).until("germany")
    assert table["damaged"] == {"SZ 22": {"germany": 1}}
    table.allows("move 1 damaged battleship from SZ 22 to SZ 24")
    table.play("attack SZ 22", "end turn", dice=[4, 1, 6])
    assert table.at("SZ 22") == "britain 1 cruiser"


def test_u10_a_damaged_battleship_bombards_in_full():
    table = Table(
        "britain",
        {"SZ 19": "britain 1 transport, 1 battleship", "Smyrna": "ottoman 1 infantry"},
        cargo=[aboard("SZ 19", "britain", "britain 1 infantry")],
        damaged={"SZ 19": {"britain": 1}},
    )
    table.play("offload 1 infantry from SZ 19 into Smyrna", "end turn", dice=[4, 6, 6])
    assert table.holder("Smyrna") == "britain"


@pytest.mark.parametrize("kind", ["artillery", "tank", "fighter"])
def test_u11_u12_other_units_need_an_infantry_of_their_own_power(kind):
    table = Table(
        "germany",
        {
            "Silesia": f"germany 1 infantry, 1 {kind}; austria 1 infantry",
            "Galicia": "austria 1 infantry",
        },
    )
    table.refuses("move 1 infantry from Silesia to Galicia", "U11")
    table.refuses(f"move 1 {kind} from Silesia to Galicia", "M7" if kind == "fighter" else "U11")
    table.play(f"move 1 infantry, 1 {kind} from Silesia to Galicia")
    assert table.at("Silesia") == "austria 1 infantry"


def test_u12_cargo_needs_no_infantry():
    units = {"Kiel": "germany 1 infantry, 2 artillery", "SZ 10": "germany 1 transport"}
    table = Table("germany", units).play("load 2 artillery from Kiel into SZ 10", "end turn")
    assert table["cargo"] == [aboard("SZ 10", "germany", "germany 2 artillery")]


def test_i1_starting_treasuries():
    assert new_game("1914").position()["treasury"] == TREASURIES


def test_i2_i4_i6_income_is_the_value_controlled_and_money_is_kept():
    table = Table("austria", {}).until("austria")
    assert table["treasury"] == {power: 2 * money for power, money in TREASURIES.items()}


def test_i2_a_conquest_pays_in_the_same_turn():
    table = Table("germany", {"Silesia": "germany 1 infantry"})
    table.play("move 1 infantry from Silesia to Poland", "end turn")
    assert table.money("germany") == 35 + 35 + 3


def test_i3_t2_a_contested_territory_has_no_controller_and_pays_nobody():
    table = Table("russia", {"Poland": "russia 1 infantry; germany 1 infantry"}).until("france")
    assert table.holder("Poland") is None
    assert (table.money("russia"), table.money("germany")) == (25 + 22, 35 + 35)


def test_i5_p2_a_power_whose_capital_is_captured_neither_buys_nor_collects():
    table = Table("italy", {}, control={"Rome": "austria"})
    table.refuses("buy 1 infantry", "P2")
    assert table.play("end turn").money("italy") == 14


def test_i5_p2_a_contested_capital_costs_only_its_own_value():
    table = Table("italy", {"Rome": "italy 1 infantry; austria 1 infantry"})
    assert table.play("buy 1 infantry", "end turn").money("italy") == 14 - 3 + 11


def test_t1_t4_t5_at_set_up_minors_and_their_colonies_are_empty_and_unclaimed():
    position = new_game("1914").position()
    held = list(position["control"].values())
    assert [held.count(power) for power in TURN_ORDER] == [6, 10, 12, 14, 14, 6, 9, 1]
    for place in ("Serbia", "Belgium", "Belgian Congo", "Spain", "Spanish Morocco", "Sahara"):
        assert place not in position["control"] | position["units"]


def test_t3_m7_an_unmobilized_aligned_minor_is_friendly_or_hostile_ground():
    units = {"Ruhr": "germany 1 infantry, 1 fighter", "Picardy": "germany 1 infantry"}
    table = Table("germany", units, control={"Picardy": "germany"})
    table.play("move 1 fighter from Ruhr to Picardy", "end turn")
    assert (table.at("Belgium"), table.holder("Belgium")) == ("", None)


def test_t6_control_needs_no_garrison():
    table = Table("germany", {"Poland": "germany 1 infantry"}, control={"Poland": "germany"})
    table.play("move 1 infantry from Poland to Prussia").until("germany")
    assert (table.at("Poland"), table.holder("Poland")) == ("", "germany")


def test_t7_nothing_enters_or_crosses_an_impassable_area_or_a_corner():
    units = {
        "Algeria": "france 2 infantry, 1 fighter",
        "French Equatorial Africa": "france 1 infantry",
    }
    table = Table("france", units)
    table.refuses("move 1 infantry from Algeria to Sahara", "T7")
    table.refuses("move 1 fighter from Algeria to French Equatorial Africa", "M7")
    Table("germany").refuses("move 1 infantry from Berlin to Denmark", "M2")


@pytest.mark.parametrize("kind", ["battleship", "cruiser", "submarine", "transport"])
def test_t8_s2_only_enemy_surface_warships_make_a_zone_hostile(kind):
    table = Table("germany", {"SZ 22": "germany 1 cruiser", "SZ 23": f"britain 1 {kind}"})
    if kind in ("battleship", "cruiser"):
        table.refuses("move 1 cruiser from SZ 22 to SZ 24", "S2")
    else:
        assert table.play("move 1 cruiser from SZ 22 to SZ 24").at("SZ 24") == "germany 1 cruiser"


def test_t9_b1_both_sides_may_share_a_zone_without_a_battle():
    table = Table("germany", {"SZ 22": "germany 1 cruiser", "SZ 23": "britain 1 cruiser"})
    table.play("move 1 cruiser from SZ 22 to SZ 23").until("germany")
    assert table.at("SZ 23") == "germany 1 cruiser; britain 1 cruiser"
    assert table.holder("SZ 23") is None


def test_p1_purchases_are_paid_at_once_and_wait_for_mobilize():
    table = Table("germany", {})
    table.refuses("buy 12 infantry", "P1")
    table.play("buy 9 infantry", "buy 2 artillery")
    assert (table.money("germany"), table.at("Berlin")) == (0, "")
    table.refuses("buy 1 infantry", "P1")
    assert table.play("end turn").at("Berlin") == "germany 9 infantry, 2 artillery"


@pytest.mark.parametrize(
    ("zone", "units", "control", "repaired"),
    [
        ("SZ 10", {}, {}, True),
        ("SZ 10", {"SZ 10": "germany 1 battleship; britain 1 cruiser"}, {}, True),
        ("SZ 5", {}, {}, False),
        ("SZ 18", {}, {}, False),
        ("SZ 15", {}, {"Brest": "germany"}, False),
        ("SZ 10", {}, {"Kiel": "britain"}, False),
        ("SZ 10", {"Kiel": "germany 1 infantry; britain 1 infantry"}, {}, False),
    ],
)
def test_p3_p4_repair_is_free_at_an_own_original_base_under_control(zone, units, control, repaired):
    damaged = {zone: {"germany": 1}}
    table = Table(
        "russia", {zone: "germany 1 battleship"} | units, control=control, damaged=damaged
    )
    assert table["damaged"] == damaged
    table.play("end turn")
    assert (table["damaged"], table.money("germany")) == (None if repaired else damaged, 35)


def test_p5_ships_are_bought_only_while_a_base_is_usable():
    Table("austria", {}, control={"Trieste": "italy"}).refuses("buy 1 cruiser", "P5")
    table = Table("austria", {"Trieste": "austria 1 infantry; italy 1 infantry"})
    assert table.play("buy 1 cruiser", "end turn").at("SZ 18") == "austria 1 cruiser"


def test_g7_h17_only_a_way_in_by_land_makes_the_attack_on_serbia_compulsory():
    table = Table(
        "austria",
        {"SZ 18": "austria 1 transport"},
        round=1,
        cargo=[aboard("SZ 18", "austria", "austria 1 infantry")],
        map={"add_coasts": [["Serbia", "SZ 18"]]},
    )
    table.allows("offload 1 infantry from SZ 18 into Serbia")
    assert table.play("end turn")["turn"] == "russia"
