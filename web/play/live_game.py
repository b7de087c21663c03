"""A game in play: its status, and the making of a move, whoever's it is and whoever rolls."""

import secrets
import threading
from contextlib import suppress
from typing import Any

from petrograd.envs.core.dice import AWAITED
from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Recording, Step
from petrograd.envs.core.journal import Event
from petrograd.envs.core.spec import Document
from petrograd.web.catalogue import CatalogueEntry
from petrograd.web.play import redo
from petrograd.web.play.checklist import Checklist
from petrograd.web.play.dice_analysis import ThrowAnalysis, analyse_throws
from petrograd.web.play.moves import Move, Outcome, check_legal, try_move
from petrograd.web.play.step_builder import build_step
from petrograd.web.schema import DiceSecrets, PendingMove, PlayState, Settings, UnfinishedOrders

_MOST_IN_A_ROW = 2000  # moves that nobody is asked for


class LiveGame:
    """Whoever changes it holds `lock`, and afterwards calls `update_checklist`."""

    def __init__(
        self, entry: CatalogueEntry, recording: Recording, play: PlayState, game: Game | None = None
    ) -> None:
        self.entry, self.presenter = entry, entry.presenter
        self.recording, self.play = recording, play
        self.check_seats(play.settings)
        self.game = game or recording.position(self.at)
        self.agent_seed = play.secrets.agents if play.secrets else secrets.randbits(62)
        if play.secrets and any(play.secrets.generator):
            self.game.state.dice.words[:] = play.secrets.generator
            self.game.force_dice(play.secrets.forced)
        self.lock = threading.RLock()
        self.estimates: dict[
            tuple[str, int], tuple[Step, Any]
        ] = {}  # the coach's, by kind and step
        self.unchanged_steps = len(recording.steps)  # by the last change
        self.notice: str | None = None  # on the last change, for the player
        self.awaited: ThrowAnalysis | None = None  # the throw that `play.pending` waits for
        self.so_far: Step | None = None  # that move, as far as its dice are known
        self._halted: Outcome | None = None
        self._unlisted: list[Event] = []  # since the checklist was last brought up to date
        self.checklist = Checklist(self.presenter, play, {})
        pending, play.pending = play.pending, None
        if pending:
            with suppress(InputError):  # a later release may not know the move; it is made again
                self._play_or_await_dice(pending)
        self.checklist.facts, self._unlisted = self.presenter.facts(self.on_screen()), []

    @property
    def steps(self) -> list[Step]:
        return self.recording.steps

    @property
    def at(self) -> int:
        return len(self.steps) - 1

    @property
    def conceded(self) -> str | None:
        last = self.steps[-1]
        return last.seat if last.by == "concession" and last.seat in self._sides else None

    @property
    def over(self) -> bool:
        return self.game.over or self.conceded is not None

    @property
    def winner(self) -> str | None:
        return (
            self._sides[1 - self._sides.index(self.conceded)] if self.conceded else self.game.winner
        )

    @property
    def waits_for_dice(self) -> bool:
        return bool(self.play.pending or self.play.overruling)

    @property
    def seat(self) -> str:
        return self.presenter.seat(self.copy())

    @property
    def agent(self) -> str | None:
        """The agent that decides now, or None for a person."""
        return self.play.settings.seats[self.seat].agent

    @property
    def status(self) -> str:
        if self.waits_for_dice:
            return f"Round {self.on_screen().round}: the dice are awaited"
        if not self.over:
            return self.presenter.prompt(self.copy())
        if self.winner is None:
            return "The game is a draw"
        how = " by concession" if self.conceded else ""
        return f"Victory for {self.entry.lobby.sides[self.winner]}{how}"

    @property
    def viewer(self) -> str | None:
        """The side that people play, if they play only one."""
        seats = self.play.settings.seats
        sides = {side for seat, side in self.entry.sides.items() if seats[seat].agent is None}
        return sides.pop() if len(sides) == 1 else None

    @property
    def ending(self) -> str:
        """Why the game is over, as its players see it."""
        if self.conceded:
            who = "You" if self.conceded == self.viewer else self.entry.lobby.sides[self.conceded]
            return f"{who} conceded."
        return self.presenter.ending(self.copy(), self.viewer)

    @property
    def _sides(self) -> tuple[str, str]:
        return self.entry.spec.sides

    def copy(self, at: int | None = None) -> Game:
        """The position, now or after an earlier step, without the dice to come."""
        with self.lock:
            now = at is None or at == self.at
            return self.game.with_fresh_dice() if now else self.recording.position(at or 0)

    def on_screen(self) -> Game:
        """The position to show. While a move waits for dice, it is where that move has halted."""
        with self.lock:
            return (self._halted.game if self._halted else self.game).with_fresh_dice()

    def check_seats(self, settings: Settings) -> None:
        if settings.seats.keys() != self.entry.sides.keys():
            raise InputError(f"the seats are {', '.join(self.entry.sides)}: fill each once")

    def stored_play(self) -> Document:
        """The `play` of the game's file, with the dice to come."""
        dice = self.game.state.dice
        self.play.standing, self.play.over = self.status, self.over
        self.play.secrets = DiceSecrets(
            generator=dice.words.tolist(),
            forced=dice.forced[: dice.n_forced][::-1].tolist(),
            agents=self.agent_seed,
        )
        return self.play.model_dump(mode="json")

    def file_without_secrets(self) -> bytes:
        return self.recording.dumps(self.play.model_dump(mode="json", exclude={"secrets"}))

    def update_checklist(self) -> None:
        events, self._unlisted = self._unlisted, []
        if self.play.settings.table:
            self.checklist.list_changes(self.on_screen(), events, self.at + bool(self.play.pending))

    def make(self, move: Move) -> None:
        self._make(move)
        self.make_automatic_moves()

    def make_automatic_moves(self) -> None:
        """Make the moves that nobody need be asked for."""
        redoing = self.play.redo
        for _ in range(_MOST_IN_A_ROW):
            if self.over or self.waits_for_dice:
                break
            if not (self._redo() or self._continue_orders() or self._choose_automatically()):
                break
        if self.game.over:
            self.play.redo = None
        if redoing:  # the table has been through all this, so only the difference is listed
            self.checklist.withdraw(redoing.at)
            self._unlisted = []

    def _redo(self) -> bool:
        if self.play.redo is None:
            return False
        game = self.copy()
        if decision := redo.next_decision(self.play.redo, self.presenter, game):
            with suppress(InputError):  # the new result has ruled it out
                self._make(Move.from_decision(self.presenter, game, decision))
            return True
        if redo.is_over(self.play.redo, self.presenter, game):
            self.play.redo = None
        return False

    def _continue_orders(self) -> bool:
        unfinished = self.play.unfinished_orders
        if unfinished is None or unfinished.seat != self.seat:
            return False
        self.play.unfinished_orders = None
        if unfinished.turn != self._turn or self.agent is not None:
            return False
        try:
            check_legal(self.presenter, self.game, move := Move.typed(unfinished.orders, "routine"))
        except IllegalOrder as refusal:
            self.notice = f"The rest of the order cannot be carried out: {refusal}"
            return False
        self._make(move)
        return True

    def _choose_automatically(self) -> bool:
        automatic = set(self.play.settings.automatic)
        if self.agent is not None or not (
            order := self.presenter.automatic_order(self.copy(), automatic)
        ):
            return False
        try:
            check_legal(self.presenter, self.game, move := Move.typed([order], "routine"))
        except IllegalOrder:
            return False  # the person is asked after all
        self._make(move)
        return True

    @property
    def _turn(self) -> int:
        return self.presenter.moment(self.game)[0]

    def _make(self, move: Move) -> None:
        outcome, settings = try_move(self.presenter, self.game, move), self.play.settings
        if outcome.refusal and not outcome.dice:
            raise outcome.refusal
        if outcome.dice and (self.play.redo or (settings.table and settings.real_dice != "none")):
            self._play_or_await_dice(PendingMove(**move.decision.decision()))
        else:
            self._record(build_step(self.presenter, self.game, move, outcome), outcome)

    def _play_or_await_dice(self, pending: PendingMove) -> None:
        """Play the move if all its dice are known, or else wait for the next throw."""
        before = self.copy()
        move = Move.from_decision(self.presenter, before, pending)
        while True:
            outcome = try_move(self.presenter, before, move, pending.dice)
            if outcome.refusal and not outcome.dice:
                raise outcome.refusal
            analysis = next(
                analyse_throws(self.presenter, before, move, outcome, len(pending.dice)), None
            )
            if analysis is None:
                break
            if throw := self.play.redo and redo.take_throw(self.play.redo, analysis):
                pending.made_up += [len(analysis.earlier)] * throw.entered
                pending.dice = [*analysis.earlier, *throw.dice]
            elif self._is_rolled_by_hand(analysis.label.side):
                pending.dice = analysis.earlier
                halted = try_move(self.presenter, before, move, [*pending.dice, AWAITED])
                self._note_events(halted)
                self.play.pending, self.awaited, self._halted = pending, analysis, halted
                self.so_far = build_step(self.presenter, before, move, halted, pending.made_up)
                return
            else:
                pending.dice = [*analysis.earlier, *analysis.event.dice]
        step = build_step(self.presenter, before, move, outcome, pending.made_up)
        step.overruled = pending.overruled
        self._record(step, outcome)

    def _is_rolled_by_hand(self, side: str | None) -> bool:
        settings, sides = self.play.settings, self.entry.sides
        people = {sides[seat] for seat, player in settings.seats.items() if player.agent is None}
        wanted = {"none": False, "people": side is None or side in people, "all": True}
        return settings.table and wanted[settings.real_dice]

    def _note_events(self, outcome: Outcome) -> None:
        self._unlisted += outcome.events[len(self._halted.events) if self._halted else 0 :]

    def _record(self, step: Step, outcome: Outcome) -> None:
        if outcome.refusal:
            self.notice = f"The dice stand, but they ruled out the rest: {outcome.refusal}"
        unfinished = self.play.unfinished_orders
        if outcome.unfinished:
            orders = list(outcome.unfinished)
            self.play.unfinished_orders = UnfinishedOrders(
                seat=step.seat, turn=self._turn, orders=orders
            )
        elif unfinished and unfinished.seat == step.seat and step.correction is None:
            self.play.unfinished_orders = None  # a redo has given them again
        self._note_events(outcome)
        self._stop_waiting()
        self.recording.add(step, outcome.game)
        self.game = outcome.game

    def _stop_waiting(self) -> None:
        self.play.pending = self.awaited = self.so_far = self._halted = None

    def _go_back(self, at: int) -> None:
        """Forget all that followed a step. The dice to come stay as they are."""
        self._stop_waiting()
        self.checklist.withdraw(at)
        self._unlisted = []
        if at < self.at:
            game = self.recording.position(at)
            game.state_array["dice"] = self.game.state_array["dice"]
            self.game, self.play.unfinished_orders = game, None
            self.recording.cut(at)
            self.unchanged_steps = min(self.unchanged_steps, at + 1)
