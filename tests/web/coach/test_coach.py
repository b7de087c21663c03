"""Plans, warnings and reviews, as the page asks for them."""

import re

import pytest

from petrograd.agents import make_agent
from petrograd.envs import new_game
from petrograd.envs.core.io.recording import Recording
from tests.envs.ww1.positions import forces
from tests.web.client import INVADE, POLAND
from tests.web.site import CATALOGUE

# Vienna falls to the Russians next door unless the army in Bohemia comes home.
VIENNA = {
    "round": 3,
    "treasury": {"austria": 0},
    "add_units": {"Alsace": forces("germany 70 infantry, 12 artillery")},
    "control": {"Galicia": "russia"},
    "units": {
        "Vienna": forces("austria 1 infantry"),
        "Bohemia": forces("austria 40 infantry, 4 artillery"),
        "Galicia": forces("russia 30 infantry, 3 artillery"),
        "Budapest": forces("austria 1 infantry"),
    },
}
ABANDON = "move 1 infantry from Vienna to Tyrolia"


def finished(client, route):
    while (found := client.get(route)["result"])["more"]:
        pass
    return found


def test_a_plan_saves_the_capital_and_says_what_would_happen_otherwise(client):
    hint = client.begin(scenario=VIENNA).post("hint")["result"]
    assert any(item["marks"][0] == "Bohemia" for item in hint["plan"])
    assert re.match(r"Otherwise (Russia takes Vienna|Vienna is invaded), ", hint["reason"])


@pytest.mark.parametrize("game", ["1914", "red-and-white"])
def test_a_plan_has_no_idle_orders_and_those_of_this_step_can_be_played(client, game):
    client.begin(game, None)
    played = 0
    for _ in range(3):
        hint, state = client.post("hint")["result"], client.state
        assert hint["reason"] or state["is_answer"]
        for item in hint["plan"]:
            assert not re.match("load nothing|keep |do not|hold |end step|finish", item["text"])
            if (
                item["moment"] == state["moment"] == client.state["moment"]
                and not client.state["is_answer"]
            ):
                client.order(item["text"])
                played += 1
        if client.state["moment"] == state["moment"] and not client.state["is_answer"]:
            client.order(hint["closing"])
    assert played


def test_the_coach_leaves_the_game_and_its_dice_alone(client):
    client.begin().order(INVADE)
    before = client.session.game.state_array.tobytes()
    client.post("hint")
    client.send("warning", orders=["done"])
    finished(client, "review")
    assert client.session.game.state_array.tobytes() == before


def test_a_turn_that_gives_the_capital_away_is_warned_of_and_a_sound_one_is_not(client):
    client.begin(scenario=VIENNA)
    assert client.send("warning", orders=[ABANDON])["result"] is None  # it can still be mended
    client.order(ABANDON, "move 40 infantry, 4 artillery from Bohemia to Munich")
    warning = client.send("warning", orders=["done"])["result"]
    assert warning["before"] - warning["after"] >= 0.12 and "Vienna" in warning["reason"]
    client.do("undo")
    for item in client.post("hint")["result"]["plan"]:
        if item["step"] == "Move":
            client.order(item["text"])
    assert client.send("warning", orders=["done"])["result"] is None


def test_a_review_lays_a_blunder_to_the_moves_and_offers_the_better_plan(client):
    client.begin(scenario=VIENNA, computer={"russia": "hard"})
    client.order(ABANDON, "move 40 infantry, 4 artillery from Bohemia to Munich", "end turn")
    review = finished(client, "review")
    (turn,), (start, end) = review["costliest"], review["points"]
    assert (turn["at"], turn["seat"]) == (0, "austria") and turn["cost"] > 0.05
    assert abs(turn["dice"]) < turn["cost"] / 2
    assert turn["moves"] + turn["dice"] == pytest.approx(end["chance"] - start["chance"])
    assert any("from Bohemia" in item["text"] for item in turn["better"]["plan"])


def test_a_review_lays_to_the_dice_what_the_same_moves_gave(client):
    def reviewed(dice):
        units = {"Silesia": forces("germany 20 infantry"), "Poland": forces("russia 20 infantry")}
        client.begin(scenario={"turn": "germany", "round": 2, "units": units})
        client.session.game.force_dice(dice)
        client.order("move 20 infantry from Silesia to Poland", "end turn")
        return finished(client, "review")["turns"][0]

    lucky, unlucky = reviewed([1] * 20 + [6] * 20), reviewed([6] * 20 + [1] * 20)
    assert lucky["moves"] == pytest.approx(unlucky["moves"])
    assert lucky["dice"] > 0 > unlucky["dice"]


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_a_recorded_match_between_copies_of_the_policy_is_reviewed_with_no_blunder(client, name):
    game = new_game(name, seed=3)
    recording, agent = Recording.begin(game), make_agent("ppo", name, 0)
    while CATALOGUE[name].presenter.moment(game)[0] < 3 + 8 * (name == "1914"):
        recording.step(game, agent.choose(game))
    client.id = client.upload(recording.dumps())["result"]["id"]
    turns = finished(client, "review")["turns"]
    assert turns and all(abs(turn["moves"]) < 0.12 for turn in turns)


def test_a_corrected_turn_is_left_out_of_the_account(client):
    client.begin(scenario=POLAND, table=True)
    client.do("correct", change={"treasury": {"germany": 1}})
    client.order("end turn")
    assert [turn["moves"] for turn in finished(client, "review")["turns"]] == [None]
