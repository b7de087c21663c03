"""Direct (F), indirect (I) and attacking (X) fire."""

import pytest

from tests.envs.red_and_white.positions import LANE, RAILS, Field, area, cav, inf, unit, volley

TOWN = [area("buildings", 24, 10, 26, 24)]
SPOTTER = {"O": inf(30, 40, "observer")}


def battery(size, x=10, **keys):
    return unit("battery", x, guns=size, **keys)


@pytest.mark.parametrize(
    ("firer", "dice", "short", "short_hit", "long", "long_hit"),
    [(inf(10), 8, 6, 9, 18, 10), (cav(10), 8, 6, 10, 6, 10),
     (unit("mg company", 10), 9, 12, 8, 24, 9), (unit("armoured car", 10), 3, 9, 8, 18, 9),
     (unit("mortar", 10), 4, 12, 8, 24, 9), (battery("light"), 4, 12, 7, 30, 9),
     (battery("field"), 4, 12, 6, 48, 8), (battery("medium"), 6, 12, 7, 60, 8),
     (battery("heavy"), 8, 12, 8, 72, 8)],
)  # fmt: skip
def test_the_fire_chart(firer, dice, short, short_hit, long, long_hit):
    """F1 F3 O8"""
    for inches, number in (
        (short, short_hit),
        (min(short + 0.1, long), long_hit),
        (long, long_hit),
    ):
        assert volley(firer, inf(10 + inches), number) == (dice, dice)
        assert volley(firer, inf(10 + inches), number - 1) == (dice, 0)
    beyond = {"X": inf(10.1 + long), "Y": inf(5)}
    Field({"A": firer}, beyond).refuses("fire A at X", "F2")


def test_a_mortar_cannot_fire_under_four_inches():
    """F3"""
    Field({"A": unit("mortar", 20)}, {"X": inf(23.9), "Y": inf(16)}).refuses("fire A at X", "F2")


def test_a_unit_fires_in_any_direction_and_turns_only_in_step_2():
    """F2"""
    assert Field({"A": inf(20)}, {"X": inf(10)}).always(1, "fire A at X")["A"]["facing"] == 270
    field = Field({"A": inf(20)}, {"X": inf(10)}, step="defensive fire").always(1, "fire X at A")
    assert field["X"]["facing"] == 270


def test_only_weapons_in_range_fire():
    """F2"""
    assert volley(inf(20, 20, "hmg", "light gun"), inf(42))[0] == 3 + 2


@pytest.mark.parametrize(
    ("target", "hits"),
    [(cav(30), 8), (cav(30, dismounted=True), 0), (battery("field", 30, limbered=True), 8),
     (battery("field", 30), 0), (battery("field", 30, unlimbering=True), 0)],
)  # fmt: skip
def test_horses_are_easier_to_hit(target, hits):
    """F4 H3"""
    assert volley(inf(20), target, 9)[1] == hits


def test_raw_troops_roll_one_rifle_die_fewer_but_never_none():
    """F5"""
    assert volley(inf(20, 20, "hmg", quality="raw"), inf(30))[0] == 7 + 3
    assert volley(inf(20, quality="raw", stands=1), inf(30))[0] == 1
    shaken = inf(20, quality="raw", status="shaken")
    assert volley(shaken, inf(30), phase="white", step="defensive fire")[0] == 3


