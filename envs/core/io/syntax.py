"""TOML and JSON as people type them, and as word processors change them."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.names import quoted

MAX_DEPTH = 32
MAX_DIGITS = 80
MAX_KEYS = 5_000  # in one table
MAX_TYPED = 500_000  # characters of TOML, or of JSON to mend: both are slow to read

ARROW = re.compile(r"[-=\u2013\u2014]{0,3}>|[\u2192\u21d2]")  # in an order, it reads as "to"

_STRING_OR_COMMENT = r"""(?<!\\)"{3}(?:[^\\]|\\[\s\S])*?"{3,5}|'{3}[\s\S]*?'{3,5}
    |(?<!\\)"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#.*"""
_STRINGS_AND_COMMENTS = re.compile(_STRING_OR_COMMENT, re.VERBOSE)
_PLUS_SIGNS = re.compile(rf"{_STRING_OR_COMMENT}|(?<![\w.+-])(?P<signed>\+\d[\w.+-]*+)", re.VERBOSE)
_TYPOS = re.compile(
    rf"""{_STRING_OR_COMMENT}
    |["\u201c-\u201e](?P<double>[^"\u201c-\u201e\n]*+)["\u201c-\u201e]
    |[\u2018\u2019](?P<single>[^"\u2018\u2019\n]*+)[\u2018\u2019]
    |(?<![\w:+-])(?P<bare>[^\W\d_](?:[^\S\n]*+[\w&-])*+)
    |(?P<space>[^\S\n \t]|[\u200b\ufeff]|^```\w*|//.*|,(?=\s*+[]}}]))
    |(?P<minus>[\u2013\u2212])""",
    re.VERBOSE | re.MULTILINE,
)
_BARE_KEY = re.compile(r"[A-Za-z][A-Za-z0-9_-]*[ \t]*=")
_KEYWORDS = ("true", "false", "inf", "nan", "null")
# tomllib needs time and memory that grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MAX_DEPTH}}}")
_CONTAINERS = (dict, list, tuple)
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep"


def parse(text: str, is_json: bool = False) -> Any:
    """What `text` holds. If it is not valid as it stands, its slips are mended first."""
    typed = len(text) <= MAX_TYPED
    if not (typed or is_json):
        raise InputError(f"larger than the limit of {MAX_TYPED:,} characters of TOML")
    if typed:
        with suppress(json.JSONDecodeError, tomllib.TOMLDecodeError):
            return _parse_strictly(text, is_json)
    try:
        return _parse_strictly(_TYPOS.sub(_mended, text) if typed else text, is_json)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise _syntax_error(text, str(error), "JSON" if is_json else "TOML") from None


def as_valid_toml(text: str) -> str:
    """TOML that `parse` reads, with any slips mended and every comment kept."""
    with suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        return text

    def mended(typo: re.Match[str]) -> str:
        if typo[0].startswith("//"):
            return f"#{typo[0][2:]}"
        return typo[0] if _BARE_KEY.match(text, typo.start()) else _mended(typo)

    return _TYPOS.sub(mended, text)


def _parse_strictly(text: str, is_json: bool) -> Any:
    if (
        not is_json
        and _DEEP_KEY.search(text)
        and _DEEP_KEY.search(_STRINGS_AND_COMMENTS.sub("", text))
    ):
        raise InputError(_TOO_DEEP)
    try:
        value = _JSON.decode(text) if is_json else tomllib.loads(_with_signs_kept(text))
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError as error:
        if type(error) is not ValueError:
            raise
        raise InputError(f"a number has more than {MAX_DIGITS} digits") from None
    check_size(value)
    return value


def _with_signs_kept(text: str) -> str:
    """TOML reads +2 as 2. As text, it reaches the form, which knows if a sign belongs there."""
    if "+" not in text:
        return text
    return _PLUS_SIGNS.sub(lambda match: f'"{match[0]}"' if match["signed"] else match[0], text)


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {quoted(key)} is given twice")
        table[key] = value
    return table


def _no_number(word: str) -> None:
    raise InputError(f"not valid JSON: {word} is not a number")


_JSON = json.JSONDecoder(object_pairs_hook=_table, parse_constant=_no_number)


def _mended(match: re.Match[str]) -> str:
    """Straighten marks, quote bare words, and drop fences, // comments and closing commas."""
    match match.lastgroup:
        case "double" | "single":
            return f'"{match[match.lastgroup]}"'
        case "bare" if match[0] not in _KEYWORDS:
            return f'"{" ".join(match[0].split())}"'
        case "space":
            return " "
        case "minus":
            return "-"
    return match[0]


def _syntax_error(text: str, message: str, language: str) -> InputError:
    """A parser's message, with the line that it means. Mending has moved the columns."""
    lines = text.rstrip().split("\n")
    cause, *place = re.split(r" \(at line (\d+),| \(at end of|: line (\d+) column", message)
    number = min(int(place[0] or place[1] or len(lines)), len(lines))
    if cause.startswith(("Cannot", "Duplicate")):
        cause = "this key or table is given twice"
    cause, line = cause[0].lower() + cause[1:].removesuffix(" at"), lines[number - 1].strip()
    error = InputError(f"{cause:.100}")
    error.args = (f"not valid {language}: line {number}: {error}, in {quoted(line)}",)
    return error


def check_size(value: Any) -> None:
    """Refuse what would overwhelm the code that copies, checks or quotes a user's values."""
    level, largest = [value], 10**MAX_DIGITS
    for _ in range(MAX_DEPTH + 1):
        if any(type(item) is int and abs(item) >= largest for item in level):
            raise InputError(f"a number has more than {MAX_DIGITS} digits")
        tables = {id(item): item for item in level if isinstance(item, _CONTAINERS)}
        if not tables:
            return
        if any(len(table) > MAX_KEYS for table in tables.values() if isinstance(table, dict)):
            raise InputError(f"a table has more than {MAX_KEYS:,} keys")
        level = [
            inner
            for table in tables.values()
            for inner in (table.values() if isinstance(table, dict) else table)
        ]
    raise InputError(_TOO_DEEP)
