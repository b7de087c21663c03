"""A log's lines carry their fields, and those that version 1 kept as text get them."""

import json
from pathlib import Path

import pytest

from petrograd.envs.core.io.recording import Recording
from petrograd.envs.registry import game_spec
from tests.envs.red_and_white.positions import Field, inf
from tests.envs.ww1.positions import Table

VERSION_1 = Path(__file__).parents[2] / "formats" / "1"


def lines_of(game, *orders, dice):
    game.force_dice(dice)
    for order in orders:
        game.order(order)
    return game.spec.narrate(game.setup, game.events)


def test_a_volley_of_1914_names_its_side_its_place_and_its_dice():
    game = Table("germany", {"Poland": "germany 2 infantry; russia 1 infantry"}).game
    lines = lines_of(game, "attack Poland", "end turn", dice=[1, 6, 5])
    fire = next(line for line in lines if line.kind == "fire")
    assert (fire.depth, fire.who, fire.place, fire.dice) == (2, "central", "Poland", [1, 6])
    assert str(fire) == "    the Central Powers roll 1 6: 1 hit" and str(fire) in game.log()
    assert (lines[-1].kind, lines[-1].depth, lines[-1].who) == ("turn", 0, "france")


def test_a_units_name_is_never_taken_for_dice():
    game = Field({"A ⟨4⟩ {dice}": inf(10)}, {"X": inf(25)}).game
    fire = next(line for line in lines_of(game, "fire R1 at X", dice=[1] * 8) if line.dice)
    assert (fire.kind, fire.who, fire.dice) == ("fires", "A ⟨4⟩ {dice}", [1] * 8)
    assert str(fire) == "  A ⟨4⟩ {dice} fires at X: 0 hits [1 1 1 1 1 1 1 1]"


@pytest.mark.parametrize("name", ["1914", "red-and-white"])
def test_the_text_of_version_1_becomes_lines_that_are_kept(name):
    document = json.loads((VERSION_1 / f"{name}.petrograd.json").read_bytes())
    recording = Recording.read(json.loads(Recording.read(document, game_spec).dumps()), game_spec)
    for step, old in zip(recording.steps, document["steps"], strict=True):
        text = [line.replace("⟨", "").replace("⟩", "") for line in old.get("log", [])]
        assert list(map(str, step.lines)) == text
        assert [die for line in step.lines for die in line.dice] == step.dice
    assert any(step.heading for step in recording.steps)


def test_dice_that_version_1_made_up_from_hits_are_shown_as_a_count():
    document = json.loads((VERSION_1 / "1914.petrograd.json").read_bytes())
    throw = {"title": "Fire", "dice": [1, 6], "faces": [6, 6], "entered": True}
    document["steps"][1] |= {"log": ["    the Allies roll ⟨1⟩ ⟨6⟩: 1 hit"], "throws": [throw]}
    [line] = Recording.read(document, game_spec).steps[1].lines
    assert (line.text, line.dice) == ("the Allies roll 2 dice: 1 hit", [])
