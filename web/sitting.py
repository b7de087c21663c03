"""A game in play: how it stands, and the making of a move, whoever's it is and whoever rolls."""

import secrets
import threading
from contextlib import suppress

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.recording import Author, Recording, Step
from petrograd.web.catalogue import Offering
from petrograd.web.forms import Pending, Play, Secrets, Settings, Ticks
from petrograd.web.moves import Move, Outcome, attempt, rehearse
from petrograd.web.reports import reported
from petrograd.web.throws import Probe, probes

_MOST_ROUTINES = 500  # in a row


class Sitting:
    """Whoever changes it holds `lock`."""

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
        pending, play.pending = play.pending, None
        if pending:
            with suppress(InputError):  # a later release may not know the move; it is made again
                self._roll_on(pending)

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
            self._record(reported(self.shown, self.game, move, by, outcome), outcome)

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
        step = reported(self.shown, before, move, pending.by, outcome, pending.made_up)
        step.overruled = pending.overruling
        self.play.pending = self.awaited = None
        self._cut(pending.at)
        outcome.game.force_dice([])
        self._record(step, outcome)

    def _is_rolled_by_hand(self, side: str | None) -> bool:
        settings, sides = self.play.settings, self.offering.sides
        people = {sides[seat] for seat, player in settings.seats.items() if player.agent is None}
        wanted = {"none": False, "people": side is None or side in people, "all": True}
        return settings.table and wanted[settings.real_dice]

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
