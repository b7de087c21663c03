"""A user's own agents: an object with `choose(game)`, a class of them, or a function of a game."""

import inspect
import pickle
import secrets
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from petrograd.agents.custom_modules import Neighbours, with_neighbours
from petrograd.agents.network_agent import NetworkAgent
from petrograd.envs.batch.players import Agent
from petrograd.envs.core.actions import ACTION_SETS, ALL
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.inputs import Parts
from petrograd.envs.core.names import unknown_name
from petrograd.envs.core.seeds import derive_seed


@dataclass(frozen=True)
class _FunctionAgent:
    function: Callable[[Game], int]

    def choose(self, game: Game) -> int:
        return self.function(game)


def build(source: Any, seed: int) -> Agent:
    """An agent for one game. A class is built anew, and gets `seed` if it takes one."""
    if inspect.isclass(source):
        if not isinstance(source, Agent):
            raise InputError(f"{source.__name__} is no agent: it has no method choose(game)")
        signature = inspect.signature(source)
        arguments = {"seed": seed} if "seed" in signature.parameters else {}
        try:
            signature.bind(**arguments)
        except TypeError as error:
            raise InputError(f"{source.__name__} may ask only for `seed`: {error}") from None
        source = source(**arguments)
    if isinstance(source, Agent):
        return source
    if callable(source):
        return _FunctionAgent(source)
    raise InputError(f"{source!r:.60} is no agent: it has no method choose(game)")


@dataclass(frozen=True)
class CustomAgent:
    """Builds a user's agent for each game. `fingerprint` differs whenever the agent does."""

    make: Callable[[int], Agent]
    fingerprint: bytes
    actions: int  # the set that it is offered

    def __call__(self, seed: int) -> Agent:
        return self.make(seed)


def from_object(source: Any) -> CustomAgent:
    sample = build(source, 0)  # refuses what is no agent now, not in the middle of a game
    return CustomAgent(partial(build, source), _fingerprint(source), _actions_of(sample))


def _actions_of(agent: Agent) -> int:
    return ACTION_SETS.index(agent.actions) if isinstance(agent, NetworkAgent) else ALL


def read_code(file: Path) -> Parts:
    if not file.is_file():
        raise InputError(f"{file}: no such file")
    return with_neighbours(file)


def from_code(file: Path, parts: Parts, name: str) -> CustomAgent:
    """The agent `FILE.py:NAME`. Its code is read already, so an edit changes no match under way."""
    module = f"petrograd_agent_{derive_seed(file, parts):x}"
    make = partial(_build_from_code, module, file, parts, name)
    return CustomAgent(make, next(iter(parts.values())), _actions_of(make(0)))


def _fingerprint(source: Any) -> bytes:
    """Its code and its state. An agent that will not show them matches no other."""
    defined = source if inspect.isclass(source) or inspect.isroutine(source) else type(source)
    try:
        return inspect.getsource(defined).encode() + pickle.dumps(source, protocol=5)
    except Exception:  # pickling can raise anything
        return secrets.token_bytes()


def _build_from_code(module_name: str, file: Path, parts: Parts, name: str, seed: int) -> Agent:
    module = _module(module_name, file, parts)
    if not hasattr(module, name):
        public = [known for known in vars(module) if not known.startswith("_")]
        raise InputError(f"{file}: {unknown_name('agent', name, public)}")
    return build(getattr(module, name), seed)


def _module(name: str, file: Path, parts: Parts) -> ModuleType:
    """This runs the code, once in each process."""
    if name not in sys.modules:
        (_, code), *others = parts.items()
        if others:
            Neighbours(file.parent, dict(others)).install()
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # for what no import statement names
        try:
            exec(compile(code, file, "exec"), vars(module))
        except Exception as error:
            del sys.modules[name]
            raise InputError(f"{file}: {type(error).__name__}: {error}") from error
    return sys.modules[name]
