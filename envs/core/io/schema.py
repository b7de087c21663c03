"""The tables of users' files, and the kinds of value in them."""

import re
from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import AllowInfNan, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from petrograd.envs.core.errors import UnknownKey
from petrograd.envs.core.names import Names, normalized, quoted

_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True)
_SWITCHES |= dict.fromkeys(("false", "no", "off", "0"), False)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[,\s]\d{3})+")


class Form(BaseModel):
    """A table in a user's file. An unknown key is refused, with the nearest known one."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    key_aliases: ClassVar[Mapping[str, str]] = {}  # what else people call a key -> the key

    @classmethod
    @cache
    def key_names(cls) -> Names:
        keys = (field.alias or name for name, field in cls.model_fields.items())
        return Names("key", keys, cls.key_aliases)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        for key in table if isinstance(table, Mapping) else ():
            if key not in cls.key_names():
                raise UnknownKey(cls._refusal(key), key)
        return cls.key_names().proper_keys(table)

    @classmethod
    def _refusal(cls, key: object) -> str:
        for name, field in cls.model_fields.items():
            inner = field.annotation
            if isinstance(inner, type) and issubclass(inner, Form) and key in inner.key_names():
                proper = inner.key_names().proper(key)
                return f"unknown key {quoted(key)}; did you mean '{name}.{proper}'?"
        return cls.key_names().refusal(key)


def _number(value: Any) -> Any:
    if isinstance(value, bool | np.bool_):
        raise ValueError(f"expected a number, not {str(value).lower()}")
    return value.strip().replace("\N{MINUS SIGN}", "-") if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    value = _number(value)
    if isinstance(value, str) and _THOUSANDS.fullmatch(value):
        return re.sub(r"\D", "", value)
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.000", value):
        raise ValueError(f"{value!r} can be read in two ways; write it without the point")
    return value


def _amount(value: Any) -> Any:
    """Whoever types +2 for an amount means two more, not two."""
    if isinstance(value, str) and value.lstrip().startswith("+"):
        raise ValueError(
            f"{quoted(value)} has a sign, but this key sets the amount and adds nothing; "
            "write the new total"
        )
    return value


def _switch(value: Any) -> bool:
    word = str(value).strip().lower() if isinstance(value, str | np.bool_) else ""
    if isinstance(value, Real) and value in (0, 1):
        return bool(value)
    if word not in _SWITCHES:
        raise ValueError(f"expected true or false, not {quoted(value)}")
    return _SWITCHES[word]


def _none(value: Any) -> Any:
    return None if isinstance(value, str) and normalized(value) in ("none", "null") else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | Mapping) else value


SignedWhole = Annotated[int, BeforeValidator(_whole)]  # 5, +5, 5.0 or " 5 "; never true or 2.5
SignedNumber = Annotated[float, AllowInfNan(False), BeforeValidator(_number)]
Whole = Annotated[SignedWhole, BeforeValidator(_amount)]
Number = Annotated[SignedNumber, BeforeValidator(_amount)]
Switch = Annotated[bool, BeforeValidator(_switch)]
OR_NONE = BeforeValidator(_none)  # TOML has no null, so "none" stands for it
ONE_OR_MORE = BeforeValidator(_listed)  # a list of one needs no brackets


def between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


def one_of(names: Names) -> BeforeValidator:
    return BeforeValidator(names.proper)


def keyed_by(names: Names) -> BeforeValidator:
    return BeforeValidator(names.proper_keys)
