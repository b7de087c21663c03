"""The trainer, its policy and its checkpoints."""

import json
import shutil
import signal

import numpy as np
import pytest
import safetensors.numpy
import torch
from sb3_contrib import MaskablePPO
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from petrograd.agents import make_agent
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs import InputError, new_game
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match
from petrograd.training import CandidatePolicy, make_vec_env, save_policy, train
from petrograd.training.policy import sample

SMALL = {"num_envs": 64, "n_steps": 16, "batch_size": 256, "evaluation_games": 20}


def weights(folder, name="last"):
    return safetensors.numpy.load_file(folder / f"{name}.safetensors")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    settings = SMALL | {"clone_share": 0.25, "evaluation_games": 2000, "teacher": "script:careful"}
    return folder, train("raids", folder, steps=120_000, learning_rate=2e-3, **settings)


def test_the_clone_plays_like_its_teacher_and_ppo_beats_it(trained):
    folder, metrics = trained
    clone, best = (
        play_match("raids", agent, "script:careful", 4000, swap=True, seed=9)
        for agent in (folder / "clone.safetensors", metrics["checkpoint"])
    )
    student = make_agent(folder / "clone.safetensors", "raids")
    agreed = 0
    for game in (new_game("raids", seed=seed) for seed in range(100)):
        difficulties = [game.describe(action)[-1] for action in game.legal_actions()]
        agreed += difficulties[student.choose(game)] == min(difficulties)
    assert agreed >= 95  # torch rounds differently on each processor, and so trains another clone
    assert best["interval"][0] > max(0.5, clone["interval"][1])


def test_the_best_checkpoint_is_kept_with_its_card(trained):
    folder, metrics = trained
    record = json.loads((folder / "run.json").read_text())
    card = json.loads((folder / "best.json").read_text())
    assert metrics["best"]["score"] == max(e["score"] for e in record["progress"]["evaluations"])
    assert card["progress"]["steps"] == metrics["best"]["steps"]
    assert card["env"] == "Raids-v0" and record["versions"]["torch"] == torch.__version__
    assert card == read_checkpoint(folder, game_spec("raids")).card


def test_tensorboard_gets_scores_lengths_tallies_and_speed(trained):
    tags = EventAccumulator(str(trained[0] / "tensorboard")).Reload().Tags()["scalars"]
    wanted = ["score_by_side/south", "score_by_opponent/script:careful", "games/rounds"]
    assert {*wanted, "games/jackpots", "time/steps_per_second", "evaluation/score"} <= set(tags)


def test_a_budget_in_steps_repeats_exactly_on_any_number_of_workers(spec, tmp_path):
    settings = SMALL | {"steps": 2000, "evaluation_games": 2, "evaluations": 1, "max_rounds": 3}
    for name, seed, workers in [("a", 1, 1), ("b", 1, 2), ("c", 2, 1)]:
        train(spec.name, tmp_path / name, seed=seed, workers=workers, **settings)
    a, b, c = (weights(tmp_path / name) for name in "abc")
    assert all(np.array_equal(a[key], b[key]) for key in a)
    assert not np.array_equal(a["hidden.weight"], c["hidden.weight"])


def test_a_checkpoint_chooses_as_its_torch_policy_does(spec, tmp_path):
    envs = make_vec_env(spec.name, 8, side="both", board=False)
    policy = MaskablePPO(
        CandidatePolicy, envs, seed=0, policy_kwargs={"widths": (70, 64, 9)}
    ).policy
    for tensor in policy.network.state_dict().values():
        tensor += 0.1 * torch.randn_like(tensor)
    agent = make_agent(save_policy(policy, spec.name, tmp_path / "policy"), spec.name)
    observation = envs.reset()
    for _ in range(40):
        actions, _ = policy.predict(
            observation, deterministic=True, action_masks=envs.action_masks()
        )
        logs = policy.get_distribution(policy.obs_to_tensor(observation)[0], envs.action_masks())
        for row, scores in enumerate(logs.distribution.logits.tolist()):
            chosen = agent.choose(envs.episodes.game(row))
            assert scores[chosen] == pytest.approx(scores[actions[row]], abs=1e-4)
        observation = envs.step(actions)[0]


def test_a_checkpoint_is_the_same_opponent_compiled_or_called(trained):
    folder, _ = trained
    agents = [make_agent(folder / f"{name}.safetensors", "raids") for name in ("clone", "best")]
    compiled, called = (
        make_vec_env("raids", 8, seed=0, opponent=mix)
        for mix in (agents, [agent.choose for agent in agents])
    )
    compiled.reset(), called.reset()
    for _ in range(100):
        seen, wanted = (envs.step(np.zeros(8, int))[0] for envs in (compiled, called))
        assert np.array_equal(seen["summary"], wanted["summary"])


