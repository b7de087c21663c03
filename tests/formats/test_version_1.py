"""The files in `1/` must open, whole, in every release. Never rewrite one to pass a test."""

import json
from itertools import chain

import numpy as np
import pytest
import safetensors.numpy
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from petrograd.agents import make_agent
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs import load_game, new_game
from petrograd.envs.core.io.recording import Recording
from petrograd.envs.registry import game_spec
from petrograd.envs.ww1.board import KINDS, PLACES
from petrograd.envs.ww1.constants import N_KINDS, N_TERRITORIES, Step
from petrograd.envs.ww1.rules.amphibious import count_barrage
from petrograd.evaluation import play_ladder, play_match, play_sweep
from petrograd.training import train
from petrograd.training.settings import read_settings
from petrograd.web.store import scenario_store
from petrograd.web.store.game_store import GameStore
from tests.formats.words import words
from tests.web.site import CATALOGUE

GAMES = ["1914", "red-and-white"]


def read(file):
    return json.loads(file.read_bytes())


def holds(new, old):
    """Whether `new` has all that `old` has. A later release may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def barrages(game):
    found, ships = {}, np.zeros(N_KINDS, np.int32)
    for territory in range(N_TERRITORIES if game.state.step > Step.LANDINGS else 0):
        count_barrage(game.state, game.rules, territory, ships)
        found |= {PLACES[territory]: ships.sum()} if ships.any() else {}
    return found


def plays_on(game, agent="script"):
    player, start = make_agent(agent, game.name, 0), game.round
    while not game.over and game.round == start:
        game.step(player.choose(game))
    return bool(game.log())


@pytest.mark.parametrize("name", ["1914-movement", "1914-sea-battle", "red-and-white"])
def test_a_save_loses_nothing_and_plays_on(kept, name):
    game, old = load_game(kept / f"{name}.json"), read(kept / f"{name}.json")
    game.save(kept / "again.json")
    new = read(kept / "again.json")
    del old["state"]["cursor"]  # it moves with the candidates
    if "depot_used" in old["state"]:  # version 2 has these in other places
        assert new["state"]["placed"].get("India", 0) == old["state"].pop("depot_used")
        assert barrages(game) == old["state"].pop("barrage")
        for ship in (ship for ship in old["state"]["ships"] if ship["kind"] != "transport"):
            assert {berth["owner"] for berth in ship.pop("cargo")} == {"nobody"}
    assert holds(new["state"], old["state"]) and new["dice"] == old["dice"]
    assert plays_on(game)


def test_a_1914_save_holds_its_position_and_its_rules(kept):
    game = load_game(kept / "1914-sea-battle.json")
    position, r = game.position(), game.rules
    assert (game.round, position["turn"], game.side) == (1, "france", "central")
    assert position["units"]["Berlin"] == {"germany": {"infantry": 10, "fighter": 1}}
    assert position["treasury"]["germany"] == 47 and position["options"]["revolution"] == "errata"
    assert [r.usual_cost[KINDS.index(kind)] for kind in ("tank", "cruiser")] == [5, 9]
    assert [r.value[PLACES.index(land)] for land in ("Ruhr", "Albania")] == [9, 2]
    assert r.adjacent[PLACES.index("Berlin"), PLACES.index("Poland")]
    assert r.adjacent.sum() // 2 == 1 + sum(
        len(read(kept / "1914-sea-battle.json")["printed"][key]) for key in ("borders", "coasts")
    )
    assert game.state.dice.forced[: game.state.dice.n_forced].tolist() == [2, 6, 1]  # a stack


def test_a_red_and_white_save_holds_its_position_and_its_tables(kept):
    game = load_game(kept / "red-and-white.json")
    position = game.position()
    assert (position["turn"], position["phase"], position["step"]) == (1, "red", "movement")
    assert position["bombardments"] == [{"by": "white", "area": [37, 32, 41, 36]}]
    assert position["red"]["1st Rifles"]["at"] == pytest.approx([16.03, 19.43], abs=0.01)
    assert game.rules.tables.morale.tolist() == [4, 6, 7]


def test_no_key_or_word_of_a_save_has_gone(kept):
    for game, known in read(kept / "words.json").items():
        assert set(known) - {"depot_used", "barrage"} <= set(words()[game])  # both are migrated


@pytest.mark.parametrize(
    ("name", "dice"), [("1914", [1, 4, 4, 6, 1, 4, 5, 2]), ("red-and-white", [2])]
)
def test_a_recorded_game_shows_every_step_and_plays_on(kept, name, dice):
    session = GameStore(kept / "data", CATALOGUE).load_file(kept / f"{name}.petrograd.json").session
    assert (session.recording.name, session.at, session.steps[5].dice) == ("A download", 6, dice)
    assert all(session.presenter.view(session.copy(at)) for at in range(7))
    assert holds(
        json.loads(session.file_without_secrets())["steps"],
        read(kept / f"{name}.petrograd.json")["steps"],
    )
    assert plays_on(session.copy())


def test_a_game_in_the_data_folder_goes_on_where_it_waited_for_dice(kept):
    store = GameStore(kept / "data", CATALOGUE)
    game = store.latest("1914", "At the table", None)
    session = game.session
    assert session.game.state.dice.words.tolist() == [
        1109819335,
        1706750926,
        2973530374,
        3233100021,
    ]
    assert session.play.settings.seats["russia"].agent == "script"
    assert (session.steps[1].text, session.play.pending.orders) == ("buy 2 infantry", ["end turn"])
    while session.awaited:
        session.enter([6] * session.awaited.count, None)
    store.save(game)
    position = GameStore(kept / "data", CATALOGUE)[game.id].session.game.position()
    assert position["turn"] == "russia" and position["units"]["Serbia"]["austria"] == {
        "infantry": 3
    }


@pytest.mark.parametrize("name", GAMES)
def test_a_typed_scenario_gives_the_position_that_it_gave(kept, name):
    game = new_game(name, kept / "typed" / f"{name}.toml", seed=0)
    assert holds(json.loads(json.dumps(game.position())), read(kept / "typed" / f"{name}.json"))
    assert plays_on(game)


def test_typed_settings_are_read(kept):
    assert read_settings(kept / "typed" / "settings.toml", game_spec("1914")) == {
        "steps": 5_000_000,
        "side": "allies",
        "learning_rate": 2e-4,
        "opponents": {"script": 3, "random": 1},
        "changes": {"options.revolution": "errata"},
    }


def test_the_editors_scenario_opens(kept):
    (mine,) = scenario_store.saved(kept / "data" / "scenarios", CATALOGUE["red-and-white"])
    game = new_game("red-and-white", kept / "data" / "scenarios" / "red-and-white--Mine.json", 1)
    assert mine["name"] == "Mine" and game.position()["terrain"] == mine["scenario"]["terrain"]
    assert game.position()["white"].keys() == mine["scenario"]["white"].keys() and plays_on(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_checkpoint_keeps_the_weight_of_each_feature_and_plays(kept, name):
    file, spec = kept / f"{name}-policy.safetensors", game_spec(name)
    tensors, old = read_checkpoint(file, spec).tensors, safetensors.numpy.load_file(file)
    for kind, learnt in read(file.with_suffix(".json"))["features"].items():
        columns = [getattr(spec.features, kind).index(feature) for feature in learnt]
        assert np.array_equal(tensors[f"{kind}.weight"][:, columns], old[f"{kind}.weight"])
    assert plays_on(new_game(name, seed=1), file)


def test_a_run_is_listed_and_resumes_with_its_optimizer_and_its_league(kept, petrograd):
    (recipe,) = petrograd.json("runs", kept / "run")["recipes"]
    assert [figures["steps"] for figures in recipe["runs"][0]["evaluations"]] == [0, 144]
    before = safetensors.numpy.load_file(kept / "run" / "last.safetensors")
    assert train("raids", kept / "run", resume=True, steps=1)["steps"] >= 144 + 32
    tensors, card, _ = read_checkpoint(kept / "run" / "last.safetensors", game_spec("raids"))
    assert tensors["optimizer.hidden.bias.step"] == before["optimizer.hidden.bias.step"] + 2
    assert card["progress"]["members"][:2] == ["past-1", "exploiter-1"]
    assert (
        len(
            EventAccumulator(str(kept / "run" / "tensorboard")).Reload().Scalars("evaluation/score")
        )
        == 3
    )


def test_a_match_replays_and_resumes(kept, petrograd):
    rows = (kept / "match.csv").read_text()
    assert petrograd.json("replay", kept / "match.csv", 3)["winner"] == "south"
    played = []
    play_match(
        "raids",
        "random",
        "random",
        6,
        swap=True,
        seed=7,
        csv=kept / "match.csv",
        on_progress=played.append,
    )
    assert played == [5, 6] and (kept / "match.csv").read_text().startswith(rows)


def test_a_ladder_and_a_sweep_resume_to_the_same_report(kept):
    played, old = [], {name: read(kept / name / "report.json") for name in ("ladder", "sweep")}
    more = {"on_progress": lambda *count: played.append(count)}
    ladder = play_ladder("raids", ["random", "script:careful"], 2, out=kept / "ladder", **more)
    sweep = play_sweep(
        "raids", "random", "random", {"options.goal": [10, 20]}, 4, out=kept / "sweep", **more
    )
    assert not played
    cells = [*chain(*ladder["table"]), *sweep["points"]]
    were = [*chain(*old["ladder"]["figures"]["table"]), *old["sweep"]["figures"]["points"]]
    assert [cell["wins"] for cell in cells] == [cell["wins"] for cell in were]
    assert all(read(kept / name / "report.json").keys() >= old[name].keys() for name in old)


def test_a_reports_games_open(kept):
    files = sorted((kept / "sweep" / "games").iterdir())
    recordings = [Recording.read(read(file), game_spec) for file in files]
    assert [each.position(len(each.steps) - 1).over for each in recordings] == [True] * 4
