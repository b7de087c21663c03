"""Charges and melee (C)."""

import re

import pytest

from tests.envs.red_and_white.positions import LANE, Field, area, barrage, cav, inf, melee, unit

TRENCH = [area("trench", 22, 10, 24, 30)]


def charging(piece, white, red=(), **keys):
    return Field({"A": piece, **dict(red)}, white, step="movement", **keys)


def modifiers(*sides, **keys):
    totals = re.search(r"(-?\d+) against (-?\d+)", melee(*sides, **keys).said("A fights"))
    return int(totals[1]) - 3, int(totals[2]) - 3


@pytest.mark.parametrize("kind", ["mg company", "mortar", "battery", "armoured car", "truck"])
def test_only_infantry_cavalry_and_tanks_charge(kind):
    """C1"""
    field = charging(unit(kind, 20), {"X": inf(26)}, {"T": unit("tank", 26, 26)})
    assert field.refuses("charge X with A", "C1").do("charge X with T", 2, 2).said("makes contact")


def test_a_charge_needs_a_target_in_sight_and_in_reach():
    """C2"""
    white = {"Far": inf(34.1), "Ship": unit("steamer", 14), "Hid": inf(20, 30), "X": inf(20, 6)}
    terrain = [LANE, area("hill", 10, 24, 30, 26)]
    field = charging(inf(20), white, terrain=terrain)
    for name in ("Far", "Ship", "Hid"):
        field.refuses(f"charge {name} with A", "C2")
    assert field.do("charge X with A", 6, 6).at("A") == (20, 8)


def test_a_charge_that_falls_short_stays_where_it_got_to():
    """C2"""
    field = charging(inf(20), {"X": inf(30)}).do("charge X with A", 3, 4)
    assert field.until("white", "movement").at("A") == (27, 20)
    assert not field.said("fights")


def test_a_charge_that_falls_short_is_fired_on_only_where_it_stands():
    """H12"""
    field = charging(inf(20), {"X": inf(33), "Y": inf(20, 15)}).do("charge X with A", 3, 4)
    assert (
        field.until("red", "defensive fire").always(9, "fire Y at A").said("Y fires at A: 0 hits")
    )


def test_a_charge_stops_at_the_first_enemy_it_meets():
    """C2"""
    field = charging(inf(20), {"X": inf(32), "Y": inf(26, 21)}).do("charge X with A", 6, 6)
    assert field["A"]["charge"]["defender"] == "Y"


def test_the_ground_of_a_charge_ends_at_the_point_of_contact():
    """H6"""
    field = charging(inf(12), {"X": inf(23)}, terrain=TRENCH).do("charge X with A", 4, 5)
    assert field["A"]["charge"]["defender"] == "X"
    charging(inf(20), {"X": inf(22), "Y": inf(14)}).refuses("charge Y with A", "C2")


def test_defenders_fire_at_the_nearest_point_of_the_chargers_path_that_they_see():
    """C3 C4 C5"""
    white = {"X": inf(40), "Near": inf(28, 25), "Start": inf(20, 12), "Blind": inf(44, 10)}
    terrain = [area("buildings", 22, 8, 42, 18)]
    field = charging(cav(20), white, terrain=terrain).always(6, "charge X with A")
    field.until("red", "defensive fire").refuses("fire Blind at A", "F2")
    assert field.do("fire Near at A", 8, *[1] * 7).said("Near fires at A: 1 hit")
    assert field.do("fire Start at A", 8, 9, *[1] * 6).said("Start fires at A: 1 hit")
    assert not field.said("fights")


