"""Reading a file that a player hands in."""

import json
import math
import tempfile
from pathlib import Path

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import read_document
from petrograd.envs.core.recording import FORMAT, MAX_BYTES
from petrograd.envs.core.spec import Document


def read(data: bytes, scratch: Path) -> Document:
    """The table in a record, a save or a scenario. It may pass through the folder `scratch`."""
    if FORMAT.encode() in data[:200]:
        return parse(data)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        (path := Path(folder, "file")).write_bytes(data)
        try:
            document = read_document(path)
        except InputError as error:
            raise InputError(str(error).replace(f"{path}:", "the file:")) from None
    return parse(json.dumps(document, default=str).encode())  # TOML has dates, nan and inf


def parse(data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES:,} bytes")
    try:
        document = json.loads(data, parse_constant=_finite, parse_float=_finite)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the file is not valid JSON: {error}") from None
    if not isinstance(document, dict):
        raise InputError("the file holds no table of keys and values")
    return document


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text:.20} is not a number")
    return number
