"""The searching agents, the levels and advice. test_games.py shows that none reads the dice."""

import pickle
from itertools import islice

import numpy as np
import pytest

from petrograd.agents import levels, list_agents, make_agent
from petrograd.agents.advice import chances, hint
from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import read_checkpoint, write_checkpoint
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.search import agent as search
from petrograd.agents.search.rollouts import Rollouts
from petrograd.envs import InputError, new_game
from petrograd.envs.core.jit.structs import as_bytes
from petrograd.envs.registry import game_part, game_spec
from petrograd.evaluation import play_match
from tests.helpers import positions, python

shipped = pytest.mark.parametrize("name", ["1914", "red-and-white"])
SEARCHERS = ["lookahead:60", "champion:60"]
DICE = np.random.default_rng(0).integers(2**62, size=40)


def decisions(spec, seed, count):
    """Copies of a game at decisions with a choice."""
    games = (game.copy() for game in positions(spec, seed, 500) if len(game.legal_actions()) > 1)
    return list(islice(games, count))


def first_round(agent, name, dice, fresh_copies=False):
    game, actions = new_game(name, seed=dice), []
    while game.round == 1 and not game.over:
        actions.append(agent.choose(game.with_fresh_dice() if fresh_copies else game))
        game.step(actions[-1])
    return tuple(actions)


@pytest.fixture
def spent(monkeypatch):
    """The number of rollouts played in each turn."""
    counts, play = {}, Rollouts.play

    def counted(rollouts, game, side, turns, dice, actions=None):
        counts[game.spec.engine.turn_number(game.state)] = counts.get(
            game.spec.engine.turn_number(game.state), 0
        ) + len(dice)
        return play(rollouts, game, side, turns, dice, actions)

    monkeypatch.setattr(Rollouts, "play", counted)
    return counts


# Rollouts


def test_rollouts_never_roll_the_games_dice_or_change_the_game(spec):
    registry, game = AgentRegistry(spec.name), decisions(spec, 1, 6)[-1]
    other = game.with_fresh_dice()
    other.force_dice([1] * 500)
    before, rollouts = (
        as_bytes(game.state_array).copy(),
        Rollouts(registry, registry.player("script"), 1),
    )
    first, second = (rollouts.play(copy, 0, 8, DICE) for copy in (game, other))
    assert np.array_equal(first.summary, second.summary)
    assert len(np.unique(first.advantage)) > 1
    assert np.array_equal(as_bytes(game.state_array), before)


def test_rollouts_stop_at_the_turn_and_report_for_the_side():
    registry, game = AgentRegistry("raids"), new_game("raids", seed=1)
    rollouts = Rollouts(registry, registry.player("script"), 1)
    early = rollouts.play(game, 1, 6, DICE[:16])
    stopped = rollouts._games.states
    assert not early.over.any() and (stopped["side"] == 1).all() and stopped["round"].min() == 4
    assert early.advantage == pytest.approx(np.diff(stopped["loot"]).ravel() / 40)
    ends = rollouts.play(game, 1, 1000, DICE)
    assert ends.over.all() and set(ends.result) == {-1, 1}
    assert np.array_equal(np.sign(ends.advantage), ends.result)


def test_the_dice_of_rollouts_are_fair():
    registry = AgentRegistry("1914")
    rollouts = Rollouts(registry, registry.player("script"), 1)
    rollouts.play(new_game("1914", seed=1), 0, 32, DICE[:16])
    faces = np.bincount(rollouts._games.states["dice"]["history"].ravel())[1:]
    assert faces.sum() > 10_000
    assert faces / faces.sum() == pytest.approx([1 / 6] * 6, abs=0.01)


# The race


def runner(means, noise, ran):
    generator = np.random.default_rng(1)

    def try_each(actions, count):
        ran.append(len(actions) * count)
        return np.array(means)[actions, None] + noise * generator.normal(size=(len(actions), count))

    return try_each


@pytest.mark.parametrize("allowed", [20, 100, 1000])
def test_a_race_finds_the_best_within_its_rollouts(allowed):
    ran = []
    assert (
        search.sequential_halving(np.arange(5), runner([0, 1, -1, 4, 2], 0.3, ran), allowed, 1) == 3
    )
    assert sum(ran) <= allowed


def test_the_favourite_wins_a_tie_after_one_heat():
    ran = []
    assert search.sequential_halving(np.array([2, 0, 1]), runner([1, 1, 1], 0, ran), 90, 1) == 2
    assert ran == [30]


# Agents


