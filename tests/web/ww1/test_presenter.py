"""What the page is told about 1914, and that the engine accepts whatever it offers."""

import json
import random
import re

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.recording import restored
from petrograd.envs.ww1.analysis.rule_notes import RULES
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import Question
from tests.envs.ww1.house_rules import HOUSE_RULES
from tests.envs.ww1.positions import Table, aboard
from tests.envs.ww1.rules_page import page
from tests.web.client import tasks_of
from tests.web.site import CATALOGUE

ENTRY = CATALOGUE["1914"]
PRESENTER = ENTRY.presenter
EVERYTHING = {choice.id for choice in PRESENTER.lobby.automatic_choices}


def ask(game, query, **arguments):
    return json.loads(json.dumps(PRESENTER.queries[query](game.with_fresh_dice(0), arguments)))


def ways(game, place, **arguments):
    found = ask(game, "destinations", place=place, **arguments)["moves"]
    return {way["place"]: way for way in reversed(found)}


def moving(*arguments, **keys):
    return Table(*arguments, **keys).play("done").game


def play(game, *orders, dice=()):
    """Gives the step's rule notes and marks."""
    before, known = game.copy(), len(game.events)
    game.force_dice(dice)
    for order in orders:
        game.order(order)
    events = game.events[known:]
    return PRESENTER.rule_notes(before, game.copy(), events), PRESENTER.marks(before, events)


def corrected(game, **change):
    return restored(game.spec, game.setup, PRESENTER.correct(game.copy(), change))


def offered_orders(game, choices, chance):
    """One of the things that the page would let a player do now."""
    question = Question(game.state.question)
    if question == Question.BID:
        offers = ask(game, "bids", place=chance.choice(choices["places"]))
        return chance.choice(offers)["orders"] if offers else ["done"]
    if question == Question.PURCHASE:
        kinds = [kind for kind, refusal in choices["barred"].items() if not refusal]
        return [f"buy 1 {chance.choice(kinds)}"] if kinds else ["done"]
    if question == Question.MOVE:
        if not choices["unfinished"] and (not choices["movable"] or chance.random() < 0.12):
            return ["done"]
        place = chance.choice(choices["movable"])
        reach = ask(game, "destinations", place=place)
        if chance.random() < 0.3:
            chosen = [chance.randint(0, count) for count in reach["chosen"]]
            reach = ask(game, "destinations", place=place, chosen=chosen)
        bold = [way for way in reach["moves"] if way["battle"]] or reach["moves"]
        return chance.choice(bold)["orders"] if bold else []
    if question == Question.ATTACKS:
        aims = [f"hold fire in {gun['zone']}" for gun in choices["bombardments"][:1]]
        return [*aims, *(b["order"] for b in choices["battles"] if b["order"]), "done"]
    if question == Question.NEXT_BATTLE:
        due = [battle["place"] for battle in choices["battles"] if not battle["refusal"]]
        return [f"fight {chance.choice(due)}"]
    if question == Question.PLACEMENT:
        sites = [(kind, site) for kind, places in choices["sites"].items() for site in places]
        if sites and chance.random() < 0.7:
            return ["place 1 {} in {}".format(*chance.choice(sites))]
        return choices["closing"]
    offers = choices["answers"] + choices.get("pieces", [])
    return chance.choice([offer for offer in offers if not offer.get("refusal")])["orders"]


def wander(seed, rounds, **scenario):
    """Play at random by what is offered. Any refusal raises. Gives the questions met."""
    game, chance = new_game("1914", {"game": "1914", **scenario}, seed), random.Random(seed)
    met, last = set(), game.round + rounds
    while game.round < last and not game.over:
        met.add(Question(game.state.question))
        orders = offered_orders(game, ask(game, "choices"), chance)
        _, marks = play(game, *orders)
        json.dumps([PRESENTER.view(game.copy()), marks])
    return met


def test_the_engine_accepts_whatever_the_page_offers():
    met = wander(3, 3, round=4, bid={"central": 10, "allies": 20})
    assert met >= set(Question) - {
        Question.NOTHING,
        Question.EXCHANGE,
        Question.TAKER,
        Question.ARMISTICE,
    }


def test_the_engine_accepts_whatever_the_page_offers_under_house_rules():
    met = wander(3, 3, **HOUSE_RULES, bid={"central": 10})
    assert met >= {Question.BID, Question.CASUALTIES, Question.SHIP_HITS, Question.SUBMERGE}


