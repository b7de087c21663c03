"""From a scenario's name, file or dict, and changes by dotted key, to a game's set-up."""

import copy
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from petrograd.envs.core.errors import InputError, unknown
from petrograd.envs.core.files import read_document
from petrograd.envs.core.forms import Names, merged, plain
from petrograd.envs.core.spec import Document, GameSpec, Setup

Scenario = str | os.PathLike[str] | Mapping[str, Any] | None

_INCLUDE = "include"
_GENERATED = re.compile(r"\s*generated\s*:(.*)", re.IGNORECASE | re.DOTALL)
_GENERATED_RUN = re.compile(r"\s*generated\s*:\s*(\d{1,19})\s*-\s*(\d{1,19})\s*", re.IGNORECASE)
_MAX_SEED_DIGITS = 19
_MAX_RUN = 500  # a built scenario can take a megabyte


def shipped_scenarios(spec: GameSpec) -> list[str]:
    return sorted(path.stem for path in spec.scenario_folder.glob("*.toml"))


def load_setup(
    spec: GameSpec, scenario: Scenario = None, changes: Mapping[str, Any] | None = None
) -> Setup:
    """Build a scenario. `changes` maps dotted keys, such as `treasury.germany`, to values."""
    document = _document(spec, scenario)
    for key, value in (changes or {}).items():
        if plain(key) == _INCLUDE:
            document = merged(document, read_document(str(value)))
        else:
            _change(document, key, value)
    try:
        games = [document.pop(key) for key in list(document) if plain(str(key)) == "game"]
        if any(plain(str(game)) != plain(spec.name) for game in games):
            raise InputError(f"game: this scenario is for {games[-1]!r}, not {spec.name!r}")
        return spec.build({"game": spec.name, **document})
    except InputError as error:
        if isinstance(scenario, str | os.PathLike):
            raise InputError(f"{scenario}: {error}") from None
        raise


def load_setups(
    spec: GameSpec,
    scenarios: Scenario | Sequence[Scenario],
    changes: Mapping[str, Any] | None = None,
) -> dict[str, Setup]:
    """Build one scenario or a list of them, each under a name fit for a report."""
    listed: Any = scenarios if isinstance(scenarios, list | tuple) else [scenarios]
    listed = [single for scenario in listed for single in _spelt_out(scenario)]
    setups = {}
    for number, scenario in enumerate(listed or [None], 1):
        setup = load_setup(spec, scenario, changes)
        name = "custom" if isinstance(scenario, Mapping) else str(scenario or spec.default_scenario)
        setups[f"{name} ({number})" if name in setups else name] = setup
    return setups


def _spelt_out(scenario: Scenario) -> Sequence[Scenario]:
    """`generated:1-50` stands for fifty scenarios."""
    run = isinstance(scenario, str) and _GENERATED_RUN.fullmatch(scenario)
    if not run:
        return [scenario]
    first, last = map(int, run.groups())
    if not 0 <= last - first < _MAX_RUN:
        raise InputError(f"{scenario}: a run counts upwards, over {_MAX_RUN} scenarios at most")
    return [f"generated:{seed}" for seed in range(first, last + 1)]


def _document(spec: GameSpec, scenario: Scenario) -> Document:
    if isinstance(scenario, Mapping):
        return copy.deepcopy(dict(scenario))
    if scenario is None:
        scenario = spec.default_scenario
    if not isinstance(scenario, str | os.PathLike):
        raise InputError(f"a scenario is a name, a path or a dict, not {scenario!r}")
    if isinstance(scenario, str) and (generated := _GENERATED.fullmatch(scenario)):
        return _generated(spec, generated[1].strip())
    shipped = Names("scenario", shipped_scenarios(spec))
    if isinstance(scenario, str) and scenario == Path(scenario).stem:
        if scenario in shipped:
            return read_document(spec.scenario_folder / f"{shipped.proper(scenario)}.toml")
        if not Path(scenario).exists():
            raise InputError(unknown("scenario", scenario, shipped.names))
    return _with_included(Path(scenario))


def _generated(spec: GameSpec, number: str) -> Document:
    if spec.vary is None:
        raise InputError(f"{spec.name} has no generated scenarios")
    if not number.isdecimal() or len(number) > _MAX_SEED_DIGITS:
        raise InputError(
            f"generated:{number:.40} needs a whole number of up to {_MAX_SEED_DIGITS} digits "
            "after the colon, such as generated:7"
        )
    return spec.vary(int(number))


def _with_included(path: Path) -> Document:
    """A scenario file, laid over the file that its key `include` names.

    Only a file or a change can include one: a dict or a save never makes us open a path.
    """
    document = read_document(path)
    for key in [key for key in document if plain(key) == _INCLUDE]:
        name = document.pop(key)
        if not isinstance(name, str) or "\0" in name:
            raise InputError(f"{path}: {key}: expected the name of a file")
        document = merged(read_document(path.parent / name), document)
    return document


def _change(document: Document, key: str, value: Any) -> None:
    """Set one dotted key. A number in it picks from a list, counting from 1."""
    *path, last = key.split(".")
    table: Any = document
    for part in path:
        slot = _slot(table, part, key)
        table = table.setdefault(slot, {}) if isinstance(table, dict) else table[slot]
    table[_slot(table, last, key)] = value


def _slot(table: Any, part: str, key: str) -> Any:
    if isinstance(table, dict):
        return next((known for known in table if plain(str(known)) == plain(part)), part)
    if not isinstance(table, list):
        raise InputError(f"{key}: {part!r} is below a key that holds a single value")
    if not part.isdecimal() or not 1 <= int(part) <= len(table):
        raise InputError(f"{key}: {part!r} should be a number from 1 to {len(table)}")
    return int(part) - 1
