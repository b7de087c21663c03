"""The arena, its agents, and the commands `match`, `replay` and `agents`."""

import csv
import json
from functools import partial

import pytest
from scipy.stats import binomtest

from petrograd.agents import list_agents, make_agent
from petrograd.agents.scores import interval
from petrograd.envs import InputError, load_game, new_game
from petrograd.evaluation import play_match
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.workers import scheduler

OWN_AGENT = """
import random

class Mine:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def choose(self, game):
        print("thinking")
        return self.chance.choice(game.legal_actions())

def wild(game):
    return 99
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_AGENT)
    return tmp_path / "mine.py"


def test_match_gives_its_figures(spec, petrograd):
    found = petrograd.json("match", spec.name, "script", "random", "--games", 20, "--swap")
    assert found["games"] == 20 == sum(found["wins"].values()) + found["draws"]
    assert found["interval"][0] <= found["score"] <= found["interval"][1]
    assert found["score"] > 0.5
    assert [part["games"] for part in found["by_side"].values()] == [10, 10]
    assert set(spec.tallies) <= set(found)


def test_a_replay_is_the_game_that_the_compiled_loop_played(spec):
    scenarios = list(spec.training_scenarios)
    pairing = make_pairing(spec.name, "script", "random", True, 7, scenarios, None, 12)
    for result in pairing.play([1, 2, 4]):
        game, outcome = pairing.replay(result.number), result.outcome
        assert game.winner == (None if outcome.winner < 0 else spec.sides[outcome.winner])
        assert (min(game.round, 12), not game.over) == (outcome.rounds, outcome.capped)
        assert game.log()


def test_one_seed_gives_one_result_whatever_the_workers(monkeypatch, own, tmp_path):
    monkeypatch.setattr(scheduler, "WORTH_SHARING", 0)
    results = [
        play_match("raids", f"{own}:Mine", "script", 40, seed=seed, workers=n, csv=tmp_path / name)
        for seed, n, name in [(1, 1, "a"), (1, 2, "b"), (2, 1, "c")]
    ]
    assert results[0] == results[1] != results[2]
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


def test_swap_plays_each_deal_from_both_sides():
    pairing = make_pairing("raids", "script", "random", True, 0, None, None, None)
    first, second, third = map(pairing.fixture, (1, 2, 3))
    assert first.dice == second.dice != third.dice
    assert first.players == second.players[::-1]
    assert first.dice not in first.seeds


def test_capped_games_are_draws(petrograd):
    found = petrograd.json("match", "raids", "script", "random", "--max-rounds", 2, "--games", 6)
    assert (found["capped"], found["draws"], found["score"], found["rounds"]) == (6, 6, 0.5, 2)
    assert found["wins"] == {"north": 0, "south": 0}


def test_set_changes_the_scenario(petrograd):
    match = ("match", "raids", "script", "random")
    changed = petrograd.json(*match, "--set", " Options.Goal = 20")
    assert changed["rounds"] == petrograd.json(*match, "--scenario", "short")["rounds"]
    assert changed["rounds"] < petrograd.json(*match)["rounds"]


def test_an_own_agent_gains_nothing_by_trying_its_moves():
    def peek(game):
        def loot(action):
            trial = game.copy()
            trial.step(action)
            return trial.position()["loot"][0]

        return max(game.legal_actions(), key=loot)

    wins = 0
    for seed in range(300):
        game, script = new_game("raids", seed=seed), make_agent("script", "raids", seed)
        while not game.over:
            game.step(peek(game) if game.side == "north" else script.choose(game))
        wins += game.winner == "north"
    assert play_match("raids", peek, "script", 300)["interval"][1] < interval(wins / 300, 300)[0]


def test_what_an_own_agent_prints_stays_out_of_the_result(petrograd, own):
    assert petrograd.json("match", "raids", f"{own}:Mine", "script", "--games", 2)["games"] == 2


def test_a_match_resumes_from_its_rows_even_if_the_last_is_torn(petrograd, tmp_path):
    match, file = (
        ("match", "raids", "script", "random", "--games", 30, "--swap"),
        tmp_path / "m.csv",
    )
    whole = petrograd.json(*match, "--csv", file)
    rows = file.read_text()
    file.write_text(rows[: len(rows) // 2])
    assert petrograd.json(*match, "--csv", file) == whole == petrograd.json(*match)
    assert file.read_text() == rows
    played = []
    play_match("raids", "script", "random", 34, swap=True, csv=file, on_progress=played.append)
    assert played == [31, 32, 33, 34]


def test_a_match_replaces_no_other_file(petrograd, tmp_path):
    match = ("match", "raids", "script", "random", "--csv")
    petrograd.text(*match, tmp_path / "m.csv")
    assert "`seed` differs" in petrograd.refusal(*match, tmp_path / "m.csv", "--seed", 1)
    (tmp_path / "notes.csv").write_text("mine")
    assert "not the file of a match" in petrograd.refusal(*match, tmp_path / "notes.csv")
    assert (tmp_path / "notes.csv").read_text() == "mine"
    terms = json.loads((tmp_path / "m.csv.json").read_text())
    (tmp_path / "m.csv.json").write_text(json.dumps(terms | {"version": 2}))
    assert "upgrade" in petrograd.refusal(*match, tmp_path / "m.csv")


def test_a_match_does_not_resume_with_its_scenarios_in_another_order(tmp_path):
    match = partial(play_match, "raids", "script", "random", csv=tmp_path / "m.csv")
    match(2, scenario=["long", "short"])
    with pytest.raises(InputError, match="another order"):
        match(4, scenario=["short", "long"])


class Fixed:
    def __init__(self, place):
        self.place = place

    def choose(self, game):
        return game.legal_actions()[self.place]


def test_a_match_resumes_only_with_an_object_in_the_same_state(tmp_path):
    play_match("raids", Fixed(0), "script", 2, csv=tmp_path / "m.csv")
    assert play_match("raids", Fixed(0), "script", 4, csv=tmp_path / "m.csv")["games"] == 4
    with pytest.raises(InputError, match="another match"):
        play_match("raids", Fixed(-1), "script", 6, csv=tmp_path / "m.csv")


def test_editing_an_agents_file_changes_no_match_under_way(own):
    pairing = make_pairing("raids", f"{own}:Mine", "script", False, 0, None, None, None)
    before = list(pairing.play([1]))
    own.write_text("half an edit")
    assert list(pairing.play([1])) == before


def test_any_row_can_be_replayed(petrograd, own, tmp_path):
    file = tmp_path / "m.csv"
    match = ("match", "raids", f"{own}:Mine", "script", "--games", 8, "--swap")
    petrograd.text(*match, "--csv", file)
    rows = list(csv.DictReader(file.read_text().splitlines()))
    assert len(rows) == 8
    for row in rows:
        save = tmp_path / f"{row['game']}.json"
        replayed = petrograd.json("replay", file, row["game"], "--save", save)
        assert replayed["winner"] == row["winner"] == load_game(save).winner
        assert load_game(save).round == int(row["rounds"])
        assert replayed == petrograd.json(*match, "--log", row["game"])


def test_a_scenarios_name_is_no_formula_in_a_spreadsheet(petrograd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.toml").write_text('game = "raids"')
    petrograd.text(
        "match", "raids", "script", "random", "--scenario", "=1+1.toml", "--csv", "m.csv"
    )
    assert "\n1,'=1+1.toml," in (tmp_path / "m.csv").read_text()


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (240, 400)])
def test_the_interval_is_wilsons(wins, games):
    wanted = binomtest(wins, games).proportion_ci(method="wilson")
    assert interval(wins / games, games) == pytest.approx(list(wanted))


def test_agents_lists_names_that_make_agent_takes(spec, petrograd):
    names = petrograd.json("agents", spec.name)["agents"]
    assert names == list_agents(spec.name) and names[:2] == ["random", "script"]
    game = new_game(spec.name, seed=0)
    for name in names:
        assert make_agent(name.upper(), spec.name).choose(game) in game.legal_actions()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess script random", "unknown game 'chess'"),
        ("raids script:gredy random", "did you mean 'script:greedy'"),
        ("raids nowhere/best.safetensors random", "no such checkpoint"),
        ("raids nowhere.py:A random", "no such file"),
        ("raids ~no-such-user/best random", "no such checkpoint"),
        ("raids OWN random", "name the agent in the file"),
        ("raids OWN:Min random", "did you mean 'Mine'"),
        ("raids OWN:wild random", "chose 99"),
        ("raids script random --games 0", "1 to 10,000,000 games"),
        ("raids script random --games 3 --swap", "even number"),
        ("raids script random --set goal", "KEY=VALUE"),
        ("raids script random --set options.goal=many", "options.goal"),
        ("raids script random --scenario shrt", "did you mean 'short'"),
    ],
)
def test_bad_input_exits_2_with_its_cause(petrograd, own, arguments, cause):
    words = [word.replace("OWN", str(own)) for word in arguments.split()]
    assert cause in petrograd.refusal("match", *words)


def test_an_agent_refuses_another_game(spec):
    game = new_game(spec.name, seed=0)
    other = make_agent("script", "1914" if spec.name == "raids" else "raids")
    with pytest.raises(InputError, match="this agent plays"):
        other.choose(game)
