"""A scenario's units are those that its author meant, or the author is told."""

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.documents import warn_once
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.ww1.scenario.starting_units import restated
from petrograd.envs.ww1.spec import SPEC
from petrograd.evaluation import play_ladder, play_sweep
from tests.envs.ww1.positions import forces, loaded, saved

BATTLESHIP = {"SZ 20": forces("ottoman 1 battleship")}
REPLACED = "`units` replaces printed units: in SZ 20, ottoman 2 cruisers."


@pytest.fixture(autouse=True)
def nothing_said_yet():
    warn_once.cache_clear()


def units(scenario=None, **changes):
    return new_game("1914", scenario, changes=changes).position()["units"]


def test_units_are_added_and_removed_and_the_rest_stay(caplog):
    game = new_game(
        "1914", {"add_units": BATTLESHIP, "remove_units": {"Rome": forces("italy 3 infantry")}}
    )
    assert game.position()["units"] == units() | {
        "SZ 20": forces("ottoman 2 cruiser, 1 battleship"),
        "Rome": forces("italy 3 infantry, 2 artillery"),
    }
    assert loaded(saved(game)).position() == game.position()
    assert not caplog.messages


def test_units_comes_first_and_a_change_overrides_a_count():
    scenario = {
        "remove_units": {"Ruhr": forces("germany 1 tank, 1 infantry")},
        "add_units": {"Ruhr": forces("germany 2 tank")},
        "units": {"Ruhr": forces("germany 4 infantry")},
    }
    assert units(scenario)["Ruhr"] == forces("germany 3 infantry, 1 tank")
    more = {"Add Units.the ruhr.GE.armor": 5}
    assert units(scenario, **more)["Ruhr"] == forces("germany 3 infantry, 4 tank")


def test_a_restated_place_is_not_added_to_again():
    scenario = {"add_units": BATTLESHIP | {"Ruhr": forces("germany 1 tank")}}
    document = restated(load_setup(SPEC, scenario).document, BATTLESHIP)
    assert units(document) == units(scenario) | BATTLESHIP


@pytest.mark.parametrize(
    ("key", "count", "cause"),
    [
        ("remove_units.Rome.italy.infantry", 7, "cannot remove 7, since it has 6 there"),
        ("remove_units.Rome.italy.infantry", 6, "no infantry (U11)"),
        ("remove_units.Rome.france.infantry", 1, "since it has 0 there"),
        ("add_units.Rome.italy.cruiser", 1, "add_units.Rome.italy: no cruiser can stand there"),
        ("add_units.SZ 17.italy.cruiser", 600, "600 ships at most"),
    ],
)
def test_an_impossible_change_is_refused(key, count, cause):
    with pytest.raises(InputError) as refusal:
        units(**{key: count})
    assert cause in str(refusal.value)


@pytest.mark.parametrize("count", ['"+2"', "+2", "' +2'", "+2.0", "-2", '"-0"', "\u201c+2\u201d"])
@pytest.mark.parametrize("key", ["units", "add_units", "remove_units"])
def test_a_signed_count_is_refused_wherever_it_is_typed(petrograd, tmp_path, key, count):
    (tmp_path / "a.toml").write_text(
        f'game = "1914"\n{key}.Berlin.germany = {{infantry={count}}}', "utf-8"
    )
    pair, agents = f"{key}.Berlin.germany.infantry={count}", ("1914", "random", "random")
    for command in (
        ("check", tmp_path / "a.toml"),
        ("match", *agents, "--set", pair),
        ("sweep", *agents, "--vary", f"{pair},5"),
    ):
        assert "has a sign; write a plain count, under `add_units`" in petrograd.refusal(*command)


@pytest.mark.parametrize(
    "key",
    [
        *("treasury.germany", "bid.allies", "round", "options.us_entry_round", "map.values.Ruhr"),
        *("unit_types.tank.cost", "unit_types.tank.attack", "damaged.SZ 9.britain"),
    ],
)
def test_no_other_amount_takes_a_sign(petrograd, key):
    refusal = petrograd.refusal("odds", "1 inf", "1 inf", "--set", f"{key}=+1")
    assert f"{key}: '+1' has a sign" in refusal


def test_replaced_units_are_named_once_however_the_scenario_came(caplog, tmp_path):
    (tmp_path / "a.toml").write_text('[units."SZ 20"]\nottoman = { battleship = 1 }')
    for _ in range(2):
        units({"units": BATTLESHIP})
        units(tmp_path / "a.toml")
        units("even", **{"units.SZ 20.ottoman.cruiser": 1})
    assert [REPLACED in message for message in caplog.messages] == [True] * 3


def test_nothing_is_said_where_nothing_is_lost_or_a_whole_position_is_meant(caplog):
    game = new_game("1914", {"units": {"SZ 20": forces("ottoman 2 cruiser, 1 battleship")}})
    loaded(saved(game))
    units(game.position(), **{"units.SZ 20.ottoman.cruiser": 0})
    units({"options": {"tournament_setup": True}, "units": {"Rhodesia": {}}})
    for seed in range(10):
        units(f"generated:{seed}")
    assert not caplog.messages


def test_a_long_list_of_replaced_units_is_cut_short(caplog):
    units({"units": {place: {} for place in list(units())[:30]}})
    (message,) = caplog.messages
    assert message.count("; in ") == 8 and "those of 21 more places" in message


def test_reports_say_what_was_replaced(tmp_path):
    terms = {"games": 2, "max_rounds": 1}
    vary = {"units.SZ 20.ottoman.cruiser": [0, 1, 2]}
    sweep = play_sweep("1914", "random", "random", vary, out=tmp_path / "a", **terms)
    (warning,) = sweep["warnings"]
    points = " and ".join(f"units.SZ 20.ottoman.cruiser={count}" for count in (0, 1))
    assert warning.startswith(f"At {points}, {REPLACED}")
    scenario = {"units": BATTLESHIP}
    play_ladder("1914", ["random", "script"], scenario=scenario, out=tmp_path / "b", **terms)
    for folder in "ab":
        assert "ottoman 2 cruisers" in (tmp_path / folder / "report.html").read_text("utf-8")


def test_check_shows_the_differences_from_the_printed_game(petrograd, tmp_path):
    (tmp_path / "a.toml").write_text(
        """game = "1914"
        options.revolution = "off"
        unit_types.tank = { cost = 5, move = 1 }
        map.add_borders = ["Berlin", "Denmark"]
        treasury = { germany = 47, italy = 14 }
        units."SZ 20".ottoman.battleship = 1
        remove_units.Rome.italy.infantry = 3"""
    )
    rules = [
        '  options.revolution = "off", in place of "printed"',
        "  unit_types.tank.cost = 5, in place of 6",
        '  map.add_borders = [["Berlin", "Denmark"]]',
    ]
    assert petrograd.text("check", tmp_path / "a.toml").split("\n\n")[-1].splitlines() == [
        "This scenario, compared with the printed game:",
        *rules,
        "  treasury.germany = 47, in place of 35",
        "  Rome: italy 3 infantry, 2 artillery, in place of italy 6 infantry, 2 artillery",
        "  SZ 20: ottoman 1 battleship, in place of ottoman 2 cruisers",
    ]
    new_game("1914", tmp_path / "a.toml").save(tmp_path / "a.json")
    assert petrograd.text("check", tmp_path / "a.json").split("\n\n")[-1].splitlines() == [
        "Its rules, compared with the printed game:",
        *rules,
    ]
    standard = SPEC.scenario_folder / "standard.toml"
    assert petrograd.text("check", standard).endswith("  no differences\n")
