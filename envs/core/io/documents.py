"""Reading users' files, and wording what is wrong with them."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import webencodings
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from petrograd.envs.core.errors import InputError, MissingKey, NoEffect, UnknownKey
from petrograd.envs.core.io.atomic_io import MAX_STORED_BYTES, check_format, check_version
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.io.syntax import parse
from petrograd.envs.core.names import Names, quoted

MAX_FILE_BYTES = 4_000_000

_SOURCE = ContextVar("source", default="")
_GATHERED = ContextVar[list[InputError] | None]("gathered", default=None)

Model = TypeVar("Model", bound=BaseModel)

# The start of pydantic's name for an error -> what was expected.
_EXPECTED = {
    "int_parsing_size": "a smaller number",
    "int_": "a whole number",
    "float_": "a number",
    "finite_": "a finite number",
    "bool_": "true or false",
    "string_type": "text in quotes",
    "string_too_long": "at most {max_length:,} characters",
    "list_type": "a list in [brackets]",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
    "too_long": "at most {max_length:,} entries",
    "too_short": "at least {min_length:,} entries",
    "greater_than_equal": "at least {ge:,}",
    "greater_than": "more than {gt:,}",
    "less_than_equal": "at most {le:,}",
    "less_than": "less than {lt:,}",
}


@contextmanager
def error_context(place: object) -> Iterator[None]:
    """Put a file's name, or a key, before the message of any refusal."""
    try:
        yield
    except InputError as error:
        raise error.within(place) from None


@contextmanager
def warning_source(source: object) -> Iterator[None]:
    """Within this, `warn_no_effect` speaks up: a person typed what is being read."""
    token = _SOURCE.set(str(source))
    try:
        yield
    finally:
        _SOURCE.reset(token)


def warn_no_effect(key: str, reason: str) -> None:
    """Warn of a valid key that another overrides. A sweep may well pass through such a point."""
    warn(NoEffect(reason, [key]))


def warn(problem: InputError) -> None:
    """Tell whoever typed it of something that is valid, but can hardly be meant."""
    if (gathered := _GATHERED.get()) is not None:
        gathered.append(problem)
    elif source := _SOURCE.get():
        warn_once(f"{source}: {problem}")


@contextmanager
def gathering_warnings() -> Iterator[list[InputError]]:
    """Within this, warnings go to a list and not to the log."""
    token = _GATHERED.set(gathered := list[InputError]())
    try:
        yield gathered
    finally:
        _GATHERED.reset(token)


def log_warning(message: str) -> None:
    logging.getLogger("petrograd").warning("Warning: %s", message)


warn_once = lru_cache(maxsize=1000)(log_warning)


def read_document(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> dict[str, Any]:
    """The table that a TOML or JSON file holds."""
    return parse_document(read_bytes(path, limit), str(path), limit)


def read_stored(path: Path, name: str, version: int) -> dict[str, Any]:
    """A JSON file that we wrote, in the format `name`, of this version or an earlier one."""
    document = read_document(path, MAX_STORED_BYTES)
    with error_context(path):
        check_format(document, name, version)
    return document


def read_bytes(path: str | os.PathLike[str], limit: int) -> bytes:
    """A file's contents, up to one byte past the limit."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path!s:.300}: {error.strerror}") from None
    except ValueError:
        raise InputError(f"{quoted(str(path))}: no file can have this name") from None


def parse_document(data: bytes, name: str, limit: int = MAX_FILE_BYTES) -> dict[str, Any]:
    """The table in the bytes of the file `name`."""
    with error_context(name):
        if len(data) > limit:
            raise InputError(f"larger than the limit of {limit:,} bytes")
        text = decoded(data)
        is_json = name.lower().endswith(".json") or text.lstrip().startswith("{")
        document = parse(text, is_json) if text.strip() else None
        if not isinstance(document, dict) or not document:
            raise InputError("holds no table of keys and values")
        return document


def decoded(data: bytes) -> str:
    """UTF-8, or what a byte-order mark says. An 8-bit file does not say which letters it means."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        text = error.object[: error.start].decode(error.encoding) + "\0"
    # No text holds a NUL, so it marks the first thing that could not be read.
    text, unread, _ = text.replace("\r\n", "\n").replace("\r", "\n").partition("\0")
    if unread:
        line = text.count("\n") + 1
        raise InputError(f"line {line} is not UTF-8 text; save the file as UTF-8")
    return text


def pop_key(table: dict[Any, Any], key: str) -> list[Any]:
    """Remove `key` from a table, in every spelling, and give its values."""
    names = Names("key", [key])
    return [table.pop(spelling) for spelling in list(table) if spelling in names]


def pop_version(document: dict[str, Any]) -> None:
    """Check and remove the `version` that a typed file may give."""
    for version in pop_key(document, "version"):
        check_version(1 if str(version).strip() in ("1", "1.0") else version, 1)


def validated(model: type[Model], document: Any, context: Any = None) -> Model:
    """`document` as a `model`, or one message that names the first wrong key."""
    try:
        return model.model_validate(document, context=context)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    # A list's entries count from 1, as they do in a dotted key.
    parts = (part + 1 if isinstance(part, int) else part for part in first["loc"])
    key = [part for part in parts if part != "[key]"]
    if first["type"] == "missing":
        if isinstance(first["loc"][-1], int):
            raise InputError("the list is too short", key)
        raise MissingKey("this key is missing", key)
    raised = first.get("ctx", {}).get("error")
    if not isinstance(raised, UnknownKey):
        raise InputError(_cause(first), key)
    reason = raised.reason
    if issubclass(model, Form) and raised.name in model.key_names():
        reason += f" (or move {quoted(raised.name)} out of this table, to the top of the file)"
    raise UnknownKey(reason, raised.name, key)


def _cause(error: ErrorDetails) -> str:
    kind, message = error["type"], error["msg"]
    if kind == "value_error":
        return str(error["ctx"]["error"])
    for start, expected in _EXPECTED.items():
        if kind.startswith(start):
            message = f"Expected {expected.format(**error.get('ctx', {}))}"
            break
    found = error.get("ctx", {}).get("actual_length") or error["input"]
    return f"{message[0].lower()}{message[1:]}, not {quoted(found)}"