def test_a_new_kind_can_be_corrected_on_land_and_at_sea():
    game = new_game("1914", HOUSE_RULES, 0)
    units = {"germany": {"cavalry": 2}}
    assert corrected(game, place="Kiel", units=units).position()["units"]["Kiel"] == units
    liner = {
        "power": "germany",
        "kind": "liner",
        "cargo": [{"power": "germany", "kind": "cavalry"}],
    }
    liner["cargo"] *= 3
    assert corrected(game, place="SZ 11", ships=[liner]).position()["cargo"][0]["units"] == {
        "germany": {"cavalry": 3}
    }
    liner["cargo"] += liner["cargo"][:1]
    with pytest.raises(InputError, match="a liner carries 3 units"):
        corrected(game, place="SZ 11", ships=[liner])


def test_a_power_enters_the_war_when_a_correction_puts_its_enemy_in_its_land():  # H25
    game = new_game("1914", HOUSE_RULES, 0)
    units = {"italy": {"infantry": 1}, "austria": {"infantry": 1}}
    powers = PRESENTER.view(corrected(game, place="Venice", units=units))["powers"]
    assert (powers["italy"]["at_war"], powers["ottoman"]["at_war"]) == (True, False)


def test_destinations_are_the_legal_ones_and_the_rest_say_why_not():
    game = moving("germany", {"Poland": "germany 3 infantry; russia 2 infantry"})
    reach = ask(game, "destinations", place="Poland")
    assert {way["place"] for way in reach["moves"]} == {"Prussia", "Silesia"}
    assert reach["barred"]["Belarus"].startswith("From a contested territory, land units may go")
    assert reach["barred"]["SZ 12"] == "There is no transport in that sea zone (rule S5)"


def test_fighters_alone_fly_farther():
    units = {"Berlin": "germany 2 infantry, 1 fighter", "Poland": "germany 1 infantry"}
    game = moving("germany", units, control={"Poland": "germany"})
    assert "Poland" not in ways(game, "Berlin")
    assert list(ways(game, "Berlin", chosen=[0, 1])) == ["Poland"]


def test_one_way_loads_sails_and_lands_and_counts_the_mines():
    units = {"London": "britain 5 infantry, 2 artillery", "SZ 9": "britain 1 transport"}
    game = moving("britain", units)
    way = ways(game, "London")["Kiel"]
    assert (way["label"], way["mines"]) == ("Ship 1 infantry, 1 artillery by SZ 10", 1)
    assert way["effects"] == ["Taken without a fight."]
    play(game, *way["orders"], "end turn", dice=[6])
    assert game.position()["units"]["Kiel"] == {"britain": {"infantry": 1, "artillery": 1}}


def test_a_particular_transport_and_a_route_can_be_chosen():
    units = {"London": "britain 2 infantry", "SZ 9": "britain 1 transport; france 1 transport"}
    game = moving("britain", units)
    loads = [
        w["orders"]
        for w in ask(game, "destinations", place="London")["moves"]
        if w["how"] == "load"
    ]
    assert ["load 2 infantry from London into ship 1"] in loads
    assert ways(game, "SZ 9", via="SZ 10")["SZ 5"]["mines"] == 1
    assert ways(game, "SZ 9")["SZ 5"]["mines"] == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"place": "Atlantis"},
        {"place": "Vienna", "chosen": [99, 0]},
        {"place": "Vienna", "x": 1},
    ],
)
def test_a_wrong_selection_is_refused(arguments):
    with pytest.raises(InputError):
        ask(moving(round=1), "destinations", **arguments)


def test_a_scenarios_own_borders_are_shown_and_played():
    changes = {"add_borders": [["Vienna", "Rome"]], "remove_borders": [["Vienna", "Bohemia"]]}
    game = moving(map=changes)
    for near in (PRESENTER.setup_view(game)["places"]["Vienna"]["near"], ways(game, "Vienna")):
        assert "Rome" in near and "Bohemia" not in near


def test_an_optional_attack_is_never_left_to_routine():
    units = {"Poland": "germany 3 infantry; russia 2 infantry"}
    game = Table("germany", units).play("done", "done").game
    assert PRESENTER.automatic_order(game, EVERYTHING) is None
    assert [battle["order"] for battle in ask(game, "choices")["battles"]] == ["attack Poland"]


def test_while_moving_the_battles_that_must_be_fought_are_told_from_the_rest():
    units = {"Poland": "germany 3 infantry; russia 2 infantry", "Ruhr": "germany 2 infantry"}
    game = Table("germany", units).play("move 2 infantry from Ruhr to Holland").game
    orders = {battle["place"]: battle["order"] for battle in ask(game, "choices")["battles"]}
    assert orders == {"Holland": None, "Poland": "attack Poland"}


