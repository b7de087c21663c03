"""What is kept with each step: marks for the map, and a checklist for a real board."""

from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.board import KINDS, PLACES, POWER_TITLES, POWERS, SIDES
from petrograd.envs.ww1.terms import CONTESTED, NOBODY, Note
from petrograd.envs.ww1.wording import units_in_words
from petrograd.web.games.ww1.picture import control_name

_JOURNEYS = (Note.MOVE, Note.LOAD, Note.OFFLOAD)
_VOLLEYS = (Note.FIRE, Note.AIR, Note.STRIKE)
_CHORES = {
    Note.BID: "{power}: add {units} to {place}",
    Note.BUY: "{power}: buy {units}",
    Note.REPAIR: "{power}: repair {units} in {place}",
    Note.MOVE: "{power}: move {units} from {origin} to {place}",
    Note.LOAD: "{power}: load {units} from {origin} onto transports in {place}",
    Note.OFFLOAD: "{power}: land {units} from {origin} in {place}",
    Note.LANDING_FAILS: "{power}: put {units} from {place} back aboard",
    Note.LEFT_ASHORE: "{power}: put {units} back ashore in {place}",
    Note.LOSE: "{power}: remove {units} from {place}",
    Note.DAMAGE: "{power}: mark {units} in {place} as damaged",
    Note.EXCHANGE: "{power}: replace {units} in {place} with infantry",
    Note.PLACE: "{power}: place {units} in {place}",
}
_MARKED = {Note.FORCE, *_CHORES}
_ERRANDS = {
    Note.MOBILIZE: "{power}: add {amount} units to {place}: one artillery, the rest infantry",
    Note.LOOT: "{power}: take {amount} IPCs from the treasury of {place}",
    Note.REFUND: "{power}: take back {amount} IPCs for units that cannot be placed",
    Note.INCOME: "{power}: collect {amount} IPCs",
    Note.ARMISTICE: "{power}: leave the war, and return {amount} IPCs to the bank",
    Note.US_ENTRY: "{power}: join the Allies",
    Note.SUBMARINE_WARFARE: "{power}: declare unrestricted submarine warfare",
}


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


def checklist(found: list[Document]) -> list[str]:
    """A territory's control is marked once, as it ends up."""
    final = {mark["place"]: mark for mark in found if mark["event"] == "control"}
    wanted = (mark for mark in found if mark["event"] != "control" or final[mark["place"]] is mark)
    return [line for mark in wanted if (line := _chore(mark))]


def _chore(mark: Document) -> str | None:
    kind, power, place = Note[mark["event"].upper()], mark.get("power"), mark.get("place")
    title = POWER_TITLES[POWERS.index(power)] if power in POWERS else ""
    if kind == Note.CONTROL:
        states = {control_name(CONTESTED): "contested", control_name(NOBODY): "unclaimed"}
        return f"Mark {place} as {states.get(power) or f'controlled by {title}'}"
    if kind in _CHORES:
        units = units_in_words(mark["units"].get(name, 0) for name in KINDS.names)
        return _CHORES[kind].format(power=title, units=units, place=place, origin=mark.get("from"))
    words = _ERRANDS.get(kind)
    return words and words.format(power=title, place=place, amount=mark["amount"])
