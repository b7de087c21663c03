"""What a real table has yet to have done to it, so that it matches the screen.

A game's presenter reduces a position to *facts*, such as the number of a power's infantry in a
territory. The items are the difference between two sets of facts, so none can be left out.
"""

from collections.abc import Iterable

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.web.presenter import Changes, Facts, Presenter, Task
from petrograd.web.schema import ChecklistItem, PlayState


def differences(before: Facts, after: Facts) -> Changes:
    pairs = {key: (before.get(key), after.get(key)) for key in before | after}
    return {
        key: (new or 0) - (old or 0) if int in (type(old), type(new)) else (old, new)
        for key, (old, new) in pairs.items()
        if old != new
    }


class Checklist:
    """The items are kept in `play`. `facts` are the table's once they have all been done."""

    def __init__(self, presenter: Presenter, play: PlayState, facts: Facts) -> None:
        self._presenter, self._play, self.facts = presenter, play, facts

    def list_changes(self, screen: Game, events: list[Event], step: int) -> None:
        """List what has changed. The events only help to word it."""
        facts = self._presenter.facts(screen)
        changes = differences(self.facts, facts)
        self.add(self._presenter.tasks(screen, facts, changes, events), step)
        self.facts = facts

    def add(self, tasks: Iterable[Task], step: int) -> None:
        play = self._play
        for text, changes in tasks:
            play.items_listed += 1
            play.checklist.append(
                ChecklistItem(id=play.items_listed, step=step, text=text, changes=changes)
            )

    def tick(self, ids: Iterable[int], done: bool) -> None:
        ticked = set(ids)
        for item in self._play.checklist:
            item.done = done if item.id in ticked else item.done
        self._clear_if_done()

    def withdraw(self, after: int) -> None:
        """Drop the items of later steps. What was done of them is on the table, to be put back."""
        items = self._play.checklist
        for item in reversed(items):
            if item.step > after and not item.done:
                self._revert(item)
        self._play.checklist = [item for item in items if item.step <= after]
        self._clear_if_done()

    def accept(self, before: Facts, after: Facts) -> None:
        """A correction has changed these facts to what the table already shows."""
        keys = differences(before, after).keys()
        if any(keys & item.changes.keys() for item in self._play.checklist if not item.done):
            self.withdraw(-1)
        others = {key: value for key, value in self.facts.items() if key not in keys}
        self.facts = others | {key: after[key] for key in keys if key in after}

    def _revert(self, item: ChecklistItem) -> None:
        facts = self.facts
        for key, change in item.changes.items():
            if isinstance(change, int):
                facts[key] = (facts[key] if type(facts.get(key)) is int else 0) - change
            elif facts.get(key) == change[1]:  # or else a later item has been done
                facts[key] = change[0]
        self.facts = {key: value for key, value in facts.items() if value}

    def _clear_if_done(self) -> None:
        if all(item.done for item in self._play.checklist):
            self._play.checklist = []
