"""What stands out in a scenario, and the changes that the probe would try on it."""

import pytest

from petrograd.agents.behaviours import steer, watch
from petrograd.agents.behaviours.terms import ODD, vocabulary
from petrograd.envs.core.scenarios import shipped_scenarios
from petrograd.envs.registry import game_spec
from tests.probe.test_behaviours import pairing

RED_AND_WHITE = shipped_scenarios(game_spec("red-and-white"))


def examined(game, scenario=None, **changes):
    played = pairing(game, cap=40, scenario=scenario, **changes)
    tally = watch(played, range(1, 5 if game == "1914" else 21))[1]
    (setup,) = played.setups.values()
    return vocabulary(played.roster.spec), setup, tally


def odd(game, scenario=None, **changes):
    words, setup, tally = examined(game, scenario, **changes)
    return [suspect for suspect in words.suspects(setup, tally) if suspect.oddness >= ODD]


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
        ("1914", "map.values.Egypt", 15, "the value of Egypt"),
        ("1914", "map.capitals.russia", "Poland", "Poland as the capital of Russia"),
        ("1914", "control.Spain", "germany", "the occupation of Spain"),
        ("1914", "unit_types.transport.cost", 25, "the cost of transports"),
        ("1914", "unit_types.tank.attack", 6, "the attack of tanks"),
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
    ],
)
def test_a_fault_stands_out_and_its_remedy_can_be_played(game, key, value, subject):
    (suspect, *_) = [found for found in odd(game, **{key: value}) if subject in found.subject]
    assert suspect.subject not in [found.subject for found in odd(game, suspect.document)]


@pytest.mark.parametrize(("game", "scenario"), [("1914", None), ("red-and-white", "tulgas")])
def test_all_that_the_probe_may_say_can_be_read(game, scenario):
    words, setup, tally = examined(game, scenario)
    texts = [
        text
        for side in range(2)
        for text in (
            *(text for ploy in words.ploys(setup, side) for text in ploy.behaviours),
            *(habit.forbidden for habit in words.habits(setup, tally, side)),
            *(use[side] for kind in words.purchases(setup, tally) for use in kind.uses.values()),
        )
        if text
    ]
    assert len(steer(pairing(game, scenario=scenario), texts).behaviours) > 20
