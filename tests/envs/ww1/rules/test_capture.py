"""K and W: capture, liberation, capitals and victory."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, US, Table


def test_k1_an_empty_hostile_territory_falls_without_dice():
    table = Table("germany", {"Silesia": "germany 1 infantry"})
    assert (
        table.play("move 1 infantry from Silesia to Poland", "end turn").holder("Poland")
        == "germany"
    )


def test_k1_the_attacker_takes_it_though_an_ally_has_more_units_there():
    table = Table(
        "germany", {"Poland": "austria 5 infantry; germany 1 infantry; russia 1 infantry"}
    )
    assert table.play("attack Poland", "end turn", dice=HIT + MISS).holder("Poland") == "germany"


def test_k2_k3_only_an_allys_original_territory_is_liberated():
    control = {"Lorraine": "germany", "Belgium": "germany"}
    table = Table("britain", {"Picardy": "britain 2 infantry"}, control=control)
    table.play(*(f"move 1 infantry from Picardy to {land}" for land in control), "end turn")
    assert (table.holder("Lorraine"), table.holder("Belgium")) == ("france", "britain")
    assert table.at("Belgium") == "britain 1 infantry"


def test_k4_k5_a_territory_left_to_its_owners_side_goes_to_the_absent_owner():
    table = Table("germany", {"Lorraine": "germany 1 infantry; britain 1 infantry"})
    assert (
        table.play("move 1 infantry from Lorraine to Alsace", "done").holder("Lorraine") == "france"
    )


def test_k5_otherwise_the_side_chooses_among_its_powers_there():
    table = Table(
        "germany", {"Alsace": "germany 1 infantry; france 1 infantry; britain 2 infantry"}
    )
    table.play("move 1 infantry from Alsace to Ruhr", "done")
    assert table.prompt == "Britain names the power that takes Alsace"
    for power in ("Italy", "Germany"):
        table.refuses(f"name {power}", "K5")
    assert table.play("name France").holder("Alsace") == "france"


def test_k6_k10_k11_allies_hold_land_for_a_power_until_its_capital_is_freed():
    control = dict.fromkeys(("Paris", "Picardy", "Brest"), "germany")
    units = {"Belgium": "britain 2 infantry"}
    table = Table("britain", units, control=control, treasury={"france": 0})
    table.play("move 2 infantry from Belgium to Picardy").until("britain")
    assert table.holder("Picardy") == "britain"
    german = table.money("germany")
    table.play("move 1 infantry from Picardy to Paris", "end turn")
    assert [table.holder(land) for land in control] == ["france", "france", "germany"]
    assert (table.money("france"), table.money("germany")) == (0, german)
    assert table.until("britain").money("france") == 24 - 2


def test_k6_k5_skips_an_owner_without_its_capital():
    units = {"Lorraine": "germany 1 infantry; britain 1 infantry"}
    table = Table("germany", units, control={"Paris": "germany"})
    assert (
        table.play("move 1 infantry from Lorraine to Alsace", "done").holder("Lorraine")
        == "britain"
    )


@pytest.mark.parametrize(("die", "loot"), [(1, 14), (6, 0)])
def test_k7_the_captor_of_a_capital_takes_the_treasury_and_contesting_is_not_enough(die, loot):
    units = {"Tuscany": "austria 1 infantry", "Rome": "italy 1 infantry"}
    table = Table("austria", units, control={"Tuscany": "austria"})
    table.play("move 1 infantry from Tuscany to Rome", "fight", dice=[die, 6])
    assert (table.money("austria"), table.money("italy")) == (26 + loot, 14 - loot)


@pytest.mark.parametrize(
    ("order", "dice"), [("attack Rome", MISS + HIT), ("move 1 infantry from Rome to Naples", [])]
)
def test_k8_a_capital_lost_in_its_own_turn_costs_that_turns_purchases_too(order, dice):
    table = Table("italy", {"Rome": "austria 1 infantry; italy 1 infantry"})
    table.play("buy 4 infantry", order, "end turn", dice=dice)
    assert (table.money("austria"), table.money("italy")) == (26 + 14, 0)
    assert table.at("Rome") == "austria 1 infantry"


def test_k9_a_power_without_its_capital_moves_and_captures_but_repairs_nothing():
    table = Table(
        "france",
        {"Lorraine": "france 1 infantry", "SZ 15": "france 1 battleship"},
        control={"Paris": "germany"},
        damaged={"SZ 15": {"france": 1}},
    )
    table.play("move 1 infantry from Lorraine to Alsace", "end turn")
    assert table.holder("Alsace") == table.holder("Brest") == "france"
    assert table["damaged"] == {"SZ 15": {"france": 1}}


def test_k10_contesting_a_captured_capital_does_not_free_it():
    units = {"Rome": "austria 1 infantry", "Naples": "italy 1 infantry"}
    table = Table("italy", units, control={"Rome": "austria"}, treasury={"italy": 3})
    table.play("move 1 infantry from Naples to Rome", "end turn", dice=MISS * 2).until("italy")
    assert (table["captured"], table.money("italy")) == (["Rome"], 3)
    table.refuses("buy 1 infantry", "P2")
    table.play("attack Rome", "end turn", dice=HIT + MISS)
    assert (table.holder("Rome"), table.money("italy")) == ("italy", 3 + 14)


def test_k10_h15_winning_back_a_capital_that_stayed_captured_is_no_new_capture():
    table = Table("austria", {"Rome": "austria 1 infantry; italy 1 infantry"}, captured=["Rome"])
    table.play("attack Rome", "fight", dice=HIT + MISS)
    assert (table.holder("Rome"), table.money("italy")) == ("austria", 14)


def test_k11_each_new_capture_takes_the_treasury_again():
    control = {"Rome": "austria", "Tuscany": "austria"}
    units = {"Naples": "italy 1 infantry", "Tuscany": "austria 1 infantry"}
    table = Table("italy", units, control=control, treasury={"italy": 0})
    table.play("move 1 infantry from Naples to Rome").until("austria")
    table.play("move 1 infantry from Tuscany to Rome", "fight", dice=HIT + MISS)
    assert (table.money("austria"), table.money("italy")) == (26 + 12, 0)


def winner_after(turn, control, units=None, **keys):
    game = Table(turn, units or {}, control=control, **keys).play("end turn").game
    assert game.over == (game.winner is not None)
    return game.winner


@pytest.mark.parametrize(
    ("capitals", "wins"),
    [
        (["Berlin", "Vienna"], True),
        (["Berlin", "Constantinople"], True),
        (["Vienna", "Constantinople"], False),
        (["Berlin"], False),
    ],
)
def test_w1_w3_the_allies_win_with_berlin_and_another_capital(capitals, wins):
    control = dict(zip(capitals, ("france", "italy"), strict=False))
    assert winner_after("ottoman", control) == ("allies" if wins else None)


@pytest.mark.parametrize(
    ("capitals", "wins", "in_tournament"),
    [
        (["Paris", "Rome"], True, True),
        (["Paris", US], True, True),
        (["Paris", "London"], True, True),
        (["London", "Moscow"], True, False),
        (["Moscow", "Rome", US], False, False),
        (["Paris"], False, False),
    ],
)
def test_w2_v4_the_central_powers_win_with_two_capitals_one_in_the_west(
    capitals, wins, in_tournament
):
    control = dict(zip(capitals, ("germany", "austria", "ottoman"), strict=False))
    for option, expected in ((False, wins), (True, in_tournament)):
        winner = winner_after("usa", control, options={"tournament_victory": option})
        assert winner == ("central" if expected else None)


def test_w3_a_contested_capital_does_not_count_even_if_still_captured():
    units = {"Rome": "austria 1 infantry; italy 1 infantry"}
    assert winner_after("usa", {"Paris": "germany"}, units, captured=["Rome"]) is None


@pytest.mark.parametrize(
    ("turn", "control", "turns"),
    [
        ("italy", {"Berlin": "france", "Vienna": "france"}, 8),
        ("austria", {"Paris": "germany", "Rome": "germany"}, 8),
    ],
)
def test_w4_victory_is_checked_only_after_the_losers_last_reply(turn, control, turns):
    table = Table(turn, {}, control=control)
    assert not table.play(*["end turn"] * (turns - 1)).game.over
    assert table.play("end turn").game.over
    assert table.game.legal_actions() == []
    assert "the game is over" in table.refuses("end turn", None)


def test_w5_no_power_is_eliminated_and_no_round_is_the_last():
    table = Table("ottoman", {}, round=1000, control={"Constantinople": "russia"}).until("ottoman")
    assert (table["round"], table.game.over) == (1001, False)


def test_w6_with_max_rounds_an_undecided_game_is_drawn():
    table = Table("usa", {}, round=5, options={"max_rounds": 6}).until("usa")
    assert not table.game.over
    assert (table.play("end turn").game.over, table.game.winner) == (True, None)
    control = {"Paris": "germany", "Rome": "austria"}
    assert winner_after("usa", control, options={"max_rounds": 5}) == "central"


def test_k1_k4_a_withdrawal_is_settled_before_an_empty_territory_falls():
    units = {"Vienna": "austria 1 infantry; russia 1 infantry", "Tuscany": "austria 1 infantry"}
    table = Table("austria", units, control={"Tuscany": "austria"})
    table.play("move 1 infantry from Vienna to Bohemia", "move 1 infantry from Tuscany to Rome")
    table.play("end turn")
    assert (table.money("austria"), table.money("russia")) == (14, 25 + 26)
