"""Playing a pairing's games under forced and forbidden behaviours, and watching them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.behaviours.hooks import make_hooks, make_prune
from petrograd.agents.behaviours.interface import (
    GAMES_WATCHED,
    ROUNDS_WATCHED,
    Tally,
    has_vocabulary,
    vocabulary,
)
from petrograd.envs.batch.games import Games
from petrograd.envs.batch.loop import Hooks
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec, Setup


@dataclass(frozen=True)
class Steered(Pairing):
    """A pairing whose sides keep to some behaviours, whichever agent plays them."""

    behaviours: tuple[str, ...] = ()

    def play(self, numbers: Iterable[int]) -> Iterator[Result]:
        return self.play_in(_SteeredGames(self, watched=False), numbers)

    def _offer(self, scenario: int) -> Callable[[Game], tuple[Game, list[int]]]:
        """Agents see a pruned copy, so the game itself holds only ordinary actions."""
        games = _SteeredGames(self, watched=False)
        games.set_limits(scenario)
        prune, data = make_prune(vocabulary(games.spec).constraints), games.hook_data[0]

        def offer(game: Game) -> tuple[Game, list[int]]:
            shown = game.copy()
            prune(shown.state, shown.rules, data)
            return shown, data["kept"].tolist()

        return offer


def steer(pairing: Pairing, behaviours: Iterable[str] | None) -> Pairing:
    """The pairing under behaviours in words, such as "Germany buys no ships"."""
    texts = (behaviours,) if isinstance(behaviours, str) else tuple(behaviours or ())
    if not texts:
        return pairing
    for setup in pairing.setups.values():
        vocabulary(pairing.registry.spec).read_behaviours(setup, texts)
    terms = {field.name: getattr(pairing, field.name) for field in fields(Pairing)}
    return Steered(**terms, behaviours=_behaviours(pairing) + texts)


def watch(pairing: Pairing, numbers: Iterable[int]) -> tuple[list[Result], Tally]:
    """The games that `pairing.play` plays, and the sums of what happened in them."""
    if len(pairing.setups) != 1:
        raise InputError("games are watched on one scenario at a time")
    if not has_vocabulary(pairing.registry.spec):
        results = list(pairing.play(numbers))
        return results, Counter({GAMES_WATCHED: len(results)})
    games, results = _SteeredGames(pairing, watched=True), []
    tally: Tally = Counter()
    digest = vocabulary(games.spec).digest
    for result in pairing.play_in(games, numbers):
        results.append(result)
        tally.update(digest(games.setups[0], games.take_journal(), games.states[0]))
        tally.update({GAMES_WATCHED: 1, ROUNDS_WATCHED: result.outcome.rounds})
    return results, tally


def conduct(spec: GameSpec, setup: Setup, tally: Tally) -> dict[str, Any]:
    """What watched games showed, as JSON values."""
    if not has_vocabulary(spec):
        empty: dict[str, Any] = {
            "purchases": {},
            "map": {"places": []},
            "events": {},
            "endings": {},
            "sides": {},
        }
        return {"games": tally[GAMES_WATCHED], **empty}
    words = vocabulary(spec)
    endings = {key[1]: count for key, count in tally.items() if key[0] == "ending"}
    return {
        "games": tally[GAMES_WATCHED],
        **words.charts(setup, tally),
        "endings": dict(sorted(endings.items(), key=lambda item: (-item[1], item[0]))),
        "sides": {name: words.describe(setup, tally, side) for side, name in enumerate(spec.sides)},
    }


def _behaviours(pairing: Pairing) -> tuple[str, ...]:
    return pairing.behaviours if isinstance(pairing, Steered) else ()


class _SteeredGames(Games):
    """One game at a time, under a pairing's behaviours. If it is watched, its journal is kept."""

    def __init__(self, pairing: Pairing, watched: bool) -> None:
        super().__init__(pairing.registry, list(pairing.setups.values()), 1, pairing.cap)
        texts = _behaviours(pairing)
        self._limits = [vocabulary(self.spec).read_behaviours(each, texts) for each in self.setups]
        self.hook_data["steered"], self.hook_data["watched"] = bool(texts), watched
        self._journal: list[Array] = []

    def hooks(self) -> Hooks:
        return make_hooks(vocabulary(self.spec).constraints, self.spec.features.max_candidates)

    def set_limits(self, scenario: int) -> None:
        self.hook_data["limits"] = self._limits[scenario]

    def start(self, row: int, scenario: int, *seating: Any) -> None:
        super().start(row, scenario, *seating)
        self.set_limits(scenario)
        self.hook_data["seen"] = 0

    def before_resuming(self, row: int) -> None:
        self._journal.append(self.hook_data["tape"][row, : self.hook_data["taped"][row]].copy())
        self.hook_data["taped"] = 0

    def take_journal(self) -> Array:
        """Every entry of the game just played."""
        self.before_resuming(0)
        parts, self._journal = self._journal, []
        return np.concatenate(parts)
