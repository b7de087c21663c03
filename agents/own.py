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

from petrograd.envs.batch.players import Agent
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.names import unknown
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
class Own:
    """Builds a user's agent for each game. `fingerprint` differs whenever the agent does."""

    make: Callable[[int], Agent]
    fingerprint: bytes

    def __call__(self, seed: int) -> Agent:
        return self.make(seed)


def from_object(source: Any) -> Own:
    build(source, 0)  # refuses what is no agent now, not in the middle of a game
    return Own(partial(build, source), _fingerprint(source))


def from_file(file: Path, name: str) -> Own:
    """The agent `FILE.py:NAME`. The file is read once, so an edit changes no match under way."""
    if not file.is_file():
        raise InputError(f"{file}: no such file")
    code = file.read_bytes()
    _build_from_code(file, code, name, 0)
    return Own(partial(_build_from_code, file, code, name), code)


def _fingerprint(source: Any) -> bytes:
    """Its code and its state. An agent that will not show them matches no other."""
    defined = source if inspect.isclass(source) or inspect.isroutine(source) else type(source)
    try:
        return inspect.getsource(defined).encode() + pickle.dumps(source, protocol=5)
    except Exception:  # pickling can raise anything
        return secrets.token_bytes()


def _build_from_code(file: Path, code: bytes, name: str, seed: int) -> Agent:
    module = _module(file, code)
    if not hasattr(module, name):
        public = [known for known in vars(module) if not known.startswith("_")]
        raise InputError(f"{file}: {unknown('agent', name, public)}")
    return build(getattr(module, name), seed)


def _module(file: Path, code: bytes) -> ModuleType:
    """This runs the code, once in each process."""
    name = f"petrograd_agent_{derive_seed(file, code):x}"
    if name not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import the files beside it
        try:
            exec(compile(code, file, "exec"), vars(module))
        except Exception as error:
            del sys.modules[name]
            raise InputError(f"{file}: {type(error).__name__}: {error}") from error
    return sys.modules[name]