@shipped
@pytest.mark.parametrize("agent", SEARCHERS)
def test_a_budget_in_simulations_repeats_exactly_and_is_kept(name, agent, spent):
    played = first_round(make_agent(agent, name, 3), name, 1)
    assert 0 < max(spent.values()) <= 60
    assert played == first_round(make_agent(agent, name, 3), name, 1, fresh_copies=True)


@shipped
@pytest.mark.parametrize("agent", SEARCHERS)
def test_a_search_does_not_depend_on_the_seed_or_on_forced_dice(name, agent, spent):
    for game in decisions(game_spec(name), 2, 40)[::4]:
        lucky, unlucky = game.with_fresh_dice(1), game.with_fresh_dice(2)
        lucky.force_dice([1] * 1000)
        unlucky.force_dice([6] * 1000)
        assert len({make_agent(agent, name, 1).choose(g) for g in (game, lucky, unlucky)}) == 1
    assert spent


def test_more_time_buys_more_rollouts(monkeypatch, spent):
    # By this clock a rollout takes a millisecond.
    monkeypatch.setattr(search.time, "perf_counter", lambda: sum(spent.values()) / 1000)
    most = {}
    for seconds in (0.1, 1):
        spent.clear()
        for dice in range(5):
            first_round(make_agent(f"lookahead:{seconds}s", "raids", 1), "raids", dice)
        most[seconds] = max(spent.values()) / 5
    assert 0 < 3 * most[0.1] < most[1] <= 1000


def test_a_timed_search_recovers_from_a_stall(monkeypatch, spent):
    monkeypatch.setattr(search.time, "perf_counter", lambda: 60 * bool(spent))
    game, agent = new_game("raids", seed=1), make_agent("lookahead:0.1s", "raids", 1)
    while not game.over:
        game.state.n_candidates, game.state.prize[:2], game.state.difficulty[:2] = 2, (6, 5), (6, 1)
        game.step(agent.choose(game))
    assert len(spent) > 3


def test_lookahead_overrules_the_script_in_a_game_it_was_not_made_for():
    game = new_game("raids", seed=1)
    game.state.n_candidates, game.state.prize[:2], game.state.difficulty[:2] = 2, (6, 5), (6, 1)
    assert make_agent("script", "raids", 1).choose(game) == 0
    assert make_agent("lookahead", "raids", 1).choose(game) == 1


@pytest.mark.parametrize(("trust", "choice"), [(0, 1), (1, 0)])
def test_a_doubted_rival_needs_a_larger_lead(trust, choice, monkeypatch):
    game, agent = new_game("raids", seed=1), make_agent("lookahead", "raids", 1)
    game.state.n_candidates, game.state.prize[:2], game.state.difficulty[:2] = 2, (6, 5), (6, 1)
    monkeypatch.setattr(agent._prior, "propose", lambda *_: {0: 0.0, 1: 5.0})
    agent._settings = agent._settings.model_copy(update={"trust": trust})
    assert agent.choose(game) == choice


def test_lookahead_never_consults_a_held_out_script(monkeypatch):
    def cares():
        plans = AgentRegistry("raids").player("lookahead").make(0)._prior._plans[0]
        return plans.view(game_part("raids", "scripts").PLAN)["care"].any()

    assert cares()
    monkeypatch.setattr(game_part("raids", "scripts"), "HELD_OUT", ("careful",), raising=False)
    assert not cares()


@shipped
@pytest.mark.parametrize("agent", ["ppo", "easy", "normal", "hard", "champion:20"])
def test_openings_vary(name, agent):
    assert len({first_round(make_agent(agent, name, seed), name, 0) for seed in range(20)}) >= 8


@shipped
def test_each_level_without_search_beats_the_one_below_and_easy_beats_random(name):
    # Another processor rounds differently and so plays other games. Each bound is therefore four
    # standard errors or more below the score in docs/results.md.
    games = {"1914": 80, "red-and-white": 1200}[name]
    scenarios = game_spec(name).training_scenarios
    for a, b, count, least in [
        ("easy", "random", 80, 0.8),
        ("normal", "easy", games, 0.52),
        ("hard", "normal", *{"1914": (games, 0.52), "red-and-white": (4000, 0.5)}[name]),
    ]:
        assert play_match(name, a, b, count, swap=True, scenario=scenarios)["score"] > least


def test_a_searching_agent_travels_to_a_worker_and_plays_a_match_as_itself():
    agent = make_agent("lookahead:40", "raids", 1)
    player = pickle.loads(pickle.dumps(AgentRegistry("raids").player(agent)))
    matches = [play_match("raids", a, "script", 4) for a in ("lookahead:40", agent, player)]
    assert matches[0] == matches[1] == matches[2]


