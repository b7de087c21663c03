"""Playing a pairing's games under forced and forbidden behaviours, and watching them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.behaviours.hooks import make_hooks, make_prune
from petrograd.agents.behaviours.interface import behaviours_of, has_behaviours
from petrograd.agents.behaviours.stats import GAMES_WATCHED, ROUNDS_WATCHED, PlayStats
from petrograd.envs.batch.games import Games
from petrograd.envs.batch.loop import Hooks
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import GameSpec, Setup


@dataclass(frozen=True)
class SteeredPairing(Pairing):
    """A pairing whose sides keep to some behaviours, whichever agent plays them."""

    behaviours: tuple[str, ...] = ()

    def play(self, numbers: Iterable[int]) -> Iterator[Result]:
        return self.play_in(_SteeredGames(self, watched=False), numbers)

    def _offer(self, scenario: int) -> Callable[[Game], tuple[Game, list[int]]]:
        """Agents see a pruned copy, so the game itself holds only ordinary actions."""
        games = _SteeredGames(self, watched=False)
        games.set_limits(scenario)
        prune, data = make_prune(behaviours_of(games.spec).constraints), games.hook_data[0]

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
        behaviours_of(pairing.registry.spec).read_behaviours(setup, texts)
    given = {field.name: getattr(pairing, field.name) for field in fields(Pairing)}
    return SteeredPairing(**given, behaviours=behaviours_in(pairing) + texts)


def watch(pairing: Pairing, numbers: Iterable[int]) -> tuple[list[Result], PlayStats]:
    """The games that `pairing.play` plays, and the sums of what happened in them."""
    if len(pairing.setups) != 1:
        raise InputError("games are watched on one scenario at a time")
    if not has_behaviours(pairing.registry.spec):
        results = list(pairing.play(numbers))
        return results, Counter({GAMES_WATCHED: len(results)})
    games, results = _SteeredGames(pairing, watched=True), []
    stats: PlayStats = Counter()
    game_stats = behaviours_of(games.spec).game_stats
    for result in pairing.play_in(games, numbers):
        results.append(result)
        stats.update(game_stats(games.setups[0], games.take_journal(), games.states[0]))
        stats.update({GAMES_WATCHED: 1, ROUNDS_WATCHED: result.outcome.rounds})
    return results, stats


def summarize_play(spec: GameSpec, setup: Setup, stats: PlayStats) -> dict[str, Any]:
    """What watched games showed, as JSON values."""
    if not has_behaviours(spec):
        empty: dict[str, Any] = {key: {} for key in ("purchases", "events", "endings", "sides")}
        return {"games": stats[GAMES_WATCHED], "map": {"places": []}, **empty}
    game = behaviours_of(spec)
    endings = {key[1]: count for key, count in stats.items() if key[0] == "ending"}
    return {
        "games": stats[GAMES_WATCHED],
        **game.chart_data(setup, stats),
        "endings": dict(sorted(endings.items(), key=lambda item: (-item[1], item[0]))),
        "sides": {name: game.describe(setup, stats, side) for side, name in enumerate(spec.sides)},
    }


def behaviours_in(pairing: Pairing) -> tuple[str, ...]:
    return pairing.behaviours if isinstance(pairing, SteeredPairing) else ()


class _SteeredGames(Games):
    """One game at a time, under a pairing's behaviours. If it is watched, its journal is kept."""

    def __init__(self, pairing: Pairing, watched: bool) -> None:
        super().__init__(pairing.registry, list(pairing.setups.values()), 1, pairing.cap)
        texts = behaviours_in(pairing)
        self._limits = [behaviours_of(self.spec).read_behaviours(s, texts) for s in self.setups]
        self.hook_data["steered"], self.hook_data["watched"] = bool(texts), watched
        self._journal: list[Array] = []

    def hooks(self) -> Hooks:
        return make_hooks(behaviours_of(self.spec).constraints, self.spec.features.max_candidates)

    def set_limits(self, scenario: int) -> None:
        self.hook_data["limits"] = self._limits[scenario]

    def start(self, row: int, scenario: int, *seating: Any) -> None:
        super().start(row, scenario, *seating)
        self.set_limits(scenario)
        self.hook_data["copied"] = 0

    def before_resuming(self, row: int) -> None:
        data = self.hook_data[row]
        self._journal.append(data["buffer"][: data["buffered"]].copy())
        data["buffered"] = 0

    def take_journal(self) -> Array:
        """Every entry of the game just played."""
        self.before_resuming(0)
        parts, self._journal = self._journal, []
        return np.concatenate(parts)
