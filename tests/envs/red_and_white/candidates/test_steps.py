"""Whatever a person may type, the elementary steps reach to within an inch."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from petrograd.agents.registry import make_agent
from petrograd.envs import IllegalOrder, load_game, new_game
from petrograd.envs.core.actions import BASIC, ELEMENTARY
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.geometry import point_at, project
from petrograd.envs.red_and_white.rules.paths import route_to
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.grammar import Reader

SCENARIOS = [
    "the-evacuation",
    "capturing-the-dragon",
    "kakhovka",
    "the-winter-steppe",
    "generated:7",
]
LORRIES = {
    "red": {
        f"{name} {n}": {"type": name, "at": [x, 6 * n]}
        for n in range(1, 5)
        for name, x in (("infantry", 10), ("truck", 12.5))
    }
    | {f"infantry {n}": {"type": "infantry", "aboard": f"truck {n}"} for n in (1, 2)},
    "white": {"post": {"type": "infantry", "at": [46, 30]}},
}
LEAVING = {
    "exits": [{"at": [0, 15], "types": ["infantry"]}],
    "red": {f"rifles {n}": {"type": "infantry", "at": [4, 6 * n]} for n in (1, 2, 3)},
    "white": LORRIES["white"],
}
FORMS = (
    "move {u} to {p}", "move {u} to {p} by road", "push {u} to {p}", "land {u} at {p}", "exit {u}",
    "charge {t} with {u}", "unlimber {u}", "mount {u}", "dismount {u}", "board {t} with {u}",
    "attach {u} to {t}", "fire {u} at {t}", "fire {u} indirectly at {t}",
    "bombard {far} {lie} with {u}", "bombard {far} {lie} with {u}, {t}",
)  # fmt: skip


def typed_at_random(game, chance):
    """A legal order, made without a look at the candidates."""
    tags, r = PieceNames(game.setup.document).tags, game.rules
    game = game.offering(BASIC)
    own = [u for u in range(len(tags)) if r.profiles[u].side == game.state.side]
    for form in chance.sample(FORMS, len(FORMS)):
        for _ in range(30 if form.startswith("board") and r.profiles["capacity"].any() else 5):
            u, spread = chance.choice(own), chance.choice((2, 5, 30))
            piece = game.state.pieces[u]
            x, y = (
                min(max(0, at + chance.uniform(-spread, spread)), size)
                for at, size in ((piece.x, r.width), (piece.y, r.depth))
            )
            text = form.format(
                u=tags[u], t=chance.choice(tags), p=f"{x:.2f}, {y:.2f}",
                far=f"{chance.uniform(0, r.width):.2f}, {chance.uniform(0, r.depth):.2f}",
                lie=chance.choice(("east-west", "north-south")),
            )  # fmt: skip
            try:
                game.copy().order(text)
            except IllegalOrder:
                continue
            return text
    return None


def meaning(game, text):
    """What an order is, and its point. A move along a route is to the nearest point of it."""
    (kind, slots), g, r = Reader(game.setup, game.state).read(text), game.state, game.rules
    point = slots.pop("POINT", None)
    if kind == k.FOLLOW or (kind == k.MOVE and r.profiles[slots["UNIT"]].route != k.NONE):
        kind, route = k.FOLLOW, r.routes[route_to(g, r, slots["UNIT"], *point)]
        point = point_at(route, project(route, *point)[0])
    return (kind, slots), None if kind == k.EXIT else point


def spell(game, order, point):
    """The game and the action that then gives the order, found depth first."""
    kind, slots = order
    guns = sum(1 << u - game.rules.units_from[game.state.side] for u in slots.get("GUNS", ()))
    draft, promising = game.state.draft.order, []
    for action in game.legal_actions():
        it = game.state.candidates[action]
        gap = math.dist(point, (it.x, it.y)) if point else 0
        ready = it.kind == kind and it.unit == slots.get("UNIT", it.unit) and it.guns == guns
        ready &= it.north_south == slots.get("LIE", 0)
        if it.step == k.CARRY_OUT:
            if ready and gap <= 1 and meaning(game, game.describe(action))[0] == order:
                return game, action
        elif {
            k.OTHER_PIECE: it.unit != slots.get("UNIT"),
            k.PICK: it.unit == slots.get("UNIT"),
            k.ADD_GUN: it.guns & ~guns == 0,
            k.TURN_AREA: draft.guns == guns and slots.get("LIE"),
            k.AIM: ready,
            k.NUDGE: it.nudge == 9 or gap < 4,
        }.get(it.step, True):
            promising.append((gap, action))
    for _, action in sorted(promising):
        (after := game.copy()).step(action)
        if found := spell(after, order, point):
            return found
    return None


def after_some_play(scenario, decisions):
    game, script = new_game("red-and-white", scenario, 1), make_agent("script", "red-and-white", 1)
    for _ in range(decisions):
        game.step(script.choose(game))
    return game.offering(ELEMENTARY)


def test_random_typed_orders_are_reached_by_steps():
    reached = Counter()
    for seed, (scenario, decisions) in enumerate(
        [*product(SCENARIOS, (0, 70)), (LORRIES, 0), (LEAVING, 0)]
    ):
        game, chance = after_some_play(scenario, decisions), random.Random(seed)
        for _ in range(40):
            if game.over:
                break
            if (text := typed_at_random(game, chance)) is None:
                game.step(0)
                continue
            order, point = meaning(game, text)
            found = spell(game, order, point)
            assert found, (scenario, text)
            typed, (spelt, action) = game.copy(), found
            typed.order(spelt.describe(action))
            spelt.step(action)
            assert spelt.position() == typed.position()
            game = spelt
            reached[k.ORDERS[order[0]]] += 1
    assert reached.keys() >= {
        "move", "follow", "push", "exit", "charge", "unlimber", "mount", "dismount", "board",
        "land", "attach", "shoot", "shell", "bombard",
    }  # fmt: skip


@pytest.mark.parametrize("actions", ["all", "elementary"])
def test_a_player_who_always_takes_the_last_step_still_ends_the_game(actions):
    game, steps = new_game("red-and-white", "kakhovka", 1, actions=actions), 0
    while not game.over and steps < 20_000:
        drafts = game.state.candidates["step"][: len(game.legal_actions())].nonzero()[0]
        game.step(drafts[-1] if len(drafts) else 0)
        steps += 1
    assert game.over


@pytest.mark.parametrize("actions", ["all", "elementary"])
def test_a_save_keeps_a_half_spelt_order(actions, tmp_path):
    game, chance = new_game("red-and-white", "kakhovka", 1, actions=actions), random.Random(0)
    drafts = 0
    while drafts < 15:
        game.step(chance.choice(game.legal_actions()))
        if game.state.draft.is_open:
            game.save(tmp_path / "save.json")
            assert load_game(tmp_path / "save.json", actions=actions).key() == game.key()
            drafts += 1
