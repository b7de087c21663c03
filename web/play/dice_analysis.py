"""What each throw of dice needs and may expect, found by playing its move again with forced dice.

So the odds come from the rules themselves. A higher face is taken to be always better, or always
worse, for one throw.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Throw
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.web.play.moves import Move, Outcome, try_move
from petrograd.web.presenter import Presenter


class ThrowAnalysis:
    """One event of a move. `earlier` are the dice that fell before its own."""

    def __init__(
        self, presenter: Presenter, before: Game, move: Move, outcome: Outcome, index: int
    ) -> None:
        self._presenter, self._before, self._move, self._index = presenter, before, move, index
        self.event = outcome.events[index]
        self.earlier = outcome.dice[: -sum(len(event.dice) for event in outcome.events[index:])]
        self.count = len(self.event.dice)
        self.label = presenter.label_throw(before.with_fresh_dice(0), self.event)
        self._events: dict[tuple[int, ...], Event | None] = {}

    def _event_with(self, dice: Sequence[int]) -> Event | None:
        """The event as it is with these dice, or None if they make another event of it."""
        if (key := tuple(dice)) not in self._events:
            events = try_move(
                self._presenter, self._before, self._move, [*self.earlier, *dice]
            ).events
            found = events[self._index] if self._index < len(events) else None
            same = found and (found.kind, len(found.dice)) == (self.event.kind, self.count)
            self._events[key] = found if same else None
        return self._events[key]

    def _score(self, dice: Sequence[int]) -> int:
        event = self._event_with(dice)
        return (event and self._presenter.label_throw(self._before, event).score) or 0

    @cached_property
    def faces(self) -> list[int]:
        """Each die's size: a forced die that is too high shows the highest face."""
        highest = [self._before.spec.die_faces] * self.count
        event = self._event_with(highest)
        return event.dice if event else highest

    @cached_property
    def scores(self) -> list[int] | None:
        """The score if every die shows 1, 2 and so on; None unless each die scores on its own."""
        if self.label.score is None or len(set(self.faces)) > 1:
            return None
        top = self.faces[0]
        known = {1: self._score([1] * self.count)}
        known[top] = self._score([self._before.spec.die_faces] * self.count)
        spans = [(1, top)]
        while spans:
            low, high = spans.pop()
            if known[low] == known[high]:
                known |= dict.fromkeys(range(low, high), known[low])
            elif (middle := (low + high) // 2) > low:
                known[middle] = self._score([middle] * self.count)
                spans += [(low, middle), (middle, high)]
        scores = [known[face] for face in range(1, top + 1)]
        return scores if max(scores) - min(scores) <= self.count else None

    def throw(self, entered: bool = False) -> Throw:
        label = self.label
        throw = Throw(
            side=label.side, title=label.title, noun=label.noun, dice=self.event.dice,
            faces=self.faces, entered=entered,
        )  # fmt: skip
        if self.scores and len(set(self.scores)) > 1:
            faces, rising = len(self.scores), sorted(self.scores)
            throw.score, throw.expected = label.score, sum(rising) / faces
            # From each face to the next better one, the score rises by the dice that need it.
            throw.variance = sum(
                (better - worse) * (n / faces) * (1 - n / faces)
                for n, (worse, better) in enumerate(pairwise(rising), 1)
            )
        return throw

    @property
    def _worst_and_best(self) -> tuple[int, int]:
        assert self.scores
        top = len(self.scores)
        return (1, top) if self.scores[0] <= self.scores[-1] else (top, 1)

    def _scoring_dice(self, face: int, start: int, end: int) -> Iterator[int]:
        """Which dice, from `start` to before `end`, score with this face."""
        assert self.scores
        worst = self._worst_and_best[0]
        dice = [face if start <= n < end else worst for n in range(self.count)]
        gain = self._score(dice) - min(self.scores)
        if gain == end - start:
            yield from range(start, end)
        elif gain > 0 and end - start > 1:
            yield from self._scoring_dice(face, start, (start + end) // 2)
            yield from self._scoring_dice(face, (start + end) // 2, end)

    @cached_property
    def needs(self) -> list[list[int]]:
        """For each die, the faces with which it scores."""
        needs: list[list[int]] = [[] for _ in range(self.count)]
        for face in range(1, len(self.scores or ()) + 1):
            for die in self._scoring_dice(face, 0, self.count):
                needs[die].append(face)
        return needs

    @cached_property
    def _is_summed(self) -> bool:
        """Whether only the total counts, wherever the pips lie."""
        if self.scores or self.count < 2 or len(set(self.faces)) > 1:
            return False
        ones, top = [1] * (self.count - 2), self.faces[0]
        throws = ([top, *ones, 1], [1, *ones, top], [top - 1, *ones, 2])
        return len({event and event[:-1] for event in map(self._event_with, throws)}) == 1

    @property
    def noun(self) -> str:
        return "total" if self._is_summed else self.label.noun

    @property
    def score_range(self) -> tuple[int, int] | None:
        """The least and the most that may be entered in place of the dice."""
        if self._is_summed:
            return self.count, sum(self.faces)
        varies = self.scores and len(set(self.scores)) > 1
        return (min(self.scores), max(self.scores)) if self.scores and varies else None

    def request(self) -> Document:
        """What to ask of a player with real dice. Dice that are alike make one group."""
        groups = [
            {"count": len(list(alike)), "faces": faces, "scores_on": needs}
            for (faces, needs), alike in groupby(zip(self.faces, self.needs, strict=True))
        ]
        return {
            "side": self.label.side,
            "title": self.label.title,
            "noun": self.noun,
            "groups": groups,
            "scores": self.score_range,
        }

    def checked(self, dice: Sequence[int]) -> list[int]:
        if len(dice) != self.count:
            raise InputError(f"this throw is of {self.count} dice, not {len(dice)}")
        for die, faces in zip(dice, self.faces, strict=True):
            if not 1 <= die <= faces:
                raise InputError(f"a die of {faces} faces cannot show {die}")
        return list(dice)

    def dice_for(self, score: int) -> list[int]:
        """Dice that give this score."""
        if self.score_range is None:
            raise InputError("this throw needs the dice themselves")
        least, most = self.score_range
        if not least <= score <= most:
            raise InputError(f"this throw's {self.noun} can be {least} to {most}")
        if self._is_summed:
            return [(score + die) // self.count for die in range(self.count)]
        worst, best = self._worst_and_best
        lucky = list(self._scoring_dice(best, 0, self.count))[: score - least]
        return [best if die in lucky else worst for die in range(self.count)]


def analyse_throws(
    presenter: Presenter, before: Game, move: Move, outcome: Outcome, known: int = 0
) -> Iterator[ThrowAnalysis]:
    """One for each throw of a move, but those within its first `known` dice."""
    end = len(outcome.dice) - sum(len(event.dice) for event in outcome.events)
    for index, event in enumerate(outcome.events):
        end += len(event.dice)
        if event.dice and end > known:
            yield ThrowAnalysis(presenter, before, move, outcome, index)
