"""B: sea battles."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table, aboard


def battle(units, dice=(), **keys):
    """A German attack, fought up to its first choice."""
    return Table("germany", {"SZ 9": units}, **keys).play("attack SZ 9", "fight", dice=dice)


@pytest.mark.parametrize(
    "units",
    [
        "germany 1 transport; britain 1 transport",
        "austria 1 cruiser; britain 1 cruiser",
        "germany 1 cruiser; austria 1 cruiser",
    ],
)
def test_b1_an_attack_needs_an_own_warship_and_enemy_ships(units):
    Table("germany", {"SZ 9": units}).refuses("attack SZ 9", "B1")


def test_b2_the_power_fights_alone_against_all_enemies_and_mines_play_no_part():
    units = "austria 1 cruiser; germany 1 cruiser; france 1 cruiser; britain 1 cruiser"
    table = battle(units, MISS + HIT * 2)
    assert table.at("SZ 9") == "austria 1 cruiser; france 1 cruiser; britain 1 cruiser"


def test_b3_the_defender_assigns_its_hits_before_firing_and_ships_hit_still_fire():
    units = "germany 1 cruiser, 1 battleship; france 1 cruiser; britain 1 cruiser, 1 battleship"
    table = battle(units, HIT * 2)
    assert table.prompt == "Britain assigns 2 hits in SZ 9"
    table.refuses("lose 1 submarine", "B3")
    table.refuses("lose 1 cruiser, 1 battleship", "B3")
    table.refuses("damage 1 cruiser", "U9")
    table.play("lose 1 cruiser of France").play("damage 1 battleship", dice=MISS + HIT * 2)
    assert table.prompt == "Germany assigns 2 hits in SZ 9"
    table.play("lose 1 battleship")
    assert table.at("SZ 9") == "germany 1 cruiser; britain 1 cruiser, 1 battleship"
    assert table["damaged"] == {"SZ 9": {"britain": 1}}


def test_b4_submarines_have_no_first_strike():
    table = battle("germany 1 submarine; britain 1 cruiser").play("done", dice=HIT * 2)
    assert table.at("SZ 9") == ""


def test_b5_a_submerged_submarine_neither_fires_nor_is_hit_and_surfaces_afterwards():
    table = battle("germany 2 submarine; britain 2 cruiser").play("submerge 1 submarine")
    table.play("done", dice=MISS + HIT * 2).until("britain")
    assert table.at("SZ 9") == "germany 1 submarine; britain 2 cruiser"
    assert (
        table.play("attack SZ 9", "end turn", dice=HIT * 2 + MISS).at("SZ 9") == "britain 2 cruiser"
    )


def test_b6_transports_do_not_fire_and_are_hit_last():
    table = battle(
        "germany 3 cruiser; britain 2 transport, 2 cruiser",
        [1, 6, 6],
        cargo=[aboard("SZ 9", "britain", "britain 1 tank")],
    )
    table.refuses("lose 1 transport", "B6")
    table.play("lose 1 cruiser", dice=MISS * 2).play("press on", dice=[1, 1, 6])
    table.play("lose 1 loaded transport, 1 cruiser", dice=HIT).play("end turn")
    assert table.at("SZ 9") == "germany 2 cruiser"


def test_b6_the_owner_picks_among_transports_once_its_warships_are_hit():
    table = battle(
        "germany 2 transport, 1 cruiser; britain 2 cruiser",
        MISS + HIT * 2,
        cargo=[aboard("SZ 9", "germany", "germany 1 tank")],
    )
    table.play("lose 1 cruiser, 1 loaded transport")
    assert (table.at("SZ 9"), table["cargo"]) == ("germany 1 transport; britain 2 cruiser", None)


def test_b7_b8_rounds_repeat_until_the_attacker_breaks_off_and_everyone_stays():
    units = "germany 1 transport, 1 cruiser; britain 1 cruiser"
    table = battle(units, MISS * 2).play("press on", dice=MISS * 2).play("break off", "end turn")
    assert table.at("SZ 9") == units


def test_b7_the_battle_ends_when_neither_side_has_a_warship():
    table = battle("germany 1 transport, 1 cruiser; britain 1 transport, 1 cruiser", HIT * 2)
    assert table.play("end turn").at("SZ 9") == "germany 1 transport; britain 1 transport"


def test_b9_defenceless_transports_are_sunk_without_dice():
    assert battle("germany 1 submarine; britain 3 transport").at("SZ 9") == "germany 1 submarine"
    table = battle("germany 1 cruiser; britain 3 transport, 1 cruiser", HIT + MISS)
    assert table.at("SZ 9") == "germany 1 cruiser"


def test_b9_transports_whose_submarine_dives_are_sunk():
    table = battle("germany 1 cruiser; britain 1 submarine, 1 transport", MISS).play("submerge")
    assert table.at("SZ 9") == "germany 1 cruiser; britain 1 submarine"


def test_b10_an_attacker_left_with_transports_has_broken_off():
    table = battle("germany 2 transport, 1 cruiser; britain 1 cruiser", MISS + HIT).play("end turn")
    assert table.at("SZ 9") == "germany 2 transport; britain 1 cruiser"


@pytest.mark.parametrize("option", ["after_fire", "before_fire"])
def test_b10_so_has_one_whose_last_warship_submerges(option):
    units = "germany 1 submarine, 1 transport; britain 1 cruiser"
    table = battle(units, options={"sub_submerge": option}).play("submerge", "end turn")
    assert table.at("SZ 9") == units


def test_b11_a_defending_submarine_must_survive_the_attackers_roll_to_submerge():
    table = battle("germany 1 cruiser; britain 2 submarine", HIT).play("lose 1 submarine")
    table.refuses("submerge 2 submarines", "B11")
    table.play("submerge", dice=MISS)
    assert table.play("end turn").at("SZ 9") == "germany 1 cruiser; britain 1 submarine"


def test_b11_with_before_fire_it_submerges_before_any_die():
    units = "germany 1 cruiser; britain 2 submarine"
    table = battle(units, options={"sub_submerge": "before_fire"})
    assert table.game.side == "allies"
    table.allows("submerge")
    table.play("submerge 1 submarine").play("done", dice=MISS * 2)
    assert table.prompt == "Germany presses on or breaks off in SZ 9"
    assert table.play("press on", "submerge", "end turn").at("SZ 9") == units


def test_h12_by_default_a_battle_is_fought_out_submarines_stay_up_and_hits_cost_least():
    table = Table(
        "germany", {"SZ 9": "germany 1 submarine, 1 cruiser, 1 battleship; britain 1 cruiser"}
    )
    table.play("attack SZ 9", "end turn", dice=MISS * 3 + HIT + MISS * 3 + HIT + HIT + MISS * 2)
    assert table.at("SZ 9") == "germany 1 cruiser, 1 battleship"
    assert table["damaged"] == {"SZ 9": {"germany": 1}}