@pytest.mark.parametrize(
    ("target", "ground", "bullet", "shell"),
    [(inf(30), "clear", 0, 0), (inf(30), "woods", 3, 2), (inf(30), "trench", 5, 4),
     (unit("mg company", 30), "clear", 5, 3), (unit("mg company", 30, packed=True), "clear", 0, 0),
     (unit("mortar", 30), "woods", 5, 3), (battery("field", 30), "trench", 5, 4),
     (battery("field", 30, unlimbering=True), "clear", 0, 0),
     (unit("truck", 30), "clear", 3, 0), (unit("wagon", 30), "clear", 3, 0),
     (unit("plain train", 30), "clear", 3, 0), (unit("armoured car", 30), "clear", 9, 3),
     (unit("tank", 30), "trench", 10, 5), (unit("steamer", 30), "clear", 10, 5),
     (unit("armoured train", 30), "clear", 10, 6)],
)  # fmt: skip
def test_the_saves(target, ground, bullet, shell):
    """F6 H3"""
    firers = (inf(20, stands=1), [10], bullet), (battery("field", 20, stands=2), [10, 1], shell)
    for firer, to_hit, save in firers:
        for die in {max(1, save), min(10, save + 1)}:
            field = Field({"A": firer}, {"X": target}, terrain=_with(ground))
            field.game.force_dice([*to_hit, die, 1])
            field.game.order("fire A at X")
            assert bool(field.said("X loses") or field.said("X takes")) == (die > save)
            assert ("[" in (field.said("X saves") or "")) == (0 < save < 10)


def _with(ground):
    return [RAILS, LANE, area(ground, 29, 19, 32, 22)]


def test_dice_fall_in_chart_order_then_saves_then_special_stands():
    """F7"""
    firer = inf(20, 20, "hmg", "light gun", stands=1)
    field = Field({"A": firer}, {"X": inf(30, 20, "priest")}, terrain=_with("trench"))
    field.do("fire A at X", 9, 8, 7, 7, 7, 6, 5, 5, 1)
    assert field.said("A fires") == "A fires at X: 2 hits [9 8 7 7 7 6]"
    assert (field.said("X saves"), field["X"]["stands"]) == ("X saves 1 [5 5]", 7)


def test_units_in_contact_fire_only_at_each_other_and_are_fired_on_only_in_step_4():
    """F9"""
    red, white = {"A": inf(20), "B": inf(20, 26)}, {"X": inf(22), "Y": inf(28, 26)}
    field = Field(red, white).refuses("fire A at Y", "F9").refuses("fire B at X", "F9")
    field.always(1, "fire A at X").until("red", "defensive fire").refuses("fire X at B", "F9")
    assert field.always(1, "fire Y at A").said("Y fires at A")


def shelling(guns, spotter=SPOTTER, white=(), **keys):
    sides = {"A": guns, **spotter, "B": inf(32, 30)}, {"X": inf(40), **dict(white)}
    return Field(*sides, terrain=[RAILS, *TOWN], **keys)


def test_indirect_fire_needs_an_observer_that_sees_the_target():
    """I1 I2 Q10"""
    shelling(battery("field"), {}).refuses("fire A indirectly at X", "I2")
    blind = {"O": inf(20, 20, "observer")}
    shelling(battery("field"), blind).refuses("fire A indirectly at X", "I2")
    field = shelling(battery("field")).refuses("fire A at X", "F2")
    assert field.always(1, "fire A indirectly at X").said("A fires indirectly")


@pytest.mark.parametrize(("allied", "highest"), [(True, 7), (False, 3)])
def test_each_section_rolls_for_contact_by_its_gunners_nation(allied, highest):
    """I3 I4 I6 Q10"""
    field = shelling(battery("field", allied=allied))
    field.do("fire A indirectly at X", highest, highest + 1, 1, 1)
    assert (field.rolled("A fires"), field["A"]["silenced"]) == ([1, 1], 1)


def test_a_silenced_gun_has_fired_and_then_fires_only_in_self_defence():
    """I5 Q11"""
    field = shelling(battery("field"), white={"Y": inf(16), "Z": inf(10, 26.1)})
    field.do("fire A indirectly at X", 9, 9).until("red", "movement")
    field.refuses("move A to 5, 20", "S4").until("white", "defensive fire")
    field.refuses("fire A at Z", "F2").always(1, "fire A at Y")
    assert len(field.rolled("A fires")) == 4
    assert "silenced" not in field.until("red", "fire")["A"]


