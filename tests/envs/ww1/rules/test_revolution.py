"""R: the Russian Revolution."""

import pytest

from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import FAR
from tests.envs.ww1.positions import HIT, MISS, Table, aboard

RING = {"Livonia": "germany", "Belarus": "germany", "Ukraine": "austria"}
FRONT = "russia 2 infantry; germany 5 infantry"
EITHER = pytest.mark.parametrize("rule", ["printed", "errata"])


def eve(units=None, control=RING, rule="printed", round=5, options=None, **keys):
    """Russia's turn, with Poland contested."""
    options = {"revolution": rule} | (options or {})
    return Table(
        "russia", {"Poland": FRONT} | (units or {}), round, control=control, options=options, **keys
    )


def revolts(table):
    return table.play("end turn")["armistice"] or "armistice" in table.prompt


def peace(units=None, control=None, rule="printed", **keys):
    """Germany's turn, just after the armistice."""
    table = eve(units, RING | (control or {}), rule, **keys).play("end turn")
    if rule == "errata":
        table.play("accept armistice")
    assert (table["armistice"], table["turn"]) == (True, "germany")
    return table


def test_r1_the_check_is_made_only_at_the_end_of_russias_turn():
    table = Table("germany", {"Poland": FRONT}, control=RING).until("russia")
    assert not table.play("buy 1 infantry", "place 1 infantry in Moscow")["armistice"]
    assert table.play("end turn")["armistice"]


def test_r1_with_the_option_off_there_is_none():
    assert not revolts(eve(rule="off"))


@EITHER
def test_r2_three_neighbours_of_moscow_must_be_controlled_not_contested(rule):
    assert revolts(eve(rule=rule))
    assert not revolts(eve({"Ukraine": FRONT}, rule=rule))


@pytest.mark.parametrize(("needed", "expected"), [(1, True), (3, True), (4, False)])
def test_r2_the_number_of_neighbours_is_an_option(needed, expected):
    assert revolts(eve(options={"revolution_neighbours": needed})) == expected


@pytest.mark.parametrize(
    ("units", "control", "expected"),
    [
        ({}, {}, False),
        ({}, {"Finland": "ottoman"}, True),
        ({"Finland": "britain 1 infantry; germany 1 infantry"}, {}, True),
        ({}, {"Karelia": "germany"}, True),
        ({"Karelia": FRONT}, {}, True),
        ({"Moscow": FRONT}, {}, False),
        ({"Romania": FRONT}, {"Serbia": "austria"}, False),
    ],
)
def test_r3_r5_one_more_original_territory_must_be_held_or_contested(units, control, expected):
    assert revolts(eve({"Poland": ""} | units, RING | control)) == expected


def test_r3_the_number_of_others_is_an_option():
    assert revolts(eve({"Poland": ""}, options={"revolution_others": 0}))
    assert not revolts(eve(options={"revolution_others": 2}))
    assert revolts(eve({"Finland": FRONT}, options={"revolution_others": 2}))


def test_r4_r6_moscow_must_be_russian_or_contested_and_may_have_been_captured_before():
    assert revolts(eve({"Moscow": FRONT}))
    table = eve({"Tatarstan": "russia 1 infantry"}, RING | {"Moscow": "germany"})
    assert not revolts(table)
    assert revolts(table.until("russia").play("move 1 infantry from Tatarstan to Moscow"))


@pytest.mark.parametrize(
    ("rule", "options", "first"),
    [
        ("printed", {}, 1),
        ("errata", {}, 4),
        ("printed", {"revolution_earliest_round": 3}, 3),
        ("errata", {"revolution_earliest_round": 2}, 2),
    ],
)
def test_r7_r21_r29_the_first_round_of_the_check(rule, options, first):
    assert revolts(eve(rule=rule, round=first, options=options))
    assert first == 1 or not revolts(eve(rule=rule, round=first - 1, options=options))


def test_r7_r15_the_check_follows_russias_income_which_then_goes_to_the_bank():
    table = eve(rule="errata").play("end turn")
    assert table.money("russia") == 25 + 15
    assert table.play("accept armistice")["treasury"] == eve()["treasury"] | {"russia": 0}


@EITHER
def test_r8_r15_russia_has_no_more_turns_whatever_happens(rule):
    table = peace(rule=rule).until("austria").play("end turn")
    assert (table["turn"], table["armistice"]) == ("germany", True)


