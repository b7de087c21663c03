"""From `normal` up, an agent does what any player would see at a glance."""

import re

import pytest

from petrograd.agents import make_agent
from petrograd.envs import new_game
from petrograd.envs.ww1.board import PLACES, POWERS
from petrograd.evaluation.puzzles.solving import chance_to_fall
from tests.envs.ww1.positions import forces

# `normal` leaves the most to chance, so it is tried most often.
SEATS = [*(("normal", seed) for seed in range(3)), ("hard", 0), ("champion", 0)]


@pytest.fixture(params=SEATS, ids=lambda seat: f"{seat[0]}-{seat[1]}")
def agent(request):
    return make_agent(request.param[0], "1914", request.param[1])


@pytest.fixture(params=[False, True], ids=["full board", "bare board"])
def lay_out(request):
    """Start a turn with these units, and elsewhere the set-up's or none."""

    def lay_out(turn, units, **keys):
        placed = {place: forces(text) for place, text in units.items()}
        scenario = {"round": 5, "turn": turn, "clear_units": request.param, "units": placed}
        return new_game("1914", scenario | keys, seed=1)

    return lay_out


def play_turn(agent, game):
    power = int(game.state.power)
    while game.state.power == power and not game.over:
        game.step(agent.choose(game))
    return game.position()


def count(position, place, power):
    return sum(position["units"].get(place, {}).get(power, {}).values())


@pytest.mark.parametrize(
    ("power", "place", "capital"),
    [
        ("germany", "Picardy", "Paris"),
        ("austria", "Tuscany", "Rome"),
        ("germany", "Belarus", "Moscow"),
        ("france", "Hanover", "Berlin"),
        ("russia", "Galicia", "Vienna"),
        ("britain", "Ankara", "Constantinople"),
    ],
)
def test_a_capital_left_open_is_taken(agent, lay_out, power, place, capital):
    units = {place: f"{power} 6 infantry, 2 artillery", capital: ""}
    game = lay_out(power, units, control={place: power})
    assert play_turn(agent, game)["control"][capital] == power


@pytest.mark.parametrize(
    ("power", "capital", "friend", "enemy", "front"),
    [
        ("france", "Paris", "Bordeaux", "germany", "Picardy"),
        ("austria", "Vienna", "Bohemia", "russia", "Galicia"),
        ("germany", "Berlin", "Prussia", "france", "Hanover"),
    ],
)
def test_a_threatened_capital_is_reinforced(agent, lay_out, power, capital, friend, enemy, front):
    units = {
        front: f"{enemy} 14 infantry, 4 artillery",
        capital: f"{power} 4 infantry",
        friend: f"{power} 8 infantry",
    }
    game = lay_out(power, units, control={front: enemy})
    play_turn(agent, game)
    assert chance_to_fall(game, PLACES.index(capital), POWERS.index(power)) < 0.1


def test_the_last_guard_stays_in_a_threatened_capital(agent, lay_out):
    units = {"Picardy": "germany 5 infantry", "Paris": "france 6 infantry", "Burgundy": ""}
    control = {"Picardy": "germany", "Burgundy": "germany"}
    game = lay_out("france", units, control=control, treasury={"france": 0})
    end = play_turn(agent, game)
    # An attack on Picardy guards Paris too, since the Germans there cannot then march on.
    assert count(end, "Paris", "france") > 0 or end["control"].get("Picardy") != "germany"


def test_a_transport_keeps_away_from_an_enemy_fleet(agent, lay_out):
    units = {"SZ 2": "britain 1 transport", "Canada": "britain 2 infantry"}
    units |= {"SZ 9": "germany 4 battleship", "SZ 15": ""}
    end = play_turn(agent, lay_out("britain", units, treasury={"britain": 0}))
    for zone in ("SZ 3", "SZ 4", "SZ 7", "SZ 8", "SZ 9", "SZ 15"):
        assert "transport" not in end["units"].get(zone, {}).get("britain", {})


def test_a_transport_with_a_safe_crossing_carries_troops(agent, lay_out):
    units = {"SZ 8": "britain 3 transport, 1 cruiser", "London": "britain 14 infantry"}
    units |= {"Wales": "britain 6 infantry", "Belgium": "germany 8 infantry"}
    units |= {"SZ 5": "", "SZ 7": "", "SZ 10": ""}
    game = lay_out("britain", units, control={"Belgium": "germany"})
    play_turn(agent, game)
    assert any(re.search("Britain (loads|offloads)", line) for line in game.log())


def test_no_transport_is_bought_without_troops_to_carry(agent, lay_out):
    game = lay_out("austria", {"Galicia": "austria 4 infantry", "Ukraine": "russia 12 infantry"})
    play_turn(agent, game)
    assert not any(re.search("buys .*transport", line) for line in game.log())


@pytest.mark.parametrize(
    ("side", "units", "control"),
    [
        (
            "central",
            {"Lorraine": "germany 40 infantry, 12 artillery", "Paris": "france 3 infantry",
             "Rome": "austria 20 infantry, 4 artillery"},
            {"Lorraine": "germany", "Rome": "austria"},
        ),
        (
            "allies",
            {"Ruhr": "france 50 infantry, 15 artillery", "Berlin": "germany 3 infantry",
             "Vienna": "russia 30 infantry, 6 artillery"},
            {"Ruhr": "france", "Vienna": "russia"},
        ),
    ],
)  # fmt: skip
def test_a_won_game_is_finished(agent, side, units, control):
    placed = {place: forces(text) for place, text in units.items()}
    scenario = {"round": 12, "clear_units": True, "units": placed, "control": control}
    game, script = new_game("1914", scenario, seed=1), make_agent("script", "1914", 1)
    while not game.over and game.round < 12 + 6:
        game.step((agent if game.side == side else script).choose(game))
    assert game.winner == side


def test_a_doomed_raid_is_not_taken_to_pin_the_enemy(agent):
    """M3: the raiders must attack, and the army that kills them is then free to march."""
    units = {"Galicia": "france 16 infantry, 8 artillery", "Vienna": "austria 19 infantry"}
    scenario = {"round": 5, "clear_units": True, "control": {"Galicia": "france"}}
    scenario |= {"treasury": {"austria": 0}, "units": {p: forces(u) for p, u in units.items()}}
    game = new_game("1914", scenario, seed=1)
    play_turn(agent, game)
    assert chance_to_fall(game, PLACES.index("Vienna"), POWERS.index("austria")) < 0.1


def test_no_flier_is_bought_for_its_price_alone():
    zeppelin = {"like": "fighter", "attack": 3, "move": 4, "cost": 5}
    units = {"Berlin": forces("germany 12 infantry, 9 zeppelin")}
    scenario = {"turn": "germany", "unit_types": {"zeppelin": zeppelin}, "add_units": units}
    game = new_game("1914", scenario, seed=1)
    play_turn(make_agent("hard", "1914", 0), game)
    (bought,) = (line for line in game.log() if "Germany buys" in line)
    assert "zeppelin" not in bought
