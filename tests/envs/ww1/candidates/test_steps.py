"""The elementary steps reach whatever a person can order, and every turn still ends."""
# ruff: noqa: B023  (each lambda is used at once)

import os
import random
from contextlib import suppress

import numpy as np
import pytest

from petrograd.envs import IllegalOrder, new_game
from petrograd.envs.core.actions import ELEMENTARY
from petrograd.envs.core.dice import seed_dice
from petrograd.envs.ww1.constants import Act, Question
from petrograd.envs.ww1.rules.status import is_yet_to_enter
from petrograd.envs.ww1.text import executor
from tests.envs.ww1.positions import loaded, saved
from tests.envs.ww1.random_play import random_order, random_scenario

SEEDS = pytest.mark.parametrize("seed", range(int(os.environ.get("PETROGRAD_GAMES", 6))))
PIECES = (
    "units",
    "unmoved",
    "arriving",
    "control",
    "treasury",
    "bought",
    "declared",
    "camp",
    "bid",
)


def find(game, wanted):
    """Play the step whose order is `wanted`, turning pages until it shows."""
    while True:
        orders = game.state.candidates[: len(game.legal_actions())]
        for action, order in enumerate(orders):
            if wanted(order):
                return game.step(action)
        assert orders[-1].act == Act.MORE, [game.describe(a) for a in game.legal_actions()]
        game.step(len(orders) - 1)


def same_ship(game, index):
    def looks(ship):
        cargo = [c.item() for c in ship.cargo if c.owner >= 0]
        return ship.item()[:9], ship.route[: ship.n_route].tolist(), cargo

    return lambda order: (
        order.ship >= 0 and looks(game.state.ships[order.ship]) == looks(game.state.ships[index])
    )


def spell(game, typed, route):
    """Give one of the rules' orders by steps. It keeps the number that a person gave a ship."""
    act, g = typed.act, game.state
    if act == Act.MARCH:
        find(game, lambda o: o.act == Act.PICK and o.place == typed.place and o.ship < 0)
        find(game, lambda o: o.act == Act.PICK and o.target == typed.target)
        while (g.draft.order.units != typed.units).any():
            find(game, lambda o: o.act == Act.ADD and (o.units <= typed.units).all())
        return find(game, lambda o: o.act == Act.MARCH)
    if (
        act == Act.BOMBARD
        and not (game.rules.adjacent[g.ships[typed.ship].zone, :96] @ g.arriving).any()
    ):
        return None  # it holds fire where there is nothing to fire at
    if typed.ship >= 0:
        for target in route or [typed.target]:
            like = same_ship(game, typed.ship)
            if g.question == Question.MOVE:
                find(game, lambda o: o.act == Act.PICK and like(o))
                g.draft.order.ship = typed.ship
                game.spec.resume(game.setup, g)
            listed = [o for o in g.candidates[: g.n_candidates] if o.act == act and like(o)]
            for order in listed:
                order.ship = typed.ship
            where = typed.place if act == Act.LOAD else target
            field = "place" if act == Act.LOAD else "target"
            aimless = act in (Act.HIT_SHIP, Act.SUBMERGE)
            find(
                game,
                lambda o: (
                    o.act == act
                    and o.ship == typed.ship
                    and (aimless or o[field] == where)
                    and (o.units == typed.units).all()
                ),
            )
        return None
    if act in (Act.BUY, Act.BID, Act.PLACE, Act.LOSE, Act.EXCHANGE):
        infantry_last = np.argsort(game.rules.counts_as_infantry, kind="stable")
        question, rolled = g.question, g.dice.rolled
        for kind in np.repeat(infantry_last, typed.units[infantry_last]):
            if (g.question, g.dice.rolled) != (question, rolled):
                break  # the rules have taken the rest, where there was no choice left
            find(
                game,
                lambda o: (
                    o.act == act and o.units[kind] == o.units.sum() == 1 and _aims_alike(o, typed)
                ),
            )
        return None
    default = (
        act == Act.DEFAULT
        or (act, typed.target) == (Act.FIGHT, g.place)
        or (act, typed.power) == (Act.NAME, g.decider)
    )
    if act == Act.ATTACK:
        named = typed.power if is_yet_to_enter(g, typed.power) and typed.target >= 96 else -1
        if named < 0 and g.declared[typed.target]:
            return None
        return find(game, lambda o: (o.act, o.target, o.power) == (act, typed.target, named))
    return find(
        game, lambda o: o.act == Act.DEFAULT if default else o.act == act and _aims_alike(o, typed)
    )


def _aims_alike(order, typed):
    fields = {Act.BID: ("power", "place"), Act.PLACE: ("target",), Act.LOSE: ("power",),
              Act.NAME: ("power",), Act.FIGHT: ("target",)}  # fmt: skip
    return all(order[name] == typed[name] for name in fields.get(typed.act, ()))


@SEEDS
def test_random_typed_turns_are_reached_by_steps(seed, monkeypatch):
    rng, given, play = random.Random(seed), [], executor.play

    def noting(g, r, action):
        order = np.array([g.scratch.order], g.scratch.order.dtype)[0]
        legs = g.ships[order.ship].n_route
        play(g, r, action)
        ship = g.ships[order.ship]
        given.append((order, ship.route[legs : ship.n_route].tolist() * int(order.act == Act.SAIL)))

    monkeypatch.setattr(executor, "play", noting)
    typed, acts = new_game("1914", random_scenario(rng), seed), set()
    for number in range(1500):
        if typed.over:
            break
        seed_dice(typed.state.dice, number)
        stepped, text = typed.offering(ELEMENTARY), random_order(typed, rng)
        stepped.state.by_hand, given[:] = True, []
        with suppress(IllegalOrder):
            typed.order(text)
            for order, route in given:
                spell(stepped, order, route)
                acts.add(int(order.act))
            for name in PIECES:
                assert np.array_equal(stepped.state[name], typed.state[name]), (text, name)
    assert len(acts) >= 8


@SEEDS
@pytest.mark.parametrize("actions", ["all", "elementary"])
@pytest.mark.parametrize("choice", ["random", "last"])
def test_every_turn_ends_whatever_is_chosen(seed, actions, choice):
    rng = random.Random(seed)
    game = new_game("1914", random_scenario(rng), seed, actions=actions)
    for _ in range(20_000):
        if game.over or game.round > 1:
            return
        legal = game.legal_actions()
        game.step(rng.choice(legal) if choice == "random" else legal[-1])
    pytest.fail("the first round did not end")


def test_a_move_is_spelt_saved_and_finished():
    def take(game, text):
        game.step([game.describe(action) for action in game.legal_actions()].index(text))

    game = new_game("1914", seed=1)
    for text in ("finish buying", "give another order, step by step",
                 "choose the units in Budapest", "send some to Serbia",
                 "make it 1 infantry from Budapest to Serbia"):  # fmt: skip
        take(game, text)
    game = loaded(saved(game))
    take(game, "make it 1 infantry, 1 artillery from Budapest to Serbia")
    take(game, "move 1 infantry, 1 artillery from Budapest to Serbia")
    assert game.position()["units"]["Serbia"] == {"austria": {"infantry": 1, "artillery": 1}}
