"""The journal and the dice's history are rings. A log never shows what has been overwritten."""

from petrograd.envs import new_game
from petrograd.envs.core.dice import HISTORY
from petrograd.envs.core.journal import KEPT, events_since


def dice_told(volleys, earlier=0):
    """The dice of each event, where event n rolled `volleys[n]` dice that all show n % 6 + 1."""
    g = new_game("raids", seed=1).state
    g.journal.length, g.dice.rolled = len(volleys), earlier
    for number, count in enumerate(volleys):
        for _ in range(count):
            g.dice.history[g.dice.rolled % HISTORY] = number % 6 + 1
            g.dice.rolled += 1
        g.journal.entries["rolled"][number % KEPT] = (int(g.dice.rolled) + 2**31) % 2**32 - 2**31
    return [event.dice for event in events_since(g, 0, earlier)]


def test_a_volley_that_was_partly_overwritten_is_told_without_its_dice():
    assert dice_told([3000, 3000]) == [[], [2] * 3000]


def test_the_oldest_event_left_does_not_take_the_dice_of_those_lost():
    assert dice_told([1] * (KEPT + 2))[:2] == [[], [4]]


def test_dice_are_told_after_more_than_32_bits_of_them():
    assert dice_told([2, 1], earlier=2**31 - 1) == [[1, 1], [2]]
