"""Plays two agents against each other. Game number n of a pairing is always the same game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.games import Games, Outcome, ask_agent
from petrograd.envs.batch.observations import ObservationStore
from petrograd.envs.batch.players import Player
from petrograd.envs.core.game import Game
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Setup


class Fixture(NamedTuple):
    """All that decides one game. `players` and `seeds` are by side."""

    scenario: int
    a_side: int
    players: tuple[Player, Player]
    dice: int
    seeds: tuple[int, int]


class Result(NamedTuple):
    """One game, as played."""

    number: int  # from 1
    scenario: str
    a_side: int
    outcome: Outcome

    @property
    def score(self) -> float:
        """A's."""
        return self.outcome.score(self.a_side)


@dataclass(frozen=True)
class Pairing:
    """A against B, on each scenario in turn. With `swap`, each deal is played from both sides."""

    registry: AgentRegistry
    a: Player
    b: Player
    setups: Mapping[str, Setup]
    cap: int
    seed: int
    swap: bool

    @property
    def cautions(self) -> list[str]:
        """What its scenarios do that their author may not have meant."""
        found = (
            text for setup in self.setups.values() for text in self.registry.spec.cautions(setup)
        )
        return list(dict.fromkeys(found))

    def fixture(self, number: int) -> Fixture:
        deal, a_side = divmod(number - 1, 2) if self.swap else (number - 1, 0)
        dice, a, b = (derive_seed(self.seed, deal, use) for use in ("dice", "a", "b"))
        scenario = deal % len(self.setups)
        if a_side == 0:
            return Fixture(scenario, a_side, (self.a, self.b), dice, (a, b))
        return Fixture(scenario, a_side, (self.b, self.a), dice, (b, a))

    def numbers(self, a_side: int, games: int) -> range:
        """With `swap`, the first `games` games in which A plays this side."""
        return range(1 + a_side, 2 * games + 1, 2)

    def play(self, numbers: Iterable[int]) -> Iterator[Result]:
        """Play these games in the compiled loop."""
        return self.play_in(Games(self.registry, list(self.setups.values()), 1, self.cap), numbers)

    def play_in(self, games: Games, numbers: Iterable[int]) -> Iterator[Result]:
        """Play these games one after another in the first row of `games`."""
        names = list(self.setups)
        room = ObservationStore(self.registry.spec, 1, board=False).take()
        for number in numbers:
            scenario, a_side, players, dice, seeds = self.fixture(number)
            games.start(0, scenario, players, dice, seeds)
            games.run(games.rows, room, acting=False)
            yield Result(number, names[scenario], a_side, games.outcome(0))

    def replay(self, number: int, step: Callable[[Game, int], None] = Game.step) -> Game:
        """Play one game a decision at a time, which keeps its log. `step` plays each action."""
        scenario, _, players, dice, seeds = self.fixture(number)
        game = Game.start(
            self.registry.spec,
            list(self.setups.values())[scenario],
            dice,
            (players[0].actions, players[1].actions),
        )
        agents = [self.registry.agent(*seat) for seat in zip(players, seeds, strict=True)]
        decisions, offer = [0, 0], self._offer(scenario)
        while not game.over and game.round <= self.cap:
            (shown, actions), side, choice = offer(game), int(game.state.side), 0
            if len(shown.legal_actions()) > 1:
                name = players[side].name
                choice = ask_agent(agents[side], name, shown, seeds[side], decisions[side])
                decisions[side] += 1
            step(game, actions[choice])
        return game

    def _offer(self, scenario: int) -> Callable[[Game], tuple[Game, list[int]]]:
        """What an agent is shown of a game, and the action behind each of the candidates shown."""
        return lambda game: (game, game.legal_actions())
