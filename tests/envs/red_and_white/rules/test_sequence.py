"""The sequence of play (S), activation (A) and leaders (P)."""

from itertools import groupby

import pytest

from petrograd.envs import InputError
from tests.envs.red_and_white.positions import Field, area, cav, inf, melee, unit

HERO = {"L": unit("leader", attached_to="A")}
MISSES = [1] * 7


def test_a_turn_is_a_red_phase_and_a_white_one_of_the_same_steps():
    """S1 S2 S3 S4 S5 S6 Q1"""
    red = {"A": unit("tank", 20), "G": unit("battery", 16)}
    white = {"X": unit("tank", 40), "H": unit("battery", 44)}
    field, seen = Field(red, white, step="start"), []
    while field.game.round == 1:
        seen.append((*field.moment, field.game.side))
        moves = field.game.describe(0) in ("hold A", "hold X") and field.moment[1] == "movement"
        field.game.force_dice([5] * 50)
        field.game.step(1 if moves else 0)
    steps = ("leaders", "fire", "bombardment", "movement", "defensive fire", "attacking fire")
    assert [moment for moment, _ in groupby(seen)] == [
        (active, step, passive if step in ("bombardment", "defensive fire") else active)
        for active, passive in (("red", "white"), ("white", "red"))
        for step in steps
    ]


def test_an_order_is_refused_out_of_its_step_and_for_the_other_side():
    """S1 F1"""
    field = Field({"A": inf(20)}, {"X": inf(30)})
    field.refuses("move A to 22, 20", "S1").refuses("fire X at A", "S1")
    field.do("end step").refuses("fire A at X", "S1")


def test_a_unit_that_fired_does_not_move_but_may_fire_in_the_enemys_phase():
    """S4 F8 M9"""
    field = Field({"A": unit("battery", 20)}, {"X": inf(30)}).always(1, "fire A at X")
    field.refuses("move A to 10, 20", "S4").refuses("push A to 19, 20", "S4")
    assert field.until("white", "defensive fire").always(1, "fire A at X").rolled("A fires")


def test_melee_comes_before_the_passive_sides_army_morale():
    """S7 S8"""
    field = melee(inf(20), inf(22, stands=1), dice=(6, 1), army_morale=True)
    assert field.game.log()[-3:-1] == [
        "  X is eliminated",
        "  The White army tests its morale at 100% losses, breaking on any die: it breaks",
    ]


def test_a_loss_in_step_2_shakes_a_unit_until_the_phase_ends():
    """S9 S12 Q5 Q6"""
    field = Field({"A": inf(20)}, {"X": inf(30)}).do("fire A at X", 10, *MISSES)
    assert field.has("X", "shaken")
    field.until("red", "defensive fire").do("fire X at A", 7)
    assert field.said("X fails its morale test to fire")
    assert not field.said("X fires")
    assert not field.has("X", "shaken")


def test_passing_the_test_to_fire_leaves_a_unit_shaken():
    """Q6"""
    white = {"X": inf(30, status="shaken"), "Y": inf(30, 24)}
    field = Field({"A": inf(20)}, white, step="defensive fire").always(1, "fire X at A")
    assert field.has("X", "shaken")


def test_a_shaken_unit_halves_each_weapon_but_its_machine_guns():
    """S10 Q5"""
    white = {
        "X": inf(30, 20, "hmg", "light gun", status="shaken"),
        "Y": unit("battery", 30, 24, stands=2, status="shaken"),
    }
    field = Field({"A": inf(20)}, white, step="defensive fire").refuses("fire Y at A", "F2")
    assert len(field.always(1, "fire X at A").rolled("X fires")) == 4 + 3


def test_step_1_runs_in_its_order():
    """S11"""
    red = {"A": inf(20, status=["pinned", "inactive"]), "B": inf(20, 30, arrives=1)}
    field = Field(red, step="start")
    assert not field.has("A", "inactive")
    field.do("attach red leader to A", 7, 2, 3)
    assert [text.split(", ")[0].strip() for text in field.game.log()[1:6]] == [
        "B arrives", "red leader joins A", "A passes its morale test to rally", "A activates",
        "B activates",
    ]  # fmt: skip
    assert "heroic leader +1" in field.said("A activates")


def test_a_reinforcement_comes_on_its_turn_and_waits_while_its_point_is_taken():
    """S13"""
    field = Field({"A": inf(20), "B": inf(22, arrives=2), "C": inf(40, arrives=2)}, step="movement")
    field.refuses("move C to 45, 20", "S13").until("red", "movement")
    assert (field["B"].get("place"), field["C"].get("place")) == ("waiting", None)
    field.do("move C to 45, 20", 3, 3).do("move A to 15, 20", 3, 3).until("red", "movement")
    assert "place" not in field["B"]


@pytest.mark.parametrize(
    ("piece", "extra", "led", "modifier"),
    [
        (inf(20), {}, True, 0),
        (inf(20, quality="elite"), {}, True, 1),
        (inf(20), HERO, True, 1),
        (inf(20, quality="raw"), {}, True, -1),
        (inf(20), {}, False, -1),
        (cav(20, status="after_melee"), {}, True, -2),
        (inf(20, stands=7), {}, True, 0),
        (inf(20, stands=6), {}, True, -1),
        (inf(20, stands=5), {}, True, -1),
        (inf(20, stands=4), {}, True, -2),
        (inf(20, stands=2), {}, True, -4),
        (cav(20, stands=2, quality="raw", status="after_melee"), {}, False, -8),
        (inf(20, quality="elite"), HERO, True, 2),
    ],
)
def test_a_unit_activates_on_a_modified_3(piece, extra, led, modifier):
    """A1 A2 A3 A5 Q7 Q9"""
    active = [
        not Field({"A": piece} | extra, step="leaders", led=led)
        .do("done", die, 9)
        .has("A", "inactive")
        for die in range(1, 11)
    ]
    assert active == [die + modifier >= 3 for die in range(1, 11)]