def test_a_silenced_section_is_the_last_to_be_lost():
    """H14"""
    guns = battery("field", stands=2, silenced=1)
    Field({"A": guns, "B": inf(20, 24)}, {"X": inf(30)}).refuses("fire A at X", "F2")


def test_who_fires_indirectly_and_at_what():
    """I6 V9"""
    shelling(unit("tank", 20)).refuses("fire A indirectly at X", "I6")
    shelling(inf(23)).refuses("fire A indirectly at X", "I6")
    shelling(unit("mortar", 15)).refuses("fire A indirectly at X", "F2")
    touching = SPOTTER | {"C": inf(42)}
    shelling(battery("field"), touching).refuses("fire A indirectly at X", "I6")
    for guns in (unit("mortar", 20), unit("armoured train", 20)):
        field = shelling(guns, phase="white", step="defensive fire")
        assert len(field.always(1, "fire A indirectly at X").rolled("A fires")) == 4


def test_indirect_fire_uses_the_long_range_number():
    """I7"""
    field = shelling(battery("field", 23), white={"Y": inf(28)})
    assert field.do("fire A indirectly at Y", 1, 1, 7, 7, 7, 8)["Y"]["stands"] == 7


@pytest.mark.parametrize(
    "spotter",
    [{"O": inf(30, 40, "observer", status="pinned")},
     {"O": inf(30, 40, "observer", status="falling_back")},
     {"T": unit("truck", 30, 40), "O": inf(None, 0, "observer", aboard="T")}],
)  # fmt: skip
def test_an_observer_must_be_steady_and_on_foot(spotter):
    """I8"""
    shelling(battery("field"), spotter).refuses("fire A indirectly at X", "I2")


def attacking(piece, order):
    """Step 5, after A's order. A tank that has moved keeps the step open."""
    red = {"A": piece, "T": unit("tank", 40, 30, status=["moved", "done"])}
    field = Field(red, {"X": inf(28), "Y": inf(28, 26)}, step="movement").always(3, order)
    return field.until("red", "attacking fire")


@pytest.mark.parametrize(
    ("kind", "dice"), [("tank", 5), ("armoured car", 3), ("armoured train", 10), ("gunboat", 9)]
)
def test_armed_vehicles_fire_everything_after_moving(kind, dice):
    """X1 X2 S6 Q19 V1"""
    field = attacking(unit(kind, 20), "move A to 21, 20").always(1, "fire A at X")
    assert len(field.rolled("A fires")) == dice
    attacking(unit(kind, 20), "hold A").refuses("fire A at X", "X5")


def test_a_tchanka_fires_after_a_move_but_not_after_a_charge():
    """X3 Q13"""
    field = attacking(cav(20, 20, "tchanka"), "move A to 23, 20").always(1, "fire A at X")
    assert len(field.rolled("A fires")) == 3
    attacking(cav(20, 20, "tchanka"), "charge X with A").refuses("fire A at X", "X5")


@pytest.mark.parametrize("keys", [{"quality": "elite"}, {"grenades": True}])
def test_storm_troops_fire_half_their_rifles_at_the_defender(keys):
    """X4 Q19 C3"""
    field = attacking(inf(20, 20, "hmg", stands=7, **keys), "charge X with A")
    field.refuses("fire A at Y", "F9").always(1, "fire A at X").until("white", "leaders")
    assert field.rolled("A fires") == [1, 1, 1]
    assert "A fights X" in "".join(field.game.log()).split("A fires")[1]


def test_no_other_unit_has_attacking_fire():
    """X5"""
    attacking(inf(20), "charge X with A").refuses("fire A at X", "X5")
    attacking(inf(20, quality="elite"), "move A to 23, 20").refuses("fire A at X", "X5")
    attacking(unit("tank", 20, status=["fired", "moved"]), "hold A").refuses("fire A at X", "X5")
