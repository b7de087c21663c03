"""Real dice, overruling, and the weighing of luck."""

import pytest

from tests.envs.ww1.positions import forces
from tests.web.client import INVADE, POLAND
from tests.web.play.test_session import dice_of, restarted

RUSSIA = {"russia": "script"}


def in_poland(client):
    return client.session.game.position()["units"]["Poland"]


def test_real_dice_are_asked_for_with_what_each_needs(client):
    client.begin(table=True, real_dice="all")
    awaited = client.order(INVADE, "fight")["awaited"]
    assert [(group["count"], group["scores_on"]) for group in awaited["groups"]] == [
        (2, [1, 2, 3]),
        (1, [1, 2]),
        (2, [1, 2, 3]),
    ]
    assert (awaited["side"], awaited["scores"]) == ("central", [0, 5])
    assert client.refusal("dice", dice=[1, 2]) == "this throw is of 5 dice, not 2"
    assert client.refusal("dice", dice=[1, 2, 3, 4, 7]) == "a die of 6 faces cannot show 7"
    assert client.refusal("dice", score=6) == "this throw's hits can be 0 to 5"
    assert client.refusal("order", orders=["end turn"]) == "the game is waiting for dice"

    assert client.do("dice", dice=[3, 4, 3, 3, 6])["awaited"]["side"] == "allies"
    client = restarted(client)
    state = client.do("dice", score=0)
    assert dice_of(state) == [3, 4, 3, 3, 6, 6, 6, 6, 6]
    assert in_poland(client) == {
        "germany": {"infantry": 3, "artillery": 2},
        "russia": {"infantry": 2},
    }


def test_dice_that_are_summed_may_be_given_as_their_total(client):
    client.begin("red-and-white", None, table=True, real_dice="people")
    awaited = client.order("attach Commissar to Railway Guards")["awaited"]
    assert (awaited["noun"], awaited["scores"]) == ("total", [6, 36])
    client.do("dice", score=23)
    while client.session.awaited:
        client.do("dice")
    assert sum(client.session.steps[1].throws[0].dice) == 23


def test_an_order_can_be_taken_back_only_before_its_first_real_die(client):
    client.begin(table=True, real_dice="all").order(INVADE)
    client.order("fight")
    assert client.do("undo")["at"] == 1
    client.order("fight")
    client.do("dice", score=1)
    assert client.refusal("undo") == "dice have been rolled since"


def test_the_computer_rolls_its_own_dice_if_asked_to(client):
    client.begin(computer=RUSSIA | {"france": "script"}, table=True, real_dice="people")
    settings = client.state["settings"]
    for seat in ("britain", "italy", "usa"):
        settings["seats"][seat]["agent"] = "script"
    client.do("settings", name="", settings=settings)
    assert client.order(INVADE, "fight")["awaited"]["side"] == "central"
    state = client.do("dice", score=4)
    assert state["awaited"] is None and len(dice_of(state)) == 9


def test_an_overruled_result_is_replaced_and_marked(client):
    client.begin(table=True).order(INVADE)
    client.session.game.force_dice([6] * 9)
    client.order("fight")
    client.order("end turn")
    before = client.state
    client.do("overrule", step=2, throw=0)
    client.do("undo")
    assert client.state["steps"] == before["steps"]

    client.do("overrule", step=2, throw=0)
    state = client.do("dice", score=4)
    assert (
        state["first"] == 2 and state["steps"][0]["overruled"] and state["seat"] == before["seat"]
    )
    assert "the Central Powers roll 5 dice: 4 hits" in [
        line["text"] for line in state["steps"][0]["lines"]
    ]
    assert in_poland(client) == {"germany": {"infantry": 3, "artillery": 2}}


def test_a_correction_is_checked_logged_and_leaves_the_dice_to_come(client):
    expected = dice_of(client.begin().order(INVADE, "fight"))
    assert "treasury" in client.begin(table=True).refusal(
        "correct", change={"treasury": {"germany": -1}}
    )
    state = client.do("correct", change={"treasury": {"germany": 7}})
    assert client.session.game.position()["treasury"]["germany"] == 7
    assert state["steps"][0]["lines"][0]["kind"] == "correction" and state["can_undo"]
    assert dice_of(client.order(INVADE, "fight")) == expected


def test_a_mismatch_noticed_at_the_dice_can_still_be_corrected(client):
    client.begin(table=True, real_dice="all").order(INVADE)
    client.order("fight")
    client.do("dice", score=4)
    state = client.do("correct", change={"treasury": {"germany": 7}})
    assert state["awaited"]["side"] == "allies" and state["so_far"]["throws"][0]["score"] == 4
    assert state["view"]["powers"]["germany"]["treasury"] == 7


def test_only_a_game_at_a_table_can_be_overruled_or_corrected(client):
    client.begin().order(INVADE, "fight")
    assert "real table" in client.refusal("overrule", step=1, throw=0)
    assert "real table" in client.refusal("correct", change={})


