"""A small position on an open table, played with forced dice.

A rule's test names the rule's id in its docstring; rules/test_rule_ids.py holds that.
"""

import re

import pytest

from petrograd.envs import Game, IllegalOrder
from petrograd.envs.core.dice import seed_dice
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.jit.structs import as_bytes, duplicate
from petrograd.envs.core.journal import events_since
from petrograd.envs.red_and_white.spec import SPEC


def unit(kind, x=None, y=20, *attached, **keys):
    at = {} if x is None else {"at": [x, y]}
    return {"type": kind, **at, "attached": list(attached), **keys}


def inf(*where, **keys):
    return unit("infantry", *where, **keys)


def cav(*where, **keys):
    return unit("cavalry", *where, **keys)


def area(kind, *corners):
    return {"kind": kind, "area": list(corners)}


def line(kind, *points, **keys):
    return {"kind": kind, "line": [list(point) for point in points], **keys}


RAILS = line("railway", (0, 20), (96, 20))
LANE = line("lane", (0, 20), (96, 20))
ROAD = line("road", (0, 20), (96, 20))


def barrage(*corners, by="white"):
    return [{"by": by, "area": list(corners)}]


class Field:
    """Red is at home in the west and White in the east.

    Unless `led` is false, each side has a leader beside its first unit. Each has a reserve in a
    far corner, which keeps step 3 open. Armies never break unless `army_morale` is true.
    The tables are the first edition's, unless `edition` is 2.
    """

    def __init__(self, red, white=(), step="fire", dice=(), led=True, army_morale=False, **keys):
        sides = {"red": dict(red), "white": dict(white)}
        for side, corner in (("red", [0, 72]), ("white", [96, 72])):
            first = next((piece["at"] for piece in sides[side].values() if "at" in piece), corner)
            sides[side][f"{side} leader"] = {"type": "leader", "at": first if led else corner}
            sides[side][f"{side} reserve"] = {"type": "truck", "at": corner}
        keys.setdefault("terrain", [RAILS, LANE])
        if not army_morale:
            keys.setdefault("tables", {})["army_morale"] = {"shares": [], "breaks_on": []}
        home = {"red": "west", "white": "east"}
        setup = load_setup(SPEC, {"table": [96, 72], "home": home, "step": step, **sides, **keys})
        self.game = Game(SPEC, setup, duplicate(setup.state))
        seed_dice(self.game.state.dice, 0)
        self.game.force_dice(dice)
        SPEC.engine.begin(self.game.state, self.game.rules)
        self.game.events.extend(events_since(self.game.state, 0, 0))

    def do(self, order, *dice):
        """Play an order, which must use up these dice."""
        self.game.force_dice(dice)
        self.game.order(order)
        assert self.game.state.dice.n_forced == 0, self.game.log()
        return self

    def always(self, die, order):
        """Play an order with every die alike."""
        self.game.force_dice([die] * 500)
        self.game.order(order)
        return self

    def until(self, phase, step, die=5):
        """End steps, with every die alike, until the next decision of this one."""
        while True:
            self.always(die, "end step")
            if self.moment == (phase, step):
                return self

    def refuses(self, order, rule):
        before = as_bytes(self.game.state_array).copy()
        with pytest.raises(IllegalOrder) as refusal:
            self.game.order(order)
        assert refusal.value.rule == rule, refusal.value
        assert (as_bytes(self.game.state_array) == before).all()
        return self

    @property
    def moment(self):
        now = self.game.position()
        return now["phase"], now["step"]

    def __getitem__(self, name):
        now = self.game.position()
        return {**now["red"], **now["white"], **now.get("objectives", {})}[name]

    def at(self, name):
        return pytest.approx(tuple(self[name]["at"]), abs=0.02)

    def has(self, name, status):
        return status in self[name].get("status", ())

    def lost(self, name):
        return self[name].get("place") == "eliminated"

    def said(self, words):
        """The last line of the log with these words, or None."""
        return next((text.strip() for text in reversed(self.game.log()) if words in text), None)

    def rolled(self, words):
        """The dice on that line."""
        return [int(die) for die in re.search(r"\[(.*)\]", self.said(words))[1].split()]


def volley(firer, target, die=1, order="fire A at X", **keys):
    """The number of to-hit dice, and the hits, when every die is `die`."""
    field = Field({"A": firer}, {"X": target}, **keys).always(die, order)
    return len(field.rolled("A fires")), int(re.search(r": (\d+) hit", field.said("A fires"))[1])


def melee(attacker, defender, dice=(3, 3), start=(14, 20), red=(), white=(), **keys):
    """Fight one melee between A, which charged from `start`, and X."""
    status = ["done", *attacker.get("status", ())]
    attacker = attacker | {"charge": {"defender": "X", "start": list(start)}, "status": status}
    sides = {"A": attacker, **dict(red)}, {"X": defender, **dict(white)}
    return Field(*sides, step="attacking fire", dice=dice, **keys)
