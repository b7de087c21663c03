"""Unit morale (R), army morale (Y) and victory (W)."""

import pytest

from tests.envs.red_and_white.positions import RAILS, Field, area, cav, inf, melee, unit

HERO = {"L": unit("leader", attached_to="A")}
WOODS = [area("woods", 18, 18, 22, 22)]
TWO_HITS = (10, 10, *[1] * 6)


@pytest.mark.parametrize(
    ("piece", "extra", "keys", "highest"),
    [
        (inf(20, quality="raw"), {}, {}, 5),
        (inf(20), {}, {}, 6),
        (inf(20, quality="elite"), {}, {}, 7),
        (unit("gunboat", 20), {}, {}, 6),
        (inf(20), HERO, {}, 7),
        (inf(20, 20, "cheka"), {}, {}, 7),
        (inf(20), {}, {"terrain": WOODS}, 7),
        (cav(20), {}, {"terrain": WOODS}, 6),
        (inf(20), {}, {"led": False}, 5),
        (inf(20, stands=6), {}, {}, 5),
        (inf(20, stands=4), {}, {}, 4),
        (inf(20, stands=2), {}, {}, 3),
        (inf(20, 20, "cheka", quality="elite"), HERO, {"terrain": WOODS}, 9),
        (inf(20, stands=1, quality="raw"), {}, {"tables": {"morale": {"raw": 2}}}, 1),
    ],
)
def test_a_unit_passes_on_its_morale_number_or_less(piece, extra, keys, highest):
    """R1 R2 R3 R6 Q20 V2"""
    for die in (highest, highest + 1):
        field = Field({"A": piece | {"status": "pinned"}} | extra, step="leaders", **keys)
        assert field.do("end step", die).has("A", "pinned") == (die > highest)


def test_two_stands_lost_in_a_step_call_a_test_and_failure_a_fall_back_from_the_last_firer():
    """R4 R5"""
    field = Field({"A": inf(20), "B": inf(30, 10)}, {"X": inf(30)})
    field.do("fire A at X", 10, *[1] * 7).do("fire B at X", 10, *[1] * 7, 6, 2, 3)
    assert (field.at("X"), field["X"]["facing"]) == ((30, 25), 270)
    assert field.has("X", "falling_back")


def test_step_2s_tests_come_before_the_bombardment():
    """H13"""
    field = Field({"A": inf(20)}, {"X": inf(30), "G": unit("battery", 60)})
    assert field.do("fire A at X", *TWO_HITS, 1).said("X passes its morale test for its losses")
    assert field.moment == ("red", "bombardment")


def test_one_stand_lost_or_a_loss_to_guns_calls_no_test():
    """R4"""
    assert not Field({"A": inf(20)}, {"X": inf(30)}).do("fire A at X", 10, *[1] * 7).said("test")
    field = Field({"A": inf(20)}, {"X": unit("mg company", 30, packed=True)})
    assert not field.do("fire A at X", *TWO_HITS, 1, 1).said("test")


def test_a_charger_that_fails_its_test_fights_no_melee():
    """R4"""
    field = Field({"A": inf(20)}, {"X": inf(26)}, step="movement").do("charge X with A", 2, 2)
    field.until("red", "defensive fire").do("fire X at A", *TWO_HITS, 6, 1, 2)
    assert (field.at("A"), field.said("fights")) == ((21, 20), None)


def test_a_fall_back_rolls_the_dice_of_its_first_cell_and_ignores_suppression():
    """R5"""
    woods = [area("woods", 29, 19, 31, 21)]
    field = Field({"A": inf(20)}, {"X": inf(30, status="pinned")}, terrain=woods)
    assert field.do("fire A at X", *TWO_HITS, 9, 9, 9, 4).at("X") == (34, 20)


def test_a_unit_that_is_falling_back_does_nothing_by_choice():
    """R5"""
    field = Field({"A": inf(20, status="falling_back"), "B": inf(20, 24)}, {"X": inf(28)})
    field.refuses("fire A at X", "R5").do("end step").refuses("charge X with A", "R5")
    field.until("white", "defensive fire").refuses("fire A at X", "R5")


def test_a_unit_that_fails_to_rally_runs_for_home_and_is_lost_at_the_edge():
    """R6 R7"""
    red = {"A": inf(10, status=["falling_back", "pinned"])}
    field = Field(red, step="leaders").do("end step", 6, 9)
    assert not field.has("A", "falling_back")
    assert not field.has("A", "pinned")
    assert Field(red, step="leaders").do("end step", 7, 4, 5).at("A") == (1, 20)
    assert Field(red, step="leaders").do("end step", 7, 5, 5).lost("A")


def army(*white, die=1, **keys):
    """White tests army morale at the end of a Red phase."""
    pieces = {f"X{n}": piece | {"at": [50, 4 + 3 * n]} for n, piece in enumerate(white)}
    return Field({"A": inf(5)}, pieces, "attacking fire", [die], army_morale=True, **keys)


LOST = inf(place="eliminated")


