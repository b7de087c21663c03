"""The command `ladder`, and its ratings."""

import numpy as np
import pytest

from petrograd.evaluation import play_ladder, play_match
from petrograd.evaluation.ratings import Ratings

TRUE, EDGE = np.array([150.0, 0.0, -30.0, -120.0]), 60.0
CHANCES = 1 / (1 + 10 ** (-(TRUE[:, None] - TRUE + EDGE) / 400))


def test_ratings_part_strength_from_the_sides_edge():
    ratings = Ratings(CHANCES, 10**6)
    assert [ratings.of(n)["rating"] for n in range(4)] == pytest.approx(TRUE, abs=0.01)
    assert ratings.first_side()["rating"] == pytest.approx(EDGE, abs=0.01)
    assert ratings.lead(0, 3)["rating"] == pytest.approx(270, abs=0.01)


def test_a_ratings_interval_holds_the_truth_19_times_in_20():
    chance = np.random.default_rng(0)
    found = [Ratings(chance.binomial(50, CHANCES) / 50, 50).of(0)["interval"] for _ in range(600)]
    assert 0.925 < np.mean([low <= TRUE[0] <= high for low, high in found]) < 0.975


def test_an_agent_that_loses_every_game_has_a_finite_rating():
    low, high = Ratings(np.array([[0.5, 1], [0, 0.5]]), 1000).lead(0, 1)["interval"]
    assert 400 < low < high < 3000


def test_the_ladder_ranks_a_script_above_random(spec, petrograd):
    found = petrograd.json("ladder", spec.name, "random", "script", "--games", 6, "--workers", 1)
    best, worst = found["ratings"]
    assert (best["agent"], worst["agent"]) == ("script", "random")
    assert best["interval"][0] < best["rating"] == pytest.approx(-worst["rating"])
    assert list(best["by_side"]) == list(spec.sides)


def test_each_cell_is_the_match_on_the_same_seed():
    found = play_ladder("raids", games=30, seed=4, changes={"options.goal": 20})
    assert {"random", "script:greedy", "script:careful"} <= set(found["agents"])
    a, b = found["agents"][1:3]
    match = play_match("raids", a, b, 30, seed=4, changes={"options.goal": 20})
    assert found["table"][1][2].items() <= match.items()


def test_a_ladder_grows_from_its_folder(petrograd, tmp_path):
    text = petrograd.text("ladder", "raids", "random", "script", "--games", 10, "--out", tmp_path)
    assert "Elo" in text and "Cross-play" in (tmp_path / "report.html").read_text("utf-8")
    counts, agents = [], ["random", "script", "script:careful"]
    play_ladder("raids", agents, 10, out=tmp_path, on_progress=lambda n, _: counts.append(n))
    assert counts == list(range(41, 91))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("script", "2 to 50 agents"), ("script SCRIPT", "named twice"), ("--games 0", "1 to")],
)
def test_bad_input_exits_2_with_its_cause(petrograd, arguments, cause):
    assert cause in petrograd.refusal("ladder", "raids", *arguments.split())
