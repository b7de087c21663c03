"""Files that cross from one release to another."""

import copy
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy

from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs import InputError, load_game, new_game
from petrograd.envs.registry import game_spec
from petrograd.envs.ww1.board import BOARD_DATA, UNIT_TYPES
from petrograd.envs.ww1.scenario import printed_data
from petrograd.web.store.game_store import GameStore
from tests.web.site import CATALOGUE


def edit(file, change):
    document = json.loads(file.read_bytes())
    change(document)
    file.write_text(json.dumps(document))
    return file


def test_a_1914_game_keeps_its_board_when_ours_is_corrected(kept, monkeypatch):
    before = load_game(kept / "1914-movement.json")
    board = copy.deepcopy(BOARD_DATA)
    board["territories"][1]["ipc"] += 1
    board["powers"][0]["capital"] = "Budapest"
    board["land_links"][0] = ["Poland", "Berlin"]  # which that game's scenario adds
    board["sea_links"].pop(), board["coasts"].append(["Vienna", "SZ 18"])
    board["naval_bases"].pop(), board["setup"].pop(0)
    with monkeypatch.context() as later:
        for key, value in board.items():
            later.setitem(BOARD_DATA, key, value)
        later.setitem(UNIT_TYPES, "tank", UNIT_TYPES["tank"] | {"cost": 8, "attack": 4})
        later.setattr(printed_data, "_printed", printed_data._printed.__wrapped__)
        assert new_game("1914").rules.value[1] != before.rules.value[1]
        after = load_game(kept / "1914-movement.json")
        after.save(kept / "again.json")
    for game in (after, load_game(kept / "again.json")):
        rules = game.setup.rules.copy()
        for estimate in (
            "worth",
            "loading_order",
        ):  # agents measure these against the printed units
            rules[estimate] = before.setup.rules[estimate]
        assert all(np.array_equal(rules[key], before.setup.rules[key]) for key in rules.dtype.names)
        assert game.position()["units"] == before.position()["units"]


def test_a_board_that_no_scenario_can_describe_is_refused(kept):
    file = edit(
        kept / "1914-movement.json", lambda save: save["printed"]["fixed"]["owners"].clear()
    )
    with pytest.raises(InputError, match="another board"):
        load_game(file)


def test_a_battle_keeps_the_house_tables_that_it_began_with(kept):
    def earlier(document):
        document["printed"]["morale"] |= {"raw": 2, "elite": 9}

    game = load_game(edit(kept / "red-and-white.json", earlier))
    game.save(kept / "again.json")
    for loaded in (game, load_game(kept / "again.json")):
        assert loaded.rules.tables.morale.tolist() == [4, 6, 9]  # its scenario sets the first
    record = edit(kept / "red-and-white.petrograd.json", earlier)
    session = GameStore(kept / "data", CATALOGUE).load_file(record).session
    assert session.game.rules.tables.morale.tolist() == [2, 6, 9]


@pytest.mark.parametrize("name", ["1914-sea-battle", "red-and-white"])
def test_nothing_in_a_save_depends_on_the_order_of_its_keys(kept, name):
    file = kept / f"{name}.json"
    before = load_game(file)
    file.write_text(json.dumps(json.loads(file.read_bytes()), sort_keys=True))
    stored = [game.spec.store(game.setup, game.state) for game in (before, load_game(file))]
    for state in stored:
        del state["cursor"]
    assert stored[0] == stored[1]


@pytest.mark.parametrize("cursor", [["parade", 3], ["march", "Atlantis"], 700])
def test_an_agents_bookmark_that_means_nothing_here_is_dropped(kept, cursor):
    before = load_game(kept / "1914-movement.json").position()
    game = load_game(
        edit(kept / "1914-movement.json", lambda save: save["state"].update(cursor=cursor))
    )
    assert game.position() == before and game.legal_actions()


