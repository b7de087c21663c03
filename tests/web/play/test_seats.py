"""An order settles only the decisions of the seat that gives it."""

import random
from contextlib import suppress

import pytest

from petrograd.envs import IllegalOrder
from petrograd.envs.ww1.board import POWERS
from petrograd.envs.ww1.text import executor
from petrograd.web.play.moves import try_move
from tests.envs.ww1.positions import forces
from tests.web.client import INVADE, POLAND
from tests.web.play.test_session import ALLIES, restarted

CENTRAL = dict.fromkeys(["austria", "germany", "ottoman"], "script")
RUNNING_ON = ["end turn", "done", "fight", "buy 1 infantry", "declare submarine warfare",
              "attack Poland", "place 1 infantry in Berlin", "hold fire in SZ 9", "press on",
              "move 1 infantry from Berlin to Kiel",
              "move 1 infantry from Moscow to Ukraine"]  # fmt: skip


def test_an_order_at_the_bid_buys_nothing_for_the_other_side(client):
    client.begin(scenario="even-scripts", computer=CENTRAL)
    assert "(rule G3)" in client.refusal("order", orders=["buy 4 transports"])


def test_ending_another_powers_turn_only_answers_the_question(client):
    units = {"Ruhr": forces("germany 2 infantry"), "Paris": forces("france 1 infantry")}
    client.begin(scenario=POLAND | {"units": units}, automatic=[])
    client.order("buy 1 infantry", "move 2 infantry from Ruhr to Holland", "done")
    assert "names the power" in client.state["prompt"]
    state = client.order("end turn")
    answer, *later = state["steps"]
    assert not answer["dice"] and {step["seat"] for step in later} <= {"germany"}
    assert state["seat"] == "germany" and state["view"]["bought"] == {"infantry": 1}


def test_the_defender_picks_its_losses_and_then_the_order_goes_on(client):
    units = POLAND["units"] | {"Poland": forces("russia 4 infantry, 2 artillery")}
    client.begin(scenario=POLAND | {"units": units}, computer=ALLIES).order(INVADE)
    client.session.game.force_dice([1, *[6] * 10])
    state = client.order("end turn")
    assert (state["seat"], state["waiting"]) == ("russia", "computer")
    assert restarted(client).do("advance")["seat"] == "france"


@pytest.mark.parametrize("seed", range(4))
def test_under_any_seating_each_decision_is_made_by_its_own_seat(client, monkeypatch, seed):
    chance, deciders, play = random.Random(seed), [], executor.play

    def watched(g, r, action):
        deciders.append(POWERS[g.decider])
        play(g, r, action)

    def make(move):
        """Whoever is asked as a move begins is the only one that it answers for."""
        deciders.clear()
        try_move(session.presenter, session.game, move)
        assert set(deciders) <= {session.seat}
        assert (move.decision.by == "computer") == (session.agent is not None)
        made.append(move.decision.by)
        original(move)

    seats = {seat: "script" for seat in POWERS.names if chance.random() < 0.5}
    scenario = {"game": "1914", "round": 3, "bid": {"central": 6, "allies": 6}}
    client.begin(scenario=scenario, computer=seats, seed=seed, automatic=[])
    session, computer, made = client.session, client.store[client.id].computer, []
    original = session._make
    monkeypatch.setattr(executor, "play", watched)
    monkeypatch.setattr(session, "_make", make)
    while session.game.round < 6 and not session.over:
        if computer.is_due:
            session.make(computer.think(session.copy(), "script"))
        elif chance.random() < 0.9 and session.seat == POWERS[session.game.state.power]:
            session.step(chance.choice(session.game.legal_actions()))
        else:
            with suppress(IllegalOrder):
                session.order(chance.choices(RUNNING_ON, k=chance.randint(1, 2)))
    assert {"person", "computer", "routine"} <= set(made)
