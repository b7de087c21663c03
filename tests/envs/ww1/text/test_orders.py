"""Orders as people type them."""

import re

import pytest

from petrograd.envs.ww1.text.orders import _ORDERS
from tests.envs.ww1.positions import HIT, MISS, Table, aboard
from tests.envs.ww1.rules_page import code_blocks, page


@pytest.mark.parametrize(
    "order",
    [
        "BUY 2 Infantry, 1 Artillery.",
        "  buy\t2 inf and an artillery\n",
        "buy 2 infantry 1 artillery",
        "buy 2x infantry + 1 art",
        "buy 1 infantry; one artillery, and 1 infantry, 0 tanks,",
    ],
)
def test_units_are_read_however_they_are_listed(order):
    assert (
        Table("germany", {}).play(order, "end turn").at("Berlin")
        == "germany 2 infantry, 1 artillery"
    )


@pytest.mark.parametrize("zone", ["SZ 8", "sz8", "sea zone 8", "SZ-8"])
def test_places_are_read_in_any_case_and_spacing(zone):
    assert (
        Table("britain").play(f"move a cruiser from sz 9 to {zone}").at("SZ 8")
        == "britain 1 cruiser"
    )


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("", "an example is 'end turn'"),
        ("bye 2 infantry", "did you mean 'buy'"),
        ("buy infantry", "write units as in"),
        ("buy -1 infantry", "write units as in"),
        ("buy 1.5 infantry", "with a whole number"),
        ("buy 0 infantry", "names no units"),
        ("buy 100001 infantry", "at most 100,000"),
        ("buy 1 damaged cruiser", "only a battleship can be damaged"),
        ("move 1 infantry to Kiel", "write it as in 'move 6 infantry from Galicia to Ukraine'"),
        ("move 1 infantry from Berlin to Keil", "did you mean 'Kiel'"),
        ("move 1 infantry from Berlin to Kiel via Hanover", "only ships take a route"),
        ("move ship 99 to SZ 5", "there is no ship #99"),
        ("load 1 infantry from Kiel into Berlin", "unknown sea zone"),
        ("x" * 1001, "at most 1000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_an_unreadable_order_says_what_is_wrong(order, cause):
    assert cause in Table("germany").refuses(order, None)


@pytest.mark.parametrize(
    "order",
    ["lose 1 infantry", "damage 1 battleship", "submerge", "press on", "break off", "name France",
     "exchange 1 tank", "bid 1 infantry for Germany in Kiel", "lose the cheapest units"],
)  # fmt: skip
def test_g3_an_answer_out_of_place_says_what_the_game_is_waiting_for(order):
    assert "Germany buys units" in Table("germany").refuses(order, "G3")


def test_an_order_for_several_ships_is_obeyed_whole_or_not_at_all():
    Table("britain").refuses("move 1 battleship, 3 cruisers from SZ 9 to SZ 8", "G8")


def test_a_refusal_speaks_of_the_ship_that_could_still_move():
    table = Table(
        "britain",
        {"SZ 22": "britain 1 transport", "SZ 23": "britain 1 transport"},
        cargo=[aboard("SZ 22", "britain", "britain 1 tank")],
    )
    table.play("move 1 transport from SZ 22 to SZ 23").refuses(
        "move 1 transport from SZ 23 to SZ 26", "S1"
    )


def test_move_also_loads_and_offloads():
    table = Table("britain").play(
        "move 2 infantry from London to SZ 9", "move 2 infantry from SZ 9 to Picardy"
    )
    assert table.play("end turn")["units"]["Picardy"]["britain"] == {"infantry": 2}


def test_a_number_picks_one_ship_and_loaded_or_empty_a_kind_of_them():
    table = Table(
        "britain",
        {"London": "britain 3 infantry", "SZ 9": "france 1 transport; britain 3 transport"},
    )
    assert "SZ 9: #1 france transport; #2 britain transport" in str(table.game)
    table.play("load 1 infantry from London into #1", "load 1 infantry from London into ship 4")
    table.play(
        "move 1 empty transport from SZ 9 to SZ 4", "move 1 loaded transport from SZ 9 to SZ 8"
    )
    assert table["cargo"] == [
        aboard("SZ 8", "britain", "britain 1 infantry"),
        aboard("SZ 9", "france", "britain 1 infantry"),
    ]


def test_a_transport_may_sail_out_load_and_come_back():
    table = Table("britain", {"Wales": "britain 1 infantry", "SZ 9": "britain 1 transport"})
    table.allows("move ship 1 to SZ 9 via SZ 8")
    table.play(
        "move ship 1 to SZ 8", "load 1 infantry from Wales into ship 1", "move ship 1 to SZ 9"
    )
    assert (
        table.play("offload 1 infantry from ship 1 into Belgium", "end turn").holder("Belgium")
        == "france"
    )


def test_loading_pairs_infantry_with_the_other_units():
    table = Table(
        "britain", {"London": "britain 2 infantry, 2 tank", "SZ 9": "britain 2 transport"}
    )
    table.play("load 2 infantry, 2 tanks from London into SZ 9")
    assert table["cargo"] == [aboard("SZ 9", "britain", "britain 1 infantry, 1 tank")] * 2


def test_hits_go_to_ships_by_number_by_damage_or_one_of_a_kind_after_another():
    units = {"SZ 5": "germany 2 cruiser; britain 3 cruiser, 2 battleship"}
    for order, left, damaged in (
        ("lose 1 cruiser, 1 cruiser", "1 cruiser, 2 battleship", 1),
        ("lose 1 damaged battleship, 1 cruiser", "2 cruiser, 1 battleship", 0),
        ("lose 1 undamaged battleship", "3 cruiser, 1 battleship", 1),
        ("lose ship 7", "3 cruiser, 1 battleship", 1),
    ):
        table = Table("germany", units, damaged={"SZ 5": {"britain": 1}})
        table.play("attack SZ 5", "fight", order, dice=HIT * 2 + MISS * 5)
        assert table.at("SZ 5") == f"germany 2 cruiser; britain {left}"
        assert table["damaged"] == ({"SZ 5": {"britain": 1}} if damaged else None)


def test_joint_defenders_may_name_whose_cheapest_units_go_first():
    table = Table(
        "germany", {"Picardy": "germany 1 infantry; france 3 infantry; britain 1 infantry"}
    )
    table.play("attack Picardy", "fight", dice=HIT + MISS * 4)
    table.play("lose the cheapest units, those of Britain first")
    assert table.at("Picardy") == "germany 1 infantry; france 3 infantry"


def test_a_turn_played_by_hand_waits_for_end_turn():
    table = Table("britain", {}).play("buy 1 infantry", "place 1 infantry in India")
    assert (table.prompt, table.game.describe(0)) == ("Britain ends its turn", "end turn")
    assert table.play("end turn")["turn"] == "ottoman"


def test_the_page_of_orders_shows_every_form_and_nothing_else():
    text = page("1914/reference.md").partition("## The environment")[0]
    shown = re.findall(r"^\| `([^`]+)`", text, re.MULTILINE)
    forms = [next(p for p, _, _ in _ORDERS if re.fullmatch(p, order, re.I)) for order in shown]
    assert set(forms) == {pattern for pattern, _, _ in _ORDERS}


def test_the_turns_on_the_page_of_orders_can_be_played():
    table = Table(round=1)
    (turns,) = code_blocks("1914/reference.md", "text")
    for order in filter(None, turns.splitlines()):
        table.game.order(order)
    assert table["turn"] == "germany"
