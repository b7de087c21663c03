"""H24-H31: the house rules that a scenario can set."""

import numpy as np
import pytest

from petrograd.envs import InputError, new_game
from tests.envs.ww1.positions import HIT, MISS, Table, loaded, saved

ORDER = ["germany", "austria", "france", "russia", "usa", "britain", "italy", "ottoman"]


def test_h24_each_build_site_has_its_limit_and_the_rest_is_refunded():
    sites = {"germany": {"Berlin": 4, "Ruhr": 3, "Poland": 9}}
    t = Table("germany", {}, build_sites=sites).play("buy 10 infantry", "place 2 infantry in Ruhr")
    t.refuses("place 2 infantry in Ruhr", "D2")
    t.refuses("place 1 infantry in Poland", "D4")
    t.refuses("place 1 infantry in Kiel", "D1")
    assert saved(loaded(saved(t.game))) == saved(t.game)
    t.play("end turn")
    assert (t.at("Berlin"), t.at("Ruhr")) == ("germany 4 infantry", "germany 3 infantry")
    assert "Germany is refunded 9 IPCs" in t.log


def test_h25_a_power_waits_for_its_round():
    keys = {"entry_rounds": {"italy": 6}}
    units = {"Piedmont": "italy 2 infantry", "Burgundy": "france 2 infantry"}
    Table("france", units, **keys).refuses("move 1 infantry from Burgundy to Piedmont", "E4")
    t = Table("italy", units, **keys)
    t.refuses("move 1 infantry from Piedmont to Burgundy", "E3")
    t.refuses("move 1 infantry from Piedmont to Switzerland", "E4")
    t.play("move 1 infantry from Piedmont to Venice").until("austria")
    assert "Italy joins the Allies" in t.log


@pytest.mark.parametrize(("target", "defenders"), [("Venice", 1), ("Albania", 4)])
def test_h25_an_invasion_of_its_land_or_its_minor_brings_a_power_in(target, defenders):
    units = {"Trieste": "austria 1 infantry", "Venice": "italy 1 infantry"}
    t = Table("austria", units, entry_rounds={"italy": 9})
    t.play(f"move 1 infantry from Trieste to {target}", "end turn", dice=MISS * (1 + defenders))
    assert t["at_war"] == ["italy"]
    assert new_game("1914", t.game.position()).position() == t.game.position()


def test_h25_neutral_ships_are_attacked_only_by_name_and_serbia_need_not_be():
    t = Table("austria", {"SZ 17": "austria 1 cruiser; italy 1 cruiser"}, entry_rounds={"it": 9})
    t.refuses("attack SZ 17", "E5")
    assert t.play("attack Italy in SZ 17")["at_war"] == ["italy"]
    assert Table(round=1, entry_rounds={"austria": 2}).play("end turn")["turn"] == "russia"


def test_h26_turns_follow_the_order_and_a_side_wins_after_its_enemys_last():
    game = new_game("1914", {"turn_order": ORDER, "round": 5})
    turns = []
    for _ in range(9):
        turns.append((game.round, game.position()["turn"]))
        game.order("end turn")
    assert turns == [(5, power) for power in ORDER] + [(6, "germany")]
    control = {"Paris": "germany", "Rome": "austria"}
    t = Table("britain", {}, turn_order=ORDER, control=control).play("end turn")
    assert not t.game.over
    assert t.play("end turn").game.winner == "central"
    t = Table("italy", {}, turn_order=ORDER, options={"max_rounds": 5}).play("end turn")
    assert not t.game.over and t.play("end turn").game.over


@pytest.mark.parametrize(("ukraine", "bonus"), [("austria", 5), ("russia", 0)])
def test_h27_an_objective_pays_while_the_side_controls_it_all(ukraine, bonus):
    objectives = [{"power": "germany", "territories": ["Poland", "Ukraine"], "income": 5}]
    control = {"Poland": "austria", "Ukraine": ukraine}
    t = Table("germany", {}, objectives=objectives, control=control).play("end turn")
    assert t.money("germany") == 35 + 35 + bonus


