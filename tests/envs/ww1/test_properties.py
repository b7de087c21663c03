"""What holds throughout random games, under random options, maps and positions."""

import os
import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest

from petrograd.envs import IllegalOrder, new_game
from petrograd.envs.core.jit.structs import as_bytes, duplicate
from petrograd.envs.ww1.board import KINDS, POWERS, kinds_of
from petrograd.envs.ww1.constants import (
    ALLIES,
    ARTILLERY,
    CENTRAL,
    CONTESTED,
    INFANTRY,
    N_TERRITORIES,
    Act,
    EventKind,
    Question,
    Step,
)
from petrograd.envs.ww1.rules.pieces import recount
from tests.envs.ww1.positions import loaded, saved
from tests.envs.ww1.random_play import random_order, wander

# PETROGRAD_GAMES=300 searches further.
SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("PETROGRAD_GAMES", 6))))
MENDING = (Step.AFTER_MOVEMENT, Step.DECLARATIONS, Step.SEA_BATTLES, Step.AFTER_LANDINGS)


def holdings(game):
    """Each power's units, ashore or aboard, and its money."""
    position, held = game.position(), Counter()
    for forces in [*position["units"].values(), *(c["units"] for c in position.get("cargo", []))]:
        for power, units in forces.items():
            held.update({(power, kind): count for kind, count in units.items()})
    held.update({(power, "IPCs"): money for power, money in position["treasury"].items()})
    return held


def book(ledger, event, r):
    """Enter one event of the journal."""
    kind, who, _, what, amount, _ = event
    units, money = (POWERS[who], kinds_of(r)[what % len(kinds_of(r))]), (POWERS[who], "IPCs")
    if kind in (EventKind.BID, EventKind.PLACE):
        ledger[units] += amount
    elif kind in (EventKind.LOSE, EventKind.EXCHANGE):
        ledger[units] -= amount
        ledger[POWERS[who], KINDS[INFANTRY]] += kind == EventKind.EXCHANGE
    elif kind == EventKind.MOBILIZE and amount:
        ledger[POWERS[who], KINDS[INFANTRY]] += amount - 1
        ledger[POWERS[who], KINDS[ARTILLERY]] += 1
    elif kind == EventKind.BUY:
        ledger[money] -= amount * int(r.cost[who, what])
    elif kind in (EventKind.INCOME, EventKind.REFUND, EventKind.LOOT):
        ledger[money] += amount
        ledger[POWERS[what], "IPCs"] -= amount * (kind == EventKind.LOOT)
    elif kind == EventKind.ARMISTICE:
        ledger[money] -= amount


@SEEDS
def test_units_and_money_are_accounted_for_by_the_journal(seed):
    ledger, booked = None, 0
    for game in islice(wander(seed, 1200), 0, None, 20):
        ledger = ledger or holdings(game)
        for event in game.events[booked:]:
            book(ledger, event, game.rules)
        booked = len(game.events)
        assert ledger == holdings(game)
    assert booked > 100
    assert all(line.strip() for line in game.log())


@SEEDS
def test_a_legal_action_exists_u11_holds_and_the_totals_equal_a_recount(seed):
    for game in wander(seed, 1200):
        g = game.state
        assert bool(game.legal_actions()) != game.over
        armies = g.units[:, :N_TERRITORIES].copy()
        armies[g.power] += g.arriving
        if g.step in MENDING or g.step == Step.MOBILIZE or g.question == Question.EXCHANGE:
            armies[g.power] = 0  # A10 and D8 have yet to act
        assert (armies @ game.rules.counts_as_infantry > 0)[armies.any(axis=2)].all()
        assert min(g.units.min(), g.treasury.min(), g.unmoved.min(), g.landed.min()) >= 0
        recounted = duplicate(game.state_array)
        recount(recounted[0], game.rules)
        recounted[0].survey.fresh, recounted[0].changed[:] = g.survey.fresh, g.changed
        assert np.array_equal(as_bytes(recounted), as_bytes(game.state_array))


@SEEDS
def test_the_position_at_the_start_of_a_turn_loads_back(seed):
    turns = set()
    for game in wander(seed, 1200):
        g = game.state
        if g.step > Step.PURCHASE or (turn := (game.round, int(g.power), int(g.step))) in turns:
            continue
        turns.add(turn)
        again = new_game("1914", game.position())
        assert (again.position(), str(again).count("\n")) == (
            game.position(),
            str(game).count("\n"),
        )
        for name in ("control", "shared", "mobilized", "camp", "income"):
            assert np.array_equal(again.state[name], g[name]), name
        opposed = (g.force[CENTRAL] > 0) & (g.force[ALLIES] > 0)
        assert np.array_equal(g.control == CONTESTED, opposed[:N_TERRITORIES] | g.shared)  # T1
    assert len(turns) >= 8 or game.over


def future(game):
    rng, seen = random.Random(0), []
    while len(seen) < 25 and not game.over:
        seen.append([game.describe(action) for action in game.legal_actions()])
        game.step(rng.choice(game.legal_actions()))
    return seen, saved(game)


@SEEDS
def test_a_save_at_any_kind_of_decision_resumes_to_the_same_game(seed):
    tried = Counter()
    for number, game in enumerate(wander(seed, 800)):
        kind = (int(game.state.step), int(game.state.question), int(game.state.battle.stage))
        tried[kind] += 1
        if tried[kind] == 1 or number % 150 == 0 or game.over:
            assert future(loaded(saved(game))) == future(game.copy())
    assert any(stage for _, _, stage in tried)


@SEEDS
def test_every_candidate_is_legal_as_a_typed_order_and_does_the_same(seed):
    for game in islice(wander(seed, 900), 0, None, 7):
        for action in game.legal_actions():
            if game.state.candidates[action].act == Act.PASS:
                continue  # it gives no order
            stepped, typed = game.copy(), game.copy()
            stepped.step(action)
            typed.order(game.describe(action))
            if (
                typed.state.by_hand
                and typed.state.step == Step.AFTER_MOBILIZE != stepped.state.step
            ):
                typed.order("done")
            for name in ("units", "control", "treasury", "bought", "arriving", "declared"):
                assert np.array_equal(typed.state[name], stepped.state[name]), game.describe(action)


@SEEDS
def test_a_refused_order_changes_nothing(seed):
    rng, refused = random.Random(seed), 0
    for game in wander(seed, 300):
        trial = game.copy()
        try:
            trial.order(random_order(game, rng))
        except IllegalOrder:
            refused += 1
            assert np.array_equal(as_bytes(trial.state_array), as_bytes(game.state_array))
    assert refused > 20
