"""What holds in every game, on the shipped tables and on random ones."""

import random

import numpy as np
import pytest

from petrograd.agents import make_agent
from petrograd.envs import IllegalOrder, load_game, new_game
from petrograd.envs.core.jit.structs import as_bytes
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.envs.red_and_white.state import MAX_BASIC
from petrograd.envs.red_and_white.text.grammar import FORMS
from tests.envs.red_and_white.random_scenarios import random_scenario

CASES = [*SPEC.training_scenarios, *range(20)]


def start(case):
    scenario = case if isinstance(case, str) else random_scenario(case)
    return new_game("red-and-white", scenario, seed=CASES.index(case))


def played(game, seed):
    """The game at each decision, between a script and chance."""
    script, chance = make_agent("script:shock", game.name, seed), random.Random(seed)
    wild = chance.choice((0.1, 0.4, 1))
    while not game.over:
        yield game
        game.step(
            chance.choice(game.legal_actions()) if chance.random() < wild else script.choose(game)
        )


@pytest.mark.parametrize("case", CASES)
def test_every_position_is_possible_and_every_candidate_legal(case):
    game = start(case)
    g, r, registry = game.state, game.rules, PieceNames(game.setup.document)
    before = g.pieces.copy()
    for n, _ in enumerate(played(game, 1)):
        if n % 4 == 0:
            check_position(g, r, registry)
        listed = g.candidates[: g.n_candidates]
        assert not any(refusal(g, r, order) for order in listed[listed["step"] == k.CARRY_OUT])
        assert np.isfinite(g.figures[: g.n_candidates]).all()
        assert (g.pieces["stands"] <= before["stands"]).all()
        gone = before["place"] >= k.EXITED
        assert (g.pieces["place"][gone] == before["place"][gone]).all()
        before = g.pieces.copy()
    assert game.round <= r.turns
    assert game.log()[-1] in str(game)


@pytest.mark.parametrize("case", CASES[::2])
def test_a_candidate_typed_as_an_order_plays_alike(case):
    stepped, typed, chance = start(case), start(case), random.Random(2)
    while not stepped.over:
        action = chance.choice(stepped.legal_actions())
        typed.order(stepped.describe(action))
        stepped.step(action)
    assert typed.log() == stepped.log()
    assert typed.position() == stepped.position()


@pytest.mark.parametrize("case", CASES[1::3])
def test_a_save_resumes_and_a_position_reads_back_at_any_decision(case, tmp_path):
    for n, game in enumerate(played(start(case), 3)):
        if n % 41 and game.state.question == k.NO_QUESTION:
            continue
        game.save(tmp_path / "game.json")
        loaded, copied = load_game(tmp_path / "game.json"), game.copy()
        for _ in range(20):
            if not copied.over:
                loaded.step(loaded.legal_actions()[-1])
                copied.step(copied.legal_actions()[-1])
        assert (loaded.log(), loaded.position()) == (copied.log(), copied.position())
        again = SPEC.build(game.position())
        assert SPEC.position(again, again.state[0]) == game.position()


@pytest.mark.parametrize("case", CASES[::3])
def test_any_order_is_played_or_refused_without_harm(case):
    game, chance, accepted = start(case), random.Random(4), 0
    registry, r = PieceNames(game.setup.document), game.rules
    while not game.over:
        actor = game.state.pieces[game.state.actor]
        slots = {
            "UNIT": chance.choice((registry[game.state.actor], chance.choice(registry.tags))),
            "TARGET": chance.choice(registry.names),
            "GUNS": chance.choice((registry[game.state.actor], chance.choice(registry.tags))),
            "POINT": "{:.1f}, {:.0f}".format(
                *(at + chance.gauss(0, 9) for at in (actor.x, actor.y))
            ),
            "LIE": "north-south",
            "STAND": chance.choice(k.SPECIALS),
        }
        form, kind = chance.choice(FORMS)
        if kind in (k.HOLD, k.END_STEP) and chance.random() < 0.85:
            continue
        before = as_bytes(game.state_array).copy()
        try:
            game.order(" ".join(slots.get(word, word) for word in form.split()))
        except IllegalOrder as error:
            assert error.rule
            assert (as_bytes(game.state_array) == before).all()
        else:
            accepted += kind not in (k.HOLD, k.END_STEP)
            check_position(game.state, r, registry)
    assert accepted > 10


def test_a_crowded_table_fills_the_list_of_candidates():
    def army(side, x):
        kinds = ("infantry", "cavalry", "battery", "tank")
        units = {f"{side} {n}": {"type": kinds[n % 4], "at": [x, 4 + 2 * n]} for n in range(32)}
        return units | {f"{side} chief {n}": {"type": "leader", "at": [x, 8 * n]} for n in range(8)}

    scenario = {"table": [96, 72], "red": army("red", 60), "white": army("white", 40)}
    longest = max(len(game.legal_actions()) for game in played(new_game(SPEC.name, scenario, 1), 2))
    assert MAX_BASIC < longest <= SPEC.features.max_candidates
