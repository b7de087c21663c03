"""Scenarios at the limits of docs/reference.md play on, and nothing in the state overflows."""

import random

import numpy as np
import pytest

from petrograd.envs import new_game
from petrograd.envs.ww1.board import BOARD_DATA, KINDS, POWERS
from petrograd.envs.ww1.constants import MAX_MONEY, MAX_SHIPS, N_POWERS, N_TERRITORIES
from petrograd.envs.ww1.scenario.schema import MAX_MAP_VALUE, MAX_ROUND, MAX_TYPED_UNITS, MAX_UNITS
from petrograd.envs.ww1.state import STATE
from tests.envs.ww1.positions import Table, loaded, saved

CAPITALS = [power["capital"] for power in BOARD_DATA["powers"]]
ARMY = dict.fromkeys(KINDS.names[:4], MAX_TYPED_UNITS)
FLEET = dict.fromkeys(KINDS.names[4:], MAX_SHIPS // 8)
RICHES = {
    "treasury": dict.fromkeys(POWERS.names, MAX_MONEY),
    "unit_types": {kind: {"cost": 1} for kind in KINDS.names},
    "map": {"values": dict.fromkeys([*CAPITALS, "Serbia"], 1000)},
    "bid": {"central": 10_000, "allies": 10_000},
}
EXTREMES = {
    "riches": RICHES,
    "poverty": {
        "unit_types": {kind: {"cost": 1000} for kind in KINDS.names},
        "map": {"values": {land["name"]: 0 for land in BOARD_DATA["territories"]}},
    },
    "armies": {"units": {"Poland": {"russia": ARMY}, "Galicia": {"austria": ARMY}}},
    "fleets": {
        "clear_units": True,
        "units": {
            **{"SZ 9": {"britain": FLEET}, "SZ 10": {"germany": FLEET}},
            **{"London": {"britain": ARMY}, "Kiel": {"germany": ARMY}},
        },
    },
    "speed": {
        "unit_types": {kind: {"move": 6} for kind in KINDS.names},
        "options": {"tournament_movement": True},
    },
    "harmless": {"unit_types": {kind: {"attack": 0, "defence": 0} for kind in KINDS.names[:3]}},
    "islands": {"map": {"remove_borders": BOARD_DATA["land_links"] + BOARD_DATA["sea_links"]}},
    "late": {"round": MAX_ROUND},
    "empty": {"clear_units": True},
}


def check_numbers(game):
    g = game.state
    units = g.units.astype(np.int64)
    assert units.min() >= 0 and 0 <= g.treasury.min() <= g.treasury.max() <= MAX_MONEY
    assert (g.strength == units.sum(axis=2).T).all()
    assert g.front_force.sum() == units[:, :N_TERRITORIES].sum()
    assert all(np.abs(part).max() <= 1 for part in game.features(g.side))  # and so no NaN


@pytest.mark.parametrize("name", EXTREMES)
def test_a_scenario_at_the_limits_plays_on(name, decisions=400, seed=1):
    game, rng = new_game("1914", EXTREMES[name], seed), random.Random(seed)
    for _ in range(decisions):
        if not game.over:
            game.step(rng.choice(game.legal_actions()))
            check_numbers(game)
    assert loaded(saved(game)).position() == game.position()


def test_the_limits_keep_every_count_within_its_field_up_to_the_last_round():
    bought = N_POWERS * MAX_MONEY + 2 * 10_000 + MAX_ROUND * MAX_MAP_VALUE  # at 1 IPC each
    raised = 2 * MAX_MAP_VALUE  # N2
    for field in ("units", "camp_units", "force", "strength", "count", "front_force", "unmoved"):
        assert MAX_UNITS + bought + raised < np.iinfo(STATE[field].base).max


def test_h2_income_piles_up_to_a_full_treasury_and_no_further():
    table = Table("germany", {}, treasury={"germany": MAX_MONEY - 1500}, map=RICHES["map"])
    table.play("end turn").until("germany").play("end turn")
    assert table.money("germany") == MAX_MONEY
