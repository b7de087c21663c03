"""Whether a change came into play, and what a sweep then says."""

import csv

import pytest

from petrograd.agents.registry import make_agent
from petrograd.evaluation import play_panel
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.sweep.run import play_sweep
from petrograd.evaluation.sweep.sentences import verdict_sentences
from petrograd.evaluation.sweep.use import came_into_play
from petrograd.evaluation.sweep.verdicts import joint_verdict, verdict_of


def in_play(game, agent, changes, number=1, **given):
    pairings = [
        make_pairing(game, agent, agent, False, 0, given.get("scenario"), each, given.get("rounds"))
        for each in (changes, None)
    ]
    return any(came_into_play(*pair, number) for pair in (pairings, pairings[::-1]))


@pytest.mark.parametrize(
    ("changes", "used"),
    [
        ({"options.revolution_earliest_round": 2}, False),
        ({"unit_types.tank.cost": 40}, False),
        ({"unit_types.battleship.cost": 40}, True),
        ({"options.tank_round": 6}, False),
        ({"map.remove_borders": [["Finland", "Norway"]]}, False),
        ({"unit_types.infantry.cost": 4}, True),
        ({"unit_types.artillery.attack": 4}, True),
        ({"map.remove_borders": [["Vienna", "Budapest"], ["Vienna", "Galicia"]]}, True),
        ({"options.india_limit": 0}, True),
        ({"treasury.germany": 60}, True),
    ],
)
def test_a_rule_of_1914_comes_into_play_only_if_it_acts(changes, used):
    assert in_play("1914", "script", changes, rounds=3) == used


@pytest.mark.parametrize(
    ("changes", "used"), [({"tables.barge_capacity": 9}, False), ({"tables.dice.fire": 12}, True)]
)
def test_a_rule_of_red_and_white_comes_into_play_only_if_it_acts(changes, used):
    assert in_play("red-and-white", "script", changes) == used


def test_an_agent_s_reaction_to_a_rule_that_never_acts_is_called_the_agent_s():
    script = make_agent("script", "raids", 1)

    def superstitious(game):
        return 0 if game.rules.goal == 999 else script.choose(game)

    found = play_sweep("raids", superstitious, "script", {"options.goal": [998, 999]}, 20)
    (difference,) = found["differences"]
    assert difference["verdict"] == "not used" and not difference["identical"]
    assert not any("raises" in line or "lowers" in line for line in found["findings"])


def test_a_true_effect_is_called_one():
    found = play_sweep("raids", "script", "random", {"options.goal": [2, 60]}, 300)
    assert found["differences"][0]["verdict"] == "effect"
    assert "raises the score of north" in found["findings"][0]


def judged(low, high, share=1.0):
    found = {"difference": (low + high) / 2, "interval": [low, high], "capped": 0}
    found["in_play"] = {"games": 16, "value": share, "against": 0}
    return {**found, "verdict": verdict_of(found)}


@pytest.mark.parametrize(
    ("members", "verdict"),
    [
        ([(0.1, 0.3)], "effect"),
        ([(0.5, 0.7, 1 / 16)], "unclear"),  # too rare to do so much
        ([(0.1, 0.3, 0)], "not used"),
        ([(-0.05, 0.03)], "no effect"),
        ([(-0.1, 0.2)], "unclear"),
        ([(0.1, 0.3), (-0.3, -0.1)], "unclear"),
        ([(0.1, 0.3), (-0.05, 0.03)], "unclear"),
        ([(0.1, 0.3, 0), (-0.05, 0.03)], "no effect"),
        ([(0.1, 0.3), (0.4, 0.6)], "effect"),
    ],
)
def test_a_verdict_needs_use_a_clear_change_and_agreement(members, verdict):
    assert joint_verdict([judged(*member) for member in members]) == verdict


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ([(0.1, 0.3), (0.1, 0.3), (-0.1, 0.2)], "There were too few games"),
        ([(-0.1, 0.2)] * 3, "There were too few games"),
        ([(0.1, 0.3), (-0.3, -0.1), (-0.1, 0.2)], "The agents disagree"),
        ([(0.1, 0.3), (0.1, 0.3, 0), (-0.1, 0.2)], "The agents disagree"),
    ],
)
def test_a_panel_blames_too_few_games_only_if_more_could_settle_it(members, reason):
    by_agent = {f"agent {n}": judged(*m) | {"games": 50} for n, m in enumerate(members)}
    difference = {"key": "turns", "value": 4, "against": 8, "from_first": True, "forced": []}
    difference |= {"difference": 0.2, "verdict": "unclear", "by_agent": by_agent}
    metrics = {"keys": ["turns"], "swap": False, "sides": ["red"], "differences": [difference]}
    assert next(verdict_sentences(metrics)).startswith(reason)


def test_what_was_not_used_is_tried_by_force():
    vary = {"unit_types.battleship.cost": [12, 13]}
    found = play_sweep("1914", "script", "script", vary, 4, scenario="eastern-war")
    (difference,) = found["differences"]
    assert difference["verdict"] == "not used"
    assert [each["side"] for each in difference["forced"]] == ["central", "allies"]
    assert "spend a quarter on battleship" in found["findings"][1]


def test_with_no_agents_named_a_panel_answers(petrograd, tmp_path):
    sweep = ("sweep", "1914", "--vary", "options.max_rounds=4,1", "--scenario", "eastern-front")
    found = petrograd.json(*sweep, "--minutes", 0.05, "--workers", 1, "--out", tmp_path)
    (difference,) = found["differences"]
    assert list(difference["by_agent"]) == ["script", "hard", "hard, adapted"]
    assert difference["verdict"] == "effect" and difference["games"] == 50
    assert found["findings"][0].startswith(
        "Every agent finds that max rounds 1 in place of 4 lowers"
    )
    ahead = [line.split(":")[0] for line in found["findings"] if " ahead at " in line]
    assert list(dict.fromkeys(ahead)) == ["With script", "With hard", "With hard, adapted"]
    with (tmp_path / "values.csv").open(encoding="utf-8-sig") as file:
        agents = [row["agent"] for row in csv.DictReader(file)]
    assert agents == [name for name in found["panel"] for _ in range(2)]
    resumed = petrograd.json(*sweep, "--minutes", 5, "--workers", 1, "--out", tmp_path)
    assert any("trained for 0.02 minutes" in note for note in resumed["warnings"])
    assert "needs two agents" in petrograd.refusal(*sweep, "--games", 5)
    assert "name two agents" in petrograd.refusal(*sweep, "script")


def test_games_that_the_round_cap_stops_show_no_lack_of_effect():
    found = play_sweep("1914", "script", "script", {"treasury.germany": [35, 90]}, 60, max_rounds=2)
    assert found["differences"][0]["verdict"] == "unclear"
    assert "treasury (germany) 90 in place of 35: the round cap stopped" in found["findings"][0]


def test_adapting_repeats_no_warning_under_a_temporary_name(caplog):
    play_panel("red-and-white", {"turns": [4, 12]}, 0.01, scenario="the-evacuation")
    assert "has no effect" in caplog.text and ".json" not in caplog.text
