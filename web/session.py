"""One game in play: who may move, what can be taken back, and the dice of a real table."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import asdict

from petrograd.envs.core.errors import IllegalOrder, InputError, unknown
from petrograd.envs.core.game import Game
from petrograd.envs.core.recording import Author, Note, Recording, Step, restored, told
from petrograd.envs.core.spec import Document
from petrograd.web.catalogue import Offering
from petrograd.web.forms import Pending, Play, Secrets, Settings, Ticks
from petrograd.web.moves import Move, Outcome, attempt, rehearse
from petrograd.web.throws import Probe, probes

_PEOPLES = ("person", "correction", "concession")
_MOST_ROUTINES = 500  # in a row


class Session:
    """Whoever changes it holds `lock`. A refused change leaves it as it was."""

    def __init__(
        self, offering: Offering, recording: Recording, play: Play, game: Game | None = None
    ) -> None:
        self.offering, self.shown = offering, offering.presenter
        self.recording, self.play = recording, play
        self.check_seats(play.settings)
        self.game = game or recording.position(self.at)
        self.agent_seed = play.secrets.agents if play.secrets else secrets.randbits(62)
        if play.secrets and any(play.secrets.generator):
            self.game._g.dice.words[:] = play.secrets.generator
            self.game.force_dice(play.secrets.forced)
        self.lock = threading.RLock()
        self.kept = len(recording.steps)  # the steps that the last change left alone
        self.remark: str | None = None  # on the last change, for the player
        self.awaited: Probe | None = None  # the throw that `play.pending` waits for
        if play.pending:
            self._roll_on(play.pending)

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
    def seat(self) -> str:
        return self.shown.seat(self.copy())

    @property
    def agent(self) -> str | None:
        """The agent that decides now, or None for a person."""
        return self.play.settings.seats[self.seat].agent

    @property
    def standing(self) -> str:
        if not self.over:
            return self.shown.prompt(self.copy())
        if self.winner is None:
            return "The game is a draw"
        how = " by concession" if self.conceded else ""
        return f"Victory for {self.offering.side_title(self.winner)}{how}"

    @property
    def _sides(self) -> tuple[str, str]:
        return self.offering.spec.sides

    def copy(self, at: int | None = None) -> Game:
        """The position, now or after an earlier step, without the dice to come."""
        with self.lock:
            now = at is None or at == self.at
            return self.game._with_fresh_dice() if now else self.recording.position(at or 0)

    def check_seats(self, settings: Settings) -> None:
        if settings.seats.keys() != self.offering.sides.keys():
            raise InputError(f"the seats are {', '.join(self.offering.sides)}: fill each once")

    def stored(self) -> bytes:
        """The game's file, with the dice to come."""
        dice = self.game._g.dice
        self.play.standing, self.play.over = self.standing, self.over
        self.play.secrets = Secrets(
            generator=dice.words.tolist(),
            forced=dice.forced[: dice.n_forced][::-1].tolist(),
            agents=self.agent_seed,
        )
        return self.recording.dumps(self.play.model_dump(mode="json"))

    def shareable(self) -> bytes:
        return self.recording.dumps(self.play.model_dump(mode="json", include={"settings"}))

    # A person's changes.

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
        self._expect_table()
        self._expect_play()
        stored = self.shown.correct(self.copy(), change)
        self._become(restored(self.offering.spec, self.recording.setup, stored))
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

    # Playing a move, whoever's it is.

    def make(self, move: Move, by: Author) -> None:
        self._make(move, by)
        self.play_routines()

    def play_routines(self) -> None:
        for _ in range(_MOST_ROUTINES):
            if self.over or self.play.pending or self.agent is not None:
                return
            order = self.shown.routine(self.copy(), set(self.play.settings.automatic))
            if order is None:
                return
            try:
                rehearse(self.game, move := Move.typed([order]))
            except IllegalOrder:
                return  # the person is asked after all
            self._make(move, "routine")

    def _make(self, move: Move, by: Author) -> None:
        outcome, settings = attempt(self.game, move), self.play.settings
        if outcome.dice and settings.table and settings.real_dice != "none":
            self._roll_on(Pending(at=self.at, by=by, text=move.text, orders=list(move.orders)))
        else:
            self._record(self._step(self.game, move, by, outcome), outcome)

    def _roll_on(self, pending: Pending) -> None:
        """Play the move if all its dice are known, or else wait for the next throw."""
        before = self.copy(pending.at)
        move = Move.recalled(before, pending.text, pending.orders)
        outcome = attempt(before, move, pending.dice)
        if outcome.refusal and not outcome.dice:
            raise outcome.refusal
        for probe in probes(self.shown, before, move, outcome):
            unknown_yet = len(probe.earlier) + probe.count > len(pending.dice)
            if unknown_yet and (pending.overruling or self._is_rolled_by_hand(probe.roll.side)):
                pending.dice = probe.earlier
                self.play.pending, self.awaited = pending, probe
                return
        step = self._step(before, move, pending.by, outcome, pending.made_up)
        step.overruled = pending.overruling
        self.play.pending = self.awaited = None
        self._cut(pending.at)
        outcome.game.force_dice([])
        self._record(step, outcome)

    def _is_rolled_by_hand(self, side: str | None) -> bool:
        settings, sides = self.play.settings, self.offering.sides
        people = {sides[seat] for seat, player in settings.seats.items() if player.agent is None}
        wanted = {"none": False, "people": side in people, "all": True}
        return settings.table and wanted[settings.real_dice]

    def _step(
        self, before: Game, move: Move, by: Author, outcome: Outcome, made_up: Sequence[int] = ()
    ) -> Step:
        before, after = before._with_fresh_dice(), outcome.game._with_fresh_dice()
        seat = self.shown.seat(before.copy())
        remarks = self.shown.remarks(before.copy(), after, outcome.events)
        throws = probes(self.shown, before, move, outcome)
        return Step(
            by=by,
            seat=seat,
            text=move.text,
            orders=list(move.orders),
            throws=[probe.throw(len(probe.earlier) in made_up) for probe in throws],
            checklist=list(remarks.checklist),
            notes=[Note(**asdict(note)) for note in remarks.notes],
            marks=remarks.marks,
            **told(before, outcome.events),
        )

    def _record(self, step: Step, outcome: Outcome) -> None:
        if outcome.refusal:
            self.remark = f"The dice stand, but they ruled out the rest: {outcome.refusal}"
        self.recording.add(step, outcome.game)
        self.game = outcome.game

    def _become(self, game: Game) -> None:
        """Go to another position, with the same dice to come."""
        game._state["dice"] = self.game._state["dice"]
        self.game = game

    def _cut(self, at: int) -> None:
        if at < self.at:
            self.recording.cut(at)
            self.kept = min(self.kept, at + 1)
            ticks = self.play.ticks
            items = [item for item in ticks.items if item[0] <= at]
            self.play.ticks = Ticks(through=min(ticks.through, at), items=items)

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
