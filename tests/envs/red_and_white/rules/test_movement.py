"""Movement (M), terrain and sight (T)."""

import random
from fractions import Fraction

import pytest

from petrograd.envs.red_and_white.rules.terrain import sees
from tests.envs.red_and_white.positions import ROAD, Field, area, cav, inf, line, unit, volley

WOODS = [area("woods", 22, 10, 24, 30)]


def moving(piece, red=(), white=(), **keys):
    return Field({"A": piece, **dict(red)}, white, step="movement", **keys)


def dice_for(piece, order="move A to 80, 20", **keys):
    field = Field({"A": piece}, step="leaders" if piece["type"] == "leader" else "movement", **keys)
    return len(field.always(1, order).rolled("A may move"))


@pytest.mark.parametrize(
    ("piece", "clear", "rough", "road"),
    [(inf(20), 2, 1, 3), (cav(20), 4, 2, 5), (cav(20, 20, "tchanka"), 4, 2, 5),
     (cav(20, dismounted=True), 2, 1, 3), (unit("leader", 20), 6, 6, 7),
     (unit("tank", 20), 2, 2, 4), (unit("armoured car", 20), 2, 2, 5), (unit("truck", 20), 2, 2, 5),
     (unit("battery", 20, limbered=True), 3, 1, 4), (unit("wagon", 20), 2, 1, 3)],
)  # fmt: skip
def test_the_movement_table(piece, clear, rough, road):
    """M1 M3 Q3"""
    assert dice_for(piece) == clear
    assert dice_for(piece, terrain=WOODS) == rough
    assert dice_for(piece, "move A to 80, 20 by road", terrain=[ROAD]) == road


def test_trains_roll_five_dice_and_ships_four_or_three_with_barges():
    """M1 M10 Q3 V2"""
    assert dice_for(unit("plain train", 20)) == dice_for(unit("armoured train", 20)) == 5
    assert dice_for(unit("gunboat", 20)) == 4
    assert dice_for(unit("steamer", 20, barges=3)) == 3


def test_charging_cavalry_adds_two_dice_and_takes_its_tchanka_along():
    """M2 M3 Q13"""
    field = moving(cav(20, 20, "tchanka"), white={"X": inf(28)}).do("charge X with A", *[1] * 6)
    assert field.at("A") == (26, 20)
    field.until("white", "leaders")
    assert field.said("A fights X") == "A fights X: 5 against 4 (X: against cavalry -1) [5 5]"
    assert not field.said("A fires")


@pytest.mark.parametrize("kind", ["mg company", "mortar"])
def test_hmgs_and_mortars_pack_to_move_and_take_a_still_phase_to_set_up(kind):
    """M4 M5 M18 Q12"""
    field = moving(unit(kind, 20), {"B": inf(20, 24)}, {"X": inf(34)}).do("move A to 22, 20", 1, 1)
    field.until("white", "defensive fire").refuses("fire A at X", "F2")
    field.until("red", "fire").refuses("fire A at X", "F2").until("white", "defensive fire")
    assert field.always(1, "fire A at X").rolled("A fires")


def test_rifles_may_fire_while_the_hmg_sets_up_but_not_if_the_unit_is_inactive():
    """Q12"""
    field = Field({"A": inf(20, 20, "hmg", packed=True)}, {"X": inf(30)}).always(1, "fire A at X")
    assert len(field.rolled("A fires")) == 8
    assert "packed" not in field.until("white", "leaders")["A"]
    field = moving(inf(20, 20, "hmg", packed=True, status="inactive"))
    assert field.until("white", "leaders")["A"]["packed"]


def test_a_gun_is_pushed_two_inches_and_stays_ready():
    """M6 M18"""
    field = moving(unit("battery", 20), {"B": unit("battery", 20, 30, limbered=True)})
    field.refuses("push A to 22.1, 20", "M6").refuses("push B to 21, 30", "M6")
    field.do("push A to 22, 20")
    assert (field.at("A"), field["A"].get("limbered")) == ((22, 20), None)


def test_a_battery_unlimbers_as_its_move_and_is_ready_in_its_next_phase():
    """M7 Q12"""
    field = moving(unit("battery", 20, limbered=True), {"B": inf(20, 24)}, {"X": inf(30)})
    field.refuses("unlimber B", "M7").do("unlimber A").refuses("move A to 22, 20", "G7")
    field.until("white", "defensive fire").refuses("fire A at X", "F2").until("red", "fire")
    assert len(field.always(1, "fire A at X").rolled("A fires")) == 4


def test_an_attached_gun_moves_with_its_unit_and_unlimbers_by_itself():
    """O10 M18 Q12"""
    field = moving(inf(20, 20, "light gun")).do("move A to 30, 20", 2, 2)
    assert field.until("red", "movement")["A"]["limbered"]
    assert field.until("white", "movement")["A"]["unlimbering"]
    assert not {"limbered", "unlimbering"} & field.until("red", "movement")["A"].keys()


