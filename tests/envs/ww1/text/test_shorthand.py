"""Players' shorthand plays as the order written out, and is refused where it is unclear."""

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.names import normalized
from petrograd.envs.ww1.board import PLACES, POWERS, TERRITORIES
from petrograd.envs.ww1.text.unit_lists import read_place, read_power, read_units
from tests.envs.ww1.positions import Table, printed_rules

WHOLE_ARMY = "move 12 infantry, 2 artillery from Budapest to Serbia"
THREE = "move 3 infantry from Budapest to Serbia"
SHORT = {
    WHOLE_ARMY: [
        *("Budapest into Serbia: 12 infantry and 2 artillery", "Budapest -> Serbia", "Bud>Ser"),
        *("move all from Budapest to Serbia", "move all Budapest \u2192 Serbia", "from Bud to Ser"),
        *("send everything to Serbia from Budapest", "all inf, all of my guns Bud --> Ser"),
    ],
    THREE: [
        *("send 3 inf from Bud to Ser", "3 inf Budapest => Serbia", "Bud -> Ser with 3inf"),
        *("Bud to Ser, 3 inf", "move from Budapest to Serbia 3 inf", "Budapest: 3 inf to Serbia"),
    ],
    "move 1 transport, 1 cruiser, 1 battleship from SZ 18 to SZ 17": [
        *("18 sea zone -> 17 sea zone", "move all ships from 18 SZ to 17"),
        "1 TR 1 CA 1 dreadnought 18 -> 17",
    ],
    "move 1 transport from SZ 18 to SZ 17": ["18 -> SZ 17 all empty TRs", "#1 -> 17"],
    "load 2 infantry from Trieste into SZ 18": ["Tri -> 18: 2 inf", "load 2 inf Trieste -> SZ 18"],
    "buy 1 tank, 1 fighter, 1 submarine": ["buy 1 armor, 1 Fig, 1 SS"],
}


@pytest.mark.parametrize(
    ("typed", "clean"), [(typed, clean) for clean, forms in SHORT.items() for typed in forms]
)
def test_shorthand_plays_as_the_order_written_out(typed, clean):
    one, other = (Table().play(order) for order in (typed, clean))
    assert (one.log, str(one.game)) == (other.log, str(other.game))


def test_all_is_what_can_still_go():
    table = Table().play("Vienna -> Budapest: 2 inf", "Budapest -> Galicia")
    assert table.at("Budapest") == "austria 2 infantry"
    assert "none there that can go" in table.refuses("Budapest -> Galicia", None)
    fleet = {"SZ 9": "britain 1 cruiser, 1 transport; france 1 cruiser"}
    table = Table("britain", fleet).play("SZ 9 -> SZ 8")
    table.refuses("SZ 8 -> SZ 5", "S1")  # the cruiser could, and the transport is not left behind
    table.play("SZ 8 -> SZ 9", "SZ 9 -> SZ 8")
    assert table.at("SZ 9") == "france 1 cruiser; britain 1 transport"


def test_all_serves_for_cargo_and_new_units():
    units = {"London": "britain 1 infantry, 1 tank", "SZ 9": "britain 1 transport"}
    table = Table("britain", units).play("buy 2 inf, 1 SS", "load all from Lon into 9")
    table.play("offload all from 9 into Pic", "place all in India", "place all in SZ 9")
    assert table.at("Picardy") == "britain 1 infantry, 1 tank"
    assert table.at("India") == "britain 2 infantry"
    assert table.at("SZ 9") == "britain 1 submarine, 1 transport"


def test_units_powers_and_sides_have_their_abbreviations(petrograd):
    assert read_units(printed_rules(), "1 armor 2 Figs 3 SS 4 TRs 5 CAs 6 dreadnoughts")[:8] == [
        0,
        0,
        1,
        2,
        3,
        4,
        5,
        6,
    ]
    typed = ("AH", "RU", "GE", "FR", "UK", "OT", "IT", "US")
    assert list(map(read_power, typed)) == list(range(8))
    position = new_game("1914", changes={"treasury.GE": 9, "bid.CPs": 6}).position()
    assert (position["treasury"]["germany"], position["bid"]) == (9, {"central": 6})
    assert petrograd.json("odds", "2 inf, 1 armor, 1 Fig", "2 infan") == petrograd.json(
        "odds", "2 infantry, 1 tank, 1 fighter", "2 infantry"
    )


def test_the_start_of_a_name_is_that_place_or_is_refused_with_it():
    read = 0
    for name in TERRITORIES.names:
        for start in (name[:length] for length in range(1, len(name) + 1)):
            rivals = [
                other for other in PLACES.names if normalized(other).startswith(normalized(start))
            ]
            if start in PLACES or start in POWERS:
                continue
            try:
                assert [PLACES[read_place(start)]] == rivals
                read += 1
            except InputError as refusal:
                assert repr(name) in str(refusal) or "or another" in str(refusal)
    assert read > 2 * len(TERRITORIES)


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        *(("Meso", "Mesopotamia"), ("Sev.", "Sevastopol"), ("the Congo", "Belgian Congo")),
        *(("Mor", "Morocco"), ("Jordan", "Trans-Jordan"), ("SZ 1", "SZ 1"), ("2 sea zone", "SZ 2")),
    ],
)
def test_a_place_may_be_cut_short(typed, place):
    assert PLACES[read_place(typed)] == place


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("Bu -> Serbia", "'Bu' could be 'Budapest', 'Bulgaria' or 'Burgundy'; type more of it"),
        ("Galicia -> UK", "'UK' is a power; name a place"),
        ("Galicia -> Bosnia", "unknown place 'Bosnia'"),
        ("3 inf Budapset -> Serbia", "unknown place 'Budapset'; did you mean 'Budapest'?"),
        ("mvoe Budapest to Serbia", "unknown order 'mvoe'; did you mean 'move'?"),
        ("move all trans to SZ 19", "write it as in 'move 6 infantry from Galicia to Ukraine'"),
        ("move all but 1 inf from Bud to Ser", "write 'all', or as in 'all infantry'"),
        ("buy 1 t", "'t' could be 'tank' or 'transport'; type more of it"),
    ],
)
def test_unclear_shorthand_is_refused(order, cause):
    assert Table().refuses(order, None).endswith(cause)


def test_a_scenario_spells_its_names_and_keys_out():
    for key, meant in (("control.Meso", "Mesopotamia"), ("treas.germany", "treasury")):
        with pytest.raises(InputError, match=f"did you mean '{meant}'"):
            new_game("1914", changes={key: "russia"})
