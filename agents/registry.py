"""A game's agents by name."""

import os
import re
import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any

from petrograd.agents import custom, levels
from petrograd.agents.builtin import BuiltinAgent
from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import (
    SUFFIX,
    checkpoint_bytes,
    checkpoint_file,
    parse_checkpoint,
)
from petrograd.agents.search.agent import SearchAgent
from petrograd.envs.batch.players import POLICY, PYTHON, RANDOM, SCRIPT, Agent, Player
from petrograd.envs.core.actions import BASIC
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import error_context
from petrograd.envs.core.io.inputs import Copy, Parts, Reader
from petrograd.envs.core.io.scenarios import Scenario, load_setups
from petrograd.envs.core.names import Names
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Setup
from petrograd.envs.registry import game_part, game_spec

_OWN = re.compile(r"(?P<file>.+\.py)(:(?P<name>[^:/\\]*))?", re.IGNORECASE)


class AgentRegistry:
    """Turns whatever stands for an agent into a player of one game."""

    def __init__(self, game: str) -> None:
        self.spec = game_spec(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return AgentRegistry, (self.spec.name,)  # a module cannot be pickled

    @cached_property
    def scripts(self) -> Any:
        return game_part(self.spec.name, "scripts")

    @property
    def network(self) -> ModuleType:
        return network

    def about(self) -> dict[str, str]:
        """Each name, with a line on how that agent plays."""
        scripts = self.scripts
        best = (
            f"{name} as {side}" for name, side in zip(scripts.BEST, self.spec.sides, strict=True)
        )
        return {
            "random": "Any of the basic candidates, all equally likely.",
            "script": f"The best script for its side: {', '.join(best)}.",
            **{f"script:{name}": scripts.ABOUT[name] for name in scripts.PLANS},
            **levels.about(self.spec.name),
        }

    def training_scripts(self) -> list[str]:
        """The scripts that training may meet: all but those that the game holds out."""
        held_out = getattr(self.scripts, "HELD_OUT", ())
        return [f"script:{name}" for name in self.scripts.PLANS if name not in held_out]

    def player(self, agent: object) -> Player:
        """The player for a name, a checkpoint's path, `FILE.py:NAME`, or an agent itself."""
        if isinstance(agent, Player):
            return agent
        if isinstance(agent, BuiltinAgent | SearchAgent):
            if agent.game != self.spec.name:
                raise InputError(f"{agent!r} cannot play {self.spec.name}")
            return agent.player
        if isinstance(agent, str | os.PathLike):
            return self._named(os.fspath(agent))
        name = getattr(agent, "__name__", type(agent).__name__)
        return _python_player(name, custom.from_object(agent))

    def setups(
        self, scenario: Scenario | Sequence[Scenario], changes: Mapping[str, Any] | None
    ) -> dict[str, Setup]:
        return load_setups(self.spec, scenario, changes)

    def with_checkpoint(self, player: Player, path: str | os.PathLike[str]) -> Player:
        """A player that rests on a network, playing in the same way by another one."""
        if player.checkpoint is None:
            raise InputError(f"{player.name} rests on no network")
        return self._opponent(player.name, checkpoint_file(path)) or self.player(path)

    def agent(self, player: Player, seed: int) -> Agent:
        """A player with its seed, for one game."""
        return player.make(seed) if player.make else BuiltinAgent(self, player, seed)

    def _named(self, text: str) -> Player:
        if parts := _OWN.fullmatch(text):
            if not parts["name"]:
                raise InputError(f"name the agent in the file, as in {parts['file']}:MyAgent")
            origin, code = self._read(text, _read_code)
            file = _code_file(text) if _code_file(text).is_file() else _code_file(origin)
            return _python_player(text, custom.from_code(file, code, parts["name"]))
        if self._is_path(text):
            file, read = checkpoint_file(_expanded(text)), self._read(text, _read_policy)
            with error_context(file):
                tensors, _, actions = parse_checkpoint(next(iter(read.parts.values())), self.spec)
            weights = network.flatten(tensors)
            return Player(text, POLICY, weights=weights, checkpoint=file, actions=actions)
        if opponent := self._opponent(text):
            return opponent
        name = self._names.proper(text)
        if name == "random":
            return Player(name, RANDOM, actions=BASIC)
        first, second = self.scripts.BEST if name == "script" else [name.partition(":")[2]] * 2
        plans = self.scripts.PLANS[first], self.scripts.PLANS[second]
        return Player(name, SCRIPT, plans=plans, actions=BASIC)

    @cached_property
    def _names(self) -> Names:
        return Names("agent", self.about() | levels.ABOUT)

    def _is_path(self, text: str) -> bool:
        path = _expanded(text)
        spelt_so = path.name != text or path.suffix == SUFFIX
        return bool(text) and (spelt_so or (text not in self._names and os.path.exists(path)))  # noqa: PTH110

    def _read(self, text: str, reader: Reader) -> Copy:
        return Copy(text, reader(text))

    def _opponent(self, text: str, checkpoint: Path | None = None) -> Player | None:
        """The shipped opponent that `NAME` or `NAME:BUDGET` stands for, if any."""
        names, (name, colon, budget) = Names("agent", levels.ABOUT), text.partition(":")
        if name not in names or Path(text).name != text:
            return None
        return levels.opponent(self, names.proper(name), budget if colon else None, checkpoint)


def _python_player(name: str, make: custom.CustomAgent) -> Player:
    return Player(name, PYTHON, make=make, actions=make.actions)


def _code_file(text: str) -> Path:
    return _expanded(text.rpartition(":")[0]).absolute()


def _read_code(text: str) -> Parts:
    return custom.read_code(_code_file(text))


def _read_policy(text: str) -> Parts:
    file = checkpoint_file(_expanded(text))
    with error_context(file):
        return {file.name: checkpoint_bytes(file)}


def _expanded(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's raises on an unknown ~user)


def make_agent(name: str | os.PathLike[str], game: str, seed: int | None = None) -> Agent:
    """An agent for `game`: one of `list_agents(game)`, a checkpoint or `FILE.py:NAME`.

    `seed` fixes its own chance, such as a script's opening. It says nothing about the dice.
    """
    if seed is not None and not isinstance(seed, Integral):
        raise InputError(f"a seed is a whole number, not {seed!r}")
    registry = AgentRegistry(game)
    own_seed = secrets.randbits(62) if seed is None else derive_seed("agent", int(seed))
    return registry.agent(registry.player(name), own_seed)


def list_agents(game: str) -> list[str]:
    """The names that `make_agent` knows for this game."""
    return list(AgentRegistry(game).about())
