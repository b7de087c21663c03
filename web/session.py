"""What a person may do to a game in play, on the screen or at a real table."""

import secrets
from collections.abc import Sequence

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.names import unknown
from petrograd.envs.core.recording import Step, restored
from petrograd.envs.core.spec import Document
from petrograd.web.forms import Pending, Settings, Ticks
from petrograd.web.moves import Move, rehearse
from petrograd.web.sitting import Sitting

_PEOPLES = ("person", "correction", "concession")


class Session(Sitting):
    """A refused change leaves it as it was."""

    def order(self, orders: Sequence[str]) -> None:
        self._expect_person()
        move = Move.typed(orders)
        rehearse(self.game, move)
        self.make(move, "person")

    def step(self, action: int) -> None:
        self._expect_person()
        self.make(Move.candidate(self.game, action), "person")

    def undo_target(self) -> int | None:
        """The step before a person's last, unless a die has fallen since."""
        if pending := self.play.pending:
            if pending.overruling or (pending.by == "person" and not pending.dice):
                return self.at
            if pending.dice:
                return None
        for at in range(self.at, 0, -1):
            if self.steps[at].dice:
                break
            if self.steps[at].by in _PEOPLES:
                return at - 1
        return None

    def undo(self) -> None:
        if (at := self.undo_target()) is None:
            rolled = any(step.by in _PEOPLES for step in self.steps) or self.play.pending
            raise InputError(
                "dice have been rolled since" if rolled else "there is nothing to undo"
            )
        if at < self.at:
            self._become(self.recording.position(at))
            self._cut(at)
        self.play.pending = self.awaited = None

    def concede(self, side: str) -> None:
        self._expect_play()
        if side not in self._sides:
            raise InputError(unknown("side", side, self._sides))
        line = f"Conceded by {self.offering.side_title(side)}"
        self.recording.add(Step(by="concession", seat=side, text=line, log=[line]), self.game)

    def adjust(self, name: str, settings: Settings) -> None:
        self.check_seats(settings)
        if settings.table and not self.play.settings.table:
            self.play.ticks = Ticks(through=self.at)
        self.recording.name, self.play.settings = name or self.recording.name, settings
        if self.play.pending:
            self._roll_on(self.play.pending)
        self.play_routines()

    # At a real table.

    def correct(self, change: Document) -> None:
        """A move that was waiting for dice is dropped, to be made again in the new position."""
        self._expect_table()
        if self.over:
            raise IllegalOrder("the game is over")
        stored = self.shown.correct(self.copy(), change)
        self._become(restored(self.offering.spec, self.recording.setup, stored))
        self.play.pending = self.awaited = None
        line = "The position is corrected to match the table"
        self.recording.add(Step(by="correction", text=line, log=[f"  {line}"]), self.game)

    def overrule_target(self) -> int | None:
        """The last step with dice."""
        return next((at for at in range(self.at, 0, -1) if self.steps[at].throws), None)

    def overrule(self) -> None:
        """Ask again for the dice of the last step that had any. Later steps go once they are in."""
        self._expect_table()
        if self.play.pending or (at := self.overrule_target()) is None:
            raise InputError("there is no result to overrule")
        step = self.steps[at]
        self._roll_on(
            Pending(at=at - 1, by=step.by, text=step.text, orders=step.orders, overruling=True)
        )

    def enter(self, dice: Sequence[int] | None, score: int | None) -> None:
        """Supply the awaited throw: its dice, its score, or neither for the computer to roll."""
        pending, probe = self.play.pending, self.awaited
        if pending is None or probe is None:
            raise InputError("no dice are awaited")
        made_up = pending.made_up
        if dice is None and score is not None:
            dice, made_up = probe.dice_for(score), [*made_up, len(probe.earlier)]
        elif dice is None:
            dice = [secrets.randbelow(faces) + 1 for faces in probe.faces]
        so_far = [*probe.earlier, *probe.checked(dice)]
        self._roll_on(pending.model_copy(update={"dice": so_far, "made_up": made_up}))
        self.play_routines()

    def _expect_play(self) -> None:
        if self.over:
            raise IllegalOrder("the game is over")
        if self.play.pending:
            raise IllegalOrder("the game is waiting for dice")

    def _expect_person(self) -> None:
        self._expect_play()
        if self.agent is not None:
            raise IllegalOrder("it is the computer's turn")

    def _expect_table(self) -> None:
        if not self.play.settings.table:
            raise InputError("only a game at a real table can be corrected or overruled")
