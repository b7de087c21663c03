"""General rules (G) and organisation (O)."""

import pytest

from petrograd.envs import InputError, new_game
from tests.envs.red_and_white.positions import Field, area, cav, inf, unit, volley

STEP_4 = {"phase": "white", "step": "defensive fire"}


def test_movement_rolls_six_sided_dice_and_fire_ten_sided():
    """G1"""
    assert volley(inf(20), inf(30), die=10) == (8, 8)
    field = Field({"A": inf(20)}, step="movement").always(10, "move A to 50, 20")
    assert field.rolled("A may move") == [6, 6]


def test_positions_are_continuous_and_a_unit_is_one_body_with_a_facing():
    """G2 G3"""
    field = Field({"A": inf(20.25, 20.5)}, step="movement").do("move A to 20.25, 23.37", 3, 3)
    assert (field["A"]["at"], field["A"]["facing"], field["A"]["stands"]) == ([20.25, 23.37], 0, 8)


def test_within_includes_the_limit_and_a_thousandth_more():
    """G4"""
    assert volley(inf(20), inf(38.0009))[0] == 8
    Field({"A": inf(20), "B": inf(25)}, {"X": inf(38.002)}).refuses("fire A at X", "F2")


def test_halved_stands_round_down_and_halved_distances_are_exact():
    """G5 Q4 M8"""
    assert volley(inf(20, stands=7, status="shaken"), inf(30), **STEP_4)[0] == 3
    field = Field({"A": unit("battery", 20)}, step="movement").do("move A to 50, 20", 1, 2, 4)
    assert field.at("A") == (23.5, 20)
    assert field["A"]["limbered"]


def test_one_seed_gives_one_game():
    """G6"""

    def played(seed):
        game = new_game("red-and-white", seed=seed)
        while not game.over:
            game.step(game.legal_actions()[-1])
        return game.log()

    assert played(1) == played(1) != played(2)


def test_units_act_in_any_order_and_each_once():
    """G7"""
    field = Field({"A": inf(20), "B": inf(20, 30)}, step="movement").do("move B to 25, 30", 3, 3)
    field.refuses("move B to 30, 30", "G7").do("move A to 25, 20", 3, 3)
    assert (field.at("A"), field.at("B")) == ((25, 20), (25, 30))


def test_a_person_can_go_where_the_menu_does_not():
    """G8"""
    field = Field({"A": inf(20)}, step="movement")
    menu = [field.game.describe(action) for action in field.game.legal_actions()]
    assert menu[0] == "hold A"
    assert "move A to 21.11, 22.22" not in menu
    assert field.do("move A to 21.11, 22.22", 3, 3).at("A") == (21.11, 22.22)


@pytest.mark.parametrize(
    ("kind", "stands"),
    [("infantry", 8), ("cavalry", 8), ("mg company", 4), ("battery", 3), ("mortar", 2),
     ("tank", 2), ("armoured car", 2), ("truck", 1), ("wagon", 1), ("armoured train", 4),
     ("plain train", 3), ("gunboat", 4), ("steamer", 4)],
)  # fmt: skip
def test_each_type_is_one_unit_with_its_base_stands(kind, stands):
    """O1 O2 O6 O9 O11 O12 O13 V1"""
    assert Field({"A": unit(kind, 20)}, step="movement")["A"]["stands"] == stands


@pytest.mark.parametrize(("stands", "rifles"), [(8, 6), (7, 6), (4, 3), (3, 3)])
def test_a_quarter_of_dismounted_cavalry_holds_horses(stands, rifles):
    """O3 Q17"""
    assert volley(cav(20, dismounted=True, stands=stands), inf(30))[0] == rifles


def test_attached_weapons_fire_with_their_unit():
    """O4 O5 O7 O8 O10"""
    assert volley(inf(20, 20, "hmg"), inf(30))[0] == 8 + 3
    assert volley(inf(20, 20, "light gun"), inf(30))[0] == 8 + 2
    assert volley(cav(20, 20, "tchanka"), inf(30))[0] == 3
    assert volley(unit("mg company", 20), inf(30))[0] == 9


@pytest.mark.parametrize(
    "piece", [cav(20, 20, "hmg"), inf(20, 20, "tchanka"), cav(20, 20, "light gun")]
)
def test_an_attached_weapon_joins_only_its_own_kind_of_unit(piece):
    """O5 O7 O10"""
    with pytest.raises(InputError, match="joins only these types"):
        Field({"A": piece})


def test_attached_stands_are_no_part_of_the_casualty_share():
    """O15 O5 O14"""
    hurt = inf(20, 20, "hmg", "light gun", "observer", stands=6, allied=True, grenades=True)
    field = Field({"A": hurt}, step="leaders").do("end step", 4)
    assert field.said("A activates, needing 4 or more")


@pytest.mark.parametrize("kind", ["mg company", "mortar"])
def test_mg_companies_and_mortars_move_as_infantry(kind):
    """O13"""
    wire = [area("wire", 22, 0, 23, 40)]
    field = Field({"A": unit(kind, 20)}, step="movement", terrain=wire).do("move A to 30, 20", 6)
    assert field.at("A") == (26, 20)


def test_the_command_stand_goes_last_and_cannot_live_alone():
    """O16 P6"""
    target = {"X": unit("battery", 30, limbered=True)}
    field = Field({"A": inf(20, stands=1), "B": inf(20, 24, stands=1)}, target)
    field.do("fire A at X", 10, 1)
    assert (field["X"]["stands"], field["X"].get("command_lost")) == (2, None)
    assert field.do("fire B at X", 10, 1).lost("X")


def test_an_eliminated_unit_takes_its_leader_with_it():
    """O16"""
    white = {"X": inf(30, 20, "hmg", stands=1), "L": unit("leader", attached_to="X")}
    field = Field({"A": inf(20, stands=1)}, white).do("fire A at X", 10, 1)
    assert field.lost("X")
    assert field.lost("L")
