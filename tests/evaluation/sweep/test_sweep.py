"""The command `sweep`, and its statistics."""

import numpy as np
import pytest

from petrograd.agents.arena import Result
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.cli.sweep import read_axes
from petrograd.envs.batch.games import Outcome
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match, play_sweep
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.sweep.even_point import _between, _nearest
from petrograd.evaluation.sweep.points import Point

GOALS = {"options.goal": [2, 10, 60]}


def test_each_point_is_the_match_on_the_same_seed(petrograd):
    sweep = ("sweep", "raids", "script", "random", "--vary", "options.goal=2,60", "--swap")
    found = petrograd.json(*sweep, "--games", 200, "--seed", 3)
    for point, goal in zip(found["points"], (2, 60), strict=True):
        changes = {"options.goal": goal}
        match = play_match("raids", "script", "random", 200, swap=True, seed=3, changes=changes)
        assert point["value"] == goal
        assert all(point[key] == match[key] for key in ("score", "interval", "wins", "rounds"))
    (gap,) = found["differences"]
    short, long = found["points"]
    assert gap["difference"] == pytest.approx(long["score"] - short["score"])
    assert gap["rounds"]["interval"][0] > 0
    assert "goal 60 in place of 2" in petrograd.text(*sweep)


def test_the_same_games_from_the_other_seat_narrow_no_interval():
    once, twice = (
        play_sweep("raids", "script", "script", GOALS, games, swap=swap)["points"][1]["first_side"]
        for games, swap in [(100, False), (200, True)]
    )
    assert np.ptp(twice["interval"]) == pytest.approx(np.ptp(once["interval"]), rel=0.1)


def test_a_report_shows_the_values_as_they_were_given(tmp_path):
    play_sweep("raids", "script", "random", {"options.goal": [2.0, 999.0]}, 2, out=tmp_path)
    assert ">999.0<" in (tmp_path / "report.html").read_text()


def test_a_grid_compares_along_each_key():
    found = play_sweep("raids", "script", "random", {**GOALS, "scenario": ["long", "short"]}, 20)
    assert [point["value"] for point in found["points"]][:3] == [
        [2, "long"], [2, "short"], [10, "long"]
    ]  # fmt: skip
    # The scenarios differ only in their goal, which the sweep sets.
    same = [gap["identical"] for gap in found["differences"] if gap["key"] == "scenario"]
    other = [gap["identical"] for gap in found["differences"] if gap["key"] != "scenario"]
    assert (same, other) == ([True] * 3, [False] * 6)
    assert any("exactly as before with scenario short" in line for line in found["findings"])


def test_a_behaviour_can_vary_and_its_games_replay(petrograd, tmp_path):
    words, terms = "Germany buys only tanks", ("1914", "script", "script", "--games", 2)
    terms += ("--max-rounds", 6)
    found = petrograd.json("sweep", *terms, "--vary", f"behaviour=none,{words}")
    match = petrograd.json("match", *terms, "--behaviour", words, "--csv", tmp_path / "m.csv")
    assert found["points"][1]["decisions"] == match["decisions"] != found["points"][0]["decisions"]
    replayed = petrograd.json("replay", tmp_path / "m.csv", 1)
    assert replayed == petrograd.json("match", *terms, "--behaviour", words, "--log", 1)
    assert "`behaviours` differs" in petrograd.refusal("match", *terms, "--csv", tmp_path / "m.csv")


def test_a_difference_gains_from_pairing_and_never_claims_certainty():
    luck = [0, 1] * 200
    low, high = paired_difference(luck, luck)["interval"]
    assert -0.01 < low < 0 < high < 0.01
    assert paired_difference(luck, luck[::-1])["interval"][1] > 0.09
    assert paired_difference([1], [0])["interval"][0] < 0


def test_a_differences_interval_holds_the_truth_19_times_in_20():
    chance, held = np.random.default_rng(1), []
    for _ in range(2000):
        shared = chance.random(100)
        other = np.where(chance.random(100) < 0.5, shared, chance.random(100))
        low, high = paired_difference(shared < 0.6, other < 0.5)["interval"]
        held.append(low <= 0.1 <= high)
    assert 0.935 < np.mean(held) < 0.97


def test_the_even_value_is_found_and_confirmed_on_fresh_seeds():
    # Moving first decides a short race, and skill a long one.
    found = play_sweep("raids", "random", "script", {"options.goal": [1, 64]}, 600, even=True)
    (even,), tried = found["even"], {p["value"]: p for p in found["points"] + found["searched"]}
    assert even["crosses"] and 1 < even["value"] < 64 and even["seed"] != found["seed"]
    assert {even["value"] - 1, even["value"] + 1} & set(tried)
    assert abs(even["score"] - 0.5) < 0.06
    changes = {"options.goal": even["value"]}
    again = play_match("raids", "random", "script", 600, seed=even["seed"], changes=changes)
    assert again["score"] == even["score"]
    above = even["between"][1]
    assert tried[above]["interval"][1] < 0.5 and above < 32


