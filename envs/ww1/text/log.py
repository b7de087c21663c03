"""The journal in words that a player can check against the rules."""

from dataclasses import dataclass, field

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import Event
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS, SIDE_TITLES, SIDES
from petrograd.envs.ww1.constants import CONTESTED, N_KINDS, NOBODY, NOWHERE, USA, EventKind
from petrograd.envs.ww1.text.descriptions import kind_title, units_in_words

# Events of these kinds that follow one another make one line, with their units summed.
_LISTS = {
    EventKind.BID: "{power} places {units} in {place} from the bid",
    EventKind.BUY: "{power} buys {units}",
    EventKind.REPAIR: "{power} repairs {units} in {place}",
    EventKind.MOVE: "{power} moves {units} from {origin} to {place}",
    EventKind.LOAD: "{power} loads {units} from {origin} in {place}",
    EventKind.OFFLOAD: "{power} offloads {units} from {origin} into {place}",
    EventKind.LANDING_FAILS: "{power} cannot land {units} in {place}",
    EventKind.LEFT_ASHORE: "{power} is left with {units} ashore in {place}",
    EventKind.FORCE: "{power} has {units}",
    EventKind.LOSE: "{power} loses {units} in {place}",
    EventKind.DAMAGE: "{power} has {units} damaged in {place}",
    EventKind.SUBMERGE: "{power} submerges {units}",
    EventKind.EXCHANGE: "{power} exchanges {units} in {place} for infantry",
    EventKind.PLACE: "{power} places {units} in {place}",
}
_SINGLES = {
    EventKind.TURN: "Round {amount}, {power}",
    EventKind.MINES: "{power}'s {kind} rolls {dice} for mines in {place}: {hits}",
    EventKind.MOBILIZE: "{place} mobilizes {amount} units for {power}",
    EventKind.BATTLE: "{power} attacks {place}",
    EventKind.BOMBARD: "battleships bombard, rolling {dice}: {hits}",
    EventKind.STRIKE: "artillery strikes the landing, rolling {dice}: {hits}",
    EventKind.AIR: "fighters of the {side} roll {dice}: {hits}",
    EventKind.FIRE: "the {side} roll {dice}: {hits}",
    EventKind.TANKS: "tanks cancel {hits}",
    EventKind.BREAK_OFF: "{power} breaks off",
    EventKind.LOOT: "{power} captures the capital {place} and takes {amount} IPCs",
    EventKind.REFUND: "{power} is refunded {amount} IPCs",
    EventKind.RAID: "submarines roll {dice} and cost {power} {amount} IPCs",
    EventKind.INCOME: "{power} collects {amount} IPCs",
    EventKind.SUBMARINE_WARFARE: "Germany declares unrestricted submarine warfare",
    EventKind.ENTRY: "{entrant} joins the {joined}",
    EventKind.OBJECTIVE: "{power} earns {amount} IPCs by objective {number}",
    EventKind.ARMISTICE: "revolution: Russia signs the armistice and gives up {amount} IPCs",
    EventKind.DECLINE: "revolution: the Central Powers decline the armistice",
}

_DETAILS = (
    EventKind.LEFT_ASHORE, EventKind.FORCE, EventKind.LOSE, EventKind.DAMAGE, EventKind.SUBMERGE,
    EventKind.BOMBARD, EventKind.STRIKE, EventKind.AIR, EventKind.FIRE, EventKind.TANKS,
    EventKind.BREAK_OFF,
)  # fmt: skip
_OF_A_SIDE = (EventKind.FIRE, EventKind.AIR, EventKind.STRIKE, EventKind.VICTORY)


@dataclass
class _Line:
    event: Event
    origin: int
    units: list[int] = field(default_factory=lambda: [0] * N_KINDS)


def narrate(setup: Setup, events: list[Event]) -> list[LogLine]:
    lines: list[_Line] = []
    origin = NOWHERE
    for event in events:
        if event.kind == EventKind.MOVE_FROM:
            origin = event.where
            continue
        if _says_nothing(event):
            continue
        last = lines[-1] if lines and event.kind in _LISTS else None
        if not (last and last.event[:3] == event[:3] and last.origin == origin):
            lines.append(_Line(event, origin))
        if event.kind in _LISTS:
            lines[-1].units[event.what] += event.amount
    return [_logged(setup.rules[0], line) for line in lines]


def _says_nothing(event: Event) -> bool:
    idle_turn = event.kind == EventKind.TURN and event.what
    return bool(idle_turn or (event.kind == EventKind.INCOME and not event.amount))


def _logged(r: Record, line: _Line) -> LogLine:
    kind, who, where, what, amount, dice = line.event
    words = _template(EventKind(kind), who)
    if r.options.low_luck and kind != EventKind.MINES:  # H29
        rolled = "{dice} for the odd {odd}" if what else "no die"
        words = words.replace("{dice}", f"{rolled} (low luck)")
    text, _, ending = words.partition(" {dice}") if dice else (words, "", "")
    fields = {
        "power": POWER_TITLES[who],
        "side": SIDE_TITLES[who % 2],
        "place": PLACES[where],
        "origin": PLACES[line.origin],
        "kind": kind_title(r, what) if kind == EventKind.MINES else "",
        "entrant": "the " * (who == USA) + POWER_TITLES[who],
        "joined": SIDE_TITLES[what % 2],
        "number": what + 1,
        "odd": what,
        "units": units_in_words(r, line.units),
        "amount": amount,
        "hits": f"{amount} hit{'s' * (amount != 1)}",
        "dice": "more dice than the log keeps",
    }
    return LogLine(
        kind=EventKind(kind).name.lower(),
        depth=0 if kind in (EventKind.TURN, EventKind.VICTORY) else 2 if kind in _DETAILS else 1,
        who="" if who < 0 else SIDES[who] if kind in _OF_A_SIDE else POWERS[who],
        place="" if where < 0 else PLACES[where],
        text=text.format(**fields),
        dice=dice,
        ending=ending.format(**fields),
    )


def _template(kind: EventKind, who: int) -> str:
    if kind == EventKind.VICTORY:
        return "The game is a draw" if who == NO_WINNER else "The {side} win"
    if kind == EventKind.CONTROL:
        status = {NOBODY: "is unclaimed", CONTESTED: "is contested"}
        return "{place} " + status.get(who, "goes to {power}")
    return _LISTS.get(kind) or _SINGLES[kind]
