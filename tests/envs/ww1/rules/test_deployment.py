"""D: deploying new units. H1: the bid. H2: the engine's limits."""

import pytest

from tests.envs.ww1.positions import HIT, MISS, Table


def test_d1_d2_britain_places_any_number_in_london_or_india():
    table = Table("britain", {}).play("buy 10 infantry")
    table.refuses("place 1 infantry in Canada", "D1")
    table.refuses("place 11 infantry in India", "P1")
    table.play("place 9 infantry in Bombay", "end turn")
    assert (table.at("India"), table.at("London")) == ("britain 9 infantry", "britain 1 infantry")


@pytest.mark.parametrize("limit", [0, 4])
def test_d2_india_limit_caps_each_turns_units(limit):
    table = Table("britain", {}, options={"india_limit": limit})
    for _ in range(2):
        table.play("buy 5 infantry", *["place 2 infantry in India"] * (limit // 2))
        table.refuses("place 1 infantry in India", "D2")
        table.until("britain")
    assert table.at("London") == f"britain {10 - 2 * limit} infantry"


@pytest.mark.parametrize("place", ["London", "India"])
def test_d3_units_placed_in_a_contested_territory_start_no_battle(place):
    table = Table("britain", {place: "germany 1 infantry; france 1 infantry"})
    table.play("buy 2 infantry", f"place 2 infantry in {place}", "end turn")
    assert table.at(place) == "germany 1 infantry; france 1 infantry; britain 2 infantry"


def test_d4_a_captured_place_builds_for_nobody_and_an_allys_only_for_the_ally():
    control = {"India": "ottoman", "Rome": "ottoman"}
    table = Table("britain", {}, control=control).play("buy 1 infantry")
    table.refuses("place 1 infantry in India", "D4")
    table.refuses("place 1 infantry in Paris", "D1")
    table.play("end turn", "buy 1 infantry, 1 cruiser")
    for place in control:
        table.refuses(f"place 1 infantry in {place}", "D1")
    table.refuses("place 1 cruiser in SZ 17", "D5")
    Table("britain", {}, control={"London": "germany"}).refuses("buy 1 infantry", "P2")


def test_h13_a_contested_india_or_base_builds_whoever_held_it_last():
    units = {"Persia": "britain 1 infantry", "India": "ottoman 1 infantry"}
    table = Table("britain", units, control={"India": "ottoman"})
    table.play("buy 1 infantry", "move 1 infantry from Persia to India", "fight", dice=MISS * 2)
    assert table.play("place 1 infantry in India").at("India").startswith("britain 2 infantry")


def test_d5_ships_go_to_the_powers_own_bases():
    table = Table("britain", {}, control={"Wales": "germany"}).play("buy 2 transports, 1 infantry")
    for zone in ("SZ 8", "SZ 29", "SZ 15", "London"):
        table.refuses(f"place 1 transport in {zone}", "D5")
    table.refuses("place 1 infantry in SZ 9", "D1")
    assert table.play("place 2 transports in SZ 9").at("SZ 9") == "britain 2 transport"


def test_d6_a_contested_base_builds_into_a_hostile_zone_without_a_battle():
    units = {"Trieste": "austria 1 infantry; italy 1 infantry", "SZ 18": "italy 1 battleship"}
    table = Table("austria", units).play("buy 1 cruiser", "place 1 cruiser in SZ 18", "end turn")
    assert table.at("SZ 18") == "austria 1 cruiser; italy 1 battleship"


def test_d7_what_cannot_be_placed_is_refunded():
    table = Table("austria", {"Trieste": "austria 1 infantry; italy 1 infantry"})
    table.play("buy 1 cruiser, 1 infantry", "attack Trieste", "end turn", dice=MISS + HIT)
    assert (table.at("SZ 18"), table.at("Vienna")) == ("", "austria 1 infantry")
    assert table.money("austria") == 26 - 3 + 22


def test_d8_units_placed_without_infantry_exchange_one_of_the_owners_choice():
    table = Table("germany", {}).play(
        "buy 1 artillery, 1 tank", "place 1 artillery, 1 tank in Berlin"
    )
    table.refuses("exchange 1 fighter", "D8")
    table.play("exchange 1 tank", "end turn")
    assert (table.at("Berlin"), table.money("germany")) == (
        "germany 1 infantry, 1 artillery",
        25 + 35,
    )


def test_d8_holds_in_india_too_and_by_default_takes_the_cheapest():
    table = Table("britain", {}).play(
        "buy 1 artillery, 2 fighters", "place 1 fighter in India", "end turn"
    )
    assert (table.at("India"), table.at("London")) == (
        "britain 1 infantry",
        "britain 1 infantry, 1 fighter",
    )


def test_h1_bids_are_spent_before_play_on_units_that_join_their_own():
    table = Table(round=1, bid={"central": 20, "allies": 4})
    assert table.game.side == "central"
    for order in (
        "bid 1 infantry for France in Paris",
        "bid 1 infantry for Germany in Vienna",
        "bid 1 infantry for Germany in SZ 10",
        "bid 1 cruiser for Germany in Berlin",
        "bid 7 infantry for Germany in Berlin",
    ):
        table.refuses(order, "H1")
    table.refuses("bid 1 tank for Germany in Berlin", "E8")
    table.play("bid 2 artillery for Germany in Alsace", "bid 2 submarines for Austria in SZ 18")
    assert table.game.side == "allies"
    table.refuses("bid 1 infantry for US in Washington", "H1")
    table.play("bid 1 artillery for Russia in Poland")
    assert table.prompt == "Austria-Hungary buys units"
    assert (table.at("Alsace"), table.money("germany")) == ("germany 7 infantry, 5 artillery", 35)


def test_h1_by_default_a_bid_buys_infantry_in_the_capitals_and_its_change_is_lost():
    table = Table(round=1, bid={"central": 20}).play("buy 1 infantry")
    infantry = [
        next(iter(table["units"][city].values()))["infantry"]
        for city in ("Vienna", "Berlin", "Constantinople")
    ]
    assert (infantry, table["bid"], table.money("austria")) == ([14, 15, 8], None, 23)


def test_h2_the_board_holds_600_ships():
    table = Table("germany", {"SZ 30": "russia 599 transport"}).play("buy 1 transport")
    table.refuses("buy 1 transport", "H2")


def test_h2_a_treasury_holds_a_million():
    table = Table("germany", {}, treasury={"germany": 999_999}).play("end turn")
    assert table.money("germany") == 1_000_000


def test_h2_a_turn_holds_256_flights():
    table = Table(
        "germany", {"Berlin": "germany 1 infantry, 257 fighter", "Kiel": "germany 1 infantry"}
    )
    table.play(*["move 1 fighter from Berlin to Kiel"] * 256)
    table.refuses("move 1 fighter from Berlin to Kiel", "H2")