def test_r21_nobody_may_decline_the_printed_armistice():
    peace().refuses("decline armistice", "R30")


@EITHER
def test_r9_r11_the_central_powers_come_and_go_in_shared_land_without_combat(rule):
    table = peace({"Silesia": "germany 1 infantry"}, rule=rule)
    table.play("move 1 infantry from Silesia to Poland", "move 2 infantry from Poland to Prussia")
    table.refuses("attack Poland", "R9")
    assert table.play("end turn").at("Poland") == "russia 2 infantry; germany 4 infantry"


@EITHER
def test_r10_r17_russias_land_is_closed_even_when_empty_by_land_sea_and_air(rule):
    table = peace(
        {"Livonia": "germany 2 infantry, 1 fighter", "Finland": "germany 1 infantry"}
        | {"SZ 12": "germany 1 transport", "Moscow": "russia 1 infantry"},
        {"Finland": "germany", "Tatarstan": "germany"},
        rule,
    )
    for land in ("Moscow", "Karelia"):
        table.refuses(f"move 1 infantry from Livonia to {land}", "R10")
    table.play("load 1 infantry from Livonia into SZ 12")
    table.refuses("offload 1 infantry from SZ 12 into Karelia", "R10")
    table.refuses("move 1 fighter from Livonia to Tatarstan", "R17")


@EITHER
def test_r12_r16_m3_is_lifted_while_any_central_infantry_stays_and_moves_remain_one_space(rule):
    table = peace({"Poland": f"{FRONT}; austria 1 infantry"}, rule=rule)
    table.refuses("move 1 infantry from Poland to Berlin", "M2")
    assert (
        table.play("move 5 infantry from Poland to Galicia").at("Galicia") == "germany 5 infantry"
    )


@EITHER
def test_r13_the_central_powers_collect_for_what_they_control_but_not_for_shared_land(rule):
    assert peace(rule=rule).play("end turn").money("germany") == 35 + 35 + 2 + 2


@EITHER
def test_r14_r15_w5_neither_the_revolution_nor_moscow_counts_for_victory(rule):
    table = peace({"Moscow": "germany 1 infantry; britain 1 infantry"}, {"Paris": "germany"}, rule)
    table.play("attack Moscow", "end turn", dice=HIT + MISS).until("germany")
    assert (table.holder("Moscow"), table.game.over) == ("germany", False)
    table = peace({}, {"Paris": "germany", "Rome": "austria"}, rule).play(*["end turn"] * 6)
    assert table.game.winner == "central"


def test_r15_r24_a_capital_that_russia_holds_stays_russian_and_counts_for_nobody():
    table = peace({}, {"Vienna": "russia", "Berlin": "france"}).until("germany")
    assert (table.holder("Vienna"), table.game.over) == ("russia", False)


@EITHER
def test_r15_russias_mines_stop_working(rule):
    table = peace({"SZ 11": "germany 1 cruiser"}, rule=rule)
    assert (
        table.play("move 1 cruiser from SZ 11 to SZ 12", "end turn").at("SZ 12")
        == "germany 1 cruiser"
    )


@EITHER
def test_r16_r18_contested_land_without_russians_is_ordinary_and_an_ally_keeps_what_it_takes(rule):
    table = peace(
        {"Karelia": "britain 2 infantry; germany 1 infantry"}, {"Finland": "germany"}, rule
    )
    table.until("britain").play("attack Karelia", "end turn", dice=[1, 6, 6]).until("britain")
    table.play("move 1 infantry from Karelia to Finland", "end turn")
    assert [table.holder(land) for land in ("Karelia", "Finland", "Livonia")] == [
        "britain",
        "britain",
        "germany",
    ]


def test_c14_r10_land_that_falls_back_to_russia_is_marched_round():
    units = {"Livonia": "britain 1 infantry; germany 1 infantry"}
    table = Table("germany", units, 5, control={"Poland": "germany"}, armistice=True)
    ends = PLACES.index("Karelia"), PLACES.index("Poland")
    assert 0 < table.game.state.survey.detours[ends] < FAR
    table.until("britain").play("attack Livonia", "end turn", dice=HIT * 2).until("germany")
    assert table.holder("Livonia") == "russia"
    assert table.game.state.survey.detours[ends] >= FAR


