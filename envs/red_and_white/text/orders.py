"""Orders as people type them, and candidates put into the same words."""

import re
from collections.abc import Iterator
from typing import Any

from petrograd.envs.core.errors import IllegalOrder, InputError, unknown
from petrograd.envs.core.forms import Names
from petrograd.envs.core.records import Record
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white.engine import play
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.rules.refusals import REASONS
from petrograd.envs.red_and_white.setup.fields import SPECIALS
from petrograd.envs.red_and_white.setup.roster import Roster
from petrograd.envs.red_and_white.text.report import moment

# A word in capitals stands for what the player fills in. A kind's first form is the one we write.
FORMS = (
    ("hold UNIT", k.HOLD), ("hold", k.HOLD), ("hold fire", k.HOLD), ("pass", k.HOLD),
    ("stand", k.HOLD),
    ("end step", k.END_STEP), ("done", k.END_STEP),
    ("move UNIT to POINT", k.MOVE),
    ("move UNIT to POINT by road", k.FOLLOW), ("move UNIT by road to POINT", k.FOLLOW),
    ("push UNIT to POINT", k.PUSH),
    ("exit UNIT at POINT", k.EXIT), ("exit UNIT", k.EXIT),
    ("charge TARGET with UNIT", k.CHARGE), ("charge TARGET", k.CHARGE),
    ("unlimber UNIT", k.UNLIMBER), ("mount UNIT", k.MOUNT), ("dismount UNIT", k.DISMOUNT),
    ("board TARGET with UNIT", k.BOARD), ("load UNIT on TARGET", k.BOARD),
    ("land UNIT at POINT", k.LAND),
    ("attach UNIT to TARGET", k.ATTACH),
    ("fire UNIT at TARGET", k.SHOOT), ("fire at TARGET with UNIT", k.SHOOT),
    ("fire at TARGET", k.SHOOT),
    ("fire UNIT indirectly at TARGET", k.SHELL), ("fire UNIT at TARGET indirectly", k.SHELL),
    ("bombard POINT LIE with GUNS", k.BOMBARD), ("bombard POINT with GUNS", k.BOMBARD),
    ("withdraw", k.WITHDRAW), ("retire", k.WITHDRAW),
    ("take STAND", k.TAKE),
)  # fmt: skip
_LIES = Names("direction", ("east-west", "north-south"))
_ORDINARY = Names("stand", ["ordinary stand"], {"ordinary": "ordinary stand"})
_POINT = re.compile(r"\(?\s*(-?\d*\.?\d+)\"?\s*[, ]\s*(-?\d*\.?\d+)\"?\s*\)?")
_LONGEST_SLOT = 24  # words


def order(setup: Setup, g: Record, text: str) -> None:
    r, reader = setup.rules[0], _Reader(setup, g)
    kind, slots = reader.read(text)
    out = g.candidates[0]
    out.kind, out.unit, out.guns = kind, slots.get("UNIT", g.actor), 0
    out.target = slots.get("TARGET", slots.get("STAND", 0))
    out.north_south = slots.get("LIE", 0)
    out.x, out.y = slots.get("POINT") or _nearest_exit(g, r, out.unit)
    for u in slots.get("GUNS", ()):
        if u >= r.units_from[2] or r.muster[u].side != g.side:
            raise IllegalOrder(f"{reader.roster[u]} is no unit of the side that acts now", "B1")
        out.unit, out.guns = u, out.guns | 1 << int(u - r.units_from[g.side])
    if kind == k.HOLD and g.step == k.BOMBARDMENT and "UNIT" not in slots:
        out.kind = k.END_STEP
    if kind == k.BOMBARD and not (0 <= out.x <= r.width and 0 <= out.y <= r.depth):
        raise IllegalOrder("the area's centre is off the table", "B17")
    if why := refusal(g, r, out):
        rule, message = REASONS[why]
        names = {"unit": reader.roster[out.unit], "target": reader.roster[slots.get("TARGET", 0)]}
        raise IllegalOrder(message.format(step=moment(setup, g), **names), rule)
    play(g, r, 0)


def _nearest_exit(g: Record, r: Record, u: int) -> tuple[float, float]:
    unit = g.pieces[u]
    exits = [(way.x, way.y) for n, way in enumerate(r.exits) if r.muster[u].exits[n]]
    return min(exits, key=lambda at: (at[0] - unit.x) ** 2 + (at[1] - unit.y) ** 2, default=(0, 0))


