"""A game laid out for a test, and played through the public interface."""

import json
import tempfile
from pathlib import Path

import pytest

from petrograd.envs import IllegalOrder, load_game, new_game

HIT, MISS = [1], [6]
TURN_ORDER = ("austria", "russia", "germany", "france", "britain", "ottoman", "italy", "usa")
US = "United States of America"


def forces(text):
    """From "germany 3 infantry, 1 tank; russia 2 infantry" to the scenario form."""
    armies = (army.strip().split(" ", 1) for army in text.split(";") if army)
    return {
        power: {kind: int(count) for count, kind in map(str.split, units.split(","))}
        for power, units in armies
    }


def aboard(zone, transport, units):
    return {"zone": zone, "transport": transport, "units": forces(units)}


def saved(game):
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder) / "game.json")
        return json.loads((Path(folder) / "game.json").read_text())


def loaded(document):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "game.json").write_text(json.dumps(document))
        return load_game(Path(folder) / "game.json")


def prompt(game):
    """What the game is waiting for."""
    return str(game).splitlines()[0].split(": ", 1)[1]


class Table:
    """The start of `turn`, on a board with only `units`, or the set-up's if there are none."""

    def __init__(self, turn="austria", units=None, round=5, **keys):
        scenario = {"game": "1914", "turn": turn, "round": round, "clear_units": units is not None}
        scenario["units"] = {place: forces(text) for place, text in (units or {}).items()}
        self.game = new_game("1914", scenario | keys, seed=1)

    def play(self, *orders, dice=()):
        """Give orders that must roll exactly `dice`."""
        before = int(self.game.state.dice.rolled)
        self.game.force_dice(dice)
        for order in orders:
            self.game.order(order)
        assert self.game.state.dice.rolled - before == len(dice), self.log
        return self

    def until(self, turn):
        """End turns, without a die, until this power's next one."""
        self.play("end turn")
        while self["turn"] != turn:
            self.play("end turn")
        return self

    def refuses(self, order, rule):
        """The order is illegal under this rule, and changes nothing."""
        before = saved(self.game), self.game.log()
        with pytest.raises(IllegalOrder) as refusal:
            self.game.order(order)
        assert refusal.value.rule == rule, refusal.value
        assert rule is None or str(refusal.value).endswith(f"(rule {rule})")
        assert (saved(self.game), self.game.log()) == before
        return str(refusal.value)

    def allows(self, *orders):
        """These orders are legal. They are tried on a copy."""
        trial = self.game.copy()
        for order in orders:
            trial.order(order)

    def __getitem__(self, key):
        return self.game.position().get(key)

    def at(self, place):
        """The units there, written as for `forces`, in turn order."""
        return "; ".join(
            f"{power} " + ", ".join(f"{count} {kind}" for kind, count in units.items())
            for power, units in self["units"].get(place, {}).items()
        )

    def holder(self, territory):
        return self["control"].get(territory)

    def money(self, power):
        return self["treasury"][power]

    @property
    def prompt(self):
        return prompt(self.game)

    @property
    def log(self):
        return [line.strip() for line in self.game.log()]


def printed_rules():
    return new_game("1914").rules
