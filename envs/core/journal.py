"""What has just happened in a game, noted by compiled rules for Python to put into words."""

from collections.abc import Iterator
from typing import NamedTuple

from petrograd.envs.core.dice import HISTORY
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record, record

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
def log_event(g: Record, kind: int, who: int, where: int, what: int, amount: int) -> None:
    """Note an event, after rolling its dice."""
    entry = g.journal.entries[g.journal.length % KEPT]
    entry.kind, entry.who, entry.where, entry.what, entry.amount = kind, who, where, what, amount
    entry.rolled = g.dice.rolled
    g.journal.length += 1


def events_since(
    g: Record, length: int, rolled: int, tape: list[int] | None = None
) -> Iterator[Event]:
    """The events noted since the journal had this length and this many dice had been rolled.

    Those that the journal no longer holds are left out, and so are dice that are not all known.
    `tape` holds every die since then, if the caller has kept them.
    """
    history, entries, first = g.dice.history, g.journal.entries, rolled
    noted, total = int(g.journal.length), int(g.dice.rolled)
    for index in range(max(length, noted - KEPT), noted):
        kind, who, where, what, amount, end = entries[index % KEPT].item()
        end = total - (total - end) % 2**32  # an entry holds the count's low 32 bits
        if length < index == noted - KEPT:  # it follows a gap
            dice = []
        elif tape is not None:
            dice = tape[rolled - first : end - first]
        else:
            known = rolled >= total - HISTORY
            dice = [history.item(n % HISTORY) for n in range(rolled, end)] if known else []
        rolled = end
        yield Event(kind, who, where, what, amount, dice)