def test_sampling_follows_the_probabilities_and_never_picks_an_illegal_action():
    torch.manual_seed(0)
    logs = torch.tensor([0.2, 0.0, 0.8, 0.0]).log().expand(20_000, 4)
    counts = torch.bincount(sample(logs), minlength=4).tolist()
    assert counts[1] == counts[3] == 0 and counts[0] == pytest.approx(4000, abs=200)


@pytest.mark.parametrize("moment", ["cloning", "after PPO"])
def test_ctrl_c_stops_cleanly_and_the_run_resumes(tmp_path, moment):
    def interrupt(line):
        if moment in line:
            signal.raise_signal(signal.SIGINT)

    stopped = train("raids", tmp_path, steps=20_000, epochs=1, say=interrupt, **SMALL)
    assert stopped["interrupted"] and stopped["steps"] < 20_000
    assert play_match("raids", stopped["checkpoint"], "script", 2)["games"] == 2
    finished = train("raids", tmp_path, resume=True)
    assert not finished["interrupted"] and finished["steps"] == 20 * 1024
    assert weights(tmp_path)["optimizer.hidden.weight.step"] == 20 * 4
    assert train("raids", tmp_path, resume=True, steps=1024)["steps"] == 21 * 1024


def test_train_takes_a_settings_file_and_replaces_no_run(petrograd, tmp_path):
    file, out = tmp_path / "settings.toml", tmp_path / "run"
    file.write_text("Steps = 9\nnum-envs = 8\nn_steps = 4\n[changes]\noptions.goal = 9\n")
    command = ("train", "raids", "--settings", file, "--out", out)
    found = petrograd.json(*command, "--side", "south", "--no-clone", "--steps", 64)
    assert found["steps"] == 64 and found["steps_per_second"] > 0 and found["clone"] is None
    assert list(found["best"]["by_side"]) == ["south"] and found["best"]["rounds"] < 10
    assert "--resume" in petrograd.refusal(*command)
    assert "must keep it" in petrograd.refusal(*command, "--resume", "--side", "north")


def test_a_wrong_entry_of_a_list_is_numbered_from_1(tmp_path):
    with pytest.raises(InputError, match=r"widths\.2: "):
        train("raids", tmp_path, steps=1, widths=[8, 0, 8])


def test_training_can_start_from_a_checkpoint(trained, tmp_path):
    train("raids", tmp_path, steps=1, start=str(trained[0]), learning_rate=1e-9, **SMALL)
    assert np.allclose(
        weights(tmp_path)["hidden.weight"], weights(trained[0], "best")["hidden.weight"]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--minutes"),
        ("--minutes 0", "minutes"),
        ("--minutes nan", "minutes"),
        ("--minutes 1 --steps 5", "either"),
        ("--minutes 1 --side east", "unknown side"),
        ("--minutes 1 --device abacus", "device 'abacus'"),
        ("--minutes 1 --opponent nobody", "unknown agent"),
        ("--resume", "no run to resume"),
    ],
)
def test_bad_input_exits_2_and_leaves_no_folder(petrograd, tmp_path, arguments, cause):
    assert cause in petrograd.refusal("train", "raids", "--out", tmp_path / "r", *arguments.split())
    assert not (tmp_path / "r").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda tensors, card: card.update(version=2), "upgrade"),
        (lambda tensors, card: card.update(game="chess"), "plays 'chess'"),
        (lambda tensors, card: card["features"]["summary"].append("luck"), "feature 'luck'"),
        (lambda tensors, card: tensors.pop("score.weight"), "score.weight is missing"),
        (lambda tensors, card: tensors.update({"hidden.bias": np.zeros(3, "f4")}), "shape"),
        (lambda tensors, card: tensors["hidden.bias"].fill(np.nan), "finite"),
    ],
)
def test_a_wrong_checkpoint_is_refused(trained, tmp_path, change, cause):
    tensors, card, _ = read_checkpoint(trained[0], game_spec("raids"))
    change(tensors, card)
    safetensors.numpy.save_file(tensors, tmp_path / "bad.safetensors", {"card": json.dumps(card)})
    with pytest.raises(InputError, match=cause):
        make_agent(tmp_path / "bad.safetensors", "raids")


def test_a_cut_checkpoint_is_refused(trained, tmp_path):
    (tmp_path / "cut.safetensors").write_bytes((trained[0] / "best.safetensors").read_bytes()[:-9])
    with pytest.raises(InputError, match="not a readable checkpoint"):
        make_agent(tmp_path / "cut.safetensors", "raids")