def test_who_counts_for_army_morale_and_what_each_scores():
    """Y1 Y2"""
    counted = [LOST, inf(status="falling_back"), inf(stands=4), inf(stands=5), inf(arrives=9)]
    ignored = [unit("truck", place="eliminated"), unit("wagon"), inf(arrives=9, arrives_on=[6, 6])]
    assert army(*counted, *ignored, inf(place="exited", stands=1)).said("at 33% losses")


@pytest.mark.parametrize(
    ("lost", "breaks_on"), [(5, 11), (6, 10), (7, 10), (8, 9), (10, 7), (12, 5), (15, 3), (19, 3)]
)
def test_an_army_breaks_by_its_loss_share_and_so_loses(lost, breaks_on):
    """Y3 W1"""
    for die in (breaks_on - 1, min(10, breaks_on)):
        game = army(*[LOST] * lost, *[inf()] * (20 - lost), die=die).game
        assert game.winner == ("red" if die >= breaks_on else None)


def test_an_army_that_is_all_lost_always_breaks():
    """Y3"""
    assert army(LOST).game.winner == "red"


@pytest.mark.parametrize(
    ("red", "white", "taken"),
    [
        ({"A": inf(23)}, {}, True),
        ({"A": cav(17)}, {"X": inf(23.1)}, True),
        ({"A": inf(23.1)}, {}, False),
        ({"A": unit("tank", 20)}, {}, False),
        ({"A": inf(20, status="falling_back")}, {}, False),
        ({"T": unit("truck", 20), "A": inf(aboard="T")}, {}, False),
        ({"A": inf(17)}, {"X": unit("wagon", 23)}, False),
    ],
)
@pytest.mark.parametrize("phase", ["red", "white"])
def test_infantry_or_cavalry_alone_within_three_inches_takes_an_objective(red, white, taken, phase):
    """W2"""
    objectives = {"Farm": {"at": [20, 20], "held_by": "white"}}
    field = Field(red, white, "attacking fire", objectives=objectives, phase=phase)
    assert field["Farm"]["held_by"] == ("red" if taken else "white")


def ending(red=(), white=(), values=(), **keys):
    objectives = {
        f"Place {n}": {"at": [50, 5 + 8 * n], "value": abs(value), "held_by": side}
        for n, value in enumerate(values)
        for side in ["red" if value > 0 else "white"]
    }
    sides = {"A": inf(5), **dict(red)}, white
    last = {"turn": 10, "phase": "white", "objectives": objectives}
    return Field(*sides, "attacking fire", **last, **keys).game


def test_after_the_last_turn_the_higher_total_wins():
    """W2 W3"""
    assert ending(values=(2, 2, -3)).winner == "red"
    assert ending(values=(2, -3)).winner == "white"
    drawn = ending(values=(2, 1, -3))
    assert (drawn.over, drawn.winner) == (True, None)


def test_exit_points_go_to_the_enemy_unless_the_unit_has_left():
    """W3"""
    assert ending(white={"X": inf(80, exit_points=2)}, values=[-1]).winner == "red"
    gone = inf(80, exit_points=2, place="exited")
    assert ending(white={"X": gone}, values=[1]).winner == "white"


def test_an_errand_scores_once_for_ending_a_move_near_its_point():
    """W3"""
    train = unit("plain train", 30, errand={"at": [10, 20], "within": 4, "points": 3})
    field = Field({"A": train}, step="movement", turns=2).always(3, "move A to 10, 20")
    assert not field.said("earns")
    field.until("red", "movement").always(1, "move A to 10, 20")
    while not field.game.over:
        field.game.step(0)
    assert (field.said("earns"), field.game.winner) == ("A earns 3 points", "red")


def test_a_prize_is_captured_in_melee_but_not_by_fire():
    """H11"""
    prize = unit("armoured train", 22, stands=1, prize=True, status="immobile")
    assert melee(inf(20), prize, dice=(6, 1)).game.winner == "red"
    field = Field({"A": unit("battery", 10)}, {"X": prize}).always(10, "fire A at X")
    assert (field.lost("X"), field.game.over) == (True, False)


def test_a_repaired_train_can_escape_and_so_win():
    """V10"""
    repair = {"by": "T", "within": 4, "roll": 6}
    broken = unit("armoured train", 10, status="immobile", repair=repair, wins_by_exit=True)
    keys = {"step": "start", "terrain": [RAILS], "exits": [{"at": [0, 20]}]}
    assert not Field({"A": broken, "T": unit("plain train", 14.1)}, **keys).said("repaired")
    red = {"A": broken, "T": unit("plain train", 14)}
    Field(red, dice=[5], **keys).until("red", "movement").refuses("exit A", "V10")
    field = Field(red, dice=[6], **keys).until("red", "movement")
    assert field.always(2, "exit A").game.winner == "red"


@pytest.mark.parametrize(("die", "came"), [(4, {"X"}), (5, set()), (6, {"B"})])
def test_one_die_decides_which_uncertain_reinforcement_comes(die, came):
    """S13"""
    red = {"A": inf(5), "B": inf(30, arrives=1, arrives_on=[6, 6])}
    field = Field(red, {"X": inf(60, arrives=1, arrives_on=[1, 4])}, "start", [die])
    field.until("white", "leaders")
    assert {name for name in "BX" if "place" not in field[name]} == came
