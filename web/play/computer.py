"""The computer's turns. An agent thinks on a copy, so the game stays open to other requests."""

import threading

from petrograd.envs.batch.games import ask_agent
from petrograd.envs.batch.players import Agent
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.background import StillCompiling
from petrograd.envs.core.seeds import derive_seed
from petrograd.web.play.moves import Move, try_move
from petrograd.web.play.session import Session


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
        return not session.over and not session.waits_for_dice and session.agent is not None

    def think(self, game: Game, name: str) -> Move:
        """`game` is a copy with fresh dice, and `name` the agent that decides in it.

        Candidates that leave no trace in the log are made part of the next move.
        """
        presenter = self._session.presenter
        seat, actions, passes = presenter.seat(game), list[int](), list[str]()
        while True:
            move = Move.candidate(game, self._choose(game, name), "computer")
            outcome = try_move(presenter, game, move)
            actions += move.actions
            if outcome.events or outcome.game.over or presenter.seat(outcome.game) != seat:
                return Move(move.decision.model_copy(update={"passes": passes}), actions)
            passes.append(move.decision.text)
            game = outcome.game

    def _choose(self, game: Game, name: str) -> int:
        if len(game.legal_actions()) == 1:
            return 0
        seed = derive_seed(self._session.agent_seed, game.side)
        self._decisions += 1
        try:
            if (key := (game.side, name)) not in self._agents:
                self._agents[key] = self._session.entry.agent(name, seed)
            return ask_agent(self._agents[key], name, game, seed, self._decisions)
        except StillCompiling:
            del self._agents[key]  # it may have been part of the way through its turn's budget
            raise
        except InputError:
            raise
        except Exception as error:  # a user's own agent may raise anything
            raise InputError(f"the agent {name} failed: {type(error).__name__}: {error}") from error