def test_compulsory_battles_need_no_click_unless_the_player_aims_the_guns():
    units = {"Smyrna": "ottoman 1 infantry", "SZ 19": "britain 1 transport, 1 battleship"}
    table = Table("britain", units, cargo=[aboard("SZ 19", "britain", "britain 1 infantry")])
    game = table.play("offload 1 infantry from SZ 19 into Smyrna", "done").game
    assert PRESENTER.automatic_order(game, EVERYTHING) == "done"
    assert PRESENTER.automatic_order(game, set()) is None


def test_a_power_with_no_money_is_not_asked_to_buy_unless_it_could_start_submarine_warfare():
    def asked(units):
        game = Table("germany", units, treasury={"germany": 2}).game
        return PRESENTER.automatic_order(game, EVERYTHING)

    assert asked({}) == "end turn"
    assert asked({"Berlin": "germany 1 infantry"}) == "done"
    assert asked({"SZ 7": "germany 1 submarine"}) is None


def test_the_revolution_panel_names_the_territories_that_count():
    control = dict.fromkeys(("Livonia", "Belarus", "Finland"), "germany")
    units = {"Ukraine": "austria 1 infantry; russia 1 infantry", "SZ 21": "russia 1 cruiser"}
    game = Table("germany", units, control=control).game
    panel = PRESENTER.view(game)["revolution"]
    assert [t for t, met in panel["neighbours"]["places"].items() if met] == ["Belarus", "Livonia"]
    assert (panel["others"]["count"], list(panel["others"]["places"])) == (
        2,
        ["Finland", "Ukraine"],
    )
    terms = ask(game, "armistice")
    assert (terms["shared"], terms["removed"]) == (["Ukraine"], {"SZ 21": {"cruiser": 1}})
    assert "Moscow" in terms["closed"]


def test_the_checklist_says_what_to_do_to_the_pieces():
    game = Table(round=1).game
    march = tasks_of(game, "move 6 infantry, 2 artillery from Budapest to Serbia")
    assert march == ["Austria-Hungary: move 6 infantry, 2 artillery from Budapest to Serbia"]
    assert [note.rule for note in play(game.copy(), "done")[0]] == ["N8"]
    assert tasks_of(game, "done") == [
        "Russia: add 3 infantry, 1 artillery to Serbia",
        "Mark Serbia as contested",
    ]
    assert tasks_of(game, "end turn", dice=[1] * 3 + [6] * 5 + [1] * 2 + [6] * 2) == [
        "Austria-Hungary: remove 2 infantry from Serbia",
        "Russia: remove 2 infantry, 1 artillery from Serbia",
        "Austria-Hungary: collect 26 IPCs",
    ]


def test_an_allys_transport_is_used_only_if_it_is_picked():
    units = {"London": "britain 4 infantry", "SZ 9": "france 1 transport; britain 1 transport"}
    game = moving("britain", units)
    offers = ways(game, "London")
    assert offers["Picardy"]["label"] == "Ship 2 infantry by SZ 9"
    assert offers["SZ 9"]["orders"] == ["load 2 infantry from London into SZ 9"]
    game.order("load 4 infantry from London into SZ 9")
    assert ways(game, "SZ 9")["Picardy"]["label"] == "Land 2 infantry"
    game = moving("britain", units | {"SZ 9": "france 1 transport"})
    assert "(rule S11)" in ask(game, "destinations", place="London")["barred"]["Picardy"]


def test_the_odds_count_the_cargo_at_stake_and_follow_the_bombardment():
    fleets = {"SZ 3": "germany 1 cruiser; britain 1 transport"}
    cargo = aboard("SZ 3", "britain", "britain 1 infantry, 1 tank")
    (battle,) = ask(moving("germany", fleets, cargo=[cargo]), "choices")["battles"]
    assert battle["odds"]["defender_losses"] == 6 + 3 + 6

    units = {"SZ 19": "britain 1 battleship, 1 transport", "Smyrna": "ottoman 1 infantry"}
    game = moving("britain", units, cargo=[aboard("SZ 19", "britain", "britain 1 infantry")])
    game.order("offload 1 infantry from SZ 19 into Smyrna")
    game.order("done")
    for orders, misses in (([], 4 / 6 * 2 / 6), (["hold fire in SZ 19"], 4 / 6)):
        (battle,) = ask(game, "battles", orders=orders)
        assert battle["odds"]["captured"] == pytest.approx((1 - misses) / 2)


