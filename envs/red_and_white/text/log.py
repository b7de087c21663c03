"""The journal's events in words, each with its dice."""

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import Event
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text import rolls
from petrograd.envs.red_and_white.text.position import counted, outcome

_MANNERS = ("moves", "charges", "withdraws", "falls back", "is placed", "lands")
_OF_A_SIDE = (e.PHASE, e.BOMBARDS, e.ARMY_MORALE, e.TAKES, e.ENDS)


def narrate(setup: Setup, events: list[Event]) -> list[LogLine]:
    piece_names, objectives = PieceNames(setup.document), list(setup.document.get("objectives", ()))
    lines, modifiers = [], list[Event]()
    for event in events:
        if event.kind == e.MODIFIER:
            modifiers.append(event)
            continue
        if text := _of_side(event, objectives):
            who = k.SIDES[event.who] if event.kind in _OF_A_SIDE and event.who >= 0 else ""
        else:
            who = piece_names[event.who]
            text = f"{who} {_of_piece(event, modifiers, piece_names, setup.rules[0])}"
        modifiers = []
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
            return f"{side} bombards {_point(event)} {rolls.bombardment(event)}"
        case e.ARMY_MORALE:
            return f"The {side} army {rolls.army_morale(event)}"
        case e.TAKES:
            return f"{side} takes {objectives[where]}"
        case e.ENDS:
            return outcome(who, what)
    return None


def _of_piece(event: Event, modifiers: list[Event], piece_names: PieceNames, r: Record) -> str:
    kind, who, where, what, amount, _ = event
    match kind:
        case e.ACTIVATION:
            return rolls.activation(event, modifiers)
        case e.MORALE:
            return rolls.morale_test(event, modifiers, r)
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
            return rolls.melee(event, modifiers, piece_names)
        case e.BEATEN:
            return rolls.beaten(event, r)
        case e.FALLS_SHORT:
            return f"falls short of {piece_names[where]}, so there is no melee"
        case e.ERRAND:
            return f"earns {counted(amount, 'point')}"
    return {e.ARRIVES: "arrives", e.ELIMINATED: "is eliminated", e.EXITS: "leaves the table"}[kind]


def _loss(unit_type: int, special: int, amount: int) -> str:
    if special != k.NONE:
        return f"loses {'a' if special == k.BARGE else 'its'} {k.SPECIALS[special]}"
    if k.TANK <= unit_type <= k.WAGON:  # V1
        return f"takes {counted(amount, 'point')} of damage"
    return f"loses {counted(amount, 'stand')}"
