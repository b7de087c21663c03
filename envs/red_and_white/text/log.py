"""The journal's events in words, each with its dice."""

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import Event
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.position import counted, outcome

_CAUSES = ("to rally", "to fire while shaken", "for its losses", "under bombardment", "to withdraw")
_MANNERS = ("moves", "charges", "withdraws", "falls back", "is placed", "lands")
_OF_A_SIDE = (e.PHASE, e.BOMBARDS, e.ARMY_MORALE, e.TAKES, e.ENDS)


def narrate(setup: Setup, events: list[Event]) -> list[LogLine]:
    piece_names, objectives = PieceNames(setup.document), list(setup.document.get("objectives", ()))
    lines = []
    for event in events:
        if text := _of_side(event, objectives):
            who = k.SIDES[event.who] if event.kind in _OF_A_SIDE and event.who >= 0 else ""
        else:
            who = piece_names[event.who]
            text = f"{who} {_of_piece(event, piece_names, setup.rules[0])}"
        place = _point(event) if event.kind in (e.MOVED, e.BOMBARDS) else ""
        line = LogLine(
            kind=e.KINDS[event.kind],
            depth=0 if event.kind in (e.PHASE, e.ENDS) else 1,
            who=who,
            place=objectives[event.where] if event.kind == e.TAKES else place,
            text=text,
            dice=event.dice,
        )
        lines.append(line)
    return lines


def _point(event: Event) -> str:
    return f"({event.where / 100:.1f}, {event.what / 100:.1f})"


def _of_side(event: Event, objectives: list[str]) -> str | None:
    kind, who, where, what, amount, _ = event
    side = k.SIDES[who % 2].title()
    match kind:
        case e.PHASE:
            return f"Turn {amount}, {side} phase"
        case e.ARRIVAL_ROLL:
            return "The die for this turn's arrivals is rolled"
        case e.BOMBARDS:
            result = "it comes down" if amount >= COMES_DOWN_ON else "no effect"
            return f"{side} bombards {_point(event)} with a total of {amount}: {result}"
        case e.ARMY_MORALE:
            return f"The {side} army, at {amount}% losses, {'holds' if what else 'breaks'}"
        case e.TAKES:
            return f"{side} takes {objectives[where]}"
        case e.ENDS:
            return outcome(who, what)
    return None


def _of_piece(event: Event, piece_names: PieceNames, r: Record) -> str:
    kind, who, where, what, amount, _ = event
    modifier = f" at {amount:+}" if amount else ""
    match kind:
        case e.ACTIVATION:
            return f"{'activates' if what else 'fails to activate'}{modifier}"
        case e.MORALE:
            return f"{'passes' if what else 'fails'} its test {_CAUSES[where]}{modifier}"
        case e.REPAIR:
            return "is repaired" if what else "is not yet repaired"
        case e.MOVE_ROLL:
            return f'may move {amount / 100:g}"'
        case e.MOVED:
            return f"{_MANNERS[amount]} {'at' if amount >= k.PLACED else 'to'} {_point(event)}"
        case e.CHANGES:
            return f"{k.ORDERS[what]}s"
        case e.BOARDS | e.ATTACHES | e.CONTACT:
            verb = {e.BOARDS: "boards", e.ATTACHES: "joins", e.CONTACT: "makes contact with"}[kind]
            return f"{verb} {piece_names[where]}"
        case e.CONTACT_ROLL:
            return f"calls indirect fire: {what} in contact, {amount} silenced"
        case e.FIRES:
            return f"fires{' indirectly' * what} at {piece_names[where]}: {counted(amount, 'hit')}"
        case e.SAVES:
            return f"saves {amount}"
        case e.SPECIAL_ROLL:
            picks = counted(amount, "special stand")
            return f"may pick {picks}" if amount else "rolls for a special stand in vain"
        case e.LOSES:
            return _loss(r.profiles[who].type, what, amount)
        case e.MELEE:
            return f"fights {piece_names[where]}: {what} against {amount}"
        case e.ERRAND:
            return f"earns {counted(amount, 'point')}"
    return {e.ARRIVES: "arrives", e.ELIMINATED: "is eliminated", e.EXITS: "leaves the table"}[kind]


def _loss(unit_type: int, special: int, amount: int) -> str:
    if special != k.NONE:
        return f"loses {'a' if special == k.BARGE else 'its'} {k.SPECIALS[special]}"
    if k.TANK <= unit_type <= k.WAGON:  # V1
        return f"takes {counted(amount, 'point')} of damage"
    return f"loses {counted(amount, 'stand')}"
