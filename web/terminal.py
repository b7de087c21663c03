"""Playing by typed orders. The games are the same as the page's, and are saved in the same way."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import TypeVar

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import WriteError
from petrograd.envs.core.jit.background import StillCompiling
from petrograd.web.coach import plan
from petrograd.web.play.luck import luck
from petrograd.web.play.session import Session
from petrograd.web.store.game_store import ChangedElsewhere, GameStore, NoSuchGame, OpenGame

HELP = """Type an order, or one of these:
  moves     some legal orders, numbered; type a number to play one
  board     the position
  hint      the champion's move, and its estimate
  log       the whole game so far
  dice      each side's luck
  undo      take back an order, until dice are rolled
  concede   give up the game
  quit      leave; the game is saved after every order"""

Result = TypeVar("Result")

_READ_ONLY = ("help", "?", "moves", "board", "hint", "log", "dice")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _show(text: str) -> None:
    print(_CONTROL.sub("", text), flush=True)  # a loaded game's text must not steer the terminal


def _once_compiled(work: Callable[[], Result]) -> Result:
    with suppress(StillCompiling):
        return work()
    _show("The search is being compiled, which happens once. It will answer shortly.")
    while True:
        time.sleep(0.5)
        with suppress(StillCompiling):
            return work()


class Terminal:
    def __init__(self, store: GameStore, game: OpenGame) -> None:
        self._store, self._game = store, game
        self._commands: dict[str, Callable[[], None]] = {
            "help": lambda: _show(HELP),
            "?": lambda: _show(HELP),
            "moves": self._moves,
            "board": lambda: _show(str(self._session.game)),
            "hint": self._hint,
            "log": lambda: self._log(0),
            "dice": self._luck,
            "undo": self._undo,
            "concede": self._concede,
        }

    @property
    def _session(self) -> Session:
        return self._game.session

    def run(self) -> None:
        session = self._session
        _show(f"{session.recording.name}\n\n{session.game}\n\n{HELP}")
        self._log(max((at for at, step in enumerate(session.steps) if step.heading), default=0))
        while self._play_computer():
            if self._session.waits_for_dice:
                _show(self._wanted_dice())
            try:
                line = input(_CONTROL.sub("", f"\n{self._session.status}> ")).strip()
            except EOFError:
                line = "quit"
            if line.lower() in ("quit", "exit"):
                return _show(f"\nSaved as {self._session.recording.name!r}; go on with --resume.")
            try:
                if self._catch_up() and line and line.lower() not in _READ_ONLY:
                    raise InputError("the game had moved on; this is how it stands now")
                self._run_line(line)
            except ChangedElsewhere:
                self._catch_up()
                _show("Refused: the game had moved on; this is how it stands now")
            except (WriteError, NoSuchGame):
                raise  # the game on screen is now ahead of its file
            except InputError as error:
                _show(f"Refused: {error}")
        return _show(f"\n{self._session.status}. {self._session.ending}".rstrip())

    def _catch_up(self) -> bool:
        """Show what the page, or another terminal, has played. False if nothing."""
        seen, self._game = self._session, self._store[self._game.id]
        if self._session.play.revision == seen.play.revision and self._session.steps == seen.steps:
            return False
        pairs = zip(seen.steps, self._session.steps, strict=False)
        self._log(sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return True

    def _play_computer(self) -> bool:
        """False once the game is over."""
        while self._game.computer.is_due:
            think, agent = self._game.computer.think, str(self._session.agent)
            move = _once_compiled(partial(think, self._session.copy(), agent))
            try:
                self._change(partial(Session.make, move=move))
            except ChangedElsewhere:
                self._catch_up()
        return not self._session.over

    def _run_line(self, line: str) -> None:
        if command := self._commands.get(line.lower()):
            command()
        elif self._session.waits_for_dice:
            self._enter(line)
        elif re.fullmatch(r"[0-9]{1,9}", line):
            count = len(self._session.game.legal_actions())
            if not 1 <= int(line) <= count:
                raise InputError(f"the moves are numbered 1 to {count}")
            self._change(lambda session: session.step(int(line) - 1))
        elif line:
            self._change(lambda session: session.order([line]))

    def _change(self, change: Callable[[Session], None]) -> None:
        self._store.commit(self._game, change)
        self._log(self._session.unchanged_steps)
        if self._session.notice:
            _show(self._session.notice)

    def _log(self, first: int) -> None:
        for step in self._session.steps[first:]:
            for line in step.lines:
                _show(str(line) if line.depth else f"\n{line}")

    def _moves(self) -> None:
        game = self._session.game
        for action in game.legal_actions():
            _show(f"{action + 1:>4}  {game.describe(action)}")

    def _hint(self) -> None:
        hint, side = _once_compiled(partial(plan.hint, self._session)), self._session.game.side
        title = self._session.entry.lobby.sides[side]
        for item in hint["plan"]:
            _show(f"  {item['step']}: {item['text']}")
        _show(f"{hint['reason']} ({title} {hint['chances'][side]:.0%})".strip())

    def _luck(self) -> None:
        entry = self._session.entry
        for side, dice in luck(self._session.steps, entry.spec.sides).items():
            kinds = [
                f"{kind['score']:g} {noun} against {kind['expected']:.1f} expected"
                for noun, kind in dice["kinds"].items()
            ]
            _show(f"{entry.lobby.sides[side]}: {'; '.join(kinds) or 'no dice yet'}")

    def _undo(self) -> None:
        self._change(Session.undo)
        _show("Taken back.")

    def _concede(self) -> None:
        self._change(lambda session: session.concede(session.game.side))

    def _wanted_dice(self) -> str:
        analysis = self._session.asked_throw()
        assert analysis
        score = f", or the {analysis.noun} as in =2" if analysis.score_range else ""
        return (
            f"\n{analysis.label.title}: enter {analysis.count} dice{score}. Enter alone rolls them."
        )

    def _enter(self, line: str) -> None:
        if not re.fullmatch(r"=[0-9]{1,4}|([0-9]{1,2}([ ,]+|$))*", line):
            raise InputError("enter the dice as numbers, with spaces between them")
        numbers = [int(number) for number in re.findall("[0-9]+", line)]
        dice, score = (None, numbers[0]) if line.startswith("=") else (numbers or None, None)
        self._change(lambda session: session.enter(dice, score))