@pytest.mark.parametrize(
    ("attacker", "defender", "keys", "expected"),
    [
        (inf(20), inf(22), {}, (0, 0)),
        (inf(20, stands=7), inf(22, stands=5), {}, (0, -1)),
        (inf(20, quality="raw"), inf(22, status=["shaken", "inactive"]), {}, (-1, -1)),
        (inf(20), inf(22), {"led": False}, (-1, -1)),
        (cav(20), inf(22), {}, (0, -1)),
        (cav(20), cav(22, dismounted=True), {}, (0, -1)),
        (cav(20, dismounted=True), inf(22), {}, (0, 0)),
        (cav(20), cav(22), {}, (0, 0)),
        (cav(20), inf(22), {"terrain": TRENCH}, (0, 1)),
        (cav(20), inf(22), {"terrain": [area("woods", 22, 10, 24, 30)]}, (0, -1)),
        (inf(20), inf(22, status="falling_back"), {}, (0, -2)),
        (inf(20), inf(22, status="falling_back", facing="east"), {}, (0, -2)),
        (unit("tank", 20), inf(22), {}, (0, -2)),
        (inf(20, status=["through_wire"]), inf(22), {}, (-2, 0)),
        (inf(20), inf(22, stands=4), {}, (0, -4)),
        (inf(20, stands=2), inf(22, stands=6), {}, (-6, -1)),
        (cav(20, dismounted=True, stands=5), inf(22), {}, (-3, 0)),
        (inf(20), unit("armoured car", 22), {}, (0, 0)),
        (inf(20, quality="elite", grenades=True), inf(22), {}, (2, 0)),
        (inf(20), inf(22), {"white": {"L": unit("leader", attached_to="X")}}, (0, 1)),
        (inf(20, 20, "hmg"), inf(22, 20, "hmg", packed=True), {}, (0, 1)),
        (inf(20), cav(22, 20, "tchanka"), {}, (0, 1)),
        (inf(20, 20, "cheka"), inf(22, 20, "priest"), {}, (1, 1)),
        (inf(20), unit("armoured train", 22), {}, (0, 2)),
    ],
)
def test_the_melee_modifiers(attacker, defender, keys, expected):
    """C6 C15 P8"""
    assert modifiers(attacker, defender, **keys) == expected


def test_wire_hinders_a_charge_unless_a_tank_has_cut_it():
    """C6 T8"""
    wire = {"terrain": [area("wire", 22, 10, 23, 30)]}
    field = charging(inf(20), {"X": inf(26)}, **wire).do("charge X with A", 6)
    assert field.until("white", "movement").said("A fights X: 3 against 5")
    field = charging(inf(20), {"X": inf(26)}, cut_wire=[[22, 20]], **wire).do(
        "charge X with A", 3, 3
    )
    assert field.until("white", "movement").said("A fights X: 5 against 5")


def test_the_attacker_loses_a_tie_except_on_a_flank():
    """C7 C9"""
    field = melee(inf(20), inf(22))
    assert (field.at("A"), field["A"]["stands"], field.at("X")) == ((14, 20), 8, (22, 20))
    field = melee(inf(20), inf(22, facing="east"), dice=(3, 5, 2, 2))
    assert (field.at("A"), field["X"]["stands"], field.at("X")) == ((20, 20), 8, (26, 20))


def test_the_loser_removes_the_difference_without_a_save_but_a_tank_nothing():
    """C8 C17 Q16"""
    field = melee(inf(20), inf(22, 20, "hmg"), dice=(6, 1, 3), terrain=TRENCH)
    assert (field["X"]["stands"], field["X"]["attached"], field.at("X")) == (5, ["hmg"], (25, 20))
    assert field.has("X", "falling_back")
    assert melee(inf(20), inf(22), dice=(1, 6))["A"]["stands"] == 3
    assert melee(unit("tank", 20), inf(22), dice=(1, 6))["A"]["stands"] == 2


def test_a_beaten_attacker_whose_start_is_taken_goes_to_the_nearest_free_cell():
    """C17"""
    field = melee(inf(20), inf(22), start=(14.5, 20.5), red={"B": inf(14.45, 20.4)})
    assert field.at("A") in [(16.5, 20.5), (14.5, 22.5)]


@pytest.mark.parametrize(
    ("defender", "overrun"),
    [(unit("battery", 22), True), (unit("battery", 22, limbered=True), False),
     (unit("plain train", 22), True), (unit("mg company", 22), False)],
)  # fmt: skip
def test_beaten_guns_and_transport_are_lost(defender, overrun):
    """C17"""
    margin = modifiers(unit("tank", 20), defender)[1]
    assert melee(unit("tank", 20), defender, dice=(3 + margin + 1, 3)).lost("X") == overrun