def test_an_inactive_unit_neither_moves_nor_fires_except_in_defence():
    """A4 S12 Q6"""
    field = Field({"A": inf(20), "B": inf(20, 24)}, {"X": inf(30)}, step="leaders")
    field.do("end step", 2, 3, 3).refuses("fire A at X", "A4")
    field.do("end step").refuses("move A to 10, 20", "A4").until("white", "defensive fire")
    assert field.has("A", "inactive")
    assert field.always(1, "fire A at X").rolled("A fires") == [1] * 8


def test_cavalry_on_either_side_is_slow_to_activate_once_after_a_melee():
    """Q8"""
    field = melee(cav(20), cav(22), dice=(3, 3))
    assert field.until("white", "movement").said("X activates, needing 5 or more")
    assert field.until("red", "movement").said("A activates, needing 5 or more")
    assert (
        field.until("red", "movement").said("A activates") == "A activates, needing 3 or more [5]"
    )


def test_a_leader_moves_in_step_1_with_the_officers_dice_and_so_detaches():
    """P1 Q9"""
    field = Field({"A": inf(20)} | HERO, step="leaders", terrain=[area("woods", 22, 0, 30, 40)])
    field.refuses("move A to 25, 20", "P1").do("move L to 60, 20", 1, 2, 3, 4, 5, 6)
    assert (field.at("L"), field["L"].get("attached_to")) == ((41, 20), None)
    field.until("red", "movement").refuses("move L to 20, 20", "P1")


def test_a_leader_that_comes_within_2_attaches_and_moves_with_the_unit():
    """P2"""
    red = {
        "A": inf(20),
        "T": unit("tank", 20, 26),
        "L": unit("leader", 12),
        "M": unit("leader", 11),
    }
    field = Field(red, step="leaders").refuses("attach L to T", "P2")
    assert "attached_to" not in field.always(1, "attach M to A")["M"]
    assert field.always(1, "attach L to A")["L"]["attached_to"] == "A"
    field.refuses("attach red leader to A", "P2").until("red", "movement")
    field.do("move A to 26, 20", 3, 3).until("red", "leaders").do("move L to 26, 60", *[1] * 6)
    assert field.at("L") == (26, 26)


@pytest.mark.parametrize(
    ("piece", "led"),
    [(inf(32), True), (inf(32.1), False), (unit("battery", 60), True), (unit("tank", 60), True),
     (unit("battery", 60, command_lost=True, quality="elite"), False)],
)  # fmt: skip
def test_a_unit_is_led_by_a_near_leader_a_command_stand_or_as_a_vehicle(piece, led):
    """P3"""
    field = Field({"A": piece, "L": unit("leader", 20)}, step="leaders", led=False)
    assert field.do("end step", 3, 9).has("A", "inactive") != led


@pytest.mark.parametrize(("escort", "caught"), [(30.1, True), (30, False)])
def test_a_lone_leader_is_no_target_but_can_be_overrun(escort, caught):
    """P4"""
    white = {"X": inf(escort), "L": unit("leader", 27)}
    field = Field({"A": inf(20)}, white).refuses("fire A at L", "F2").do("end step")
    field.refuses("charge L with A", "F2").do("move A to 25, 20", 3, 3)
    assert field.lost("L") == caught


def test_a_ten_lets_the_firer_pick_a_special_stand_in_place_of_a_loss():
    """P5 P6 P7 Q16"""
    white = {"X": inf(30, 20, "priest", "hmg"), "L": unit("leader", attached_to="X")}
    field = Field({"A": inf(20)}, white).do("fire A at X", 10, 10, 10, *[1] * 5, 10, 9, 10)
    menu = [field.game.describe(action) for action in field.game.legal_actions()]
    assert menu == ["take hmg", "take priest", "take heroic leader", "take ordinary stand"]
    field.refuses("take observer", "P7").refuses("end step", "G7")
    field.do("take heroic leader").do("take priest")
    assert (field["X"]["stands"], field["X"]["attached"], field.lost("L")) == (7, ["hmg"], True)


def test_the_firer_may_decline_a_special_stand_and_none_is_rolled_for_if_there_is_none():
    """P5 F7"""
    field = Field({"A": inf(20, stands=1)}, {"X": inf(30, 20, "hmg")}).do("fire A at X", 10, 10)
    assert field.do("take ordinary stand")["X"]["stands"] == 7
    assert not Field({"A": inf(20)}, {"X": inf(30)}).always(10, "fire A at X").said("special")


def test_cheka_are_red_and_priests_white():
    """P8"""
    for red, white in ((inf(20, 20, "priest"), inf(30)), (inf(20), inf(30, 20, "cheka"))):
        with pytest.raises(InputError, match="P8"):
            Field({"A": red}, {"X": white})
    field = Field({"A": inf(20, 20, "cheka", "observer")}, {"X": inf(30)}).always(1, "fire A at X")
    assert len(field.rolled("A fires")) == 8
