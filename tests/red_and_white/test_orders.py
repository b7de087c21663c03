"""Orders as people type them."""

import pytest

from petrograd.envs import IllegalOrder
from tests.red_and_white.field import Field, inf, unit


def moving():
    red = {"1st Rifles": inf(20), "Road to Moscow": inf(20, 30)}
    return Field(red, {"X": inf(30)}, "movement", objectives={"Old Mill": {"at": [24, 23]}})


@pytest.mark.parametrize(
    "order",
    ["move 1st Rifles to 24, 23", "  MOVE 1ST   rifles TO (24,23). ", "move r1 to 24 23",
     'move 1st-rifles to 24.0", 23"', "move R1 to old mill"],
)  # fmt: skip
def test_one_move_in_many_spellings(order):
    assert moving().do(order, 3, 3).at("1st Rifles") == (24, 23)


def test_a_name_may_hold_the_words_of_an_order():
    assert moving().do("move Road to Moscow to 22, 30", 3, 3).at("Road to Moscow") == (22, 30)


def test_an_order_without_a_unit_is_for_the_one_whose_turn_it_is():
    field = moving().do("charge X", 4, 4)
    assert field["1st Rifles"]["charge"]["defender"] == "X"
    assert field.do("hold").has("Road to Moscow", "done")


def test_holding_in_the_bombardment_step_names_no_area():
    field = Field({"A": inf(20)}, {"G": unit("battery", 60)}, "bombardment")
    field.refuses("bombard 20, 20 with A", "B1").refuses("bombard 200, 20 with G", "B17")
    assert field.do("hold").moment == ("red", "movement")


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("", "unknown order"),
        ("mvoe R1 to 1, 1", "did you mean 'move'"),
        ("move R1", "write it as 'move UNIT to POINT'"),
        ("move 1st Rifels to 1, 1", "did you mean '1st Rifles'"),
        ("move R1 to Old Mil", "did you mean 'Old Mill'"),
        ("move R1 to nan, 1", "unknown place"),
        ("move R1 to " + "9" * 400 + ", 1", "far beyond the table"),
        ("bombard " + "a " * 400 + "with R1", "write it as"),
    ],
)
def test_an_order_that_cannot_be_read_says_why(order, message):
    with pytest.raises(IllegalOrder, match=message) as refusal:
        moving().game.order(order)
    assert refusal.value.rule is None


def test_a_refusal_names_the_unit_and_the_rule():
    with pytest.raises(IllegalOrder, match=r"no roll could bring Road to Moscow to X \(rule C2\)"):
        moving().game.order("charge W1 with R2")
