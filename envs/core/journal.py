"""What has just happened in a game, noted by compiled rules for Python to put into words."""

from collections.abc import Iterator
from typing import NamedTuple

from petrograd.envs.core.compiling import compiled
from petrograd.envs.core.dice import HISTORY
from petrograd.envs.core.records import Record, record

KEPT = 512

_ENTRY = record(("kind", "i2"), ("who", "i2"), ("where", "i2"), ("what", "i2"), ("amount", "i4"),
                ("rolled", "i4"))  # fmt: skip
JOURNAL = record(("length", "i8"), ("entries", _ENTRY, (KEPT,)))


class Event(NamedTuple):
    """One note. Each game gives the fields their meaning; `dice` fell since the note before."""

    kind: int
    who: int
    where: int
    what: int
    amount: int
    dice: list[int]


@compiled
def note(g: Record, kind: int, who: int, where: int, what: int, amount: int) -> None:
    """Note an event, after rolling its dice."""
    entry = g.journal.entries[g.journal.length % KEPT]
    entry.kind, entry.who, entry.where, entry.what, entry.amount = kind, who, where, what, amount
    entry.rolled = g.dice.rolled
    g.journal.length += 1


def events_since(g: Record, length: int, rolled: int) -> Iterator[Event]:
    """The events noted since the journal had this length and this many dice had been rolled."""
    for index in range(max(length, g.journal.length - KEPT), g.journal.length):
        kind, who, where, what, amount, end = g.journal.entries[index % KEPT].item()
        dice = [int(g.dice.history[n % HISTORY]) for n in range(max(rolled, end - HISTORY), end)]
        rolled = end
        yield Event(kind, who, where, what, amount, dice)
