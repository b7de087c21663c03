"""The arguments that several commands share."""

import os
import tomllib
from typing import Annotated, Any

from typer import Argument, Option

GameName = Annotated[str, Argument(metavar="GAME", help="1914 or red-and-white.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Seed = Annotated[int, Option(help="One seed gives one result.")]
Workers = Annotated[
    int | None, Option(min=1, max=1024, help="The most cores to use.  [default: all]")
]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
Scenarios = Annotated[
    list[str] | None,
    Option("--scenario", metavar="NAME_OR_FILE", help="Repeat it to use several in turn."),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a scenario key, as treasury.germany=47."),
]
Behaviours = Annotated[
    list[str] | None,
    Option("--behaviour", metavar="TEXT", help='Force or forbid one, as "Germany buys no ships".'),
]
MaxRounds = Annotated[
    int | None,
    Option(min=0, help="Stop a game as a draw after this round; 0 never.  [default: the game's]"),
]


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def read_changes(pairs: list[str] | None) -> dict[str, Any]:
    """`--set` pairs by key. A value is read as TOML, or else is plain text."""
    from petrograd.envs import InputError

    changes = {}
    for pair in pairs or ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals and text):
            raise InputError(f"--set takes KEY=VALUE, such as treasury.germany=47; not {pair!r}")
        changes[read_key(key)] = read_value(text)
    return changes


def read_key(text: str) -> str:
    return ".".join(part.strip() for part in text.split("."))


def read_value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        (value,) = tomllib.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        return text
    return value