@pytest.mark.parametrize(
    ("wins", "value", "between"),
    [((300, 499, 485, 505, 700), 3, [0, 4]), ((300, 490, 380, 570, 700), 1, [None, None])],
)
def test_the_even_value_is_at_the_crossing_unless_the_score_jumps_there(wins, value, between):
    pairing = make_pairing("raids", "script", "script", False, 0, None, None, None)

    def point(at, won):
        outcomes = (Outcome(int(n >= won), False, 1, (0, 0), {}) for n in range(1000))
        return Point((at,), "", pairing, [Result(1, "", 0, outcome) for outcome in outcomes])

    line = [point(at, won) for at, won in enumerate(wins)]
    assert _nearest(line).values == (value,)
    assert _between(line, line[value]) == between


def test_no_even_value_is_claimed_where_one_side_always_leads():
    found = play_sweep("raids", "script", "random", {"options.goal": [40, 60]}, 200, even=True)
    assert not found["even"][0]["crosses"] and not found["searched"]
    assert "never changes sides" in found["findings"][0]


def test_an_interrupted_sweep_resumes(tmp_path):
    def interrupt(done, total):
        if done == 50:
            raise KeyboardInterrupt

    sweep, counts = ("raids", "script", "random", GOALS, 30), []
    with pytest.raises(KeyboardInterrupt):
        play_sweep(*sweep, out=tmp_path, on_progress=interrupt)
    resumed = play_sweep(*sweep, out=tmp_path, on_progress=lambda done, _: counts.append(done))
    assert counts == list(range(51, 91))
    assert resumed == play_sweep(*sweep) | {"report": str(tmp_path / "report.html")}


def test_a_sweep_replaces_no_other_work(petrograd, tmp_path):
    agent, out = tmp_path / "mine.py", tmp_path / "out"
    agent.write_text("first = lambda game: 0")
    sweep = ("sweep", "raids", f"{agent}:first", "random", "--vary", "options.goal=2", "--games", 2)
    assert "not empty" in petrograd.refusal(*sweep, "--out", tmp_path)
    petrograd.text(*sweep, "--out", out)
    assert "`seed` differs" in petrograd.refusal(*sweep, "--out", out, "--seed", 1)
    agent.write_text("first = lambda game: 1")
    (out / "inputs.zip").unlink()  # as the first release left a sweep
    assert "`agents` differs" in petrograd.refusal(*sweep, "--out", out)


def test_a_trained_agent_draws_a_warning_and_can_be_fine_tuned(tmp_path):
    from petrograd.training import train

    spec, file = game_spec("raids"), train("raids", tmp_path, steps=1, n_steps=4)["checkpoint"]
    sweep = ("raids", file, "random", {"options.goal": [10, 30]}, 20)
    assert "trained under other rules" in play_sweep(*sweep)["warnings"][0]
    tuned = play_sweep(*sweep, fine_tune=0.005, out=tmp_path / "out")
    assert "fine-tuned" in tuned["warnings"][0]
    files = sorted((tmp_path / "out" / "agents").iterdir())
    for own, point in zip(files, tuned["points"], strict=True):
        assert read_checkpoint(own, spec).card["settings"]["side"] == "north"
        match = play_match("raids", own, "random", 20, changes=point["changes"])
        assert match["decisions"] == point["decisions"]
    written = [own.stat().st_mtime_ns for own in files]
    assert play_sweep(*sweep, fine_tune=0.005, out=tmp_path / "out") == tuned
    assert [own.stat().st_mtime_ns for own in files] == written


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("printed, off", ["printed", "off"]),
        ("0..10:5,12,-1..0", [0, 5, 10, 12, -1, 0]),
        ("1.5,TRUE", [1.5, True]),
        ('[],[["a", "b,c"]],{x = 1, y = 2}', [[], [["a", "b,c"]], {"x": 1, "y": 2}]),
        ("Moscow's ring,'a, b',the Tsar's", ["Moscow's ring", "a, b", "the Tsar's"]),
    ],
)
def test_values_are_read_as_people_type_them(text, values):
    assert read_axes([f" a . b = {text}"]) == {"a.b": values}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--vary options.goal", "KEY=V1,V2"),
        ("--vary options.goal=1,,2", "KEY=V1,V2"),
        ("--vary options.goal=9..1", "a range rises"),
        ("--vary options.goal=1..999999", "400 values"),
        ("--vary options.goal=5,5", "each given once"),
        ("--vary options.goal=5,0", "at goal=0"),
        ("--vary options.gaol=5", "did you mean 'goal'"),
        ("--vary options.goal=5 --set Options.Goal=6", "given twice"),
        ("--vary scenario=long --scenario short", "given twice"),
        ("--vary a=1 --vary b=1 --vary c=1", "one key or two"),
        ("--vary scenario=long,short --even", "two numbers"),
        ("--vary options.goal=5 --fine-tune 1", "only a trained agent"),
        ("--vary options.goal=5 --fine-tune 0", "above 0"),
    ],
)
def test_bad_input_exits_2_with_its_cause(petrograd, arguments, cause):
    assert cause in petrograd.refusal("sweep", "raids", "script", "random", *arguments.split())