def test_a_unit_goes_straight_until_it_arrives_or_its_roll_is_spent():
    """M11"""
    assert moving(inf(20)).do("move A to 23, 24", 6, 6).at("A") == (23, 24)
    field = moving(inf(20)).do("move A to 20, 2", 2, 3)
    assert (field.at("A"), field["A"]["facing"]) == ((20, 15), 180)


def test_rough_ground_anywhere_on_the_line_slows_a_move_and_stops_wheels():
    """M12 M14"""
    far = [area("woods", 70, 10, 74, 30)]
    assert dice_for(inf(20), terrain=far) == 1
    assert dice_for(inf(20), "move A to 69.9, 20", terrain=far) == 2
    field = moving(unit("armoured car", 20), terrain=WOODS).do("move A to 30, 20", 6, 6)
    assert 21.9 < field["A"]["at"][0] < 22


def test_a_road_move_steps_on_for_free_and_follows_the_bends():
    """M13 T1"""
    bend = [line("road", (0, 20), (24, 20), (24, 60))]
    field = moving(inf(20, 21), {"B": inf(10, 21.1)}, terrain=bend)
    field.refuses("move B to 24, 40 by road", "M13").refuses("move A to 40, 40 by road", "M13")
    assert field.do("move A to 24, 40 by road", 3, 3, 3).at("A") == (24, 25)


def test_a_move_stops_at_the_table_edge_unless_it_is_to_an_exit():
    """M14 H10"""
    assert moving(inf(3)).do("move A to -10, 20", 6, 6).at("A") == (0, 20)
    exits = [{"at": [0, 20], "types": "infantry"}]
    field = moving(inf(3), {"B": cav(3, 24), "C": inf(9)}, exits=exits).refuses("exit B", "M14")
    assert field.do("exit A", 2, 1)["A"]["place"] == "exited"
    assert field.do("exit C", 2, 1).at("C") == (6, 20)


def test_units_pass_through_friends_but_end_clear_of_them():
    """M15"""
    friends = {"B": inf(25), "C": inf(28)}
    assert moving(inf(20), friends).do("move A to 40, 20", 5, 5).at("A") == (30, 20)
    assert moving(inf(20), friends).do("move A to 40, 20", 5, 4).at("A") == (23, 20)


def test_a_unit_stops_three_inches_from_an_enemy_and_from_there_only_moves_away():
    """M16"""
    assert moving(inf(20), white={"X": inf(28)}).do("move A to 40, 20", 6, 6).at("A") == (25, 20)
    close = {"X": inf(22.5)}
    assert moving(inf(20), white=close).do("move A to 21, 30", 6, 6).at("A") == (20, 20)
    assert moving(inf(20), white=close).do("move A to 20, 30", 6, 6).at("A") == (20, 30)


def test_mounting_or_dismounting_is_a_whole_move():
    """M17"""
    field = moving(cav(20), {"B": inf(30)}).refuses("mount A", "M17").refuses("dismount B", "M17")
    assert field.do("dismount A").refuses("move A to 22, 20", "G7")["A"]["dismounted"]
    assert "dismounted" not in field.until("red", "movement").do("mount A")["A"]


def test_cavalry_cannot_mount_in_wire():
    """H8"""
    moving(cav(20, dismounted=True), terrain=[area("wire", 19, 0, 22, 40)]).refuses("mount A", "T3")


def test_a_cell_takes_the_terrain_at_its_centre_and_the_later_area_wins():
    """T1 T2"""
    assert dice_for(inf(20), terrain=[area("woods", 22.6, 0, 23.4, 40)]) == 2
    assert dice_for(inf(20), terrain=[area("woods", 22.4, 0, 22.6, 40)]) == 1
    assert dice_for(inf(20), terrain=[*WOODS, area("hill", 20, 0, 30, 40)]) == 2
    assert dice_for(inf(90), "move A to 96, 20", terrain=[area("woods", 95, 0, 96, 40)]) == 1


@pytest.mark.parametrize(
    ("kind", "foot", "horse", "wheels", "tracks", "save", "blocks"),
    [("hill", 2, 4, 2, 2, 0, True), ("woods", 1, 2, 0, 2, 3, True),
     ("buildings", 1, 2, 0, 2, 5, True), ("trench", 1, 2, 0, 2, 5, False),
     ("breastwork", 1, 2, 0, 2, 5, False), ("wire", 1, 0, 0, 2, 0, False),
     ("water", 0, 0, 0, 0, None, False)],
)  # fmt: skip
def test_the_terrain_table(kind, foot, horse, wheels, tracks, save, blocks):
    """T3"""
    terrain = [area(kind, 22, 10, 24, 30)]
    movers = (inf(21), cav(21), unit("armoured car", 21), unit("tank", 21))
    for piece, dice in zip(movers, (foot, horse, wheels, tracks), strict=True):
        field = moving(piece, terrain=terrain).always(6, "move A to 60, 20")
        assert field.at("A") == (21 + 6 * dice if dice else 21.99, 20)
    assert sees(field.game.rules, 20.0, 20.0, 26.0, 20.0) != blocks
    if save is not None:
        for die in range(1, 7):
            field = Field({"A": inf(20, stands=1)}, {"X": inf(23)}, terrain=terrain)
            field.game.force_dice([10, die])
            field.game.order("fire A at X")
            assert field["X"]["stands"] == (8 if die <= save else 7)


