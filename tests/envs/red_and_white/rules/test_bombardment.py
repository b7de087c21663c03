"""Bombardment (B)."""

import pytest

from tests.envs.red_and_white.positions import Field, area, barrage, inf, unit

AREA = barrage(23, 18, 27, 22)


def guns(size="field", y=20, **keys):
    return unit("battery", 60, y, guns=size, **keys)


def bombarding(white, red=(), **keys):
    """White may bombard. Its spare battery keeps the step open."""
    sides = {"A": inf(20), **dict(red)}, {**white, "Spare": guns("heavy", 50)}
    return Field(*sides, step="bombardment", **keys)


def areas(field):
    return [bombardment["area"] for bombardment in field.game.position().get("bombardments", ())]


def crossing(piece, **keys):
    return Field({"A": piece}, step="movement", bombardments=AREA, **keys)


@pytest.mark.parametrize(
    ("battery", "needed"),
    [(guns(), 12), (guns("medium"), 10), (guns("heavy"), 8), (guns(allied=True), 10),
     (guns("heavy", allied=True), 6)],
)  # fmt: skip
def test_an_area_is_bombarded_on_a_modified_total_of_twelve(battery, needed):
    """B1 B2 B3 B4 B5 Q2"""
    for total in (needed - 1, needed):
        field = bombarding({"G": battery}).do("bombard 25, 20 with G")
        assert bool(areas(field.do("done", total // 2, total - total // 2))) == (total == needed)


def test_one_section_never_succeeds():
    """Q2"""
    field = bombarding({"G": guns("heavy", allied=True, stands=2)}).do("bombard 25, 20 with G")
    assert areas(field.do("done", 6)) == []


def test_light_guns_and_mortars_do_not_bombard_but_trains_and_ships_do():
    """B6 B18 V9"""
    white = {"L": guns("light"), "M": unit("mortar", 40), "T": unit("armoured train", 50)}
    field = bombarding(white | {"S": unit("gunboat", 55)})
    field.refuses("bombard 25, 20 with L", "B6").refuses("bombard 25, 20 with M", "B6")
    assert areas(field.do("bombard 25, 20 with T and S").do("done", 3, 3, 2, 2))


@pytest.mark.parametrize(
    ("sizes", "lie", "corners"),
    [(("field", "field"), "", [23, 18, 27, 22]), (("medium", "heavy"), "", [22, 18, 28, 22]),
     (("heavy", "heavy"), "north-south", [23, 16, 27, 24]),
     (("heavy", "field"), "east-west", [23, 18, 27, 22])],
)  # fmt: skip
def test_the_area_is_that_of_the_smallest_gun(sizes, lie, corners):
    """B7 B17 Q14"""
    field = bombarding({"G": guns(sizes[0]), "H": guns(sizes[1], 24)})
    assert areas(field.do(f"bombard 25, 20 {lie} with G, H").always(6, "done")) == [corners]


def test_all_areas_are_named_before_any_is_rolled_and_a_unit_joins_one():
    """B17"""
    field = bombarding({"G": guns(), "H": guns(y=24)}).do("bombard 25, 20 with G")
    field.refuses("bombard 25, 30 with G", "B17").do("bombard 25, 30 with H")
    assert field.game.state.dice.rolled == 0
    assert areas(field.do("done", 1, 1, 6, 6)) == [[23, 28, 27, 32]]


@pytest.mark.parametrize(
    "unfit",
    [{"limbered": True}, {"status": "shaken"}, {"status": "pinned"}, {"status": "falling_back"},
     {"silenced": 2}],
)  # fmt: skip
def test_a_section_must_be_fit_to_bombard(unfit):
    """B18 S12"""
    bombarding({"G": guns(**unfit)}).refuses("bombard 25, 20 with G", "B18")


def test_the_centre_must_be_in_range_and_seen_by_the_guns_or_an_observer():
    """B18"""
    bombarding({"G": guns()}).refuses("bombard 11.9, 20 with G", "B18")
    hill = [area("hill", 40, 10, 44, 24)]
    bombarding({"G": guns()}, terrain=hill).refuses("bombard 25, 20 with G", "B18")
    field = bombarding({"G": guns(), "O": inf(30, 40, "observer")}, terrain=hill)
    assert areas(field.do("bombard 25, 20 with G").do("done", 6, 6))


def test_guns_in_contact_do_not_bombard():
    """H5"""
    bombarding({"G": guns()}, {"B": inf(58)}).refuses("bombard 25, 20 with G", "F9")


def test_trying_costs_the_guns_step_4_and_succeeding_their_next_phase():
    """B19 S5"""
    field = bombarding({"G": guns(), "H": guns(y=24)}).do("bombard 25, 40 with G")
    field.do("bombard 25, 5 with H").do("done", 6, 6, 1, 1).until("red", "defensive fire")
    field.refuses("fire G at A", "B19").refuses("fire H at A", "B19").until("white", "fire")
    field.refuses("fire G at A", "B19").always(1, "fire H at A").until("white", "movement")
    field.refuses("move G to 70, 20", "B19").until("red", "defensive fire")
    assert field.always(1, "fire G at A").said("G fires")


def test_an_area_lasts_until_the_same_sides_next_phase_even_without_its_guns():
    """B8 B19 Q1"""
    field = crossing(inf(10))
    assert areas(field.until("white", "movement"))
    assert not areas(field.until("red", "leaders"))


def test_a_unit_that_passes_on_entering_has_the_rest_of_its_move_halved():
    """B9 B12 Q15"""
    field = crossing(inf(20)).do("move A to 40, 20", 4, 5, 6)
    assert (field.at("A"), field["A"]["stands"]) == ((26, 20), 8)


def test_a_unit_tests_on_starting_inside_but_not_on_staying_or_stopping_short():
    """B9 Q15"""
    assert crossing(inf(25)).do("move A to 40, 20", 4, 5, 6).at("A") == (29.5, 20)
    assert not crossing(inf(25)).do("hold A").said("under bombardment")
    assert not crossing(inf(20)).do("move A to 40, 20", 1, 1).said("under bombardment")


def test_a_unit_that_fails_stops_at_the_edge_pinned_until_it_rallies():
    """B10 B11 S12"""
    red = {"A": inf(20), "B": inf(20, 30)}
    field = Field(red, {"X": inf(30, 30)}, step="movement", bombardments=AREA)
    assert field.do("move A to 40, 20", 4, 5, 7).at("A") == (23, 20)
    field.until("red", "fire", die=7).refuses("fire A at X", "B11")
    field.until("red", "movement").refuses("move A to 10, 20", "B11")
    field.until("white", "defensive fire").refuses("fire A at X", "B11")
    assert not field.until("red", "fire", die=6).has("A", "pinned")


@pytest.mark.parametrize(("die", "stands"), [(8, 8), (9, 7), (10, 7)])
def test_an_unmodified_nine_or_ten_costs_a_stand(die, stands):
    """B13"""
    field = crossing(inf(20, quality="raw"), led=False).do("move A to 40, 20", 4, 5, die)
    assert field["A"]["stands"] == stands


@pytest.mark.parametrize(
    ("kind", "dice", "end"),
    [("tank", (4, 5), 26), ("armoured train", (1, 2, 2, 2, 2), 26), ("gunboat", (2, 2, 2, 3), 29),
     ("armoured car", (4, 5, 8), 23), ("plain train", (1, 2, 2, 2, 2, 8), 23)],
)  # fmt: skip
def test_armour_goes_through_at_half_rate_and_ships_freely(kind, dice, end):
    """B14 B15 Q15"""
    assert crossing(unit(kind, 20)).do("move A to 40, 20", *dice).at("A") == (end, 20)


def test_no_line_of_fire_may_touch_an_area():
    """B16 B20 Q18"""
    red = {"A": inf(20), "S": unit("gunboat", 15), "In": inf(25), "B": inf(30, 30)}
    field = Field(red, {"X": inf(30)}, bombardments=barrage(23, 18, 27, 22, by="red"))
    for firer in ("A", "S", "In"):
        field.refuses(f"fire {firer} at X", "B16")
    field.always(1, "fire B at X").until("red", "defensive fire").refuses("fire X at In", "B16")


def test_indirect_fire_is_stopped_only_on_the_spotters_line():
    """Q18"""
    red = {"G": unit("battery", 10), "O": inf(30, 30, "observer")}
    field = Field(red, {"X": inf(30)}, bombardments=AREA)
    assert field.always(1, "fire G indirectly at X").said("G fires")
    field = Field(red | {"B": inf(40)}, {"X": inf(30)}, bombardments=barrage(28, 23, 32, 27))
    field.refuses("fire G indirectly at X", "I2")


def test_leaders_and_units_that_fall_back_ignore_an_area():
    """B20"""
    red = {"A": inf(30, status="falling_back"), "L": unit("leader", 20)}
    field = Field(red, step="leaders", bombardments=AREA).do("move L to 40, 20", *[2] * 6)
    assert (field.at("L"), field.do("done", 10, 5, 5).at("A")) == ((32, 20), (20, 20))
