"""A table to which only the page's checklist is applied always comes to match the screen."""

import random
from collections import Counter

import pytest

from petrograd.web.store.game_store import new_id
from tests.envs.ww1.house_rules import HOUSE_RULES
from tests.web.play.model_tables import Board1914, TableRedAndWhite
from tests.web.play.test_session import restarted

GAMES = [
    ("1914", "eastern-front", "all"),
    ("1914", {"game": "1914", "round": 4, "options": {"max_rounds": 5}}, "people"),
    ("1914", HOUSE_RULES | {"options": HOUSE_RULES["options"] | {"max_rounds": 2}}, "all"),
    ("1914", "race-to-revolution", "none"),
    ("red-and-white", "capturing-the-dragon", "all"),
    ("red-and-white", "the-evacuation", "people"),
    ("red-and-white", "stolichnaya-sidings", "none"),
]


class Player:
    """Plays at random, is slow to do the checklist, and makes every kind of slip."""

    def __init__(self, client, seed):
        self.client, self.chance, self.state = client, random.Random(seed), client.state
        self.steps, self.did, self.corrected_at = self.state["steps"], Counter(), -1
        model = Board1914 if self.state["game"] == "1914" else TableRedAndWhite
        self.table = model(self.state)

    def send(self, route, **body):
        answer = self.client.post(route, revision=self.state["revision"], **body)
        if "state" in answer:
            self.state = answer["state"]
            self.steps = self.steps[: self.state["first"]] + self.state["steps"]
            self.did[route] += 1
        return "state" in answer

    def catch_up(self, share=1.0):
        items = [item for item in self.state["checklist"] if not item["done"]]
        done = items[: round(share * len(items))]
        for item in done:
            self.table.do(item["text"])
            item["done"] = True
        if done:
            self.client.post("ticks", items=[item["id"] for item in done])
        if done == items:
            shown = self.table.screen(self.state)
            assert (self.table.things - shown, shown - self.table.things) == ({}, {})

    def act(self):
        chance, state, draw = self.chance, self.state, self.chance.random()
        if draw < 0.04 and state["overrule"] is not None:
            steps = [*self.steps, state["so_far"] or {"throws": []}]
            throws = [
                {"step": at, "throw": n}
                for at in range(state["overrule"], len(steps))
                for n in range(len(steps[at]["throws"]))
            ]
            assert self.send("overrule", **chance.choice(throws))
        elif draw < 0.07:
            self.catch_up()
            change, difference = self.table.mismatch(state, chance)
            if self.send("correct", change=change):
                self.table.things.update(difference)
        elif draw < 0.09:
            self.reload()
        elif draw < 0.12 and state["can_undo"] and not self.undoes_a_correction():
            assert self.send("undo")
        elif draw < 0.13 and state["redo"]:
            assert self.send("end-redo")
        else:
            self.play()

    def undoes_a_correction(self):
        people = [step["by"] for step in self.steps if step["by"] in ("person", "correction")]
        return people[-1:] == ["correction"]

    def reload(self):
        self.client = client = restarted(self.client)
        if self.chance.random() < 0.5:
            download = client.http.get(f"/api/games/{client.id}/file").content
            client.id = client.upload(download, new_id())["result"]["id"]
        before, self.state = self.state, client.state
        assert (self.state["view"], self.state["awaited"]) == (before["view"], before["awaited"])
        self.did["reload"] += 1

    def play(self):
        chance, state = self.chance, self.state
        if state["waiting"] == "dice":
            scores = state["awaited"]["scores"]
            entry = {"score": chance.randint(*scores)} if scores and chance.random() < 0.4 else {}
            assert self.send("dice", **entry)
        elif state["waiting"] == "computer":
            assert self.send("advance", hurry=chance.random() < 0.5)
        elif not (chance.random() < 0.05 and self.send("order", orders=["end turn"])):
            assert self.send("step", action=chance.randrange(len(state["candidates"])))


@pytest.mark.parametrize(("game", "scenario", "real_dice"), GAMES)
def test_the_table_matches_the_screen_through_a_whole_game(
    client, game, scenario, real_dice, seeded, seed=1
):
    sides = client.store.catalogue[game].sides
    computer = {seat: "script" for seat, side in sides.items() if side in ("allies", "white")}
    client.begin(game, scenario, computer=computer, table=True, real_dice=real_dice, automatic=[])
    player = Player(client, seed=1)
    while not player.state["over"]:
        player.act()
        if player.chance.random() < 0.5:
            player.catch_up(player.chance.choice([0.5, 1, 1]))
    player.catch_up()
    assert all(player.did[route] for route in ("overrule", "correct", "reload", "dice")), player.did
