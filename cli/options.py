"""The arguments that several commands share."""

import re
from typing import Annotated, Any

from typer import Argument, Option

_WRITTEN_AS_TOML = re.compile(
    r"""[\[{].*|["'\u2018-\u201e].*["'\u2018-\u201e]|[-+\u2212]?\d[\d_.]*(?:[eE][-+]?\d+)?"""
)


def workers_option(default: object) -> Any:
    return Option(min=1, max=1024, help=f"The most cores to use.  [default: {default}]")


GameName = Annotated[str, Argument(metavar="GAME", help="1914 or red-and-white.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Seed = Annotated[int, Option(help="One seed gives one result.")]
Swap = Annotated[bool, Option("--swap", help="Play each seed from both sides.")]
Workers = Annotated[int | None, workers_option("all")]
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
    """How many cores this process may use, by its affinity and any container's quota."""
    import loky

    return int(loky.cpu_count())


def read_changes(pairs: list[str] | None) -> dict[str, Any]:
    """`--set` pairs by key. A value is read as TOML, or else is plain text."""
    from petrograd.envs import InputError

    changes = {}
    for pair in pairs or ():
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not (key and equals and text):
            raise InputError(
                f"--set takes KEY=VALUE, such as treasury.germany=47; not {pair!r:.80}"
            )
        if (key := read_key(key)) in changes:
            raise InputError(f"--set {key} is given twice")
        changes[key] = read_value(text)
    return changes


def read_key(text: str) -> str:
    from petrograd.envs.core.io.overrides import key_parts

    return ".".join(f'"{part}"' if "." in part else part for part in key_parts(text))


def read_value(text: str) -> Any:
    """A bool, a number, text in quotes, a [list] or a {table}. All else is plain text."""
    from petrograd.envs import InputError
    from petrograd.envs.core.io.syntax import parse

    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if not _WRITTEN_AS_TOML.fullmatch(text):
        return text
    try:
        return parse(f"value = {text}")["value"]
    except InputError as error:
        if text[0] not in "[{":
            return text
        raise InputError(f"cannot read the value {text!r:.80}: {error.reason}") from None