@EITHER
def test_r19_r23_r34_russias_ships_and_cargo_go_with_whatever_they_carry(rule):
    table = peace(
        {"SZ 5": "russia 1 transport, 1 cruiser; britain 1 transport"},
        rule=rule,
        cargo=[
            aboard("SZ 5", "russia", "britain 1 tank"),
            aboard("SZ 5", "britain", "russia 1 infantry; france 1 infantry"),
        ],
    )
    assert table.at("SZ 5") == "britain 1 transport"
    assert table["cargo"] == [aboard("SZ 5", "britain", "france 1 infantry")]


ABROAD = {
    "Moscow": "russia 3 infantry",
    "Romania": "russia 2 infantry",
    "Galicia": "russia 1 infantry",
    "Budapest": "russia 1 infantry; italy 1 infantry",
    "India": "russia 1 infantry",
    "Prussia": "russia 1 infantry; austria 1 infantry",
    "Persia": "russia 1 infantry; ottoman 1 infantry",
}
CONQUESTS = dict.fromkeys(("Romania", "Galicia", "Budapest", "Serbia"), "russia")


def test_r22_r23_r24_printed_russia_keeps_what_it_controls_and_loses_its_units_elsewhere():
    table = peace(ABROAD, CONQUESTS)
    russian = {place for place, forces in table["units"].items() if "russia" in forces}
    assert russian == {"Moscow", "Poland", "Romania", "Galicia", "Budapest"}
    assert {table.holder(land) for land in CONQUESTS} == {"russia"}
    assert (table.holder("Prussia"), table.holder("Persia")) == ("germany", "ottoman")
    table.refuses("move 1 infantry from Poland to Galicia", "R10")
    assert table.until("germany").money("russia") == 0


def test_r23_a_territory_left_to_several_powers_is_given_by_their_choice():
    table = eve({"Persia": "russia 1 infantry; austria 1 infantry; ottoman 2 infantry"}).play(
        "done", "done", "done", "done"
    )
    assert table.prompt == "Ottoman Empire names the power that takes Persia"
    assert table.play("name Austria").holder("Persia") == "austria"


def test_r34_r35_errata_russia_gives_up_all_but_its_own_land():
    table = peace(ABROAD, CONQUESTS | {"Berlin": "russia"}, "errata")
    assert {place for place, forces in table["units"].items() if "russia" in forces} == {
        "Moscow",
        "Poland",
    }
    holders = [table.holder(land) for land in (*CONQUESTS, "Berlin", "Prussia", "Persia")]
    assert holders == [None, "austria", "italy", None, "germany", "germany", "ottoman"]
    table.allows("buy 1 infantry")
    table.until("italy").play("move 1 infantry from Budapest to Romania", "end turn")
    assert (table.at("Romania"), table.holder("Romania")) == ("italy 1 infantry", "italy")


@EITHER
def test_r25_r33_russias_sleeping_minors_become_neutrals_and_russia_is_not_named(rule):
    table = peace({"Galicia": "germany 1 infantry", "Greece": "france 1 infantry"}, rule=rule)
    table.play("move 1 infantry from Galicia to Romania", "done").refuses("name Russia", "N6")
    table.play("name Italy", "end turn", dice=MISS * 7)
    table.play("move 1 infantry from Greece to Serbia", "end turn", dice=MISS * 5)
    assert table.at("Romania").endswith("italy 5 infantry, 1 artillery")
    assert table.at("Serbia").startswith("austria 3 infantry, 1 artillery")


def test_r26_printed_other_allies_use_russias_land_as_an_allys_and_are_safe_there():
    table = peace({"Karelia": "britain 2 infantry", "Livonia": "germany 1 infantry"})
    table.refuses("move 1 infantry from Livonia to Karelia", "R10")
    table.until("britain").play("move 1 infantry from Karelia to Moscow")
    table.play("move 1 infantry from Karelia to Livonia", "end turn", dice=HIT + MISS)
    assert (table.at("Moscow"), table.holder("Moscow")) == ("britain 1 infantry", "russia")
    assert table.holder("Livonia") == "britain"


def test_r27_r9_printed_allies_may_fight_in_shared_land_while_the_russians_look_on():
    table = peace({"Prussia": "britain 2 infantry"}, {"Prussia": "britain"}).until("britain")
    table.play("move 2 infantry from Prussia to Poland").until("britain")
    table.refuses("move 1 infantry from Poland to Silesia", "M3")
    table.until("germany").play("attack Poland", "end turn", dice=HIT * 5 + MISS * 2)
    assert (table.at("Poland"), table.holder("Poland")) == (FRONT, None)


