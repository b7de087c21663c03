"""Environments' keyword arguments and training settings, as people give them."""

import gymnasium as gym
import pytest
from hypothesis import strategies as st

from petrograd.agents.entry_points import GameEnvByName, GameVectorEnvByName
from petrograd.envs import InputError
from petrograd.envs.core.io.documents import validated
from petrograd.envs.registry import game_spec
from petrograd.training.settings import Settings, read_settings, warn_of_unused
from tests.fuzzing import fuzz


def test_arguments_may_come_as_text():
    side = f" {game_spec('raids').sides[1].upper()} "
    env = GameVectorEnvByName("Raids", num_envs="3", board="No", side=side, Goal=" 9 ")
    assert env.num_envs == 3 and env._episodes._sides == (1,)
    assert isinstance(env.single_observation_space, gym.spaces.Dict)
    assert "board" not in env.single_observation_space.spaces


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"oponent": "random"}, "unknown argument 'oponent'; did you mean 'opponent'?"),
        ({"gaol": 5}, "did you mean 'goal'?"),
        ({"goal": 5, "changes": {"options.goal": 6}}, "options.goal is given twice"),
        ({"shaping": True}, "shaping: expected a number, not true"),
        ({"max_rounds": 2.5}, "max_rounds: expected a whole number"),
        ({"strict": "maybe"}, "strict: expected true or false"),
        ({"threads": 10**6}, "threads: expected at most 1,024"),
        ({"changes": ["options.goal=5"]}, "changes is a dict"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(InputError) as refusal:
        GameEnvByName("raids", **arguments)
    assert cause in str(refusal.value)


def read(tmp_path, text):
    (tmp_path / "a.toml").write_text(text, "utf-16")
    return read_settings(tmp_path / "a.toml", game_spec("1914"))


def test_settings_are_read_as_typed(tmp_path):
    typed = """game = 1914
        Steps = "1,000,000"
        Learning Rate = " 3e-4 "
        clone = No
        scenarios = even
        opponent = [script, random, script]
        precision = Float32
        changes.treasury.UK = 40"""
    assert read(tmp_path, typed) == {
        **{"steps": 10**6, "learning_rate": 3e-4, "clone": False, "scenario": ["even"]},
        **{"opponents": {"script": 2, "random": 1}, "precision": "float32"},
        "changes": {"treasury.UK": 40},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("epochs = true", "epochs: expected a number, not true"),
        ("steps = 2.5", "steps: expected a whole number, not 2.5"),
        ("minutes = inf", "minutes: expected a finite number"),
        ("lr = 0.1\nlearning_rate = 0.2", "'learning_rate' is given twice"),
        ('[changes]\n"bid.allies" = 1\nbid.allies = 2', "changes: bid.allies is given twice"),
        ("num_envs = 16384\nn_steps = 4096", "num_envs times n_steps may be"),
        ("side = 'alies'", "side: unknown side 'alies'; did you mean 'allies'?"),
        ("game = 'red-and-white'", "game: these settings are for 'red-and-white'"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file(tmp_path, text, cause):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, text)
    assert f"a.toml: {cause}" in str(refusal.value)


def test_a_setting_without_effect_draws_a_warning(caplog):
    typed = {"game": "1914", "steps": 1, "league_self_share": 0.1, "clone_share": 0.2}
    warn_of_unused(Settings(**typed, generations=2), typed)
    assert not caplog.messages
    warn_of_unused(Settings(**typed), typed)
    assert caplog.messages == [
        "Warning: settings: league_self_share has no effect: `generations` is 0"
    ]


scalars = st.none() | st.booleans() | st.integers(-1, 10**6) | st.floats() | st.text(max_size=3)
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=3), scalars)


@fuzz(st.sampled_from(list(Settings.model_fields)), values, accepted=0.05)
def test_any_setting_is_refused_or_reads_back_the_same(key, value):
    try:
        settings = validated(Settings, {"game": "1914", "steps": 1, key: value})
    except InputError as error:
        assert key in str(error)
        return False
    assert repr(validated(Settings, settings.model_dump())) == repr(settings)
    return True


@pytest.mark.parametrize(
    ("game", "typed", "side"),
    [
        ("1914", "CP", "central"),
        ("1914", "the Entente", "allies"),
        ("red-and-white", "Reds", "red"),
    ],
)
def test_a_side_goes_by_the_same_names_as_in_a_scenario(game, typed, side):
    assert game_spec(game).side_names.proper(typed) == side