def test_luck_is_hits_against_what_the_rules_expect(client):
    client.begin().session.game.force_dice([1, 1, 1, 1, 6, 6, 6, 6, 6])
    client.order(INVADE, "fight")
    central, allies = client.get("luck").values()
    assert (central["score"], central["expected"]) == (4, pytest.approx(4 / 2 + 1 / 3))
    assert central["deviations"] == pytest.approx((4 - 7 / 3) / (4 / 4 + 2 / 9) ** 0.5)
    assert (allies["score"], allies["expected"], allies["deviations"]) == (0, 2, -2)
    assert central["faces"] == {"6": [4, 0, 0, 0, 0, 1]}


@pytest.mark.parametrize(("game", "rounds"), [("1914", 1), ("red-and-white", 3)])
def test_every_die_of_a_game_can_be_entered_and_gives_the_same_game(client, game, rounds):
    """Two computers play, once with the generator and once with its dice entered by hand."""
    seats = dict.fromkeys(client.store.catalogue[game].sides, "script")

    def play(dice=None, **settings):
        session = client.begin(game, None, computer=seats, **settings).session
        computer, session.agent_seed = client.store[client.id].computer, 1
        while session.play.pending or (session.game.round <= rounds and not session.over):
            if analysis := session.awaited:
                if (
                    analysis.score_range and not analysis.scores
                ):  # the total must stand for these very dice
                    real = dice[: analysis.count]
                    assert (
                        analysis._event_with(real)[:-1]
                        == analysis._event_with(analysis.dice_for(sum(real)))[:-1]
                    )
                session.enter([dice.pop(0) for _ in range(analysis.count)], None)
            else:
                session.make(computer.think(session.copy(), "script"))
        return session

    rolled = play()
    dice = [die for step in rolled.steps[1:] for die in step.dice]
    assert len(dice) + len(rolled.steps[0].dice) == rolled.game.state.dice.rolled > 50
    assert play(dice, table=True, real_dice="all").game.position() == rolled.game.position()
    assert dice == []


FRONTS = POLAND | {
    "units": POLAND["units"] | {"Alsace": forces("germany 2 infantry")},
}
FRONTS["units"]["Lorraine"] = forces("france 2 infantry")
ATTACKS = (INVADE, "move 2 infantry from Alsace to Lorraine")


def open_items(state):
    return [item["text"] for item in state["checklist"] if not item["done"]]


def tick_all(client):
    client.post("ticks", items=[item["id"] for item in client.state["checklist"]])


def throw_in(client, place):
    """Where the attacker's throw in a battle is."""
    steps = [*client.state["steps"], client.state["so_far"] or {"throws": []}]
    title = f"Fire of the Central Powers in {place}"
    return next(
        {"step": at, "throw": index}
        for at, step in enumerate(steps)
        for index, throw in enumerate(step["throws"])
        if throw["title"] == title
    )


@pytest.fixture
def between_battles(client):
    client.begin(scenario=FRONTS, table=True, real_dice="all").order(*ATTACKS)
    client.order("fight Poland")
    tick_all(client)
    client.do("dice", score=2)
    client.do("dice", score=0)
    return client


def test_between_two_battles_the_first_ones_losses_are_shown_and_survive_a_download(
    between_battles,
):
    client = between_battles
    download = client.http.get(f"/api/games/{client.id}/file").content
    for client.id in (client.id, client.upload(download)["result"]["id"]):  # noqa: B020
        state = client.state
        assert "Lorraine" in state["awaited"]["title"]
        assert state["view"]["units"]["Poland"]["russia"] == {"infantry": 2}
        assert "Russia: remove 2 infantry from Poland" in open_items(state)


def test_an_earlier_battle_is_overruled_and_only_the_difference_is_listed(between_battles):
    client = between_battles
    client.do("dice", score=1)
    client.do("dice", score=0)
    client.do("correct", change={"treasury": {"germany": 7}})
    tick_all(client)
    client.do("overrule", **throw_in(client, "Poland"))
    state = client.do("dice", score=1)
    assert state["awaited"] is None and state["view"]["powers"]["germany"]["treasury"] == 7
    assert open_items(state) == ["Russia: add 1 infantry to Poland"]
    assert state["view"]["units"]["Lorraine"]["france"] == {"infantry": 1}


def test_a_throw_is_overruled_while_its_move_still_waits_for_dice(between_battles):
    client = between_battles
    client.do("overrule", **throw_in(client, "Poland"))
    state = client.do("dice", score=3)
    assert "Lorraine" in state["awaited"]["title"]
    assert "Russia: remove 3 infantry from Poland" in open_items(state)


def test_a_correction_that_is_undone_asks_nothing_of_the_table(client):
    client.begin(table=True).do("correct", change={"treasury": {"germany": 7}})
    assert client.do("undo")["checklist"] == []


def test_real_dice_are_rolled_for_a_battle_of_any_size(client):
    armies = {"Silesia": forces("germany 5000 infantry"), "Poland": forces("russia 5000 infantry")}
    client.begin(scenario=POLAND | {"units": armies}, table=True, real_dice="all")
    awaited = client.order("move 5000 infantry from Silesia to Poland", "fight")["awaited"]
    assert awaited["groups"] == [{"count": 5000, "faces": 6, "scores_on": [1, 2]}]
    client.do("dice", score=1700)
    client.do("dice", dice=[3, 4] * 2500)
    assert in_poland(client) == {"germany": {"infantry": 2500}, "russia": {"infantry": 3300}}
