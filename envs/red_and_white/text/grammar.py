"""Reading an order's words: its kind, and the units and places that it names."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.io.syntax import ARROW
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names, normalized
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.field_types import SPECIALS
from petrograd.envs.red_and_white.scenario.lengths import MAX_INCHES, numbers_in
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

# A word in capitals stands for what the player fills in. A kind's first form is the one we write.
FORMS = (
    ("hold UNIT", k.HOLD), ("hold", k.HOLD), ("hold fire", k.HOLD), ("pass", k.HOLD),
    ("stand", k.HOLD),
    ("end step", k.END_STEP), ("done", k.END_STEP),
    ("move UNIT to POINT", k.MOVE), ("move to POINT", k.MOVE),
    ("move UNIT to POINT by road", k.FOLLOW), ("move UNIT by road to POINT", k.FOLLOW),
    ("move to POINT by road", k.FOLLOW),
    ("push UNIT to POINT", k.PUSH), ("push to POINT", k.PUSH),
    ("exit UNIT at POINT", k.EXIT), ("exit UNIT", k.EXIT), ("exit", k.EXIT),
    ("charge TARGET with UNIT", k.CHARGE), ("charge TARGET", k.CHARGE),
    ("unlimber UNIT", k.UNLIMBER), ("unlimber", k.UNLIMBER),
    ("mount UNIT", k.MOUNT), ("mount", k.MOUNT),
    ("dismount UNIT", k.DISMOUNT), ("dismount", k.DISMOUNT),
    ("board TARGET with UNIT", k.BOARD), ("board TARGET", k.BOARD),
    ("load UNIT on TARGET", k.BOARD),
    ("land UNIT at POINT", k.LAND), ("land at POINT", k.LAND),
    ("attach UNIT to TARGET", k.ATTACH), ("attach to TARGET", k.ATTACH),
    ("fire UNIT at TARGET", k.SHOOT), ("fire at TARGET with UNIT", k.SHOOT),
    ("fire at TARGET", k.SHOOT),
    ("fire UNIT indirectly at TARGET", k.SHELL), ("fire UNIT at TARGET indirectly", k.SHELL),
    ("fire indirectly at TARGET", k.SHELL),
    ("bombard POINT LIE with GUNS", k.BOMBARD), ("bombard POINT with GUNS", k.BOMBARD),
    ("withdraw", k.WITHDRAW), ("retire", k.WITHDRAW),
    ("take STAND", k.TAKE),
)  # fmt: skip
ORDINARY = "ordinary stand"
LIES = Names("direction", ("east-west", "north-south"), {
    "west-east": "east-west", "e-w": "east-west", "w-e": "east-west",
    "south-north": "north-south", "n-s": "north-south", "s-n": "north-south",
})  # fmt: skip

_VERBS = Names("order", dict.fromkeys(form.split()[0] for form, _ in FORMS), {
    "shoot": "fire", "embark": "board", "disembark": "land", "unload": "land",
    **dict.fromkeys(("advance", "march", "send"), "move"),
})  # fmt: skip
_ALSO_WRITTEN = {
    "to": ("towards", "toward", "into"), "at": ("on",), "on": ("onto", "into", "aboard"),
    "with": ("using",), "by": ("along", "via"), "indirectly": ("indirect",),
}  # fmt: skip
_STANDS = Names("stand", [ORDINARY], {"ordinary": ORDINARY})
_ALL_STANDS = Names("stand", (*SPECIALS.names, ORDINARY), {"ordinary": ORDINARY})
_ARTICLE = re.compile(r"^(the|an?) ", re.IGNORECASE)
_AND = re.compile(r"[,;&+] ?(?:and )?| and ", re.IGNORECASE)
_LONGEST_SLOT = 24  # words

Reading = tuple[int, dict[str, Any]]  # a kind of order, and what fills each slot of its form


class Reader:
    """Matches words against the forms. Names may hold any word, so every split is tried."""

    def __init__(self, setup: Setup, g: Record) -> None:
        self.piece_names, self._g, self._r = PieceNames(setup.document), g, setup.rules[0]
        self._objectives = Names("place", setup.document.get("objectives", ()))
        self._known: dict[tuple[str, str], list[Any]] = {}  # many splits share a slot's words

    @cached_property
    def _places(self) -> Names:
        return Names("place", self._objectives.names + self.piece_names.names)

    def read(self, text: str) -> Reading:
        """The one meaning of an order."""
        verb, *words = ARROW.sub(" to ", text).strip().rstrip(".!").split() or [""]
        if verb not in _VERBS and ARROW.search(text):
            verb, words = "move", [verb, *words]
        if verb not in _VERBS:
            hint = "; an order starts with its verb" * (verb in self.piece_names)
            raise IllegalOrder(_VERBS.refusal(verb) + hint)
        forms = [(form, kind) for form, kind in FORMS if form.split()[0] == _VERBS.proper(verb)]
        splits = [(kind, s) for form, kind in forms for s in _splits(form.split()[1:], words)]
        if not splits:
            raise IllegalOrder(f"write it as {' or '.join(repr(form) for form, _ in forms)}")
        readings = [(kind, slots) for kind, texts in splits for slots in self._readings(texts)]
        if not readings:  # only now, so that a name in full wins over the start of another
            splits = [(kind, self._completed(texts)) for kind, texts in splits]
            readings = [(kind, slots) for kind, texts in splits for slots in self._readings(texts)]
        if not readings:
            raise IllegalOrder(self._fault([texts for _, texts in splits]))
        if any(reading != readings[0] for reading in readings):
            raise IllegalOrder("these names can be read in two ways; use the tags, such as R1")
        return readings[0]

    def _readings(self, texts: dict[str, str]) -> Iterator[dict[str, Any]]:
        for values in product(*(self._meanings(slot, text) for slot, text in texts.items())):
            yield dict(zip(texts, values, strict=True))

    def _completed(self, texts: dict[str, str]) -> dict[str, str]:
        return {slot: self._in_full(slot, text) for slot, text in texts.items()}

    def _in_full(self, slot: str, text: str) -> str:
        """A name that was cut short, if only one fits."""
        if self._meanings(slot, text):
            return text
        names = self._names(slot)
        found = names.fitting(text)
        if len(found) == 1:  # a tag holds no comma, as a name in a list of guns might
            return self.piece_names.tags[found[0]] if names is self.piece_names else names[found[0]]
        if slot == "GUNS":
            return ", ".join(self._in_full("UNIT", name.strip()) for name in _AND.split(text))
        return text

    def _names(self, slot: str) -> Names:
        return {"POINT": self._places, "STAND": _ALL_STANDS, "LIE": LIES}.get(
            slot, self.piece_names
        )

    def _meanings(self, slot: str, text: str) -> list[Any]:
        """What some words can stand for in a slot. An article is dropped only if it has to be."""
        if (slot, text) not in self._known:
            found = self._exactly(slot, text) or self._exactly(slot, _ARTICLE.sub("", text))
            self._known[slot, text] = found
        return self._known[slot, text]

    def _exactly(self, slot: str, text: str) -> list[Any]:
        if slot == "GUNS":
            lists = product(*(self._meanings("UNIT", name.strip()) for name in _AND.split(text)))
            return [{*units} for units in (*lists, *zip(self._meanings("UNIT", text)))]
        if slot == "POINT":
            return self._points(text)
        if slot == "STAND" and text in _STANDS:
            return [k.NONE]
        names = {"STAND": SPECIALS, "LIE": LIES}.get(slot, self.piece_names)
        return [names.index(text)] if text in names else []

    def _points(self, text: str) -> list[tuple[float, float]]:
        if len(numbers := numbers_in(text)) == 2:
            return [(numbers[0], numbers[1])] * (max(map(abs, numbers)) <= MAX_INCHES)
        things = []
        if text in self._objectives:
            things.append(self._r.objectives[self._objectives.index(text)])
        if (
            text in self.piece_names
            and self._g.pieces[self.piece_names.index(text)].place <= k.ABOARD
        ):
            things.append(self._g.pieces[self.piece_names.index(text)])
        # A name as it is spelt wins over another's singular or plural.
        if len(things) == 2 and normalized(self.piece_names.proper(text)) == normalized(text):
            things.reverse()
        return [(thing.x, thing.y) for thing in things[:1]]

    def _fault(self, splits: list[dict[str, str]]) -> str:
        """What is wrong with the split that leaves the fewest words unread."""

        def unread(texts: dict[str, str]) -> list[tuple[str, str]]:
            return [(slot, text) for slot, text in texts.items() if not self._meanings(slot, text)]

        least = min(map(unread, splits), key=lambda faults: sum(len(text) for _, text in faults))
        slot, text = least[0]
        if slot == "GUNS":
            names = (name.strip() for name in _AND.split(text))
            text = next(name for name in names if not self._meanings("UNIT", name))
        return self._point_fault(text) if slot == "POINT" else self._names(slot).short_refusal(text)

    def _point_fault(self, text: str) -> str:
        if count := len(numbers_in(text)):
            if count == 2:
                return f"{text:.40} is far beyond the table"
            return f"{text:.40} is no point: give two numbers, x and y, such as 24.5, 12"
        if text in self.piece_names:
            return f"{self.piece_names.proper(text)} is not on the table"
        if text.startswith(("+", "(+")):
            return f"{text:.40} has a sign, but a point is measured from the table's corner"
        return f"{self._places.short_refusal(text)} (a place is x, y, an objective or a unit)"


def _splits(form: list[str], words: list[str]) -> Iterator[dict[str, str]]:
    """Each way to share out the words among a form's slots."""
    if not form or not words:
        if not form and not words:
            yield {}
    elif form[0].islower():
        if normalized(words[0]) in (form[0], *_ALSO_WRITTEN.get(form[0], ())):
            yield from _splits(form[1:], words[1:])
    else:
        cuts = range(1, min(len(words), _LONGEST_SLOT) + 1) if form[1:] else [len(words)]
        for cut in cuts:
            for rest in _splits(form[1:], words[cut:]):
                yield {form[0]: " ".join(words[:cut]), **rest}
