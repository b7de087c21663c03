"""The most that a scenario may hold: it plays, nothing overflows, and one more is refused."""

import copy
import random

import numpy as np
import pytest

from petrograd.envs import InputError, load_game, new_game
from petrograd.envs.core.dice import HISTORY, MAX_FORCED
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.spec import SPEC
from tests.envs.red_and_white.positions import Field, area, inf, line, unit

GUN = {"dice": 10, "least": 0, "short": 1000, "long": 1000, "short_hit": 10, "long_hit": 10}
FORTRESS = {"points": 20, "guns": 10, "size": "heavy", "mgs": 10, "carries": 200}
HEAVIEST = {
    "exposed_bonus": -10,
    "barge_capacity": 50,
    "fire": {name: GUN | {"bombardment": 10 * (name in k.WEAPONS[-3:])} for name in k.WEAPONS},
    "saves": {row: {"bullet": 9, "shell": 9} for row in ("open", "soft", "hard")},
    "vehicles": dict.fromkeys(k.TYPES[k.TANK : k.LEADER], FORTRESS),
    "morale": {"casualties": [10, 10, 10], "heroic_leader": -10},
    "army_morale": {"shares": list(range(89, 101)), "breaks_on": [10] * 12},
}


def zigzag(kind, x, **keys):
    return line(kind, *((x + n % 2 / 4, 72 * n / 23) for n in range(24)), **keys)


def army(side, x, rails, lane):
    special = {"exit_points": 100, "errand": {"at": [96, 72], "within": 1000, "points": 100}}
    pieces = {}
    for n in range(32):
        kind = k.TYPES[n % k.LEADER]
        where = rails if "train" in kind else lane if kind in ("gunboat", "steamer") else x
        piece = unit(kind, where, 4 + 2 * n, "observer", **special)
        pieces[f"{side} {n} ".ljust(40, "x")] = piece | {"barges": 3 * (where == lane)}
    return pieces | {f"{side} chief {n}": unit("leader", x, 8 * n) for n in range(8)}


def largest():
    """Every list as long, and every number as large, as the form allows."""
    woods = [area("woods", 40 + n % 6 * 3, n // 6 * 7, 42 + n % 6 * 3, n // 6 * 7 + 2)
             for n in range(60)]  # fmt: skip
    wire = [area("wire", 30 + n % 2 * 36, n // 2, 31 + n % 2 * 36, n // 2 + 1) for n in range(116)]
    routes = [zigzag("railway", 6), zigzag("railway", 90), zigzag("lane", 2), zigzag("lane", 94)]
    routes += [zigzag("road", 10 + 4 * n) for n in range(20)]
    return {
        "table": [96, 72],
        "turns": 100,
        "terrain": woods + wire + routes,
        "objectives": {f"Aim {n}": {"at": [48, 10 * n], "value": 100} for n in range(8)},
        "exits": [{"at": [x, 0]} for x in (2, 6, 90, 94)],
        "bombardments": [{"by": "red", "area": [n, 0, n + 1, 1]} for n in range(32)],
        "red": army("red", 80, 90, 94),
        "white": army("white", 16, 6, 2),
        "tables": copy.deepcopy(HEAVIEST),
    }


def test_the_largest_scenario_plays_to_its_end_and_its_saves_resume(tmp_path):
    game, chance = new_game(SPEC.name, largest(), seed=1), random.Random(1)
    g, r, registry, saved = game.state, game.rules, PieceNames(game.setup.document), 0
    assert r.points_at_stake == 8 * 100 + 64 * 200
    assert (r.profiles["capacity"].max(), r.profiles["base"].max()) == (200, 20)
    while not game.over:
        game.step(chance.choice(game.legal_actions()))
        if g.round >= saved + 40:
            saved = g.round
            check_position(g, r, registry)
            assert all(np.abs(part).max() <= 1 for part in game.features(0))
            game.save(tmp_path / "game.json")
            assert load_game(tmp_path / "game.json").position() == game.position()
    assert saved >= 40
    assert game.log()[-1] in str(game)


def test_the_heaviest_shot_is_logged_with_all_its_dice():
    tables = {
        "fire": {"heavy gun": GUN, "vehicle mg": GUN},
        "saves": {"open": {"bullet": 9, "shell": 9}},
        "vehicles": {"tank": FORTRESS},
    }
    field = Field({"A": unit("tank", 0, 0)}, {"X": inf(96, 60, "hmg")}, tables=tables)
    field.do("fire A at X", *[10] * 600)
    for words in ("200 hits", "saves 0", "may pick 200"):
        assert len(field.rolled(words)) == 200
    assert 600 < MAX_FORCED < HISTORY
    assert field.do("take hmg").lost("X")


def one_more(scenario, key):
    things = scenario[key]
    if isinstance(things, list):
        return [*things, things[0]]
    return things | {"One more": next(iter(things.values()))}


@pytest.mark.parametrize(
    ("key", "most"),
    [("terrain", 200), ("objectives", 8), ("exits", 4), ("bombardments", 32), ("red", 32)],
)
def test_one_more_than_a_list_may_hold_is_refused(key, most):
    scenario = largest()
    with pytest.raises(InputError, match=f"^{key}: .*at most {most} "):
        new_game(SPEC.name, scenario | {key: one_more(scenario, key)})


@pytest.mark.parametrize(
    ("key", "most"),
    [
        ("turns", 100), ("table.1", 96), ("table.2", 72), ("objectives.Aim 0.value", 100),
        ("tables.fire.rifles.dice", 10), ("tables.fire.rifles.long", 1000),
        ("tables.vehicles.tank.points", 20), ("tables.vehicles.tank.guns", 10),
        ("tables.vehicles.tank.mgs", 10), ("tables.vehicles.tank.carries", 200),
        ("tables.barge_capacity", 50),
    ],
)  # fmt: skip
def test_one_more_than_a_number_may_be_is_refused(key, most):
    with pytest.raises(InputError, match=f"^{key}: expected at most {most:,}"):
        load_setup(SPEC, largest(), {key: most + 1})
