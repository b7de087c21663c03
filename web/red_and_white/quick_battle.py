"""The lobby's quick battle."""

from typing import Annotated, Literal

from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.names import unknown_name
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white.scenario.points import cost
from petrograd.envs.red_and_white.scenario.quick_battle import MOST_UNITS, UNITS, quick_battle
from petrograd.envs.red_and_white.scenario.tables import EDITION, house_tables


class _Wanted(Form):
    side: Literal["red", "white"]
    units: list[tuple[str, Annotated[int, Field(ge=0, le=MOST_UNITS)]]]
    seed: int


def collection(_: Document) -> Document:
    tables = house_tables(EDITION)
    return {"points": {name: cost([UNITS[name]], tables) for name in UNITS}, "most": MOST_UNITS}


def scenario(arguments: Document) -> Document:
    wanted = validated(_Wanted, arguments)
    for name in dict(wanted.units).keys() - UNITS.keys():
        raise InputError(unknown_name("unit", name[:80], UNITS))
    return quick_battle(wanted.side, dict(wanted.units), wanted.seed)
