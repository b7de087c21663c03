"""The computer's turns. An agent thinks on a copy, so the game stays open to other requests."""

import threading
from dataclasses import dataclass

from petrograd.envs.batch.games import ask
from petrograd.envs.batch.players import Agent
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.recording import Step
from petrograd.envs.core.seeds import derive_seed
from petrograd.web.moves import Move, attempt
from petrograd.web.session import Session


@dataclass(frozen=True)
class Plan:
    """Candidates that leave no trace in the log, and then the move to show."""

    quiet: list[int]
    move: Move


class Computer:
    """The agents of one session. Whoever calls `think` holds `lock`."""

    def __init__(self, session: Session) -> None:
        self.lock = threading.Lock()
        self._session = session
        self._agents: dict[tuple[str, str], Agent] = {}
        self._decisions = 0

    @property
    def is_due(self) -> bool:
        session = self._session
        return not session.over and not session.play.pending and session.agent is not None

    def think(self, game: Game, name: str) -> Plan:
        """`game` is a copy with fresh dice, and `name` the agent that decides in it."""
        seat_of = self._session.shown.seat
        seat, quiet = seat_of(game), list[int]()
        while True:
            move = Move.candidate(game, self._choose(game, name))
            outcome = attempt(game, move)
            if outcome.events or outcome.game.over or seat_of(outcome.game) != seat:
                return Plan(quiet, move)
            quiet.append(move.action)
            game = outcome.game

    def play(self, plan: Plan) -> None:
        session = self._session
        for action in plan.quiet:
            session.game.step(action)
        if plan.quiet and attempt(session.copy(), plan.move).dice:
            # Entering dice, and overruling them, start from the position just before they fall.
            session.recording.add(Step(by="computer", seat=session.seat), session.game)
        session.make(plan.move, "computer")

    def _choose(self, game: Game, name: str) -> int:
        if len(game.legal_actions()) == 1:
            return 0
        seed = derive_seed(self._session.agent_seed, game.side)
        self._decisions += 1
        try:
            if (key := (game.side, name)) not in self._agents:
                self._agents[key] = self._session.offering.agent(name, seed)
            return ask(self._agents[key], name, game, seed, self._decisions)
        except InputError:
            raise
        except Exception as error:  # a user's own agent may raise anything
            raise InputError(f"the agent {name} failed: {type(error).__name__}: {error}") from error
