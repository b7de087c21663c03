"""A user's own agents: an object with `choose(game)`, a class of them, or a function of a game."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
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


def build_from_file(file: Path, name: str, seed: int) -> Agent:
    """The agent `FILE.py:NAME`. This runs the file, once in each process."""
    module = _module(file)
    if not hasattr(module, name):
        public = [known for known in vars(module) if not known.startswith("_")]
        raise InputError(f"{file}: {unknown('agent', name, public)}")
    return build(getattr(module, name), seed)


def _module(file: Path) -> ModuleType:
    if not file.is_file():
        raise InputError(f"{file}: no such file")
    name = f"petrograd_agent_{derive_seed(file, file.read_bytes()):x}"
    if name not in sys.modules:
        source = spec_from_file_location(name, file)
        assert source is not None and source.loader is not None
        sys.modules[name] = module_from_spec(source)
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # so that it can import the files beside it
        try:
            source.loader.exec_module(sys.modules[name])
        except Exception as error:
            del sys.modules[name]
            raise InputError(f"{file}: {type(error).__name__}: {error}") from error
    return sys.modules[name]
