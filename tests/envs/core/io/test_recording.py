"""The format of a recorded game."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from petrograd.agents import make_agent
from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.json_diff import apply, diff
from petrograd.envs.core.io.recording import Recording
from petrograd.envs.registry import game_spec

VALUES = st.recursive(
    st.integers(2, 4) | st.sampled_from(["a", None]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=12,
)


@given(VALUES, VALUES)
@settings(max_examples=200, derandomize=True, deadline=None)
def test_edits_turn_one_value_into_another(old, new):
    table = {"state": old}
    apply(table, json.loads(json.dumps(list(diff(table, {"state": new})))))
    assert table == {"state": new}


def test_a_removal_from_a_list_is_one_edit():
    assert list(diff({"ships": [1, 2, 3, 4]}, {"ships": [1, 3, 4]})) == [[["ships", 1]]]


def recorded(name):
    game, agent = new_game(name, seed=3), make_agent("script", name, 4)
    recording, positions = Recording.begin(game, "A test", {game.side: "script"}), {}
    while not game.over and game.round == 1:
        count = len(recording.steps)
        recording.step(game, agent.choose(game))
        if len(recording.steps) > count:
            positions[count] = game.position()
    return game, json.loads(recording.dumps()), positions


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_a_record_holds_every_die_and_its_positions_without_the_moves(name):
    game, document, positions = recorded(name)
    for step in document["steps"]:
        step.pop("text", None)
    recording = Recording.read(document, game_spec)
    assert sum(len(step.dice) for step in recording.steps) == game.state.dice.rolled > 0
    lines = [line for step in recording.steps for line in step.lines]
    assert sum(len(line.dice) for line in lines) == game.state.dice.rolled
    for at in sorted(positions)[::4]:
        assert recording.position(at).position() == positions[at]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.update(version=3), "format version 3"),
        (lambda file: file.update(steps=[]), "steps"),
        (lambda file: file["steps"][0].update(by="ghost"), "steps.1.by"),
        (lambda file: file["steps"][0]["change"].append([["no", "such"], 1]), "does not fit"),
        (lambda file: file["steps"][0]["change"].append([["round"], -1]), "state.round"),
        (lambda file: file["scenario"].update(include="other.toml"), "include"),
    ],
)
def test_a_spoilt_record_is_refused_with_its_cause(spoil, cause):
    document = json.loads(Recording.begin(new_game("1914", seed=1)).dumps())
    spoil(document)
    with pytest.raises(InputError, match=cause):
        Recording.read(document, game_spec).position(0)
