"""What stands out in a scenario, and the changes that the probe would try on it."""

import pytest

from petrograd.agents.behaviours import steer, watch
from petrograd.agents.behaviours.interface import ODD, behaviours_of
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.registry import game_spec
from tests.agents.behaviours.test_behaviours import pairing

RED_AND_WHITE = shipped_scenarios(game_spec("red-and-white"))
GERMAN_LAND = ("Ruhr", "Kiel", "Hanover", "Munich", "Silesia", "Prussia", "Alsace")
WEST_WALL = [["Alsace", "Lorraine"], ["Alsace", "Belgium"], ["Alsace", "Switzerland"]]
HORDE = {f"Draft {n}": {"type": "infantry", "at": [2, 2.5 * n]} for n in range(1, 14)}


def examined(game, scenario=None, **changes):
    played = pairing(game, cap=40, scenario=scenario, **changes)
    stats = watch(played, range(1, 5 if game == "1914" else 21))[1]
    (setup,) = played.setups.values()
    return behaviours_of(played.registry.spec), setup, stats


def odd(game, scenario=None, **changes):
    behaviours, setup, stats = examined(game, scenario, **changes)
    return [suspect for suspect in behaviours.suspects(setup, stats) if suspect.oddness >= ODD]


@pytest.mark.parametrize(
    ("game", "scenario"), [("1914", None), *(("red-and-white", name) for name in RED_AND_WHITE)]
)
def test_nothing_stands_out_in_a_shipped_scenario(game, scenario):
    assert [suspect.subject for suspect in odd(game, scenario)] == []


@pytest.mark.parametrize(
    ("game", "key", "value", "subject"),
    [
        ("1914", "map.add_borders", [["Vienna", "Rome"]], "the border between Rome and Vienna"),
        ("1914", "map.add_coasts", [["Berlin", "SZ 8"]], "the coast between Berlin and SZ 8"),
        ("1914", "map.remove_borders", WEST_WALL, "Alsace to Lorraine"),
        ("1914", "map.remove_borders", [["Rome", "Naples"], ["Rome", "Tuscany"]], "Rome to"),
        ("1914", "map.values", dict.fromkeys(GERMAN_LAND, 9), "the income of Germany"),
        ("1914", "units", {t: {"germany": {"infantry": 22}} for t in GERMAN_LAND}, "large army"),
        ("1914", "units.Paris", {}, "the garrison of Paris"),
        ("1914", "armistice", True, "Russia out of the war"),
        ("1914", "options.us_entry_round", 1, "us_entry_round"),
        ("1914", "map.add_borders", [["London", "Picardy"]], "between London and Picardy"),
        (
            "1914",
            "unit_types.tank",
            {"attack": 6, "defence": 5},
            "attack with the defence of tanks",
        ),
        ("1914", "map.values.Egypt", 15, "the value of Egypt"),
        ("1914", "map.capitals.russia", "Poland", "Poland as the capital of Russia"),
        ("1914", "control.Spain", "germany", "the occupation of Spain"),
        ("1914", "unit_types.transport.cost", 25, "the cost of transports"),
        ("1914", "unit_types.tank.attack", 6, "the attack with the defence of tanks"),
        ("1914", "treasury.germany", 0, "the treasury of Germany"),
        ("1914", "bid.allies", 60, "the bid of the Allies"),
        ("1914", "units.Kiel.germany.infantry", 40, "the starting force of Germany in Kiel"),
        ("1914", "victory.central.count", 1, "the victory condition of the Central Powers"),
        ("1914", "options.us_entry_round", 40, "us_entry_round"),
        ("1914", "options.revolution_neighbours", 1, "revolution_neighbours"),
        ("1914", "options.max_rounds", 3, "the round limit"),
        ("red-and-white", "objectives.Water tower.value", 9, "the objective Water tower"),
        ("red-and-white", "turns", 2, "the turn limit"),
        ("red-and-white", "tables.fire.hmg.dice", 8, "the firepower of the weapon hmg"),
        ("red-and-white", "tables.fire.rifles.long", 60, "the range of the weapon rifles"),
        ("red-and-white", "tables.vehicles.armoured_car.points", 12, "of the armoured car"),
        ("red-and-white", "tables.saves.hard_cover.bullet", 9, "the save for hard cover"),
        ("red-and-white", "tables.morale.raw", 1, "the morale figure for raw"),
        ("red-and-white", "tables.morale.regular", 2, "the morale figure for regular"),
        ("red-and-white", "tables.morale", {"raw": 1, "regular": 2, "elite": 3}, "morale table"),
        ("red-and-white", "tables.morale.casualties", [6, 7, 8], "penalty for casualties"),
        ("red-and-white", "tables.army_morale.shares", [10, 15, 20, 30], "the army morale table"),
        ("red-and-white", "tables.army_morale.breaks_on", [10] * 4, "the army morale table"),
        ("red-and-white", "tables.exposed_bonus", 5, "exposed targets"),
        (
            "red-and-white",
            "tables.fire.hmg",
            {"dice": 1, "short_hit": 10},
            "weakness of the weapon",
        ),
        ("red-and-white", "tables.fire.rifles", {"short": 2, "long": 4}, "short reach"),
        ("red-and-white", "terrain", [{"kind": "water", "area": [22, 0, 25, 36]}], "the water"),
        ("red-and-white", "terrain", [{"kind": "trench", "area": [26, 0, 45, 36]}], "the trench"),
        ("red-and-white", "white", HORDE, "the size of White's army"),
    ],
)
def test_a_fault_stands_out_and_its_remedy_can_be_played(game, key, value, subject):
    (suspect, *_) = [found for found in odd(game, **{key: value}) if subject in found.subject]
    assert suspect.subject not in [found.subject for found in odd(game, suspect.document)]


