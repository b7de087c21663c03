"""What the map draws for a step, and for a hint."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import PLACES, SIDES, kinds_of
from petrograd.envs.ww1.constants import EventKind
from petrograd.envs.ww1.text.descriptions import places_concerned
from petrograd.web.ww1.throw_labels import VOLLEYS
from petrograd.web.ww1.view import control_name

_JOURNEYS = (EventKind.MOVE, EventKind.LOAD, EventKind.OFFLOAD)
_MARKED = (
    *_JOURNEYS, EventKind.FORCE, EventKind.BID, EventKind.BUY, EventKind.REPAIR,
    EventKind.LANDING_FAILS, EventKind.LEFT_ASHORE, EventKind.LOSE, EventKind.DAMAGE,
    EventKind.EXCHANGE, EventKind.PLACE,
)  # fmt: skip


def marks(before: Game, events: list[Event]) -> list[Document] | None:
    """The events by name. Neighbours that differ only in their units make one mark."""
    found: list[Document] = []
    origin, kinds = None, kinds_of(before.rules)
    for event in events:
        if event.kind == EventKind.MOVE_FROM:
            origin = PLACES[event.where]
            continue
        mark = _mark(event) | ({"from": origin} if event.kind in _JOURNEYS else {})
        if event.kind not in _MARKED:
            found.append(mark | {"amount": event.amount})
            continue
        if not found or found[-1] != mark | {"units": found[-1].get("units")}:
            found.append(mark | {"units": {}})
        units, kind = found[-1]["units"], kinds[event.what]
        units[kind] = units.get(kind, 0) + event.amount
    return found or None


def hint_marks(game: Game, action: int) -> list[str]:
    return places_concerned(game.setup, game.state, action)


def _mark(event: Event) -> Document:
    mark: Document = {"event": EventKind(event.kind).name.lower()}
    if event.kind in VOLLEYS:
        mark["side"] = SIDES[event.who]
    elif event.kind != EventKind.VICTORY:
        mark["power"] = control_name(event.who)
    return mark | ({"place": PLACES[event.where]} if event.where >= 0 else {})
