"""N: minor powers, neutrals and their colonies."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table, aboard


@pytest.mark.parametrize(
    ("minor", "power", "infantry", "entrant", "origin"),
    [
        ("Serbia", "russia", 3, "italy", "Greece"),
        ("Romania", "russia", 5, "russia", "Ukraine"),
        ("Belgium", "france", 3, "britain", "Picardy"),
        ("Portugal", "france", 3, "usa", "Spain"),
        ("Albania", "italy", 3, "france", "Greece"),
        ("Arabia", "britain", 1, "russia", "Mesopotamia"),
        ("Bulgaria", "ottoman", 5, "germany", "Constantinople"),
    ],
)
def test_n1_n2_n3_n4_a_friend_raises_the_minors_army_for_its_aligned_power(
    minor, power, infantry, entrant, origin
):
    control = {} if origin == "Constantinople" else {origin: entrant}
    table = Table(entrant, {origin: f"{entrant} 1 infantry"}, control=control)
    money = table["treasury"]
    table.play(f"move 1 infantry from {origin} to {minor}", "done")
    assert table["units"][minor][power] == {
        "infantry": infantry + (power == entrant),
        "artillery": 1,
    }
    assert (table.holder(minor), table["treasury"]) == (power, money)


def test_n1_a_minor_mobilizes_only_once():
    table = Table("russia", {"Ukraine": "russia 2 infantry"})
    table.play("move 1 infantry from Ukraine to Romania").until("russia")
    table.play("move 1 infantry from Ukraine to Romania", "end turn")
    assert table.at("Romania") == "russia 7 infantry, 1 artillery"


def test_n5_c1_an_invaded_minor_defends_at_once_and_if_it_wins_its_power_takes_control():
    table = Table("germany", {"Ruhr": "germany 1 infantry"})
    table.play("move 1 infantry from Ruhr to Belgium", "end turn", dice=MISS + HIT * 4)
    assert (table.at("Belgium"), table.holder("Belgium")) == (
        "france 3 infantry, 1 artillery",
        "france",
    )


@pytest.mark.parametrize(
    ("invader", "origin", "chooser", "named", "ally"),
    [
        ("germany", "Munich", "Russia", "britain", "austria"),
        ("france", "Burgundy", "Austria-Hungary", "ottoman", "italy"),
    ],
)
def test_n6_the_other_side_names_the_owner_of_an_invaded_neutrals_army(
    invader, origin, chooser, named, ally
):
    table = Table(invader, {origin: f"{invader} 1 infantry"})
    table.play(f"move 1 infantry from {origin} to Switzerland", "done")
    assert table.prompt == f"{chooser} names the power that owns the army of Switzerland"
    table.refuses(f"name {ally}", "N6")
    table.play(f"name {named}", "end turn", dice=MISS + HIT * 2)
    assert table.at("Switzerland") == f"{named} 1 infantry, 1 artillery"
    assert table.holder("Switzerland") == named


def test_n7_the_united_states_is_named_only_once_at_war():
    orders = "move 1 infantry from Ruhr to Holland", "done"
    Table("germany", {"Ruhr": "germany 1 infantry"}, round=3).play(*orders).refuses("name US", "N7")
    Table("germany", {"Ruhr": "germany 1 infantry"}, round=4).play(*orders).allows("name US")


def test_n8_the_army_appears_after_movement_even_for_a_power_without_its_capital():
    table = Table("russia", {"Ukraine": "russia 1 infantry"}, control={"Moscow": "germany"})
    assert (
        table.play("move 1 infantry from Ukraine to Romania").at("Romania") == "russia 1 infantry"
    )
    assert table.play("done").at("Romania") == "russia 6 infantry, 1 artillery"


def test_n8_a_landing_that_does_not_go_ahead_mobilizes_nobody():
    table = Table(
        "germany",
        {"SZ 10": "germany 1 transport, 1 cruiser; britain 1 cruiser"},
        cargo=[aboard("SZ 10", "germany", "germany 1 infantry")],
    )
    table.play("offload 1 infantry from SZ 10 into Norway", "end turn", dice=MISS + HIT)
    assert (table.at("Norway"), table.holder("Norway"), table["mobilized"]) == ("", None, None)


def test_n9_mobilizing_a_minor_does_not_bring_its_colonies():
    table = Table("france", {"Picardy": "france 1 infantry"})
    table.play("move 1 infantry from Picardy to Belgium", "end turn")
    assert (table.holder("Belgium"), table.holder("Belgian Congo")) == ("france", None)


@pytest.mark.parametrize(
    ("power", "origin", "colony", "mother"),
    [
        ("britain", "Rhodesia", "Belgian Congo", "Belgium"),
        ("germany", "South West Africa", "Angola", "Portugal"),
        ("france", "Morocco", "Spanish Morocco", "Spain"),
    ],
)
def test_n9_n10_n11_a_colony_falls_to_the_first_comer_and_raises_nothing(
    power, origin, colony, mother
):
    table = Table(power, {origin: f"{power} 1 infantry"})
    table.play(f"move 1 infantry from {origin} to {colony}", "end turn")
    assert table["units"] == {colony: {power: {"infantry": 1}}}
    assert (table.holder(colony), table.holder(mother)) == (power, None)


def test_n11_attacking_one_neutral_affects_no_other():
    table = Table("germany", {"Kiel": "germany 1 infantry"})
    table.play("move 1 infantry from Kiel to Denmark", "end turn", dice=MISS * 5)
    assert list(table["units"]) == ["Denmark"]
