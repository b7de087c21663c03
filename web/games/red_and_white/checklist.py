"""What to do to the miniatures on a real table."""

import math
from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.core.records import Record
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white import kinds as k
from petrograd.envs.red_and_white.setup.roster import Roster
from petrograd.envs.red_and_white.text.log import narrate
from petrograd.web.games.red_and_white.bench import Json
from petrograd.web.games.red_and_white.landmarks import Landmarks, tape
from petrograd.web.games.red_and_white.wording import Point, compass, count, sentence, spelt

_MARKERS = ("inactive", "shaken", "pinned", "falling_back")
_VERBS = ("Move {}", "Charge with {}", "Withdraw {}", "Fall back with {}")
_AS_LOGGED = (e.REPAIR, e.CONTACT, e.MELEE, e.ARMY_MORALE, e.TAKES, e.ERRAND,
              e.CHANGES, e.ENDS)  # fmt: skip


def _facing(piece: Record) -> str:
    return compass(piece.facing_x, piece.facing_y)


class Checklist:
    """The changes of one step, in the order that they happened."""

    def __init__(self, before: Game, after: Game) -> None:
        self._setup, self._before, self._after = after._setup, before._g, after._g
        self._roster, self._landmarks = Roster(self._setup.document), Landmarks(self._setup)
        self._at: list[Point] = self._before.pieces[["x", "y"]].tolist()

    def lines(self, events: list[Event]) -> list[str]:
        lines = [line for event in events if (line := self._of_event(event))]
        return [*lines, *self._markers(), *self._ground()]

    def _name(self, p: int) -> str:
        return f"{self._roster[p]} ({self._roster.tags[p]})"

    def _of_event(self, event: Event) -> str | None:
        kind, who, where, what, amount, _ = event
        if kind in _AS_LOGGED:
            return narrate(self._setup, [event._replace(dice=[])])[0].strip() + "."
        name = self._name(who)
        match kind:
            case e.MOVED:
                return self._move(who, (where / 100, what / 100), amount)
            case e.ARRIVES:
                return f"Place {name} {self.whereabouts(who)}."
            case e.FIRES:
                turns = self._after.pieces[who].fired and not self._before.pieces[who].fired
                shot = f"{'turns and ' * bool(turns)}fires{' indirectly' * what}"
                apart = tape(math.dist(self._at[who], self._at[where]))
                return (
                    f"{name} {shot} at {self._name(where)}, {apart} away: {count(amount, 'hit')}."
                )
            case e.LOSES if what != k.NONE:
                return f"Remove the {spelt(k.SPECIALS[what])} from {name}."
            case e.LOSES if k.TANK <= self._setup.rules[0].muster[who].type <= k.WAGON:
                return f"Mark {count(amount, 'point')} of damage on {name}."
            case e.LOSES:
                return f"Remove {count(amount, 'stand')} from {name}."
            case e.ELIMINATED | e.EXITS:
                return f"Take {name} off the table: it {'exits' if kind == e.EXITS else 'is lost'}."
            case e.BOARDS | e.ATTACHES:
                return f"Put {name} {'aboard' if kind == e.BOARDS else 'with'} {self._name(where)}."
        return None

    def _move(self, p: int, to: Point, manner: int) -> str | None:
        start, self._at[p] = self._at[p], to
        place, name = self._landmarks.locate(to), self._name(p)
        if manner >= k.PLACED:
            return f"{'Land' if manner == k.LANDING else 'Put'} {name} at {place}."
        if round(4 * (distance := math.dist(start, to))) == 0:
            return None
        way = f"{tape(distance)} {compass(to[0] - start[0], to[1] - start[1])}"
        leader = self._setup.rules[0].muster[p].type == k.LEADER
        facing = "" if leader else f", facing {_facing(self._after.pieces[p])}"
        return f"{_VERBS[manner].format(name)} {way}, to {place}{facing}."

    def whereabouts(self, p: int) -> str:
        piece = self._after.pieces[p]
        leader = self._setup.rules[0].muster[p].type == k.LEADER
        if piece.carrier != k.NONE:
            return f"{'with' if leader else 'aboard'} {self._name(piece.carrier)}"
        facing = "" if leader else f", facing {_facing(piece)}"
        return f"at {self._landmarks.locate((piece.x, piece.y))}{facing}"

    def _markers(self) -> Iterator[str]:
        before, after = self._before.pieces, self._after.pieces
        for status in _MARKERS:
            changed = (before[status] != after[status]) & (after["place"] <= k.ABOARD)
            for on in (False, True):
                names = ", ".join(map(self._name, (changed & (after[status] == on)).nonzero()[0]))
                if names:
                    marker = spelt(status)
                    yield f"Mark as {marker}: {names}." if on else f"No longer {marker}: {names}."

    def _ground(self) -> Iterator[str]:
        before, after = _areas(self._before), _areas(self._after)
        for x, y, _, _ in before - after:
            yield f"Lift the bombardment at {self._landmarks.locate((x, y))}."
        yield from map(self._area, after - before)
        if (self._before.cut_wire != self._after.cut_wire).any():
            yield 'Remove the wire within 1" of the path of the tank.'

    def _area(self, area: tuple[float, ...]) -> str:
        x, y, half_x, half_y = area
        size = f"{tape(2 * half_x)} west to east by {tape(2 * half_y)}"
        return f"Mark a bombardment, {size}, centred on {self._landmarks.locate((x, y))}."

    def layout(self) -> Json:
        """How to set out the whole position."""
        document, pieces = self._setup.document, self._after.pieces
        names = {id(feature): name for name, feature in self._landmarks.features.items()}
        ground = [_feature(names.get(id(item), item["kind"]), item)
                  for item in document.get("terrain", ())]  # fmt: skip
        ground += [f"Objective {name}: {self._landmarks.from_edges(aim['at'])}."
                   for name, aim in document.get("objectives", {}).items()]  # fmt: skip
        present = [p for p in range(len(self._roster)) if pieces[p].place <= k.ABOARD]
        return {
            "ground": ground + [self._area(area) for area in _areas(self._after)],
            "pieces": [f"{self._name(p)}: {self.whereabouts(p)}." for p in present],
        }


def _areas(g: Record) -> set[tuple[float, ...]]:
    return {area.item()[:4] for area in g.areas[: g.n_areas] if area.falling}


def _feature(name: str, feature: Json) -> str:
    if "area" in feature:
        west, south, east, north = map(tape, feature["area"])
        span = f"{west} to {east} from the west edge, {south} to {north} from the south"
        return f"{sentence(name)}: {span}."
    wide = f", {tape(feature['width'])} wide" if "width" in feature else ""
    points = " to ".join(f"({tape(x)}, {tape(y)})" for x, y in feature["line"])
    return f"{sentence(name)}{wide}: {points}, east and north of the south-west corner."


def layout(game: Game, args: Json) -> Json:
    return Checklist(game, game).layout()
