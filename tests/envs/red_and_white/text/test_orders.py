"""Orders as people type them."""

import pytest

from petrograd.envs import IllegalOrder
from tests.envs.red_and_white.positions import Field, inf, unit


def moving():
    red = {"1st Rifles": inf(20), "Road to Moscow": inf(20, 30)}
    return Field(red, {"X": inf(30)}, "movement", objectives={"Old Mill": {"at": [24, 23]}})


@pytest.mark.parametrize(
    "order",
    ["move 1st Rifles to 24, 23", "  MOVE 1ST   rifles TO (24,23). ", "move r1 to 24 23",
     'move 1st-rifles to 24.0", 23"', "move R1 to old mill",
     "move R1 to 24\u2033, 23\u2033",
     "\u201cMove \u20181st Rifles\u2019 to 24\u201d, 23\u201d\u201d",
     "move R1 to [24 in; 23 inches]", "move\u00a0R1\tto 24'' x 23''!", "move to 24, 23",
     "advance the 1st rifle towards the Old Mill", "moves R1 to \"Old Mill\""],
)  # fmt: skip
def test_one_move_in_many_spellings(order):
    assert moving().do(order, 3, 3).at("1st Rifles") == (24, 23)


def test_a_name_may_hold_the_words_of_an_order():
    assert moving().do("move Road to Moscow to 22, 30", 3, 3).at("Road to Moscow") == (22, 30)


def test_an_order_with_two_readings_is_refused_and_a_candidate_is_then_worded_by_tags():
    red = {"A at B": inf(20), "A": inf(20, 24)}
    field = Field(red, {"C": inf(30), "B at C": inf(30, 24)})
    field.refuses("fire A at B at C", None)
    worded = [field.game.describe(action) for action in field.game.legal_actions()]
    assert worded[:3] == ["hold A at B", "fire R1 at W1", "fire A at B at B at C"]


@pytest.mark.parametrize(
    "order",
    ["bombard 20, 20 north-south with G, H, Big Guns", "bombard A N\u2013S with G, H, and big gun",
     "Bombard (20 20) south north using W1 & W2 + the Big Guns"],
)  # fmt: skip
def test_one_bombardment_in_many_spellings(order):
    guns = {name: unit("battery", 60, 20 + 3 * n, guns="heavy") for n, name in
            enumerate(("G", "H", "Big Guns", "Spare"))}  # fmt: skip
    area = Field({"A": inf(20)}, guns, "bombardment").do(order).game.state.areas[0]
    assert (area.x, area.y, area.half_x, area.half_y, area.guns) == (20, 20, 2, 4, 0b111)


def test_a_unit_that_is_gone_is_no_place():
    field = Field({"A": inf(20)}, {"X": inf(30, place="eliminated")}, "movement")
    with pytest.raises(IllegalOrder, match="X is not on the table"):
        field.game.order("move A to X")


def test_the_log_tells_damage_from_stands_and_a_roll_in_vain_from_a_pick():
    field = Field({"A": inf(20)}, {"X": unit("armoured train", 24, 20, "observer")},
                  tables={"vehicles": {"armoured train": {"bullet": 0}}})  # fmt: skip
    field.do("fire A at X", 10, *[1] * 8)
    assert field.said("X takes") == "X takes 1 point of damage"
    assert field.said("special") == "A rolls for a special stand in vain [1]"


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
        ("move R1 to Old Mlil", "did you mean 'Old Mill'"),
        ("move R1 to Old Mlil by road", "'Old Mlil'; did you mean 'Old Mill'"),
        ("bombard 1, 1 with R1, Road to Mosow", "did you mean 'Road to Moscow'"),
        ("take ordinery", "did you mean 'ordinary stand'"),
        ("R1 move to 1, 1", "an order starts with its verb"),
        ("move R1 to 24,5 23,5", "give two numbers"),
        ("move R1 to +3, +2", "has a sign"),
        ("move R1 to 1", "give two numbers"),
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


def shorthand():
    red = {"Railway Guards": inf(20), "Red Sailors": inf(20, 30), "Company 12": inf(20, 40)}
    objectives = {"Old Mill": {"at": [22, 20]}, "Railhead": {"at": [20, 22]}}
    return Field(red, {"X": inf(90)}, "movement", objectives=objectives)


@pytest.mark.parametrize(
    "order", ["move Rail to Old", "send the Guards to Mill", "Guards -> mill", "march R1 into Ol"]
)
def test_a_name_may_be_cut_short(order):
    assert shorthand().do(order)["Railway Guards"]["at"] == [22, 20]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("move R1 to Rail", "'Rail' could be 'Railhead' or 'Railway Guards'"),
        ("move R to Mill", "'R' could be 'Railway Guards', 'Red Sailors', 'Company 12'"),
        ("move Company 1 to Mill", "unknown unit 'Company 1'"),
    ],
)
def test_a_start_that_fits_several_names_or_cuts_a_number_is_refused(order, message):
    with pytest.raises(IllegalOrder, match=message):
        shorthand().game.order(order)


def test_guns_may_be_cut_short_and_a_whole_order_wins_over_the_start_of_a_name():
    white = {"Fire Brigade": unit("battery", 60), "Guns, Heavy": unit("battery", 60, 30)}
    one, other = (Field({"A": inf(20)}, white, "bombardment").game for _ in range(2))
    one.order("bombard A with Fire and Guns")
    other.order("bombard A with W1, W2")
    assert str(one) == str(other)
    field = Field({"A": inf(20)}, white, "bombardment")
    assert field.do("hold fire").moment == ("red", "movement")
