"""Reading users' files."""

import codecs
import json
import os
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from petrograd.envs.core.errors import InputError

MAX_FILE_BYTES = 4_000_000

Model = TypeVar("Model", bound=BaseModel)


def read_document(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The table that a TOML or JSON file holds."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
    text = _decode(data)
    is_json = Path(path).suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        document = json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: not valid {'JSON' if is_json else 'TOML'}: {error}") from None
    if not isinstance(document, dict) or not document:
        raise InputError(f"{path}: holds no table of keys and values")
    return document


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {key!r} stands twice")
        table[key] = value
    return table


def validated(model: type[Model], document: Any) -> Model:
    """`document` as a `model`, or one message that names the first wrong key."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        # A list's entries count from 1, as they do in a dotted key.
        parts = (part + 1 if isinstance(part, int) else part for part in first["loc"])
        key = ".".join(str(part) for part in parts if part != "[key]")
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] not in ("value_error", "missing", "extra_forbidden"):
            cause = f"{cause[0].lower()}{cause[1:]}, not {first['input']!r:.60}"
        raise InputError(f"{key}: {cause}" if key else cause) from None