@pytest.mark.parametrize("budget", ["", "0", "-5", "0s", "1.5", "5m", "nans", "1e3", "9999s", "²"])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(InputError, match="budget is 1 to"):
        make_agent(f"lookahead:{budget}", "raids")


def test_only_an_agent_that_searches_takes_a_budget():
    with pytest.raises(InputError, match="hard does not search"):
        make_agent("hard:5s", "1914")


def test_a_game_without_a_trained_policy_says_so():
    assert "lookahead" in list_agents("raids") and "ppo" not in list_agents("raids")
    with pytest.raises(InputError, match="no trained policy for raids"):
        make_agent("champion", "raids")


def test_a_level_plays_by_other_weights_and_a_search_needs_their_value(tmp_path):
    registry, file = AgentRegistry("1914"), tmp_path / "other.safetensors"
    tensors = read_checkpoint(levels.shipped_file("1914"), registry.spec).tensors
    policy = {name: -tensor for name, tensor in tensors.items() if not name.startswith("value.")}
    write_checkpoint(file, registry.spec, policy, {"settings": {"shaping": 1}})
    other = registry.with_checkpoint(registry.player("easy"), file)
    assert (other.name, other.checkpoint) == ("easy", file)
    assert not np.array_equal(other.weights, registry.player("easy").weights)
    with pytest.raises(InputError, match="needs the value network"):
        registry.with_checkpoint(registry.player("champion:50"), file)


def test_playing_never_imports_torch():
    program = (
        "import sys; from petrograd.agents import advice; from petrograd.envs import new_game;"
        "game = new_game('1914'); advice.hint(game); advice.chances(game);"
        "print('torch' in sys.modules)"
    )
    assert python("-c", program).strip() == "False"


# The policy


@pytest.mark.parametrize("widths", [(64, 128, 64), (7, 130, 3)])
def test_the_compiled_policy_is_the_formula_and_never_errs_beyond_its_reach(widths):
    draw = np.random.default_rng(0).standard_normal
    t = {name: draw(shape, np.float32) / 2 for name, shape in network.shapes(70, 9, widths).items()}
    summary, rows = draw(70, np.float32).clip(0), draw((20, 9), np.float32)
    seen = (summary - t["summary_mean"]) * t["summary_scale"]
    context = t["context.weight"] @ (t["summary.weight"] @ seen + t["summary.bias"]).clip(0)
    scaled = (rows - t["candidate_mean"]) * t["candidate_scale"]
    first = (scaled @ t["candidate.weight"].T + context + t["context.bias"]).clip(0)
    second = (first @ t["hidden.weight"].T + t["hidden.bias"]).clip(0)
    scores = second @ t["score.weight"][0] + scaled @ t["direct.weight"][0]

    likeliest, scratch = np.argsort(-scores), np.empty(network.SCRATCH, np.float32)
    weights = network.flatten(t, 1000, reach=scores.max() - scores[likeliest[2:4]].mean())
    chosen = {network.best(weights, summary, rows, 20, scratch, 1, n, False) for n in range(100)}
    assert scratch[:20] - scratch[0] == pytest.approx(scores - scores[0], abs=1e-3)
    assert chosen == set(likeliest[:3])

    reach = scores.max() - scores[likeliest[:2]].mean()
    weights = network.flatten(t, 1000, reach, opening=1e6)
    for opening, count in ((False, 1), (True, 20)):
        choices = (
            network.best(weights, summary, rows, 20, scratch, 1, n, opening) for n in range(500)
        )
        assert len(set(choices)) == count


# Advice


@shipped
def test_advice_reads_no_dice_and_a_hint_is_the_champions_move(name):
    game = decisions(game_spec(name), 3, 30)[-1]
    other = game.with_fresh_dice()
    other.force_dice([1] * 1000)
    assert hint(other, 4) == make_agent("champion", name, 4).choose(game)
    assert 0 < chances(game) == chances(other) < 1


@shipped
@pytest.mark.parametrize("stronger", [0, 1])
def test_the_chances_follow_a_one_sided_game(name, stronger):
    sides, game, graph = game_spec(name).sides, new_game(name, seed=1), {}
    good, bad = make_agent("hard", name, 1), make_agent("random", name, 1)
    while not game.over:
        if game.round not in graph:
            graph[game.round] = chances(game)
        game.step((good if game.side == sides[stronger] else bad).choose(game))
    assert game.winner == sides[stronger] and chances(game) == 1 - stronger
    assert abs(graph[max(graph)] - chances(game)) < abs(graph[1] - chances(game))
