"""Changed keys and their values as text, for the sweep and the probe."""

import json
from collections.abc import Mapping
from typing import Any

from petrograd.envs.core.names import normalized

# Besides a scenario's keys, these two can vary.
SCENARIO, BEHAVIOUR = "scenario", "behaviour"
NO_BEHAVIOUR = "none"


def value_text(value: Any) -> str:
    """A value as the user typed it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def setting_text(key: str, value: Any) -> str:
    """`KEY=VALUE` as a label, without the words that say nothing."""
    text = value_text(value)
    if normalized(key) == BEHAVIOUR:
        return "free play" if normalized(text) == NO_BEHAVIOUR else f'"{text}"'
    return f"{key.removeprefix('options.')}={text}"


def key_words(key: str) -> str:
    """Such as `tank cost` or `saves (open, bullet)`, for a heading."""
    first, *rest = key.replace("_", " ").split(".")
    if rest and normalized(first) in ("options", "unittypes"):
        return " ".join(rest)
    if rest and normalized(first) == "tables":
        first, *rest = rest
    return f"{first} ({', '.join(rest)})" if rest else first


def setting_words(key: str, value: Any) -> str:
    """Such as `tank cost 5`, for a sentence."""
    if normalized(key) == BEHAVIOUR:
        return setting_text(key, value)
    return f"{key_words(key)} {value_text(value)}"


def point_words(changes: Mapping[str, Any]) -> str:
    return ", ".join(map(setting_words, changes, changes.values()))


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
