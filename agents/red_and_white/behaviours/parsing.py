"""The behaviours of Red & White, in words. docs/designers/guide.md lists them."""

import re
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from petrograd.agents.behaviours.hooks import FORBIDDEN, FORCED
from petrograd.agents.behaviours.parsing import parse_behaviour, without_the
from petrograd.agents.red_and_white.behaviours.constraints import LIMITS
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.names import Names, normalized, unknown_name
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.field_types import SIDES, TYPES
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

Pieces = list[int]
Handler = Callable[..., None]

_EXAMPLES = (
    'it as "Red never charges", "White cavalry charges whenever it can", "Maxims never fire", '
    '"Red keeps its distance" or "White makes for Water tower"'
)


def read_behaviours(setup: Setup, texts: Iterable[str]) -> Array:
    limits = np.zeros(1, LIMITS)
    for text in texts:
        parse_behaviour(text, partial(_pieces, setup), _HANDLERS, _EXAMPLES, limits[0], setup)
    return limits


def _pieces(setup: Setup, name: str) -> Pieces:
    """A side, a piece, a type of unit, or one side's units of a type."""
    piece_names, bare = PieceNames(setup.document), without_the(name)
    profile = setup.rules[0].profiles[: len(piece_names)]
    first, _, rest = re.sub(r"['\u2019]s\b", "", bare).partition(" ")
    if normalized(bare) in ("everyone", "bothsides"):
        return list(range(len(piece_names)))
    if bare in SIDES:
        chosen = profile["side"] == SIDES.index(bare)
    elif name in piece_names or bare in piece_names:
        return [piece_names.index(name if name in piece_names else bare)]
    elif bare in TYPES:
        chosen = profile["type"] == TYPES.index(bare)
    elif first in SIDES and rest in TYPES:
        chosen = (profile["side"] == SIDES.index(first)) & (profile["type"] == TYPES.index(rest))
    else:
        raise InputError(
            unknown_name("side, unit or type", bare, k.SIDES + piece_names.names + k.TYPES)
        )
    if not chosen.any():
        raise InputError(f"this scenario has no {bare}")
    pieces: Pieces = np.flatnonzero(chosen).tolist()
    return pieces


def _orders(rank: int, *orders: int) -> Handler:
    def handler(limits: Record, setup: Setup, pieces: Pieces) -> None:
        limits.orders[np.ix_(pieces, orders)] = rank

    return handler


def _targets(rank: int) -> Handler:
    def handler(limits: Record, setup: Setup, pieces: Pieces, name: str) -> None:
        limits.targets[np.ix_(pieces, _pieces(setup, name))] = rank

    return handler


def _objective(rank: int) -> Handler:
    def handler(limits: Record, setup: Setup, pieces: Pieces, name: str) -> None:
        names = Names("objective", setup.document.get("objectives", {}))
        limits.objectives[pieces, names.index(name if name in names else without_the(name))] = rank

    return handler


def _closing(rank: int) -> Handler:
    def handler(limits: Record, setup: Setup, pieces: Pieces) -> None:
        limits.closing[pieces] = rank

    return handler


_EAGERLY = "(?:always {0}s?|{0}s? whenever (?:it|they) can)"
_HANDLERS: dict[str, Handler] = {
    r"never charges?": _orders(FORBIDDEN, k.CHARGE),
    _EAGERLY.format("charge"): _orders(FORCED, k.CHARGE),
    r"never bombards?": _orders(FORBIDDEN, k.BOMBARD),
    _EAGERLY.format("bombard"): _orders(FORCED, k.BOMBARD),
    r"never withdraws?": _orders(FORBIDDEN, k.WITHDRAW),
    _EAGERLY.format("withdraw"): _orders(FORCED, k.WITHDRAW),
    r"never (?:fire|shoot)s?|holds? (?:its |their )?fire": _orders(
        FORBIDDEN, k.SHOOT, k.SHELL, k.BOMBARD
    ),
    _EAGERLY.format("fire"): _orders(FORCED, k.SHOOT, k.SHELL),
    r"never fires? indirectly": _orders(FORBIDDEN, k.SHELL),
    r"never moves?|stands? still": _orders(
        FORBIDDEN, k.MOVE, k.FOLLOW, k.PUSH, k.EXIT, k.CHARGE, k.BOARD, k.LAND
    ),
    r"never mounts?": _orders(FORBIDDEN, k.MOUNT),
    r"never dismounts?": _orders(FORBIDDEN, k.DISMOUNT),
    r"never boards?": _orders(FORBIDDEN, k.BOARD),
    r"never (?:exits?|leaves? the table)": _orders(FORBIDDEN, k.EXIT),
    r"keeps? (?:its|their) distance|never advances?": _closing(FORBIDDEN),
    r"always advances?|closes? with the enemy": _closing(FORCED),
    r"never (?:fire|shoot)s? at (.+)": _targets(FORBIDDEN),
    r"(?:fire|shoot)s? first at (.+)": _targets(FORCED),
    r"(?:stays? away from|avoids?) (.+)": _objective(FORBIDDEN),
    r"(?:makes? for|march(?:es)? on) (.+)": _objective(FORCED),
}