def test_r28_m13_printed_the_last_infantry_may_leave_only_if_m3_binds_every_unit_leaving():
    table = peace()
    table.refuses("move 5 infantry from Poland to Galicia", "M3")
    table.play("move 4 infantry from Poland to Galicia")
    table.refuses("move 1 infantry from Poland to Prussia", "M13")


def test_r28_printed_a_shared_territory_stays_shared_when_left():
    table = peace().play("move 5 infantry from Poland to Prussia").until("germany")
    assert (table["shared"], table.holder("Poland")) == (["Poland"], None)
    table.play("move 1 infantry from Prussia to Poland", "end turn")
    assert table.at("Poland") == "russia 2 infantry; germany 1 infantry"


def test_r12_m13_a_landing_relies_on_the_garrison_too():
    table = peace(
        {"Poland": "russia 1 infantry; germany 2 infantry", "SZ 12": "germany 1 transport"}
    )
    table.play(
        "load 1 infantry from Poland into SZ 12", "offload 1 infantry from SZ 12 into Sweden"
    )
    table.refuses("move 1 infantry from Poland to Prussia", "M13")


def test_r30_r31_errata_germany_answers_the_offer_and_a_refusal_is_final():
    table = eve(rule="errata").play("end turn")
    assert (table.prompt, table.game.side) == (
        "Germany accepts or declines the armistice",
        "central",
    )
    for order in ("end turn", "done", "buy 1 infantry"):
        table.refuses(order, "R30")
    assert not revolts(table.play("decline armistice").until("russia"))
    table.play("attack Poland", "end turn", dice=HIT * 5 + MISS * 2)
    assert table.holder("Poland") == "germany"


def test_r32_r36_errata_other_allies_may_not_enter_and_must_leave_in_their_next_turn():
    units = {
        "Karelia": "britain 2 infantry",
        "Prussia": "britain 1 infantry",
        "Poland": f"{FRONT}; britain 1 infantry",
    }
    table = peace(units, {"Prussia": "britain"}, "errata").until("britain")
    table.refuses("move 1 infantry from Karelia to Moscow", "R36")
    table.refuses("move 1 infantry from Prussia to Poland", "R36")
    table.play("move 1 infantry from Karelia to Livonia", "end turn")
    assert {place for place, forces in table["units"].items() if "britain" in forces} == {
        "Livonia",
        "Prussia",
    }


def test_r37_errata_the_last_central_infantry_stays():
    table = peace({"SZ 12": "germany 1 transport"}, rule="errata")
    table.refuses("move 5 infantry from Poland to Prussia", "R37")
    table.play("move 4 infantry from Poland to Galicia")
    table.refuses("load 1 infantry from Poland into SZ 12", "R37")


def test_r38_errata_stragglers_do_not_fight_leave_freely_and_no_fighter_crosses_russia():
    units = {"Poland": f"{FRONT}; britain 1 infantry", "Persia": "britain 1 infantry, 1 fighter"}
    table = peace(units | {"Romania": "britain 1 infantry"}, rule="errata")
    table.refuses("attack Poland", "R38")
    table.until("britain").refuses("attack Poland", "R38")
    table.refuses("move 1 fighter from Persia to Romania", "R38")
    assert (
        table.play("move 1 infantry from Poland to Silesia", "end turn").holder("Silesia")
        == "britain"
    )


def test_h10_russian_land_that_an_ally_holds_returns_to_the_russians_in_it():
    units = {"Moscow": FRONT, "Karelia": "russia 1 infantry; britain 1 infantry"}
    table = peace(units, {"Karelia": "britain", "Finland": "britain"}, captured=["Moscow"])
    assert (table.holder("Karelia"), table.holder("Finland")) == ("russia", "britain")


def test_h16_the_revolution_follows_russias_capital_on_a_changed_map():
    moved = {"capitals": {"russia": "Tatarstan"}}
    assert not revolts(eve(map=moved))
    assert revolts(
        eve(control=dict.fromkeys(("Moscow", "Ukraine", "Sevastopol"), "germany"), map=moved)
    )


def test_h20_a_wipe_out_in_contested_russian_land_returns_it_to_russia_and_closes_it():
    table = peace(
        {"Karelia": "britain 1 infantry; germany 1 infantry", "Livonia": "germany 1 infantry"}
    )
    table.play("attack Karelia", "end turn", dice=HIT * 2).until("germany")
    table.refuses("move 1 infantry from Livonia to Karelia", "R10")