@pytest.mark.parametrize(
    ("kind", "key", "value"),
    [("infantry", "move", 3), ("artillery", "attack", 6), ("artillery", "cost", 1)],
)
def test_an_odd_unit_does_not_make_its_peers_look_odd(kind, key, value):
    found = odd("1914", **{f"unit_types.{kind}.{key}": value})
    assert [s.subject for s in found if s.family == "unit types"] == [f"the {key} of {kind}"]


@pytest.mark.parametrize(
    ("kind", "key", "value"), [("tank", "cost", 4), ("cruiser", "cost", 4), ("tank", "attack", 6)]
)
def test_a_bargain_does_not_make_a_peer_look_poor(kind, key, value):
    found = odd("1914", **{f"unit_types.{kind}.{key}": value})
    assert all(kind in suspect.subject for suspect in found if suspect.family == "unit types")


def test_an_objective_that_nobody_takes_is_tried_as_a_rule_that_never_matters():
    def idle(**changes):
        behaviours, setup, stats = examined("red-and-white", **changes)
        return [
            rule.subject for rule in behaviours.rule_changes(setup, stats) if rule.oddness >= ODD
        ]

    assert idle() == []
    lake = [{"kind": "water", "area": [16, 28, 32, 36]}]
    assert "the objective Buoy" in idle(terrain=lake, **{"objectives.Buoy": {"at": [24, 36]}})


@pytest.mark.parametrize(
    ("game", "key", "value", "names"),
    [
        ("1914", "map.add_borders", [["Vienna", "Rome"]], {"Vienna", "Rome"}),
        ("1914", "map.values.Egypt", 15, {"Egypt"}),
        ("1914", "units.Paris", {}, {"Paris"}),
        ("red-and-white", "objectives.Water tower.value", 9, {"Water tower"}),
    ],
)
def test_a_suspect_names_the_places_that_it_concerns(game, key, value, names):
    assert names in [set(suspect.about) for suspect in odd(game, **{key: value})]


@pytest.mark.parametrize(("game", "scenario"), [("1914", None), ("red-and-white", "tulgas")])
def test_all_that_the_probe_may_say_can_be_read(game, scenario):
    behaviours, setup, stats = examined(game, scenario)
    purchases = behaviours.purchases(setup, stats) if game == "1914" else ()
    texts = [
        text
        for side in range(2)
        for text in (
            *(text for variant in behaviours.variants(setup, side) for text in variant.behaviours),
            *(habit.forbidden for habit in behaviours.habits(setup, stats, side)),
            *(use[side] for kind in purchases for use in kind.uses.values()),
        )
        if text
    ]
    assert len(steer(pairing(game, scenario=scenario), texts).behaviours) > 20