class _Reader:
    """Matches words against the forms. Names may hold any word, so every split is tried."""

    def __init__(self, setup: Setup, g: Record) -> None:
        self.roster, self._g, self._r = Roster(setup.document), g, setup.rules[0]
        self._objectives = Names("place", setup.document.get("objectives", ()))

    def read(self, text: str) -> tuple[int, dict[str, Any]]:
        words = text.strip().removesuffix(".").split()
        verbs = dict.fromkeys(form.split()[0] for form, _ in FORMS)
        if not words or (verb := words[0].casefold()) not in verbs:
            raise IllegalOrder(unknown("order", words[0] if words else "", verbs))
        forms = [(form, kind) for form, kind in FORMS if form.split()[0] == verb]
        faults = []
        for form, kind in forms:
            for texts in _splits(form.split(), words):
                try:
                    return kind, {slot: self._fill(slot, part) for slot, part in texts.items()}
                except InputError as error:
                    faults.append(str(error))
        examples = " or ".join(repr(form) for form, _ in forms)
        raise IllegalOrder(min(faults, key=len) if faults else f"write it as {examples}")

    def _fill(self, slot: str, text: str) -> Any:
        if slot == "POINT":
            return self._point(text)
        if slot == "GUNS":
            if text in self.roster:
                return [self.roster.index(text)]
            return [self.roster.index(name.strip()) for name in re.split(r"(?i),| and ", text)]
        if slot == "STAND":
            return k.NONE if text in _ORDINARY else SPECIALS.index(text)
        return (_LIES if slot == "LIE" else self.roster).index(text)

    def _point(self, text: str) -> tuple[float, float]:
        if found := _POINT.fullmatch(text):
            x, y = float(found[1]), float(found[2])
            if max(abs(x), abs(y)) > 1000:
                raise InputError(f"{text:.40} is far beyond the table")
            return x, y
        if text in self._objectives:
            thing = self._r.objectives[self._objectives.index(text)]
        elif text in self.roster:
            thing = self._g.pieces[self.roster.index(text)]
        else:
            hint = unknown("place", text, self._objectives.names + self.roster.names)
            raise InputError(
                f"{hint.split('; choose')[0]} (a place is x, y, an objective or a unit)"
            )
        return thing.x, thing.y


def _splits(form: list[str], words: list[str]) -> Iterator[dict[str, str]]:
    """Each way to share out the words among a form's slots."""
    if not form or not words:
        if not form and not words:
            yield {}
    elif form[0].islower():
        if words[0].casefold() == form[0]:
            yield from _splits(form[1:], words[1:])
    else:
        cuts = range(1, min(len(words), _LONGEST_SLOT) + 1) if form[1:] else [len(words)]
        for cut in cuts:
            for rest in _splits(form[1:], words[cut:]):
                yield {form[0]: " ".join(words[:cut]), **rest}


def describe(setup: Setup, g: Record, action: int) -> str:
    """A candidate, as an order that `order` would play in the same way."""
    r, roster, candidate = setup.rules[0], Roster(setup.document), g.candidates[action]
    kind, target = int(candidate.kind), int(candidate.target)
    if g.question in (k.WITHDRAWAL, k.RETIREMENT):
        return "stand" if kind == k.HOLD else k.QUESTIONS[g.question]
    if kind == k.TAKE:
        return f"take {_ORDINARY[0] if target == k.NONE else k.SPECIALS[target]}"
    if kind == k.FOLLOW and r.muster[candidate.unit].route != k.NONE:
        kind = k.MOVE
    guns = [r.units_from[g.side] + n for n in range(64) if int(candidate.guns) >> n & 1]
    slots = {
        "UNIT": roster[candidate.unit],
        "TARGET": roster[target],
        "POINT": f"{candidate.x:g}, {candidate.y:g}",
        "LIE": _LIES[int(candidate.north_south)],
        "GUNS": ", ".join(roster.tags[u] if re.search("(?i),| and ", roster[u]) else roster[u]
                          for u in guns),
    }  # fmt: skip
    form = next(form for form, its_kind in FORMS if its_kind == kind)
    return " ".join(slots.get(word, word) for word in form.split())
