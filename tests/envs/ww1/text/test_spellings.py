"""Orders, forces and scenarios as people type them read as the clean ones do."""

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.ww1.spec import SPEC
from petrograd.envs.ww1.text.unit_lists import read_units
from tests.envs.ww1.positions import Table, printed_rules

TYPED = """Game\xa0= 1914
Round = "5"
turn = \u201cAustria-Hungary\u201d
us at war = Yes
[Option]
Revolution Neighbors = 2.0
sub-submerge = Before Fire
[unit types.Tanks]
Defense = " 2 "
[Treasuries]
U.K. = "1,000"
[Bids]
Central Powers = 3
[map]
add border = [the Ruhr, Tyrol]
[unit.sea zone 9]
UK = { U-boats = 2, Transport = 1 }
[cargo]
zone = 9
transport = England
units.French.inf = 1
""".replace("U.K.", '"U.K."')
CLEAN = {
    "round": 5,
    "us_at_war": True,
    "options": {"revolution_neighbours": 2, "sub_submerge": "before_fire"},
    "unit_types": {"tank": {"defence": 2}},
    "treasury": {"britain": 1000},
    "bid": {"central": 3},
    "map": {"add_borders": [["Ruhr", "Tyrolia"]]},
    "units": {"SZ 9": {"britain": {"submarine": 2, "transport": 1}}},
    "cargo": [{"zone": "SZ 9", "transport": "britain", "units": {"france": {"infantry": 1}}}],
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_typed_scenario_is_the_clean_one(tmp_path, encoding):
    (tmp_path / "a.toml").write_text(TYPED, encoding, newline="\r\n")
    assert load_setup(SPEC, tmp_path / "a.toml").document == load_setup(SPEC, CLEAN).document


def test_a_change_finds_its_key_under_any_name():
    changes = {"Bids.Entente": "2", "treasury.UK": 7, "options.revolution": False}
    document = load_setup(SPEC, " EVEN-Scripts ", changes).document
    assert (document["bid"], document["treasury"]) == ({"allies": 2}, {"britain": 7})
    assert document["options"] == {"revolution": "off"}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"revolution": "off"}, "did you mean 'options.revolution'?"),
        ({"options.revolution": True}, "choose from printed, errata, off"),
        ({"treasury.turky": 1}, "treasury: unknown power 'turky'; did you mean 'ottoman'?"),
        ({"bid.allies": 1, "bid.entente": 2}, "'allies' is given twice"),
        ({"units.SZ 31": {}}, "units: unknown place 'SZ 31'; did you mean 'SZ "),
    ],
)
def test_a_wrong_change_names_its_scenario_its_place_and_a_valid_name(changes, cause):
    with pytest.raises(InputError, match=r"^even \(with the changes\): ") as refusal:
        load_setup(SPEC, "even", changes)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("key", "value", "others"),
    [
        ("control.Poland", "germany", {"add_units.Poland.germany.infantry": 1}),
        ("us_at_war", False, {"round": 4}),
        ("treasury.russia", 9, {"armistice": True}),
        ("map.add_bases", ["Kiel", "SZ 10"], {}),
        ("options.revolution_neighbours", 2, {"options.revolution": "off"}),
        ("armistice_declined", True, {"options.revolution": "off"}),
        ("victory.central.by_revolution", True, {"armistice_declined": True}),
        ("options.tournament_setup", True, {"clear_units": True}),
        ("options.tournament_victory", True, {"victory.central.one_of": "London"}),
    ],
)
def test_a_key_without_effect_draws_a_warning(caplog, key, value, others):
    load_setup(SPEC, None, others)
    assert not caplog.messages
    load_setup(SPEC, None, {key: value} | others)
    (warning,) = caplog.messages
    assert f"{key} has no effect" in warning


def test_nothing_is_said_of_a_shipped_scenario_or_of_one_that_a_program_made(caplog):
    for name in shipped_scenarios(SPEC):
        load_setup(SPEC, name)
    new_game("1914", {"round": 4, "us_at_war": False})
    assert not caplog.messages


@pytest.mark.parametrize(
    "text",
    [
        "12 INFANTRY,1 Artillery.",
        "twelve infantrymen and a gun",
        "\u201c12\xa0inf. + 1 arty\u201d",
        "12inf1art",
        "12 \xd7 infantry / 1x artillery",
        "infantry x12; artillery: 1",
        "10 inf, 1 art, and two infantry, 0 tanks,",
    ],
)
def test_a_force_is_read_however_it_is_typed(text):
    assert read_units(printed_rules(), text)[:8] == [12, 1, 0, 0, 0, 0, 0, 0]


def test_a_comma_within_a_number_parts_nothing():
    assert read_units(printed_rules(), "1,200 infantry,300 tanks")[:3] == [1200, 0, 300]


@pytest.mark.parametrize(
    "text", ["1,5 infantry", "2 infantry 3", "2-3 infantry", "1.200 infantry", "1 loaded transport"]
)
def test_an_unclear_force_is_refused(text):
    with pytest.raises(InputError):
        read_units(printed_rules(), text)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Purchase: two tanks!", "buy 2 tank"),
        (
            "\u201cMOVE 2 inf to Hanover from the Ruhr.\u201d",
            "move 2 infantry from Ruhr to Hanover",
        ),
        ("march 2 inf from Ruhr \u2192 Hanover", "move 2 infantry from Ruhr to Hanover"),
        ("sail a u-boat from sea\xa0zone 05 to 6", "move 1 submarine from SZ 5 to SZ 6"),
        ("End my turn", "end turn"),
    ],
)
def test_a_typed_order_is_the_clean_one(typed, clean):
    one, other = (Table("germany").play(order).game for order in (typed, clean))
    assert str(one) == str(other) != str(Table("germany").game)


def test_a_move_may_name_a_ship_which_is_not_the_zone_of_that_number():
    units = {"London": "britain 1 infantry", "SZ 9": "britain 1 transport"}
    table = Table("britain", units).play("move 1 infantry from London to #1")
    assert table["cargo"][0]["zone"] == "SZ 9"
    assert "write it as in" in table.refuses(f"move ship {10**12} to SZ 8", None)
    assert "move units in" in table.refuses("attack Kiel with 1 infantry", None)
