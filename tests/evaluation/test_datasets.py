"""Recorded games open in Minari, and are the environment's own."""

import minari
import numpy as np
import pytest

from petrograd.agents import NetworkAgent, make_agent
from petrograd.envs import InputError
from petrograd.evaluation import datasets, record_games
from tests.helpers import same


def opened(folder):
    return minari.MinariDataset(folder / "data")


def test_the_recorded_actions_play_the_same_games_again(spec, tmp_path, petrograd, monkeypatch):
    monkeypatch.setattr(datasets, "_BLOCK", 7)
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    flags = ["--games", 2, "--side", "both", "--max-rounds", 1, "--out", tmp_path / "mine-v3"]
    metrics = petrograd.json("record", spec.name, "script", "script", *flags)
    dataset = minari.load_dataset("mine-v3")
    assert (len(dataset), dataset.total_steps) == (2, metrics["steps"])
    assert dataset.spec.dataset_id == "mine-v3"
    env = dataset.recover_environment()
    for episode, facts in zip(dataset, dataset.storage.get_episode_metadata([0, 1]), strict=True):
        seen, info = env.reset(seed=facts["seed"])
        for step in range(len(episode) + 1):
            assert same(seen, {key: part[step] for key, part in episode.observations.items()})
            assert np.array_equal(info["action_mask"], episode.infos["action_mask"][step])
            if step < len(episode):
                seen, *outcome, info = env.step(episode.actions[step])
                stored = episode.rewards, episode.terminations, episode.truncations
                assert outcome == [part[step] for part in stored] and not info["illegal_action"]
        assert episode.truncations[-1] and (facts["side"], facts["opponent"]) == (
            info["side"],
            "script",
        )


def test_the_actions_are_a_s_and_the_rewards_its_results(tmp_path):
    metrics = record_games("raids", "script:greedy", "random", tmp_path, 20, side="both")
    for episode in opened(tmp_path):
        prizes = episode.observations["candidates"][:-1, :, 0]
        assert (prizes[np.arange(len(episode)), episode.actions] == prizes.max(1)).all()
    results = [episode.rewards.sum() for episode in opened(tmp_path)]
    assert set(results) == {-1, 1} and metrics["score"] == pytest.approx(np.mean(results) / 2 + 0.5)


def test_one_seed_records_one_data_set(tmp_path):
    def actions(name, seed):
        record_games("raids", "random", "random", tmp_path / name, 3, seed=seed)
        return [episode.actions.tolist() for episode in opened(tmp_path / name)]

    assert actions("a", 1) == actions("b", 1) != actions("c", 2)


def test_any_agents_can_be_recorded(tmp_path):
    last = NetworkAgent(lambda seen: seen["action_mask"].sum(1) - 1, "elementary")
    arguments = {"actions": "elementary", "board": False, "max_rounds": 1}
    record_games("1914", last, make_agent("easy", "1914", 0), tmp_path, 1, **arguments)
    (episode,) = dataset = opened(tmp_path)
    assert (episode.actions == episode.infos["action_mask"][:-1].sum(1) - 1).all()
    assert dataset.env_spec is None and episode.observations.keys() == {"summary", "candidates"}


def test_the_whole_position_is_compressed(tmp_path):
    record_games("1914", "script", "script", tmp_path, 1, max_rounds=2)
    whole = sum(part.nbytes for part in opened(tmp_path)[0].observations.values())
    assert (tmp_path / "data" / "main_data.hdf5").stat().st_size < whole / 10


def test_a_stop_keeps_the_finished_games(tmp_path):
    finished = []

    def fickle(game):
        if len(finished) == 2 and game.round == 2:
            raise KeyboardInterrupt
        return 0

    with pytest.raises(KeyboardInterrupt):
        record_games("raids", fickle, "random", tmp_path, 9, on_progress=finished.append)
    assert [episode.terminations[-1] for episode in opened(tmp_path)] == [True, True]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("script scrip", "did you mean"),
        ("script random --actions elementary", "another set of actions"),
        ("champion random --actions elementary", "elementary actions"),
        ("script random --side up", "side"),
        ("script random --games 0", "games"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(petrograd, tmp_path, words, cause):
    assert cause in petrograd.refusal("record", "1914", *words.split(), "--out", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_nothing_is_overwritten_and_a_missing_extra_is_named(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("mine")
    for out in (tmp_path, tmp_path / "notes.txt"):
        with pytest.raises(InputError, match="exists already"):
            record_games("raids", "random", "random", out, 1)
    monkeypatch.setattr(datasets, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[offline\]"):
        record_games("raids", "random", "random", tmp_path / "new", 1)
