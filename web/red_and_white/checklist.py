"""What to do to the miniatures on a real table."""

import math
from collections import defaultdict
from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.analysis.pieces import statuses
from petrograd.envs.red_and_white.analysis.sandbox import Sandbox
from petrograd.envs.red_and_white.rules.units import is_vehicle
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.position import cut_cells_of
from petrograd.envs.red_and_white.text.log import narrate
from petrograd.envs.red_and_white.text.position import counted
from petrograd.web.play.checklist import differences
from petrograd.web.presenter import Changes, Facts, Task
from petrograd.web.red_and_white.landmarks import Landmarks, quarter_inches
from petrograd.web.red_and_white.wording import compass, in_words

_VERBS = ("Move", "Charge with", "Withdraw", "Fall back with", "Put", "Land")  # by manner
_AS_LOGGED = (e.FIRES, e.CONTACT, e.FALLS_SHORT, e.MELEE, e.ARMY_MORALE, e.ERRAND, e.ENDS)
_UNMARKED = ("fired", "moved", "done")  # the screen's own bookkeeping, within one phase


def facts(game: Game) -> Facts:
    """A piece's keys begin with its number. It has none while it is off the table."""
    sandbox, g = Sandbox(game), game.state
    found: Facts = {}
    for p in range(len(sandbox.piece_names)):
        if g.pieces[p].place <= k.ABOARD:
            found |= {f"{p}|{key}": value for key, value in _piece(sandbox, p).items()}
    for n, holder in enumerate(g.holders[: game.rules.n_objectives].tolist()):
        found[f"objective|{n}"] = holder != k.NONE and k.SIDES[holder]
    for area in g.areas[: g.n_areas]:
        key = "area|" + " ".join(map(str, map(_to_quarter_inch, area.item()[:4])))
        found[key] = found.get(key, 0) + int(area.falling)
    found |= {f"wire|{x} {y}": True for x, y in cut_cells_of(g)}
    return {key: value for key, value in found.items() if value}


def _piece(sandbox: Sandbox, p: int) -> Facts:
    piece = sandbox.pieces[p]
    carried = piece.carrier != k.NONE
    found: Facts = {
        "at": str(piece.carrier) if carried else [*map(_to_quarter_inch, sandbox.at(p))]
    }
    if sandbox.profiles[p].type == k.LEADER:
        return found
    found["facing"] = not carried and compass(piece.facing_x, piece.facing_y)
    found["stands"] = int(piece.stands - piece.attached[k.COMMAND])  # O15
    found |= {f"stand|{name}": int(n) for name, n in zip(k.SPECIALS, piece.attached, strict=True)}
    del found[f"stand|{k.SPECIALS[k.HERO]}"]  # the leader is a piece of its own
    return found | {
        f"marker|{word}": True for word in statuses(sandbox, p) if word not in _UNMARKED
    }


def _to_quarter_inch(inches: float) -> float:
    return round(4 * inches) / 4


