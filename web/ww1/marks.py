"""The marks that are kept with each step, for the map."""

from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import KINDS, PLACES, SIDES
from petrograd.envs.ww1.constants import EventKind
from petrograd.web.ww1.view import control_name

_JOURNEYS = (EventKind.MOVE, EventKind.LOAD, EventKind.OFFLOAD)
_VOLLEYS = (EventKind.FIRE, EventKind.AIR, EventKind.STRIKE)
_MARKED = (
    *_JOURNEYS, EventKind.FORCE, EventKind.BID, EventKind.BUY, EventKind.REPAIR,
    EventKind.LANDING_FAILS, EventKind.LEFT_ASHORE, EventKind.LOSE, EventKind.DAMAGE,
    EventKind.EXCHANGE, EventKind.PLACE,
)  # fmt: skip


def marks(events: list[Event]) -> list[Document]:
    """The events by name. Neighbours that differ only in their units make one mark."""
    found: list[Document] = []
    origin = None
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
        units, kind = found[-1]["units"], KINDS[event.what]
        units[kind] = units.get(kind, 0) + event.amount
    return found


def _mark(event: Event) -> Document:
    mark: Document = {"event": EventKind(event.kind).name.lower()}
    if event.kind in _VOLLEYS:
        mark["side"] = SIDES[event.who]
    elif event.kind != EventKind.VICTORY:
        mark["power"] = control_name(event.who)
    return mark | ({"place": PLACES[event.where]} if event.where >= 0 else {})
