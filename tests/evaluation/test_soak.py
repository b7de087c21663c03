"""A short soak of each game, and proof that the soak would notice each kind of fault."""

import json
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from petrograd.envs import new_game
from petrograd.envs.batch.games import Games
from petrograd.evaluation import soak as soaking
from petrograd.evaluation.soak import failure_of, position_fault, soak
from tests.toy import spec as toy


def test_a_short_soak_finds_nothing(spec):
    found = soak(spec.name, 30, every=1000)
    assert found["faults"] == []
    assert found["decisions"] > 300 and found["inspected"] >= 30


def test_a_game_is_the_same_alone_as_in_a_batch():
    alone = [soak("raids", 1, only=number)["decisions"] for number in range(1, 25)]
    assert sum(alone) == soak("raids", 24)["decisions"]
    assert len(set(alone)) > 3


def tamper(monkeypatch, harm):
    """After each step of the loop, harm the game in row 2."""
    run = Games.run

    def tampered(games, rows, out, acting):
        if 2 in rows:
            run(games, rows[rows < 2], out, acting)
            harm(games, out, lambda: run(games, np.array([2]), out, acting))
            rows = rows[rows > 2]
        return run(games, rows, out, acting)

    monkeypatch.setattr(Games, "run", tampered)


def no_candidates(games, out, step):
    step()
    games.slots["count"][2] = 0


def not_a_number(games, out, step):
    step()
    out.summary[2, 0] = np.nan


def no_progress(games, out, step):
    step()
    games.states["round"][2], games.states["loot"][2] = 1, 0


def out_of_bounds(games, out, step):
    raise IndexError("index is out of bounds")


@pytest.mark.parametrize(
    ("harm", "kind"),
    [
        (no_candidates, "empty mask"),
        (not_a_number, "observation"),
        (no_progress, "stall"),
        (out_of_bounds, "crash"),
    ],
)
def test_a_fault_is_laid_at_its_own_game_and_the_others_play_on(monkeypatch, harm, kind):
    monkeypatch.setattr(soaking, "MOST_DECISIONS", 50)
    tamper(monkeypatch, harm)
    found = soak("raids", 6, every=10**9)
    assert [(f["number"], f["fault"].split(":")[0]) for f in found["faults"]] == [(3, kind)]
    assert found["inspected"] == 5


def test_an_engine_that_never_returns_is_a_stall():
    release = Event()
    assert failure_of(release.wait, 0).startswith("stall")
    release.set()
    assert failure_of(release.wait, 600) is None


def test_inspection_finds_broken_rules_and_stale_totals():
    game = new_game("1914", seed=1)
    assert position_fault(game) is None
    game.state.income[0] += 9
    assert "differs once saved" in position_fault(game)
    game.state.units[1, game.rules.capital[1], 0] = 0
    assert "U11" in position_fault(game)
    game = new_game("red-and-white", seed=1)
    game.state.pieces[1].x, game.state.pieces[1].y = game.state.pieces[0].x, game.state.pieces[0].y
    assert "M15" in position_fault(game)


def test_the_command_exits_1_and_says_how_to_play_a_fault_again(petrograd, monkeypatch):
    assert petrograd.json("soak", "raids", "--games", 5, "--workers", 1)["faults"] == []

    def restore(setup, g, stored):
        assert stored["loot"][0] < 9, "too rich"
        return sound(setup, g, stored)

    sound = toy.SPEC.restore
    monkeypatch.setattr(toy, "SPEC", replace(toy.SPEC, restore=restore))
    status, out, _ = petrograd.run("soak", "raids", "--games", 5, "--seed", 4, "--workers", 1)
    assert status == 1 and "too rich" in out
    again = out.splitlines()[-1].split()[1:]
    status, out, _ = petrograd.run(*again, "--json")
    (fault,) = json.loads(out)["faults"]
    assert (status, fault["number"]) == (1, int(again[-1]))
