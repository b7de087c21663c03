"""The marks that are kept with each step, for the map."""

from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import KINDS, PLACES, SIDES
from petrograd.envs.ww1.terms import Note
from petrograd.web.games.ww1.picture import control_name

_JOURNEYS = (Note.MOVE, Note.LOAD, Note.OFFLOAD)
_VOLLEYS = (Note.FIRE, Note.AIR, Note.STRIKE)
_MARKED = (*_JOURNEYS, Note.FORCE, Note.BID, Note.BUY, Note.REPAIR, Note.LANDING_FAILS,
           Note.LEFT_ASHORE, Note.LOSE, Note.DAMAGE, Note.EXCHANGE, Note.PLACE)  # fmt: skip


def marks(events: list[Event]) -> list[Document]:
    """The events by name. Neighbours that differ only in their units make one mark."""
    found: list[Document] = []
    origin = None
    for event in events:
        if event.kind == Note.MOVE_FROM:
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
    mark: Document = {"event": Note(event.kind).name.lower()}
    if event.kind in _VOLLEYS:
        mark["side"] = SIDES[event.who]
    elif event.kind != Note.VICTORY:
        mark["power"] = control_name(event.who)
    return mark | ({"place": PLACES[event.where]} if event.where >= 0 else {})