@pytest.mark.parametrize(("needed", "winner"), [(77, "central"), (78, None)])
def test_h28_a_side_can_win_by_income(needed, winner):
    t = Table("italy", {}, victory={"central": {"income": needed}}).play("end turn")
    assert not t.game.over
    assert t.play("end turn").game.winner == winner


def test_h29_low_luck_rolls_one_die_for_the_rest():
    units = {"Poland": "germany 6 infantry, 1 artillery; russia 8 infantry"}
    for die, left in ((4, 5), (5, 6)):  # 16 pips against 24, which need no die
        t = Table("germany", units, options={"dice": "low-luck"})
        t.play("attack Poland", "end turn", dice=[die])
        assert t.at("Poland") == f"russia {left} infantry; germany 2 infantry, 1 artillery"


def test_h29_low_luck_holds_at_sea_and_in_the_odds(petrograd):
    units = {"SZ 9": "germany 2 cruiser; britain 1 cruiser"}
    t = Table("germany", units, options={"dice": "low luck"})
    assert t.play("attack SZ 9", "end turn", dice=[4]).at("SZ 9") == "germany 2 cruiser"
    odds = petrograd.json("odds", "4 inf", "2 inf", "--set", "options.dice=low-luck")
    assert (odds["captured"], odds["attacker_losses"]) == pytest.approx((1 / 3, 3))


@pytest.mark.parametrize(
    ("hit_on", "dice", "afloat"), [(3, [3], False), (3, [4], True), (0, [], True), (1, HIT, False)]
)
def test_h30_mines_hit_on_the_scenarios_number(hit_on, dice, afloat):
    t = Table("britain", {"SZ 9": "britain 1 cruiser"}, options={"mines_hit_on": hit_on})
    t.play("move 1 cruiser from SZ 9 to SZ 10", "end turn", dice=dice)
    assert bool(t.at("SZ 10")) == afloat


def test_h31_nothing_enters_or_crosses_impassable_land():
    units = {
        "Munich": "germany 2 infantry, 1 fighter",
        "Piedmont": "germany 1 infantry; italy 1 infantry",
    }
    t = Table("germany", units, map={"impassable": ["Switzerland", "Kiel"]})
    t.refuses("move 1 infantry from Munich to Switzerland", "T7")
    t.refuses("move 1 fighter from Munich to Piedmont", "M7")
    assert saved(loaded(saved(t.game))) == saved(t.game)


def test_the_players_balance_closes_the_neutrals():
    r = new_game("1914", "players-balance").rules
    assert (
        np.count_nonzero(r.impassable) == np.count_nonzero(new_game("1914").rules.impassable) + 10
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"turn_order": ORDER[1:]}, "turn_order: germany is missing"),
        ({"turn_order": [*ORDER, "UK"]}, "turn_order: britain is named twice"),
        ({"entry_rounds": {"italy": 0}}, "entry_rounds.italy: expected at least 1"),
        ({"entry_rounds": {"austria": 2, "germany": 2, "ottoman": 2}}, "entry_rounds: the Central"),
        ({"build_sites": {"france": {"Sahara": 2}}}, "build_sites.france: Sahara is impassable"),
        ({"build_sites": {"france": {"Brest": -1}}}, "build_sites.france.Brest: expected"),
        (
            {"objectives": [{"power": "ge", "territories": [], "income": 1}]},
            "objectives.1.territories",
        ),
        ({"objectives": [{"power": "ge", "territories": "Poland"}]}, "objectives.1.income"),
        ({"victory": {"allies": {"income": 0}}}, "victory.allies.income"),
        ({"options": {"dice": "loaded"}}, "options.dice: unknown kind of dice"),
        ({"options": {"mines_hit_on": 7}}, "options.mines_hit_on"),
        ({"map": {"impassable": ["Paris"]}}, "map.impassable: Paris is a capital"),
        ({"map": {"impassable": ["Poland"]}}, "units.Poland: it is impassable.*remove_units"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        new_game("1914", keys)
