"""Vehicles, trains and ships (V)."""

import pytest

from petrograd.envs import InputError
from tests.envs.red_and_white.positions import (
    LANE,
    Field,
    area,
    cav,
    inf,
    line,
    melee,
    unit,
    volley,
)

SEA = [LANE, area("water", 0, 17, 96, 22)]


def moving(red, white=(), **keys):
    return Field(red, white, step="movement", **keys)


def test_a_damaged_vehicle_keeps_all_its_weapons():
    """V1"""
    assert volley(unit("armoured train", 20, stands=1), inf(30))[0] == 6 + 4
    assert volley(unit("gunboat", 20, stands=1), inf(30))[0] == 3 + 6


@pytest.mark.parametrize(
    ("kind", "keys", "capacity"),
    [("truck", {}, 8), ("wagon", {}, 8), ("armoured train", {}, 16), ("plain train", {}, 16),
     ("gunboat", {}, 12), ("steamer", {}, 12), ("steamer", {"barges": 1}, 20)],
)  # fmt: skip
def test_a_carrier_takes_base_stands_up_to_its_capacity(kind, keys, capacity):
    """V1 V2 V3 V5"""
    aboard = {f"P{n}": inf(None, 0, "hmg", aboard="T", stands=4) for n in range(capacity // 4 - 1)}
    field = moving(
        {"T": unit(kind, 20, **keys), "A": inf(22, stands=5), "B": inf(18, stands=4)} | aboard
    )
    assert field.refuses("board T with A", "V5").do("board T with B")["B"]["aboard"] == "T"


def test_a_ship_tows_three_barges_at_most():
    """V2"""
    with pytest.raises(InputError, match="barges"):
        moving({"S": unit("steamer", 20, barges=4)})


def test_a_lost_barge_drowns_the_last_aboard():
    """V3"""
    white = {"S": unit("steamer", 30, barges=1), "X": inf(30, 24), "Y": inf(30, 16)}
    field = moving({"A": unit("battery", 10, stands=2)}, white, phase="white")
    field.do("board S with Y").do("board S with X").until("red", "fire")
    field.do("fire A at S", 10, 1, 10, 10).do("take barge")
    assert (field.lost("X"), field.lost("Y"), field["S"]["stands"]) == (True, False, 4)


def test_a_train_keeps_to_its_line_in_either_direction():
    """V4"""
    bend = [line("railway", (0, 20), (24, 20), (24, 60)), area("woods", 10, 10, 30, 30)]
    field = moving({"A": unit("plain train", 20)}, terrain=bend).refuses("move A to 40, 20", "V4")
    assert field.always(2, "move A to 24, 60").at("A") == (24, 26)
    assert field.until("red", "movement").always(3, "move A to 0, 20").at("A") == (15, 20)


def test_trains_cannot_pass_each_other_and_ships_ignore_the_enemy():
    """V4"""
    trains = {"A": unit("plain train", 20), "B": unit("armoured train", 26)}
    assert moving(trains).always(6, "move A to 60, 20").at("A") == (24, 20)
    field = moving({"A": unit("steamer", 20)}, {"X": inf(26, 22.5)}, terrain=SEA, led=False)
    assert field.always(3, "move A to 60, 20").at("A") == (32, 20)


def test_foot_boards_a_near_carrier_that_stays_still():
    """V5"""
    red = {"T": unit("plain train", 20), "A": inf(23), "B": inf(20, 23.1), "C": cav(17)}
    field = moving(red).refuses("board T with B", "V5").refuses("board T with C", "V5")
    field.do("board T with A").refuses("move T to 30, 20", "V5")
    field = moving(red).always(1, "move T to 21, 20").refuses("board T with A", "V5")


def test_a_passenger_rides_and_then_lands_on_a_free_passable_point():
    """V5"""
    red = {"S": unit("steamer", 20), "A": inf(aboard="S"), "B": inf(27, 23)}
    field = (
        moving(red, terrain=SEA, led=False)
        .always(1, "move S to 24, 20")
        .refuses("land A at 24, 23", "V5")
    )
    field.until("red", "movement").refuses("move A to 24, 23", "V7")
    for point in ("24, 21", "24, 25.1", "26, 23"):
        field.refuses(f"land A at {point}", "V5")
    assert field.do("land A at 24, 25").refuses("move S to 30, 20", "V5").at("A") == (24, 25)


def test_a_scenario_can_limit_loading_and_hold_a_ship_still():
    """V5 V10"""
    ship = unit("steamer", 20, barges=1, loads_per_turn=1, moves_from=2, immobile_from=3)
    field = moving({"S": ship, "A": inf(20, 24), "B": inf(20, 16)})
    field.refuses("move S to 24, 20", "V10").do("board S with A").refuses("board S with B", "V5")
    field.until("red", "movement").always(1, "move S to 24, 20").until("red", "movement")
    assert field.refuses("move S to 20, 20", "V10").at("S") == (23, 20)


def test_a_ship_loads_empty_land_vehicles_as_four_stands_each():
    """V6"""
    red = {"S": unit("steamer", 20), "T": unit("tank", 20, 23), "C": unit("armoured car", 20, 17),
           "Full": unit("truck", 23, 23), "P": inf(aboard="Full"), "W": unit("wagon", 17, 23),
           "K": unit("truck", 17, 17), "G": unit("battery", 23, 17)}  # fmt: skip
    field = moving(red).refuses("board S with Full", "V5").refuses("board S with G", "V5")
    field.refuses("board W with T", "V5").do("board S with T").do("board S with C")
    field.do("board S with W").refuses("board S with K", "V5")


def test_passengers_roll_to_activate_but_are_out_of_the_fight():
    """V7 H4"""
    red = {"T": unit("truck", 20), "A": inf(aboard="T"), "B": inf(20, 24)}
    field = Field(red | {"L": unit("leader", attached_to="A")}, {"X": inf(28)}, step="leaders")
    field.refuses("move L to 10, 20", "V7").do("end step", 9, 1, 9, 9)
    assert field.has("A", "inactive")
    field.refuses("fire A at X", "V7").until("white", "fire").refuses("fire X at A", "V7")
    field.until("white", "movement").refuses("charge A with X", "V7")


def test_passengers_scramble_from_a_wreck_but_go_down_with_a_ship():
    """V8"""
    guns = {"A": unit("battery", 10)}
    field = Field(guns, {"T": unit("truck", 30.4, 20.4), "X": inf(aboard="T", stands=7)})
    field.do("fire A at T", 10, 1, 1, 1)
    assert (field["X"]["stands"], field.at("X")) == (4, (30.5, 20.5))
    field = Field(guns, {"S": unit("steamer", 30), "X": inf(aboard="S")})
    assert field.always(10, "fire A at S").lost("X")


def test_an_immobile_vehicle_stays_put_when_beaten():
    """V10 H2"""
    field = melee(inf(20), unit("armoured train", 22, status="immobile"), dice=(6, 3))
    assert (field.at("X"), field["X"]["stands"]) == ((22, 20), 3)
    assert field.has("X", "falling_back")
