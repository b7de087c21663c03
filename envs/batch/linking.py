"""Loads the compiled loop against one game."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from petrograd.envs.core.names import normalized
from petrograd.envs.core.spec import GameSpec


def link(spec: GameSpec, scripts: ModuleType, network: ModuleType) -> ModuleType:
    """The module `loop`, with this game's engine and scripts, and policy inference, built in."""
    name = f"{__package__}.loop_{normalized(spec.name)}"
    if name not in sys.modules:
        source = spec_from_file_location(name, Path(__file__).with_name("loop.py"))
        assert source is not None and source.loader is not None
        module = module_from_spec(source)
        vars(module)["LINKED"] = (spec.engine, scripts, network)
        source.loader.exec_module(module)
        sys.modules[name] = module  # numba looks it up by name as it reads its cache
    return sys.modules[name]
