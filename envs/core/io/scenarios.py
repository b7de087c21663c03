"""From a scenario's name, file or dict, and changes by dotted key, to a game's set-up."""

import copy
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from petrograd.envs.core.errors import InputError, MissingKey
from petrograd.envs.core.io.documents import (
    error_context,
    pop_key,
    pop_version,
    read_document,
    warn_once,
    warning_source,
)
from petrograd.envs.core.io.overrides import apply_overrides, blame_misspelt_name
from petrograd.envs.core.io.syntax import check_size
from petrograd.envs.core.names import Layered, Names, merged, quoted
from petrograd.envs.core.spec import Document, GameSpec, Setup

Scenario = str | os.PathLike[str] | Mapping[str, Any] | None

MAX_INCLUDES = 4
MAX_SCENARIOS = 2500
_GENERATED = re.compile(r"\s*generated\s*:(.*)", re.IGNORECASE | re.DOTALL)
_GENERATED_RUN = re.compile(r"\s*generated\s*:\s*(\d{1,19})\s*-\s*(\d{1,19})\s*", re.IGNORECASE)
_MAX_SEED_DIGITS = 19
_MAX_RUN = 500  # a built scenario can take a megabyte
_READER = ContextVar[Callable[[Path], Document]]("reader", default=read_document)


def game_names(env_ids: Mapping[str, str]) -> Names:
    """A game also answers to its environment's name, such as WW1."""
    return Names("game", env_ids, {id_.split("-")[0]: name for name, id_ in env_ids.items()})


def shipped_scenarios(spec: GameSpec) -> list[str]:
    return sorted(path.stem for path in spec.scenario_folder.glob("*.toml"))


@contextmanager
def reading_with(reader: Callable[[Path], Document]) -> Iterator[None]:
    """Within this, `reader` opens the user's scenario files and those that they include."""
    token = _READER.set(reader)
    try:
        yield
    finally:
        _READER.reset(token)


def load_setup(
    spec: GameSpec, scenario: Scenario = None, changes: Mapping[str, Any] | None = None
) -> Setup:
    """Build a scenario. `changes` maps dotted keys, such as `treasury.germany`, to values."""
    if not isinstance(changes, Mapping | None):
        raise InputError(f"changes is a dict of dotted keys and values, not {quoted(changes)}")
    document, sources = _document(spec, scenario)
    changes = dict(changes or {})
    for name in pop_key(changes, "include"):
        included, files = _with_included(_file_named(name, Path()))
        with error_context(files[0]):
            document, sources = merged(document, included), sources + files
    # A fault may lie in any of these, or between two.
    first, *others = sources + ["the changes"] * bool(changes) or [""]
    source = f"{first} (with {' and '.join(others)})" if others else first
    with error_context(source) if sources else nullcontext(), warning_source(source):
        try:
            setup = _built(spec, apply_overrides(document, changes))
        except MissingKey as error:
            raise blame_misspelt_name(document, changes, error) from None
    for caution in spec.cautions(setup):
        warn_once(f"{source or 'the scenario'}: {caution}")
    return setup


def _built(spec: GameSpec, document: Document) -> Setup:
    for game in pop_key(document, "game"):
        if game not in game_names({spec.name: spec.env_id}):
            raise InputError(f"game: this scenario is for {quoted(game)}, not {spec.name!r}")
    pop_version(document)
    document["game"] = spec.name
    return spec.build(document)


def load_setups(
    spec: GameSpec,
    scenarios: Scenario | Sequence[Scenario],
    changes: Mapping[str, Any] | None = None,
) -> dict[str, Setup]:
    """Build one scenario or a list of them, each under a name fit for a report."""
    listed: Any = scenarios if isinstance(scenarios, list | tuple) else [scenarios]
    listed = [single for scenario in listed for single in _expanded(scenario)]
    if len(listed) > MAX_SCENARIOS:
        raise InputError(f"at most {MAX_SCENARIOS:,} scenarios can be played at once")
    setups = {}
    for number, scenario in enumerate(listed or [None], 1):
        setup = load_setup(spec, scenario, changes)
        name = "custom" if isinstance(scenario, Mapping) else str(scenario or spec.default_scenario)
        setups[f"{name} ({number})" if name in setups else name] = setup
    return setups


def _expanded(scenario: Scenario) -> Sequence[Scenario]:
    """`generated:1-50` stands for fifty scenarios."""
    run = isinstance(scenario, str) and _GENERATED_RUN.fullmatch(scenario)
    if not run:
        return [scenario]
    first, last = map(int, run.groups())
    if not 0 <= last - first < _MAX_RUN:
        raise InputError(f"{scenario}: a run counts upwards, over {_MAX_RUN} scenarios at most")
    return [f"generated:{seed}" for seed in range(first, last + 1)]


def _document(spec: GameSpec, scenario: Scenario) -> tuple[Document, list[str]]:
    """A scenario's document, and the names of the files that it came from."""
    if isinstance(scenario, Mapping):
        check_size(dict(scenario))
        return copy.deepcopy(Layered(scenario)), []
    if not isinstance(scenario, str | os.PathLike | None):
        raise InputError(f"a scenario is a name, a path or a dict, not {quoted(scenario)}")
    if scenario is None:
        return _shipped(spec, spec.default_scenario), []
    if isinstance(scenario, str) and (generated := _GENERATED.fullmatch(scenario)):
        return _generated(spec, generated[1].strip()), []
    if isinstance(scenario, str) and not re.search(r"[/\\]", scenario):
        shipped = Names("scenario", shipped_scenarios(spec))
        exists = os.path.exists(scenario)  # noqa: PTH110  (Path.exists fails on too long a name)
        if "." not in scenario and (scenario in shipped or not exists):
            return _shipped(spec, shipped.proper(scenario)), [scenario]
    return _with_included(Path(scenario))


def _shipped(spec: GameSpec, name: str) -> Document:
    return read_document(spec.scenario_folder / f"{name}.toml")


def _generated(spec: GameSpec, number: str) -> Document:
    if spec.vary is None:
        raise InputError(f"{spec.name} has no generated scenarios")
    if not number.isdecimal() or len(number) > _MAX_SEED_DIGITS:
        raise InputError(
            f"generated:{number:.40} needs a whole number of up to {_MAX_SEED_DIGITS} digits "
            "after the colon, such as generated:7"
        )
    return spec.vary(int(number))


def _with_included(path: Path, depth: int = 0) -> tuple[Document, list[str]]:
    """A scenario file, laid over the file that its key `include` names.

    Only a file or a change can include one: a dict or a save never makes us open a path.
    """
    document = _READER.get()(path)
    with error_context(path):
        pop_version(document)
        names = pop_key(document, "include")
        if not names:
            return document, [str(path)]
        if len(names) > 1:
            raise InputError("'include' is given twice")
        if depth == MAX_INCLUDES:
            raise InputError(f"include: more than {MAX_INCLUDES} deep; does a file include itself?")
        base, files = _with_included(_file_named(names[0], path.parent), depth + 1)
        return merged(base, document), [str(path), *files]


def _file_named(name: object, folder: Path) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"include: expected the name of a file, not {quoted(name)}")
    return folder / str(name).strip().replace("\\", "/")