def test_notes_have_the_standing_that_the_rules_give():
    rows = re.findall(r"^\| (\w+) \|.*\| (\w+) \|$", page("1914/rules.md"), re.MULTILINE)
    assert {(rule, standing) for rule, (standing, _) in RULES.items()} <= set(rows)
    assert "published" not in {standing for standing, _ in RULES.values()}


def test_a_corrected_territory_plays_on():
    game = moving(round=2)
    units = {"austria": {"infantry": 20, "tank": 1}}
    game = corrected(game, place="Poland", units=units, control="austria")
    game.order("move 20 infantry, 1 tank from Poland to Belarus")
    assert PRESENTER.view(game)["powers"]["austria"]["income"] == 26 + 3


def test_a_capital_corrected_into_enemy_hands_is_captured():
    game = corrected(Table().game, place="Paris", control="germany", treasury={"france": 0})
    france = PRESENTER.view(game)["powers"]["france"]
    assert (france["captured"], france["treasury"]) == (True, 0)


def test_a_fleet_can_be_corrected():
    ships = [
        {"power": "austria", "kind": "battleship", "damaged": True},
        {"power": "germany", "kind": "transport", "cargo": [{"power": "austria", "kind": "tank"}]},
    ]
    position = corrected(Table().game, place="SZ 18", ships=ships).position()
    assert position["damaged"] == {"SZ 18": {"austria": 1}}
    assert position["cargo"] == [aboard("SZ 18", "germany", "austria 1 tank")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"place": "Vienna", "units": {"austria": {"tank": 1}}}, "no infantry"),
        ({"place": "Sahara", "units": {"france": {"infantry": 1}}}, "impassable"),
        ({"place": "Paris", "units": {"germany": {"infantry": 1}}, "control": "france"}, "enemies"),
        ({"place": "SZ 9", "ships": [{"power": "usa", "kind": "tank"}]}, "tank"),
        ({"treasury": {"france": -1}}, "treasury"),
    ],
)
def test_an_impossible_correction_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        corrected(Table().game, **change)


def test_seven_players_share_the_powers_as_r20_says():
    (people,) = [
        preset.people for preset in PRESENTER.lobby.presets if preset.title == "Seven players"
    ]
    assert (len(people), len(set(people.values())), people["russia"]) == (8, 7, people["usa"])


def test_every_option_and_scenario_of_the_lobby_makes_a_game():
    for option in PRESENTER.lobby.options:
        value = {"number": 5, "flag": True}.get(option.kind) or list(option.choices)[-1]
        assert ENTRY.setup(None, {option.key: value}).document != {"game": "1914"}
    for listing in PRESENTER.lobby.scenarios:
        assert list(PRESENTER.setup_view(new_game("1914", listing.name))["places"]) == list(
            PLACES.names
        )


@pytest.mark.parametrize(("place", "control"), [("Romania", None), ("Ukraine", "russia")])
def test_correcting_an_army_that_has_just_marched_in_settles_nothing(place, control):
    game = moving("austria", {"Galicia": "austria 2 infantry"})
    game.order(f"move 2 infantry from Galicia to {place}")
    game = corrected(game, place=place, control=control, units={"austria": {"infantry": 3}})
    view = PRESENTER.view(game)
    assert view["units"][place] == {"austria": {"infantry": 3}}
    assert view["control"].get(place) == control and place not in view["mobilized"]


def test_a_hint_is_drawn_at_the_places_that_its_words_name():
    game, chance, lengths = new_game("1914", seed=1), random.Random(1), set()
    names = "|".join(sorted(PLACES.names, key=len, reverse=True))
    for _ in range(300):
        action = chance.choice(game.legal_actions())
        places = PRESENTER.hint_marks(game, action)
        assert places == re.findall(rf"\b({names})\b", game.describe(action))
        lengths.add(len(places))
        game.step(action)
    assert lengths == {0, 1, 2}


def test_the_armistice_closes_russia_frees_its_minors_and_takes_moscow_from_the_goals():
    """R9, R15, R25."""
    before, after = (
        PRESENTER.view(Table("germany", {}, armistice=on).game) for on in (False, True)
    )
    assert [before["status"][name] for name in ("Moscow", "Romania")] == ["held", "aligned"]
    assert [after["status"][name] for name in ("Moscow", "Romania")] == ["closed", "neutral"]
    assert before["goals"]["central"].keys() - after["goals"]["central"].keys() == {"Moscow"}
