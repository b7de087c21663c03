"""Endings, summaries, the rules and the quick battle, as the server words them."""

import re

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.red_and_white.scenario.points import army_points
from petrograd.envs.red_and_white.scenario.quick_battle import FAIR, UNITS, quick_battle
from petrograd.envs.ww1.rules.refusals import REASONS
from petrograd.web.rules_page import rules_html
from tests.envs.ww1.positions import forces
from tests.web.client import POLAND
from tests.web.site import CATALOGUE

WAR, TABLE = (CATALOGUE[game].presenter for game in ("1914", "red-and-white"))


def held_by_germany(place):
    armies = forces("germany 30 infantry; russia 0 infantry, 0 artillery")
    return {f"control.{place}": "germany", f"units.{place}": armies}


def ended(scenario, changes=None):
    game = new_game("1914", scenario, changes=changes, seed=1)
    while not game.over:
        game.order("end turn")
    return game


def test_a_lost_eastern_front_says_what_was_missing_to_the_side_that_lost():
    """H21 R2 R4"""
    game = ended("eastern-front")
    assert WAR.ending(game, "central").startswith("You needed the revolution, but held none of")
    assert "You held out to the end of round 4" in WAR.ending(game, "allies")
    conquest = held_by_germany("Moscow")
    assert "taking Moscow prevented it" in WAR.ending(ended("eastern-front", conquest), "central")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"control": {"Paris": "germany", "Rome": "austria"}}, "You still held Paris and Rome"),
        ({"options": {"max_rounds": 1}}, "neither side reached its war aims"),
        ({"victory": {"central": {"income": 20}}}, "where 20 wins"),
    ],
)
def test_every_other_ending_of_1914_has_its_reason(keys, words):
    """W4 W6 H28"""
    assert words in WAR.ending(ended({"clear_units": True} | keys), "central")


def test_a_battle_decided_on_points_gives_the_viewers_score_first():
    """W3"""
    game = new_game("red-and-white", "the-mill-bridge", seed=1, changes={"turns": 1})
    while not game.over:
        game.order("end step")
    assert re.search(r"You scored 0 points.*White scored 7 points", TABLE.ending(game, "red"))


def test_war_aims_that_no_road_leads_to_are_not_shown():
    def shown(scenario):
        aims = WAR.setup_view(new_game("1914", scenario))["aims"]
        return [aim["by_goals"] for aim in aims.values()]

    assert shown("eastern-front") == [False, False]
    assert shown("standard") == shown("race-to-revolution") == [True, True]


def test_only_a_move_that_could_forfeit_the_revolution_says_so():
    """R4"""

    def forfeits(scenario):
        game = new_game("1914", scenario, changes=held_by_germany("Belarus") | {"turn": "germany"})
        game.order("done")
        moves = WAR.queries["destinations"](game, {"place": "Belarus"})["moves"]
        return [move["place"] for move in moves if move.get("forfeit")]

    assert (forfeits("eastern-front"), forfeits("standard")) == (["Moscow"], [])


def test_the_summary_tells_of_land_lost_without_a_fight(client):
    client.begin(scenario=POLAND | {"turn": "russia"})
    at = client.order("move 1 infantry from Poland to Prussia", "end turn")["at"]
    lines = client.get(f"summary/0/{at}")["result"]
    assert "Russia takes Prussia from Germany without a fight." in lines


def test_a_power_with_nothing_to_do_leaves_no_trace_in_the_log():
    log = "\n".join(ended("eastern-front").log())
    assert "Round 4, Russia" in log and not re.search("France|Italy|collects 0", log)


def test_submarine_warfare_is_offered_only_with_submarines():
    fleet = POLAND | {"units": {"SZ 10": forces("germany 1 submarine")}}
    offers = [WAR.queries["choices"](new_game("1914", each), {}) for each in (POLAND, fleet)]
    assert [offer["submarine_warfare"] for offer in offers] == [False, True]


@pytest.mark.parametrize(
    ("order", "allowed"),
    [
        ("buy 1 tank", "tanks are on sale from round 4"),
        ("buy 9 infantry", "it costs 27 IPCs, of 26 in hand"),
        ("move 1 infantry from Vienna to Berlin", "Vienna borders Bohemia"),
    ],
)
def test_a_refusal_says_what_would_be_allowed(order, allowed):
    with pytest.raises(InputError, match=allowed):
        new_game("1914").order(order)


def test_every_rule_that_a_refusal_cites_is_in_the_page_and_is_cited_once():
    html = rules_html(WAR.rules_page)
    for rule, reason in REASONS[1:]:
        assert f"<td>{rule}</td>" in html and not re.search(r"\([A-Z]\d+\)", reason)
    assert "<a " not in html


def test_an_armys_risk_of_breaking_shows_before_it_breaks():
    """Y3"""
    changes = {f"red.{name}.stands": 4 for name in ("Militia", "Red Guards", "Sailors")}
    game = new_game("red-and-white", TABLE.lobby.first_game.scenario, changes=changes)
    scores = TABLE.view(game)["scores"]
    assert (scores["red"]["breaking"], scores["white"]["breaking"]) == (
        "10% to break",
        "tests from 50%",
    )


@pytest.mark.parametrize("side", ["red", "white"])
@pytest.mark.parametrize(
    "owned", [{"Infantry": 2}, {"Cavalry": 3, "Tank": 2}, dict.fromkeys(UNITS, 1), {"Infantry": 16}]
)
def test_a_quick_battle_has_the_units_owned_and_an_enemy_of_equal_points(side, owned):
    scenario = quick_battle(side, owned, 5)
    low, high = sorted(army_points(new_game("red-and-white", scenario).setup.document).values())
    assert high - low <= max(1, FAIR * high)
    troops = sorted(unit["type"] for unit in scenario[side].values() if unit["type"] != "leader")
    assert troops == sorted(UNITS[name]["type"] for name in owned for _ in range(owned[name]))


@pytest.mark.parametrize(
    ("owned", "why"), [({"Infantry": 1}, "2 to 16"), ({"Tank": 3}, "infantry or")]
)
def test_a_collection_that_cannot_fight_a_battle_is_told_why(owned, why):
    with pytest.raises(InputError, match=why):
        quick_battle("red", owned, 1)