def test_a_road_is_clear_keeps_its_cover_and_bridges_water_but_not_wire():
    """T4 H7"""
    river = line("river", (30, 0), (30, 60), width=4)
    assert moving(inf(25), terrain=[river]).do("move A to 40, 20", 6, 6).at("A") == (27.99, 20)
    assert moving(inf(25), terrain=[ROAD, river]).do("move A to 40, 20", 6, 6).at("A") == (37, 20)
    assert dice_for(inf(20), terrain=[ROAD, *WOODS]) == 2
    field = Field({"A": inf(20, stands=1)}, {"X": inf(23)}, terrain=[ROAD, *WOODS])
    assert field.do("fire A at X", 10, 3)["X"]["stands"] == 8
    wired = [ROAD, area("wire", 22, 10, 24, 30)]
    assert dice_for(inf(20), "move A to 40, 20 by road", terrain=wired) == 1
    field = moving(unit("truck", 20), terrain=wired).always(6, "move A to 40, 20 by road")
    assert field.at("A") == (21.99, 20)


@pytest.mark.parametrize(
    ("target", "covered"),
    [(inf(23), True), (cav(23, dismounted=True), True), (cav(23), False),
     (unit("battery", 23, limbered=True), True)],
)  # fmt: skip
def test_only_foot_and_batteries_have_cover(target, covered):
    """T5"""
    field = Field({"A": inf(20, stands=1)}, {"X": target}, terrain=WOODS).always(10, "fire A at X")
    assert bool(field.said("X saves")) == covered


def test_units_never_block_sight_and_an_area_does_not_hide_what_is_in_it():
    """T6"""
    town = [area("buildings", 22, 10, 30, 30)]
    field = Field({"A": inf(20), "B": inf(23)}, {"X": inf(29), "Y": inf(31)}, terrain=town)
    field.refuses("fire A at Y", "F2").always(1, "fire A at X").always(1, "fire B at Y")
    assert field.said("A fires at X")


def test_hills_see_over_all_but_hills_and_woods_limit_sight_to_twelve_inches():
    """T7"""
    hill = area("hill", 18, 18, 21, 22)
    assert volley(inf(20), inf(30), terrain=[hill, *WOODS])[0] == 8
    hills = [hill, area("hill", 22, 10, 24, 30)]
    Field({"A": inf(20)}, {"X": inf(30), "Y": inf(10)}, terrain=hills).refuses("fire A at X", "F2")
    field = Field({"A": inf(23)}, {"X": inf(35), "Y": inf(10)}, terrain=WOODS)
    assert field.refuses("fire A at Y", "F2").always(1, "fire A at X").said("A fires")


def crosses(a, b, box):
    """Whether the segment from a to b meets the inside of a box, in exact arithmetic."""
    low, high = Fraction(0), Fraction(1)
    for start, end, least, most in zip(a, b, box[:2], box[2:], strict=True):
        if start == end and not least < start < most:
            return False
        if start != end:
            enters, leaves = sorted((edge - start) / (end - start) for edge in (least, most))
            low, high = max(low, enters), min(high, leaves)
    return low < high


def test_sight_agrees_with_exact_geometry():
    """T6"""
    chance, half, seen = random.Random(1), Fraction(1, 2), []
    corners = [(half * chance.randint(0, 50), half * chance.randint(0, 50)) for _ in range(8)]
    boxes = [(x, y, x + half * chance.randint(1, 9), y + chance.randint(1, 4)) for x, y in corners]
    terrain = [area("buildings", *map(float, box)) for box in boxes]
    r = moving(inf(60), terrain=terrain).game.rules
    for _ in range(1500):
        a, b = ([chance.randint(0, 30) + half for _ in range(2)] for _ in range(2))
        apart = [
            box for box in boxes
            if not any(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in (a, b))
        ]  # fmt: skip
        seen.append(not any(crosses(a, b, box) for box in apart))
        assert sees(r, *map(float, a + b)) == sees(r, *map(float, b + a)) == seen[-1], (a, b)
    assert 0.2 < sum(seen) / len(seen) < 0.8


def test_a_tank_opens_a_gap_in_the_wire_for_others():
    """T8"""
    wire = [area("wire", 24, 0, 25, 40), area("wire", 34, 0, 35, 40)]
    field = moving(unit("tank", 20), {"B": cav(17)}, terrain=wire).do("move A to 40, 20", 5, 5)
    assert field.game.position()["cut_wire"] == [[24, 19], [24, 20]]
    assert field.do("move B to 27, 20", 3, 3, 3, 3).at("B") == (27, 20)
