"""Reading a file that a player hands in."""

import json

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import MAX_FILE_BYTES, parse_document
from petrograd.envs.core.io.recording import FORMAT, MAX_BYTES
from petrograd.envs.core.spec import Document


def read(data: bytes) -> Document:
    """The table in a record, a save or a scenario, with only such values as JSON has."""
    limit = MAX_BYTES if FORMAT.encode() in data else MAX_FILE_BYTES
    document = parse_document(data, "the file", limit)
    try:
        text = json.dumps(document, default=str, allow_nan=False)  # TOML has dates, nan and inf
    except ValueError:
        raise InputError("the file: nan or inf is not a number") from None
    return dict(json.loads(text))