class _Instructions:
    """Words the differences between two sets of facts. `facts` are the later."""

    def __init__(self, game: Game, facts: Facts) -> None:
        self._game, self._setup, self._facts = game, game.setup, facts
        self._piece_names, self._landmarks = PieceNames(game.setup.document), Landmarks(game.setup)

    def tasks(self, changes: Changes, events: list[Event]) -> Iterator[Task]:
        for event in events:
            if event.kind in _AS_LOGGED:
                yield Task(narrate(self._setup, [event])[0].text + ".", {})
        manners = {event.who: event.amount for event in events if event.kind == e.MOVED}
        subjects: dict[str, Changes] = defaultdict(dict)
        for key, change in changes.items():
            subject, _, detail = key.partition("|")
            subjects[subject][detail] = change
        markers: dict[tuple[str, bool], Changes] = defaultdict(dict)
        for p in sorted(int(subject) for subject in subjects if subject.isdecimal()):
            own = subjects[str(p)]
            if None in own.get("at", ()):
                yield Task(self._arrival_or_removal(p), {f"{p}|{key}": own[key] for key in own})
                continue
            yield from self._move(p, own, manners.get(p, k.PLACED))
            yield from self._strength(p, own)
            for key in filter(lambda key: key.startswith("marker|"), own):
                markers[key.partition("|")[2], bool(own[key][1])][f"{p}|{key}"] = own[key]
        for (marker, on), marked in markers.items():
            names = ", ".join(self._name(int(key.partition("|")[0])) for key in marked)
            yield Task(f"{'Mark as' if on else 'No longer'} {in_words(marker)}: {names}.", marked)
        yield from self._ground(subjects)

    def _name(self, p: int) -> str:
        return f"{self._piece_names[p]} ({self._piece_names.tags[p]})"

    def _arrival_or_removal(self, p: int) -> str:
        if f"{p}|at" in self._facts:
            return f"Place {self._name(p)} {self._whereabouts(p)}{self._state(p)}."
        why = {k.EXITED: "exits", k.ELIMINATED: "is lost"}.get(self._game.state.pieces[p].place)
        return f"Take {self._name(p)} off the table: it {why or 'has not arrived'}."

    def _whereabouts(self, p: int, preposition: str = "at") -> str:
        at, facing = self._facts[f"{p}|at"], self._facts.get(f"{p}|facing")
        if isinstance(at, str):
            leader = self._game.rules.profiles[p].type == k.LEADER
            return f"{'with' if leader else 'aboard'} {self._name(int(at))}"
        return f"{preposition} {self._landmarks.locate(at)}{f', facing {facing}' * bool(facing)}"

    def _state(self, p: int) -> str:
        """All else that the table shows of a unit."""
        own = {key.split("|", 1)[1]: n for key, n in self._facts.items() if key.startswith(f"{p}|")}
        stands = [self._stands(p, key, own[key]) for key in own if key.startswith("stand")]
        markers = [in_words(key.partition("|")[2]) for key in own if key.startswith("marker|")]
        parts = (("with", stands), ("marked as", markers))
        return "".join(f"; {start} {', '.join(words)}" for start, words in parts if words)

    def _stands(self, p: int, key: str, number: int) -> str:
        base = "damage point" if is_vehicle(self._game.rules, p) else "stand"
        return counted(number, in_words(key.partition("|")[2]) or base)

    def _move(self, p: int, own: Changes, manner: int) -> Iterator[Task]:
        changes = {f"{p}|{key}": own[key] for key in ("at", "facing") if key in own}
        name, (start, end) = self._name(p), own.get("at", (None, None))
        if isinstance(start, list) and isinstance(end, list) and manner < k.PLACED:
            direction = compass(end[0] - start[0], end[1] - start[1])
            way = f"{quarter_inches(math.dist(start, end))} {direction}"
            yield Task(f"{_VERBS[manner]} {name} {way}, {self._whereabouts(p, 'to')}.", changes)
        elif end is not None:
            verb = _VERBS[max(manner, k.PLACED)]
            yield Task(f"{verb} {name} {self._whereabouts(p)}.", changes)
        elif changes:
            yield Task(f"Turn {name} to face {own['facing'][1]}.", changes)

    def _strength(self, p: int, own: Changes) -> Iterator[Task]:
        for key in filter(lambda key: key.startswith("stand"), own):
            stands = self._stands(p, key, abs(own[key]))
            words = f"Give {stands} back to" if own[key] > 0 else f"Remove {stands} from"
            yield Task(f"{words} {self._name(p)}.", {f"{p}|{key}": own[key]})

    def _ground(self, subjects: dict[str, Changes]) -> Iterator[Task]:
        objectives = list(self._setup.document.get("objectives", ()))
        for n, (old, new) in subjects["objective"].items():
            held = f"held by {new.title() if new else 'nobody'}"
            yield Task(f"Mark {objectives[int(n)]} as {held}.", {f"objective|{n}": (old, new)})
        for area, change in subjects["area"].items():
            words = f"{'Mark' if change > 0 else 'Lift'} {self._area(area, abs(change))}."
            yield Task(words, {f"area|{area}": change})
        for cut, verb in ((True, "Remove"), (False, "Put back")):
            cells = {cell: c for cell, c in subjects["wire"].items() if bool(c[1]) == cut}
            if cells:
                changes = {f"wire|{cell}": change for cell, change in cells.items()}
                yield Task(f"{verb} the wire {_cells(list(cells))}.", changes)

    def _area(self, area: str, number: int) -> str:
        x, y, half_x, half_y = map(float, area.split())
        size = f"{quarter_inches(2 * half_x)} west to east by {quarter_inches(2 * half_y)}"
        centre = self._landmarks.locate((x, y))
        return f"{counted(number, 'bombardment')}, {size}, centred on {centre}"

    def layout(self) -> Document:
        """How to set out the whole position."""
        document, facts = self._setup.document, self._facts
        names = {id(feature): name for name, _, feature in self._landmarks.features}
        ground = [_feature(names.get(id(item), item["kind"]), item)
                  for item in document.get("terrain", ())]  # fmt: skip
        ground += [f"Objective {name}: {self._landmarks.from_edges(aim['at'])}."
                   for name, aim in document.get("objectives", {}).items()]  # fmt: skip
        marked = differences({}, {key: facts[key] for key in facts if not key[0].isdecimal()})
        present = [p for p in range(len(self._piece_names)) if f"{p}|at" in facts]
        return {
            "ground": ground + [task.text for task in self.tasks(marked, [])],
            "pieces": [
                f"{self._name(p)}: {self._whereabouts(p)}{self._state(p)}." for p in present
            ],
        }


def _cells(cells: list[str]) -> str:
    """Square inches, by their distances from the west and the south edge."""
    points = (
        f"({', '.join(quarter_inches(float(way)) for way in cell.split())})" for cell in cells
    )
    return f"in the square inch at {', '.join(points)}, east and north of the south-west corner"


def _feature(name: str, feature: Document) -> str:
    if "area" in feature:
        west, south, east, north = map(quarter_inches, feature["area"])
        span = f"{west} to {east} from the west edge, {south} to {north} from the south"
        return f"{capitalized(name)}: {span}."
    wide = f", {quarter_inches(feature['width'])} wide" if "width" in feature else ""
    points = " to ".join(f"({quarter_inches(x)}, {quarter_inches(y)})" for x, y in feature["line"])
    return f"{capitalized(name)}{wide}: {points}, east and north of the south-west corner."


def tasks(game: Game, facts: Facts, changes: Changes, events: list[Event]) -> Iterator[Task]:
    return _Instructions(game, facts).tasks(changes, events)


def layout(game: Game, args: Document) -> Document:
    return _Instructions(game, facts(game)).layout()