def charged(defender, *dice, **keys):
    field = charging(inf(20), {"X": defender, "L": unit("leader", 32, 26)}, **keys).do(
        "charge X with A", *dice
    )
    assert field.game.side == "white"
    return field


def test_charged_cavalry_may_withdraw_in_good_order():
    """C10 C12 C13"""
    field = charged(cav(26), 3, 3).do("withdraw", 6, 1, 1, 1, 1)
    assert (field.at("X"), field.at("A")) == ((30, 20), (26, 20))
    assert not field.has("X", "falling_back")
    assert not field.until("white", "movement").said("fights")


def test_a_charger_that_catches_up_fights_and_the_defender_has_no_second_choice():
    """C12 C13 H9"""
    field = charged(cav(26), 6, 6).do("withdraw", 6, 1, 1, 1, 1)
    assert (field.at("A"), field.game.side) == ((28, 20), "red")
    assert field.until("white", "movement").said("A fights X: 5 against 3")


def test_cavalry_that_fails_may_stand_or_retire_falling_back():
    """C11 C13"""
    assert charged(cav(26), 3, 3).do("withdraw", 7).do("stand").at("X") == (26, 20)
    field = charged(cav(26), 6, 6).do("withdraw", 7).do("retire", 1, 1, 1, 1)
    assert (field.at("X"), field.has("X", "falling_back")) == ((30, 20), True)
    assert field.until("white", "movement").said("A fights X: 5 against 3")


def test_armoured_cars_and_trains_withdraw_too():
    """C12"""
    assert charged(unit("armoured car", 26), 2, 2).do("withdraw", 1, 2, 3).at("X") == (31, 20)
    train = charging(inf(23, 24), {"X": unit("armoured train", 26)}).do("charge X with A", 1, 2)
    assert train.always(1, "withdraw").at("X") == (31, 20)


@pytest.mark.parametrize(
    "defender",
    [inf(26), unit("tank", 26), cav(26, dismounted=True), cav(26, status="pinned"),
     cav(26, status="falling_back"), unit("armoured train", 26, status="immobile")],
)  # fmt: skip
def test_others_cannot_withdraw(defender):
    """C13"""
    charging(inf(20), {"X": defender}).do("charge X with A", 3, 3).refuses("withdraw", "S1")


def test_a_charger_that_is_pinned_on_the_way_fights_no_melee():
    """B11"""
    field = charging(inf(20), {"X": inf(28)}, bombardments=barrage(23, 18, 25, 22))
    assert "charge" not in field.do("charge X with A", 6, 6, 8)["A"]


def test_a_flank_is_more_than_a_right_angle_from_the_facing_and_vehicles_have_none():
    """C14"""
    assert modifiers(inf(22, 18), inf(22), start=(22, 10)) == (0, 0)
    assert modifiers(inf(22, 18), inf(22), start=(22.1, 10)) == (0, -2)
    assert modifiers(inf(24), unit("tank", 22), start=(30, 20)) == (0, 0)


def test_charges_are_fought_in_the_order_made_and_not_against_a_defender_that_has_gone():
    """C16"""
    field = charging(inf(20), {"X": inf(26)}, {"B": inf(26, 14)})
    field.do("charge X with B", 3, 3).do("charge X with A", 3, 3).until("red", "defensive fire")
    field.do("done", 6, 1, 3, 3)
    assert field.said("B fights")
    assert not field.said("A fights")
    assert (field.at("B"), field.at("A")) == ((26, 18), (24, 20))


def test_units_left_in_contact_fight_again_only_after_a_new_charge():
    """C18"""
    field = charging(inf(20), {"X": inf(22)}).until("red", "movement")
    assert not field.said("fights")
    assert field.do("charge X with A", 1, 1).until("white", "movement").said("A fights X")