def test_runs_groups_seeds_and_plots_them(petrograd, tmp_path):
    scores = [
        train("raids", tmp_path / str(n), steps=1, seed=n, clone=n < 3, **SMALL) for n in range(4)
    ]
    found = petrograd.json("runs", tmp_path, "--plot", tmp_path / "curves.png")["recipes"]
    assert [(r["name"], len(r["runs"])) for r in found] == [
        ("raids clone=True", 3),
        ("raids clone=False", 1),
    ]
    assert [run["steps"] for run in found[0]["runs"]] == [s["steps"] for s in scores[:3]]
    assert found[0]["interval"][0] <= found[0]["score"] <= found[0]["interval"][1]
    assert (tmp_path / "curves.png").read_bytes().startswith(b"\x89PNG")
    assert "over seeds" in petrograd.text("runs", tmp_path)


def test_runs_counts_a_seed_once_and_an_unfinished_run_not_at_all(petrograd, tmp_path):
    train("raids", tmp_path / "a", steps=1, **SMALL)
    for copy in ("b", "c"):
        shutil.copytree(tmp_path / "a", tmp_path / copy)
    record = json.loads((tmp_path / "c" / "run.json").read_text())
    record["settings"]["seed"] += 1
    record["progress"]["steps"] = 0
    (tmp_path / "c" / "run.json").write_text(json.dumps(record))
    (recipe,) = petrograd.json("runs", tmp_path)["recipes"]
    assert [run["finished"] for run in recipe["runs"]] == [True, True, False]
    assert recipe["interval"] is None


def test_a_table_among_the_changes_is_stored_as_given(tmp_path):
    changes = {"options": {"goal": 20}}
    train("raids", tmp_path, steps=1, changes=changes, **SMALL)
    assert json.loads((tmp_path / "run.json").read_text())["settings"]["changes"] == changes


def test_bench_gives_every_measure(petrograd):
    found = petrograd.json("bench", "raids", "--seconds", 0.01)["games"]["raids"]
    assert {"single", "batch", "large_batch", "ppo", "cartpole"} <= set(found["per_second"])
    speeds, games = found["per_second"], found["games_per_second"]
    assert all(0 < games[name] < speeds[name] for name in ("single", "assessed", "self_play"))
    assert found["ratios"]["two_cores_to_one"] == speeds["batch_two_cores"] / speeds["batch"]


@pytest.mark.parametrize("use_masking", [True, False])
def test_a_policy_that_has_not_changed_has_ratios_of_1(spec, use_masking):
    envs = make_vec_env(spec.name, 4, seed=0, strict=True)
    model = MaskablePPO(CandidatePolicy, envs, 0.0, n_steps=16, n_epochs=1, seed=0)
    model.learn(64, use_masking=use_masking)
    assert model.logger.name_to_value["train/approx_kl"] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    "argument",
    [
        {"net_arch": [8]},
        {"activation_fn": torch.nn.Tanh},
        {"ortho_init": False},
        {"features_extractor_class": torch.nn.Flatten},
        {"share_features_extractor": False},
    ],
)
def test_a_policy_refuses_an_argument_that_it_would_ignore(argument):
    with pytest.raises(InputError, match=f"takes no {next(iter(argument))}"):
        MaskablePPO(CandidatePolicy, make_vec_env("raids", 2), policy_kwargs=argument)


def test_a_policy_survives_stable_baselines_own_files(tmp_path):
    own = {"widths": (5, 4, 3), "optimizer_class": torch.optim.SGD}
    model = MaskablePPO(CandidatePolicy, make_vec_env("raids", 2), policy_kwargs=own)
    model.save(tmp_path / "model"), model.policy.save(tmp_path / "policy")
    for policy in (
        MaskablePPO.load(tmp_path / "model").policy,
        CandidatePolicy.load(tmp_path / "policy"),
    ):
        assert torch.equal(policy.network.hidden.weight, model.policy.network.hidden.weight)
        assert isinstance(policy.optimizer, torch.optim.SGD)


def test_save_policy_takes_an_id_and_names_what_it_cannot_store(tmp_path):
    envs, file = make_vec_env("Dragon-v1", 2), tmp_path / "policy"
    model = MaskablePPO(CandidatePolicy, envs)
    for name in ("Dragon-v1", "petrograd.envs:RedAndWhite-v1"):
        assert make_agent(save_policy(model.policy, name, file), "red-and-white")
    for foreign in (model, MaskablePPO("MultiInputPolicy", envs).policy, torch.nn.Linear(1, 1)):
        with pytest.raises(InputError, match="holds a CandidatePolicy"):
            save_policy(foreign, "Dragon-v1", file)
    with pytest.raises(InputError, match="not made for"):
        save_policy(model.policy, "1914", file)