def test_a_policy_scores_as_it_did_when_features_are_added_or_moved(kept):
    spec, file = game_spec("raids"), kept / "run" / "last.safetensors"
    features = replace(
        spec.features, summary=("enemy", "new", "own"), candidate=("new", "prize", "difficulty")
    )
    old, new = (
        read_checkpoint(file, each).tensors for each in (spec, replace(spec, features=features))
    )
    scores = np.zeros((2, network.SCRATCH), np.float32)
    seen = ([0.25, 0.5], [[0.5, 1], [1, 0.25]]), ([0.5, 0.9, 0.25], [[0.9, 0.5, 1], [-1, 1, 0.25]])
    for tensors, inputs, out in zip((old, new), seen, scores, strict=True):
        network.best(network.flatten(tensors), *map(np.float32, inputs), 2, out, 0, 0, False)
    assert scores[1, :2] == pytest.approx(scores[0, :2], abs=1e-5) and scores[0, :2].any()
    for name in ("value.0.weight", "optimizer.value.0.weight.exp_avg"):
        assert np.array_equal(new[name][:, [2, 0]], old[name]) and not new[name][:, 1].any()


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("1914-movement.json", "check {}/1914-movement.json"),
        (
            "data/scenarios/red-and-white--Mine.json",
            "check {}/data/scenarios/red-and-white--Mine.json",
        ),
        (
            "1914.petrograd.json",
            "play --port 0 --no-browser --data {0}/data --open {0}/1914.petrograd.json",
        ),
        (f"data/games/{'1' * 16}.petrograd.json", "terminal 1914 --resume --data {}/data"),
        ("run/run.json", "runs {}/run"),
        ("run/last.safetensors", "train raids --resume --out {}/run"),
        ("run/league/past-1.safetensors", "train raids --resume --out {}/run"),
        ("run/best.safetensors", "match raids {}/run random"),
        ("match.csv.json", "replay {}/match.csv 1"),
        ("match.csv.json", "match raids random random --csv {}/match.csv"),
        ("ladder/terms.json", "ladder raids --out {}/ladder"),
        ("sweep/terms.json", "sweep raids random random --vary options.goal=9 --out {}/sweep"),
    ],
)
def test_a_file_from_a_newer_release_says_so_and_is_left_alone(kept, petrograd, file, command):
    file, newer = kept / file, {"version": 99, "invention": True}
    if file.suffix == ".json":
        edit(file, lambda document: document.update(newer))
    else:
        tensors, card, _ = read_checkpoint(file, game_spec("raids"))
        safetensors.numpy.save_file(tensors, file, {"card": json.dumps(card | newer)})
    before = file.read_bytes()
    assert "a newer Petrograd" in petrograd.refusal(
        *(word.format(kept) for word in command.split())
    )
    assert file.read_bytes() == before


def test_a_recorded_game_is_not_taken_for_a_scenario(kept, petrograd):
    assert "play --open" in petrograd.refusal("check", kept / "1914.petrograd.json")
    with pytest.raises(InputError, match="a recorded game"):
        load_game(kept / "1914.petrograd.json")


def test_an_uploaded_scenario_may_name_its_game_as_a_file_may():
    assert CATALOGUE.of_scenario({"Game": "WW1"}).spec.name == "1914"


def test_a_pickle_of_another_layout_never_reaches_compiled_code():
    game = new_game("raids", seed=1)
    assert pickle.loads(pickle.dumps(game)).position() == game.position()
    game.state_array = game.state_array.view([("other", "u1", game.state_array.itemsize)])
    with pytest.raises(InputError, match="another release"):
        pickle.loads(pickle.dumps(game))


def test_a_save_whose_totals_would_overflow_is_refused(kept):
    def swell(save):
        for army in save["state"]["units"]["germany"].values():
            army["infantry"] = 99_000_000

    with pytest.raises(InputError, match="1,000,000,000 units at most"):
        load_game(edit(kept / "1914-sea-battle.json", swell))


def test_an_agent_goes_on_from_its_bookmark(tmp_path):
    game, bookmarks = new_game("1914", seed=1), set()
    while game.position()["turn"] == "austria":
        game.save(tmp_path / "game.json")
        assert load_game(tmp_path / "game.json").state.cursor == game.state.cursor
        bookmarks.add(int(game.state.cursor))
        game.step(0)
    assert len(bookmarks) > 5
