"""Playing a pairing's games under forced and forbidden behaviours, and watching them."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from petrograd.agents.arena import Fixture, Pairing, Result
from petrograd.agents.behaviours.interface import (
    GAMES_WATCHED,
    ROUNDS_WATCHED,
    Tally,
    has_vocabulary,
    vocabulary,
)
from petrograd.agents.behaviours.seats import ENDED, NO_ACTION, TABLE, TAPE_FULL
from petrograd.agents.policy import network
from petrograd.envs.batch.games import Outcome, aligned, ask
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array, as_bytes
from petrograd.envs.core.journal import JOURNAL
from petrograd.envs.core.names import normalized
from petrograd.envs.core.spec import NO_WINNER, GameSpec, Setup
from petrograd.envs.registry import game_part

_ENTRY = JOURNAL["entries"].base
_TAPE = 1 << 15  # entries; a longer game is taken off in parts


@dataclass(frozen=True)
class Steered(Pairing):
    """A pairing whose sides keep to some behaviours, whichever agent plays them."""

    behaviours: tuple[str, ...] = ()

    def play(self, numbers: Iterable[int]) -> Iterator[Result]:
        table = _Table(self, taping=False)
        return (table.play(number)[0] for number in numbers)

    def replay(self, number: int, step: Callable[[Game, int], None] = Game.step) -> Game:
        """Agents see a pruned copy, so the game itself holds only ordinary actions."""
        table, spec = _Table(self, taping=False), self.roster.spec
        scenario, _, players, dice, seeds = self.fixture(number)
        game = Game.start(spec, table.setups[scenario], dice)
        agents = [self.roster.agent(*seat) for seat in zip(players, seeds, strict=True)]
        decisions = [0, 0]
        while not game.over and game.round <= self.cap:
            shown, side, choice = table.pruned(game, scenario), spec.sides.index(game.side), 0
            if len(shown.legal_actions()) > 1:
                choice = ask(agents[side], players[side].name, shown, seeds[side], decisions[side])
                decisions[side] += 1
            step(game, int(table.kept[choice]))
        return game


def steer(pairing: Pairing, behaviours: Iterable[str] | None) -> Pairing:
    """The pairing under behaviours in words, such as "Germany buys no ships"."""
    texts = (behaviours,) if isinstance(behaviours, str) else tuple(behaviours or ())
    if not texts:
        return pairing
    for setup in pairing.setups.values():
        vocabulary(pairing.roster.spec).read_behaviours(setup, texts)
    terms = {field.name: getattr(pairing, field.name) for field in fields(Pairing)}
    return Steered(**terms, behaviours=_behaviours(pairing) + texts)


def watch(pairing: Pairing, numbers: Iterable[int]) -> tuple[list[Result], Tally]:
    """The games that `pairing.play` plays, and the sums of what happened in them."""
    if len(pairing.setups) != 1:
        raise InputError("games are watched on one scenario at a time")
    if not has_vocabulary(pairing.roster.spec):
        results = list(pairing.play(numbers))
        return results, Counter({GAMES_WATCHED: len(results)})
    table, results = _Table(pairing, taping=True), []
    tally: Tally = Counter()
    for number in numbers:
        result, game, tape = table.play(number)
        results.append(result)
        tally.update(table.words.digest(game.setup, tape, game.state))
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


class _Table:
    """The arrays that the compiled loop needs, kept from one game to the next."""

    def __init__(self, pairing: Pairing, taping: bool) -> None:
        self.pairing, self.spec = pairing, pairing.roster.spec
        self.words, self.loop = vocabulary(self.spec), _link(self.spec)
        engine, features = self.spec.engine, self.spec.features
        # numba knows a record type at once only if it is the very object that it saw before.
        self.setups = [
            Setup(setup.document, setup.rules.view(engine.RULES), setup.state.view(engine.STATE))
            for setup in pairing.setups.values()
        ]
        texts = _behaviours(pairing)
        self.bounds = [self.words.read_behaviours(setup, texts) for setup in self.setups]
        self.kept = np.zeros(features.max_candidates, np.int64)
        self.tape = np.zeros(_TAPE if taping else 0, _ENTRY)
        self.room = (
            aligned(np.zeros(network.SCRATCH, np.float32)),
            np.zeros(len(features.summary), np.float32),
            np.zeros((features.max_candidates, len(features.candidate)), np.float32),
        )

    def pruned(self, game: Game, scenario: int) -> Game:
        shown = game.copy()
        self.loop.prune(shown.state_array, game.setup.rules, self.bounds[scenario], self.kept)
        return shown

    def play(self, number: int) -> tuple[Result, Game, Array]:
        fixture = self.pairing.fixture(number)
        scenario, a_side, players, dice, seeds = fixture
        game = Game.start(self.spec, self.setups[scenario], dice)
        table, plans, weights = self._seat(fixture)
        agents = [self.pairing.roster.agent(*seat) for seat in zip(players, seeds, strict=True)]
        arrays = (game.state_array, game.setup.rules, table, self.bounds[scenario], plans, weights)
        decisions, action, parts = table["decisions"][0], NO_ACTION, []
        while True:
            side = self.loop.advance(*arrays, *self.room, self.kept, self.tape, action)
            if side in (ENDED, TAPE_FULL):
                parts.append(self.tape[: table["taped"][0]].copy())
                table["taped"], action = 0, NO_ACTION
                if side == ENDED:
                    break
            else:
                action = ask(agents[side], players[side].name, game, seeds[side], decisions[side])
                decisions[side] += 1
        name = list(self.pairing.setups)[scenario]
        result = Result(number, name, a_side, self._outcome(game, decisions))
        return result, game, np.concatenate(parts)

    def _seat(self, fixture: Fixture) -> tuple[Array, Array, Array]:
        table, plans = np.zeros(1, TABLE), np.zeros(2, self.loop.scripts.PLAN)
        table["cap"], table["seed"] = self.pairing.cap, fixture.seeds
        table["steered"] = bool(_behaviours(self.pairing))
        weights = [np.zeros(0, np.float32)]
        for side, player in enumerate(fixture.players):
            table["kind"][0, side], table["weights"][0, side] = player.kind, sum(map(len, weights))
            if player.plans is not None:
                as_bytes(plans)[side] = as_bytes(player.plans[side])[0]
            if player.weights is not None:
                weights.append(player.weights)
        return table, plans, aligned(np.concatenate(weights))

    def _outcome(self, game: Game, decisions: Array) -> Outcome:
        return Outcome(
            winner=int(game.state.winner) if game.over else NO_WINNER,
            capped=not game.over,
            rounds=min(game.round, self.pairing.cap),
            decisions=tuple(decisions.tolist()),
            tallies={name: bool(game.state[flag]) for name, flag in self.spec.tallies.items()},
        )


def _link(spec: GameSpec) -> ModuleType:
    """The module `loop`, with one game built in."""
    name = f"{__package__}.loop_{normalized(spec.name)}"
    if name not in sys.modules:
        source = spec_from_file_location(name, Path(__file__).with_name("loop.py"))
        assert source is not None and source.loader is not None
        module = module_from_spec(source)
        linked = spec.engine, game_part(spec.name, "scripts"), network, vocabulary(spec).constraints
        vars(module)["LINKED"] = linked
        source.loader.exec_module(module)
        sys.modules[name] = module  # numba looks it up by name as it reads its cache
    return sys.modules[name]
