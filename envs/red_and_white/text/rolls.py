"""A test or a melee in words: its cause, the number needed, its modifiers and what follows."""

from collections.abc import Sequence

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON, COSTLY_FACES
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

# For each cause of a morale test: its words, and what follows a failure and a pass.
_TESTS = {
    e.TO_RALLY: ("to rally", "it stays pinned or falling back", "it is in good order again"),
    e.TO_FIRE: ("to fire while shaken", "it does not fire", "half its stands fire"),
    e.FOR_LOSSES: ("for its losses", "it falls back", "it stands firm"),
    e.UNDER_BOMBARDMENT: ("to move under bombardment", "it is pinned", "it goes on at half rate"),
    e.TO_WITHDRAW: ("to withdraw", "it must stand or retire", "it withdraws in good order"),
}
_BOMBARDED = "Nobody can fire through the area, and a unit must pass a morale test to move in it"


def _named(modifiers: Sequence[Event], piece: int) -> list[str]:
    own = (each for each in modifiers if each.who == piece)
    return [f"{e.MODIFIERS[each.where][each.what]} {each.amount:+}" for each in own]


def _bracketed(words: Sequence[str]) -> str:
    return f" ({', '.join(words)})" if words else ""


def activation(event: Event, modifiers: Sequence[Event]) -> str:
    """A2-A4."""
    needing = f"needing {event.amount} or more{_bracketed(_named(modifiers, event.who))}"
    if event.what:
        return f"activates, {needing}"
    return f"fails to activate, {needing}, so it neither moves nor fires in this phase"


def morale_test(event: Event, modifiers: Sequence[Event], r: Record) -> str:
    """R1-R3, B13."""
    cause, *results = _TESTS[event.where]
    number = f"morale {r.tables.morale[r.profiles[event.who].quality]}"
    named = ", ".join(_named(modifiers, event.who))
    why = f" ({number}; added to the die: {named})" if named else ""
    costly = any(die > r.tables.dice.morale - COSTLY_FACES for die in event.dice)
    cost = ", and so high a die costs a stand" * (costly and event.where == e.UNDER_BOMBARDMENT)
    return (
        f"{'passes' if event.what else 'fails'} its morale test {cause}, "
        f"needing {event.amount} or less{why}, so {results[event.what]}{cost}"
    )


def melee(event: Event, modifiers: Sequence[Event], piece_names: PieceNames) -> str:
    """C6."""
    named = {piece_names[each]: _named(modifiers, each) for each in (event.who, event.where)}
    sides = "; ".join(f"{name}: {', '.join(words)}" for name, words in named.items() if words)
    why = f" ({sides})" if sides else ""
    return f"fights {piece_names[event.where]}: {event.what} against {event.amount}{why}"


def beaten(event: Event, r: Record) -> str:
    """C7-C9."""
    if not event.amount:
        return "is beaten on the tie, which the defender wins unless taken in flank or rear"
    is_tank = r.profiles[event.who].type == k.TANK
    cost = "but a tank takes no damage" if is_tank else "and loses the difference"
    return f"is beaten by {event.amount}, {cost}"


def bombardment(event: Event) -> str:
    """B5, B9, B16."""
    result = f"it comes down. {_BOMBARDED}" if event.amount >= COMES_DOWN_ON else "no effect"
    return f"with a total of {event.amount}, needing {COMES_DOWN_ON}: {result}"


def army_morale(event: Event) -> str:
    """Y3."""
    risk = f"on {event.where} or more" if event.where > 1 else "on any die"
    result = "it holds" if event.what else "it breaks"
    return f"tests its morale at {event.amount}% losses, breaking {risk}: {result}"
