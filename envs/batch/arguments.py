"""The keyword arguments that every kind of environment takes."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Annotated, Any

from petrograd.envs.core.errors import InputError, UnknownKey
from petrograd.envs.core.io.documents import warn_no_effect, warning_source
from petrograd.envs.core.io.scenarios import Scenario, load_setups
from petrograd.envs.core.io.schema import OR_NONE, Form, Number, Switch, Whole, between
from petrograd.envs.core.names import normalized, quoted
from petrograd.envs.core.spec import GameSpec, Setup

MAX_ENVS, MAX_THREADS = 65_536, 1024


class Arguments(Form):
    """Those that hold a number or a switch. They often come from a config file, as text."""

    num_envs: Annotated[Whole, between(1, MAX_ENVS)] = 1
    threads: Annotated[Whole, between(1, MAX_THREADS)] = 1
    max_rounds: Annotated[Annotated[Whole, between(0, 2**31)] | None, OR_NONE] = None
    max_episode_steps: Annotated[Annotated[Whole, between(1, 2**62)] | None, OR_NONE] = None
    shaping: Annotated[Number, between(0, 1_000_000)] = 0.0
    board: Switch = True
    strict: Switch = False


_NAMES = (*Arguments.model_fields, "side", "opponent", "teacher", "actions", "scenario", "changes")


def setups_with_options(
    spec: GameSpec,
    scenario: Scenario | Sequence[Scenario],
    changes: Mapping[str, Any] | None,
    options: Mapping[str, Any],
) -> dict[str, Setup]:
    """The scenarios. Any other keyword argument is one of the game's rule options."""
    if not isinstance(changes, Mapping | None):
        raise InputError(f"changes is a dict of dotted keys and values, not {quoted(changes)}")
    named = {f"options.{key}": value for key, value in options.items()}
    if twice := named.keys() & (changes or {}).keys():
        raise InputError(f"{min(twice)} is given twice: as an argument, and in `changes`")
    try:
        return load_setups(spec, scenario, {**(changes or {}), **named})
    except UnknownKey as error:
        for key in options:
            if error.name in (key, "options"):
                raise InputError(_no_such_argument(key, error)) from None
        raise


def _no_such_argument(key: str, error: InputError) -> str:
    if key in _NAMES or key == "seed":
        return f"this kind of environment takes no argument {key!r}"
    if nearest := get_close_matches(normalized(key), _NAMES, n=1, cutoff=0.75):
        return f"unknown argument {key!r}; did you mean {nearest[0]!r}?"
    return f"{key!r} is neither an argument nor a rule option ({error})"


def warn_of_reset_options(keys: Iterable[str]) -> None:
    """Only a warning, since PettingZoo's own test passes an option that means nothing."""
    with warning_source("reset"):
        for key in keys:
            warn_no_effect(
                f"the option {key!r}", "an environment takes its arguments when it is made"
            )
