"""Orders, undo, the computer's turns and saving, through the server's routes."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from petrograd.envs import InputError, new_game
from petrograd.web.catalogue import Catalogue
from petrograd.web.store import game_store as library_module
from petrograd.web.store.game_store import GameStore
from tests.envs.ww1.positions import aboard, forces
from tests.web.client import INVADE, POLAND, Client

ALLIES = dict.fromkeys(["russia", "france", "britain", "italy", "usa"], "script")


def dice_of(state):
    return [die for step in state["steps"] for die in step["dice"]]


def restarted(client):
    """The same folder under a new server, with nothing kept from the old one."""
    again = Client(GameStore(client.store.folder.parent, client.store.catalogue))
    again.id = client.id
    return again


def test_a_refused_order_names_its_rule_and_changes_nothing(client):
    assert "(rule " in client.begin().refusal("order", orders=["buy 90 tanks"])
    assert "Atlantis" in client.refusal("order", orders=[INVADE, "attack Atlantis"])


def test_undo_takes_back_orders_until_dice_are_rolled(client):
    start = client.begin().state["view"]
    client.order("buy 1 infantry")
    client.order(INVADE)
    client.do("undo")
    assert client.do("undo")["view"] == start
    assert client.refusal("undo") == "there is nothing to undo"
    assert not client.order(INVADE, "fight")["can_undo"]
    assert client.refusal("undo") == "dice have been rolled since"


def test_neither_undo_nor_a_restart_nor_advice_buys_a_new_roll(client):
    expected = dice_of(client.begin(seed=5).order(INVADE, "fight"))
    client.begin(seed=5).order("buy 2 infantry")
    client.do("undo")
    client.post("hint")
    client.get("chances")
    client.send("order", orders=[INVADE, "fight", "buy 1 tank"])
    assert dice_of(restarted(client).order(INVADE, "fight")) == expected != []


def off_kiel(client, first_die):
    """A British battleship has sailed into the German minefield, to support a landing."""
    scenario = {
        "turn": "britain",
        "clear_units": True,
        "units": {
            "SZ 5": forces("britain 1 battleship"),
            "SZ 10": forces("britain 1 transport"),
            "Kiel": forces("germany 1 infantry"),
        },
        "damaged": {"SZ 5": {"britain": 1}},
        "cargo": [aboard("SZ 10", "britain", "britain 1 infantry")],
    }
    client.begin(scenario=scenario)
    client.order("move 1 battleship from SZ 5 to SZ 10", "offload 1 infantry from SZ 10 into Kiel")
    client.session.game.force_dice([first_die])
    return client


@pytest.mark.parametrize("die", [1, 6])
def test_an_order_that_is_illegal_whatever_the_dice_tells_nothing_of_them(client, die):
    refusal = off_kiel(client, die).refusal("order", orders=["hold fire in SZ 5"])
    assert "A4" in refusal and client.state["can_undo"]


def test_dice_that_spoil_the_rest_of_an_order_stand(client):
    order = "bombard Kiel with 1 battleship from SZ 10"
    spared = off_kiel(client, 6).send("order", orders=[order])
    assert spared["notice"] is None and dice_of(spared["state"])[0] == 6
    sunk = off_kiel(client, 1).send("order", orders=[order])
    assert sunk["notice"].startswith("The dice stand") and dice_of(sunk["state"])[0] == 1
    assert "battleship" not in client.session.game.position()["units"]["SZ 10"]["britain"]
    assert not sunk["state"]["can_undo"]


def test_a_request_sent_twice_or_from_two_tabs_is_played_once(client):
    client.begin()
    with ThreadPoolExecutor(4) as tabs:
        send = lambda _: client.post("order", revision=0, orders=["buy 1 infantry"])  # noqa: E731
        answers = list(tabs.map(send, range(4)))
    assert sorted(answer.get("stale", False) for answer in answers) == [False, True, True, True]
    assert restarted(client).post("order", revision=0, orders=["buy 1 infantry"])["stale"]
    client.do("undo")
    assert client.post("order", revision=0, orders=["buy 1 infantry"])["stale"]


def test_a_second_server_on_the_same_folder_sees_each_order(client):
    other = restarted(client.begin())
    assert other.state["at"] == 0
    client.order("buy 1 infantry")
    assert other.post("order", revision=0, orders=["buy 1 tank"])["stale"]
    assert other.state == client.state


def test_an_order_that_cannot_be_saved_is_not_played(client, monkeypatch):
    def full(*arguments):
        raise InputError("cannot write: No space left on device")

    client.begin()
    monkeypatch.setattr(library_module, "write_stored", full)
    assert "No space" in client.refusal("order", orders=["buy 1 infantry"])


def test_the_computer_moves_a_step_at_a_time_and_only_in_its_own_seats(client):
    state = client.begin(computer=ALLIES).order("end turn")
    assert (state["waiting"], state["seat"]) == ("computer", "france")
    assert client.refusal("order", orders=["end turn"]) == "it is the computer's turn"
    requests = 0
    while state["waiting"] == "computer":
        state, requests = client.do("advance"), requests + 1
        assert sum(bool(step["lines"]) for step in state["steps"]) <= 1
    assert requests > 3 and state["seat"] == "ottoman"
    assert client.send("advance")["stale"]


def test_in_a_hurry_the_page_still_gets_every_step(client):
    state = client.begin(computer=ALLIES).order("end turn")
    steps = client.state["steps"]
    while state["waiting"] == "computer":
        state = client.do("advance", hurry=True)
        steps[state["first"] :] = state["steps"]
    assert steps == restarted(client).state["steps"] and len(steps) > 5


def test_an_own_agent_sees_other_dice_and_the_page_is_served_while_it_thinks(tmp_path):
    (tmp_path / "own.py").write_text("def choose(game):\n    return think(game)\n")
    name, catalogue = f"{tmp_path / 'own.py'}:choose", Catalogue()
    catalogue.add_agents([name])
    client = Client(GameStore(tmp_path, catalogue)).begin(computer={"germany": name})
    client.session.game.force_dice([1, 2, 3])
    thinking, released, seen = Event(), Event(), []

    def think(game):
        seen.append((game.state.dice.words.tolist(), int(game.state.dice.n_forced)))
        thinking.set()
        assert released.wait(60)
        return 0

    catalogue["1914"].agent(name, 0).function.__globals__["think"] = think
    with ThreadPoolExecutor(1) as pool:
        moved = pool.submit(client.send, "advance")
        assert thinking.wait(60) and client.state["waiting"] == "computer"
        released.set()
    assert moved.result()["state"]["at"] > 0
    assert seen[0][0] != new_game("1914", POLAND, 1).state.dice.words.tolist() and seen[0][1] == 0

    catalogue["1914"].agent(name, 0).function.__globals__["think"] = lambda game: 1 / 0
    assert "ZeroDivisionError" in client.begin(computer={"germany": name}).refusal("advance")


def test_a_download_holds_no_dice_to_come_and_loads_as_the_same_game(client):
    client.begin(name="Poland", computer=ALLIES).order(INVADE, "fight")
    file = client.get("file")
    assert "secrets" not in file["play"] and "generator" not in str(file)
    assert not any(str(word) in json.dumps([file, client.state]) for word in words(client))
    original, old_words = client.state, words(client)
    client.id = client.upload(json.dumps(file))["result"]["id"]
    assert client.state["name"] == "Poland (2)"
    for key in ("view", "steps", "settings"):
        assert client.state[key] == original[key]
    assert words(client) != old_words


def words(client):
    return client.session.game.state.dice.words.tolist()


def test_a_save_and_a_scenario_load_too(client, tmp_path):
    game = new_game("1914", POLAND, seed=1)
    game.order(INVADE)
    game.save(tmp_path / "save.json")
    client.id = client.upload((tmp_path / "save.json").read_bytes())["result"]["id"]
    assert client.session.game.position() == game.position()
    assert client.upload(b'game = "1914"\nround = 3')["result"]["scenario"]["round"] == 3
    assert "no key `game`" in client.upload(b"round = 3")["refusal"]
    assert client.upload(b"\x89PNG")["refusal"].endswith("save the file as UTF-8")


def test_a_branch_begins_at_an_earlier_step_and_leaves_its_parent_alone(client):
    earlier = client.begin().order(INVADE)
    client.order("fight")
    parent, parent_id, parent_words = client.state, client.id, words(client)
    assert client.get("positions/1")["result"]["view"] == earlier["view"]
    assert "steps 0 to" in client.get("positions/99")["refusal"]
    client.id = client.post("branch", id="b" * 16, at=1, settings=parent["settings"])["result"]
    assert client.state["view"] == earlier["view"] and words(client) != parent_words
    client.id = parent_id
    assert client.state == parent


def test_a_concession_ends_the_game(client):
    state = client.begin().do("concede", side="central")
    assert (state["over"], state["winner"], state["waiting"]) == (True, "allies", "nobody")
    assert client.refusal("order", orders=["end turn"]) == "the game is over"
    assert restarted(client).state["prompt"] == "Victory for Allies by concession"
    assert not client.do("undo")["over"]


def test_the_graph_follows_the_game_and_agrees_with_the_hint(client):
    lopsided = POLAND | {"units": POLAND["units"] | {"Burgundy": forces("germany 60 infantry")}}
    lopsided["control"] = {"Burgundy": "germany", "Moscow": "germany"}
    hint = client.begin(scenario=lopsided).post("hint")["result"]
    assert hint["chances"]["central"] > 0.5 > hint["chances"]["allies"]
    client.order("end turn")
    while (graph := client.get("chances")["result"])["more"]:
        pass
    assert [point["at"] for point in graph["points"]] == [0, 1]
    assert graph["points"][0]["chance"] == hint["chances"]["central"]


def test_a_damaged_file_is_listed_and_harms_no_other_game(client):
    client.begin(name="Whole")
    (client.store.folder / f"{'d' * 16}.petrograd.json").write_text("{")
    listed = {game["id"]: game for game in client.http.get("/api/games").json()}
    assert listed[client.id]["name"] == "Whole"
    assert listed["d" * 16]["status"].startswith("Unreadable")
    assert client.http.get(f"/api/games/{'d' * 16}").status_code == 400
