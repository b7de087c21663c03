"""Reading a behaviour: who, and then what they do."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from petrograd.envs.core.errors import InputError

Who = TypeVar("Who")

MAX_LENGTH = 200
_NEVER = re.compile(r"^((does|do|must|may|will) not|(doesn|don|won)['\u2019]t|cannot)\b", re.I)


def parse_behaviour(
    text: object,
    subject: Callable[[str], Who],
    handlers: Mapping[str, Callable[..., None]],
    examples: str,
    *context: Any,
) -> None:
    """Call the form that the words fit, with `context`, the subject and the form's groups.

    A name may hold any words, so each place where the subject could end is tried.
    """
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise InputError(f"a behaviour is a text of at most {MAX_LENGTH} characters")
    words, fault = text.strip().rstrip(".").split(), None
    for cut in range(1, len(words)):
        description = _NEVER.sub("never", " ".join(words[cut:]))
        for pattern, handler in handlers.items():
            if match := re.fullmatch(pattern, description, re.IGNORECASE):
                try:
                    handler(*context, subject(" ".join(words[:cut])), *match.groups())
                except InputError as error:
                    fault = fault or error
                else:
                    return
    raise InputError(f"behaviour {text!r}: {fault or f'cannot read it; write {examples}'}")


def without_the(name: str) -> str:
    return re.sub(r"^the\s+", "", name, flags=re.IGNORECASE)


def split_names(names: str) -> list[str]:
    """The names in "a, b or c"."""
    return re.split(r",? (?:and|or|nor) |, ?", names, flags=re.IGNORECASE)
