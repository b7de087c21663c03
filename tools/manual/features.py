"""The tables of an observation's columns.

Their names and order come from the game. What they mean comes from `observation/meanings.toml`,
where a key lists names, with * as a wild card, and the first key that fits a column describes it.
The table `others` says what each further key of the observation holds.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from importlib import import_module
from itertools import groupby
from pathlib import Path

from petrograd.envs.core.actions import ASSESSED
from petrograd.envs.core.observation import whole_keys
from petrograd.envs.core.spec import GameSpec
from petrograd.envs.registry import game_spec


def feature_tables(game: str) -> str:
    spec = game_spec(game)
    file = Path(str(import_module(spec.module).__file__)).parent / "observation" / "meanings.toml"
    meanings, features = tomllib.loads(file.read_text(encoding="utf-8")), spec.features
    parts = {
        "summary": (features.summary, ""),
        "candidates": (features.candidate, f"{features.max_candidates} rows of "),
        "board": (features.board, f"{features.board_rows} rows of "),
    }
    lines = [f"The action space is `Discrete({features.max_candidates})`."]
    for key, (names, rows) in parts.items():
        lines += ["", f"`{key}` has {rows}{len(names)} columns.", ""]
        lines += ["| Columns | Names | Meaning |", "|---|---|---|"]
        lines += table_rows(names, meanings[key], f"{file}, [{key}]")
    assessed = features.for_actions(ASSESSED)
    for key, names, first in (
        ("summary", features.summary_details, len(assessed.summary)),
        ("candidates", features.candidate_details, len(assessed.candidate)),
    ):
        lines += ["", f"With the detailed actions, `{key}` has these after its first {first}.", ""]
        lines += ["| Columns | Names | Meaning |", "|---|---|---|"]
        lines += table_rows(names, meanings[f"{key}_details"], f"{file}, [{key}_details]", first)
    lines += ["", "For the other keys, `features.tables` names any columns.", ""]
    lines += ["| Key | Shape | Type | Meaning |", "|---|---|---|---|"]
    lines += other_rows(spec, meanings.get("others", {}), f"{file}, [others]")
    return "\n".join(lines)


def other_rows(spec: GameSpec, meanings: Mapping[str, str], source: str) -> Iterator[str]:
    keys = [key for key in whole_keys(spec) if key != "board"]
    if set(keys) != set(meanings):
        raise ValueError(f"{source}: say what these hold, and no others: {' '.join(keys)}")
    for key, meaning in meanings.items():
        table = spec.engine.WHOLE[key]
        yield f"| `{key}` | {' by '.join(map(str, table.shape))} | {table.base} | {meaning} |"


def table_rows(
    names: Sequence[str], meanings: Mapping[str, str], source: str, first: int = 0
) -> Iterator[str]:
    left = dict(enumerate(names, first))
    for key, meaning in meanings.items():
        columns, endings = [], []
        for pattern in key.split():
            if not (found := [n for n, name in left.items() if fnmatchcase(name, pattern)]):
                raise ValueError(f"{source}: no column is left for {pattern}")
            columns += found
            if pattern.endswith("*"):
                endings += [left[n].removeprefix(pattern[:-1]) for n in found]
            left = {n: name for n, name in left.items() if n not in found}
        shown = ", ".join(f"`{pattern}`" for pattern in key.split())
        shown += f" ({', '.join(dict.fromkeys(endings))})" if endings else ""
        yield f"| {_ranges(sorted(columns))} | {shown} | {meaning} |"
    if left:
        raise ValueError(f"{source}: say what these mean: {' '.join(left.values())}")


def _ranges(numbers: list[int]) -> str:
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
