"""What a person may do to a game in play, on the screen or at a real table."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, chain

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.io.recording import Decision, Step
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.names import unknown_name
from petrograd.envs.core.spec import Document
from petrograd.web.play.checklist import differences
from petrograd.web.play.dice_analysis import ThrowAnalysis, analyse_throws
from petrograd.web.play.live_game import LiveGame
from petrograd.web.play.moves import CORRECTED, Move, check_legal, corrected, try_move
from petrograd.web.play.redo import taken_back
from petrograd.web.presenter import Task
from petrograd.web.schema import PendingMove, Redo, Settings, ThrowAt

_BY_PEOPLE = ("person", "correction", "concession")
_OVERRULED_TURNS = 2  # so many of the last turns that had dice can be overruled


class Session(LiveGame):
    """A refused change leaves it as it was."""

    def order(self, orders: Sequence[str]) -> None:
        self._expect_person()
        move = Move.typed(orders)
        check_legal(self.presenter, self.game, move)
        self.make(move)

    def step(self, action: int) -> None:
        self._expect_person()
        self.make(Move.candidate(self.game, action))

    def undo_target(self) -> int | None:
        """The step before a person's last, unless a die has fallen since."""
        pending = self.play.pending
        if self.play.overruling or (pending and pending.by in _BY_PEOPLE and not pending.dice):
            return self.at
        if pending and pending.dice:
            return None
        for at in range(self.at, 0, -1):
            if self.steps[at].dice:
                break
            if self.steps[at].by in _BY_PEOPLE:
                return at - 1
        return None

    def undo(self) -> None:
        """While a throw is being asked for again, this lets its result stand."""
        if self.play.overruling:
            self.play.overruling = None
            return
        if (at := self.undo_target()) is None:
            rolled = any(step.by in _BY_PEOPLE for step in self.steps) or self.play.pending
            raise InputError(
                "dice have been rolled since" if rolled else "there is nothing to undo"
            )
        mistaken = at < self.at and self.steps[at + 1].by == "correction"
        facts = self.presenter.facts(self.copy(at + 1)) if mistaken else {}
        self._go_back(at)
        if mistaken:  # the table never was as the correction said
            self.checklist.accept(facts, self.presenter.facts(self.copy()))

    def concede(self, side: str) -> None:
        self._expect_play()
        if side not in self._sides:
            raise InputError(unknown_name("side", side, self._sides))
        text = f"Conceded by {self.entry.lobby.sides[side]}"
        line = LogLine(kind="concession", depth=0, who=side, text=text)
        self.recording.add(Step(by="concession", seat=side, text=text, lines=[line]), self.game)

    def change_settings(self, name: str, settings: Settings) -> None:
        self.check_seats(settings)
        if settings.table != self.play.settings.table:
            self.play.checklist, self.play.overruling = [], None
            self.checklist.facts = self.presenter.facts(self.on_screen())
            if settings.table:
                self.ask_to_set_up()
        self.recording.name, self.play.settings = name or self.recording.name, settings
        if self.play.pending:
            self._play_or_await_dice(self.play.pending)
        self.make_automatic_moves()

    # At a real table.

    def ask_to_set_up(self) -> None:
        """For a table that may stand anyhow."""
        self.checklist.add([Task("Set up your table as the screen shows.", {})], 0)

    def correct(self, change: Document) -> None:
        """A move that was waiting for dice is made again in the new position, with its dice."""
        self._expect_table()
        if self.over:
            raise IllegalOrder("the game is over")
        game, pending, seat = self.copy(), self.play.pending, self.seat
        decision = Decision(by="correction", text=CORRECTED, correction=change)
        move = Move.from_decision(self.presenter, game, decision)
        assert move.position is not None
        before, after = (
            self.presenter.facts(game),
            self.presenter.facts(corrected(game, move.position)),
        )
        changed, under_way = differences(before, after), differences(before, self.checklist.facts)
        if under_way and (not changed or changed.keys() & under_way.keys()):
            raise InputError(
                "the move that waits for dice has changed that already: overrule one of its "
                "throws, or enter its dice and correct it then"
            )
        if self.so_far:
            redo = self.play.redo or Redo(at=self.at, until=self.presenter.moment(game))
            redo.throws[:0] = self.so_far.throws
            self.play.redo = redo
        self._go_back(self.at)
        self.play.overruling = None
        self.checklist.accept(before, after)
        self._make(move)
        if pending and not self.play.pending and self.seat == seat:
            with suppress(IllegalOrder):  # the correction has ruled it out
                self._play_or_await_dice(PendingMove(**pending.decision()))
        self.make_automatic_moves()

    def first_to_overrule(self) -> int | None:
        """The first step whose throws can be overruled, if there are any."""
        first, turns, has_dice = None, 0, False
        backwards = chain([self.so_far], reversed(self.steps))
        for at, step in zip(range(self.at + 1, 0, -1), backwards, strict=False):
            if step and step.throws:
                first, has_dice = at, True
            if step and step.heading and has_dice:
                turns, has_dice = turns + 1, False
            if turns == _OVERRULED_TURNS:
                break
        return None if self.conceded else first

    def overrule(self, throw: ThrowAt) -> None:
        """Ask for a throw again. Nothing changes until it has been entered."""
        self._expect_table()
        first = self.first_to_overrule()
        if first is None or throw.step < first:
            raise InputError("there is no such result to overrule")
        self._analysis_of(throw)
        self.play.overruling = throw

    def asked_throw(self) -> ThrowAnalysis | None:
        return self._analysis_of(self.play.overruling) if self.play.overruling else self.awaited

    def enter(self, dice: Sequence[int] | None, score: int | None) -> None:
        """Supply the awaited throw: its dice, its score, or neither for the computer to roll."""
        if (analysis := self.asked_throw()) is None:
            raise InputError("no dice are awaited")
        made_up = [len(analysis.earlier)] if dice is None and score is not None else []
        if dice is None and score is not None:
            dice = analysis.dice_for(score)
        elif dice is None:
            dice = [secrets.randbelow(faces) + 1 for faces in analysis.faces]
        so_far = [*analysis.earlier, *analysis.checked(dice)]
        pending = (
            self.take_back(self.play.overruling) if self.play.overruling else self.play.pending
        )
        assert pending
        self.resume_with_dice(pending, so_far, [*pending.made_up, *made_up])

    def resume_with_dice(self, pending: PendingMove, dice: list[int], made_up: list[int]) -> None:
        self._play_or_await_dice(pending.model_copy(update={"dice": dice, "made_up": made_up}))
        self.make_automatic_moves()

    def take_back(self, throw: ThrowAt) -> PendingMove:
        """Go back to the move of a throw, and return it. All that followed is kept for the redo."""
        step, *later = [*self.steps[throw.step :], *filter(None, [self.so_far])]
        decisions = [
            taken_back(self.presenter, self.copy(at), each)
            for at, each in enumerate(later, throw.step)
            if each.text
        ]
        earlier, game = self.play.redo, self.copy()
        if earlier:
            decisions += earlier.decisions
        elif not (self.play.pending or self.over):
            decisions.append(taken_back(self.presenter, game, None))
        throws = [*step.throws[throw.throw + 1 :], *(t for each in later for t in each.throws)]
        self.play.redo = Redo(
            at=min(throw.step - 1, earlier.at if earlier else throw.step),
            until=max(self.presenter.moment(self.on_screen()), earlier.until if earlier else []),
            decisions=decisions,
            throws=throws + (earlier.throws if earlier else []),
        )
        self.play.overruling = None
        self._go_back(throw.step - 1)
        starts = accumulate((len(each.dice) for each in step.throws), initial=0)
        earlier_throws = zip(step.throws[: throw.throw], starts, strict=False)
        made_up = [start for each, start in earlier_throws if each.entered]
        return PendingMove(**step.decision(), made_up=made_up, overruled=True)

    def end_redo(self) -> None:
        """Give up the moves that an overrule took back, but not its corrections."""
        if self.play.redo:
            moment, decisions = self.presenter.moment(self.game), self.play.redo.decisions
            self.play.redo.decisions = [
                each.model_copy(update={"moment": moment})
                for each in decisions
                if each.correction is not None
            ]
            self.play.redo.throws = []
            self.make_automatic_moves()

    def _analysis_of(self, throw: ThrowAt) -> ThrowAnalysis:
        step = self.so_far if throw.step > self.at else self.steps[throw.step]
        if step and 0 < throw.step <= self.at + 1:
            before = self.copy(throw.step - 1)
            move = Move.from_decision(self.presenter, before, step)
            outcome = try_move(self.presenter, before, move, step.dice)
            found = list(analyse_throws(self.presenter, before, move, outcome))
            if throw.throw < min(len(step.throws), len(found)):
                return found[throw.throw]
        raise InputError("there is no such result to overrule")

    def _expect_play(self) -> None:
        if self.over:
            raise IllegalOrder("the game is over")
        if self.waits_for_dice:
            raise IllegalOrder("the game is waiting for dice")

    def _expect_person(self) -> None:
        self._expect_play()
        if self.agent is not None:
            raise IllegalOrder("it is the computer's turn")

    def _expect_table(self) -> None:
        if not self.play.settings.table:
            raise InputError("only a game at a real table can be corrected or overruled")
