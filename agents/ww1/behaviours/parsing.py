"""The behaviours of 1914, in words. docs/designers/guide.md lists them."""

import re
from collections.abc import Callable, Iterable

import numpy as np

from petrograd.agents.behaviours.hooks import FORBIDDEN, FORCED
from petrograd.agents.behaviours.parsing import parse_behaviour, split_names, without_the
from petrograd.agents.ww1.behaviours.constraints import LIMITS
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.names import normalized, unknown_name
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import KINDS, PLACES, POWERS, SIDES, TERRITORIES
from petrograd.envs.ww1.constants import (
    ARTILLERY,
    BATTLESHIP,
    CENTRAL,
    CRUISER,
    GERMANY,
    INFANTRY,
    N_KINDS,
    N_TERRITORIES,
    NOWHERE,
    SUBMARINE,
    TANK,
)
from petrograd.envs.ww1.text.unit_lists import read_place

Powers = list[int]

_GROUPS = {
    "ships": list(range(SUBMARINE, N_KINDS)),
    "warships": [SUBMARINE, CRUISER, BATTLESHIP],
    "landunits": [INFANTRY, ARTILLERY, TANK],
}
_SHARES = {"aquarter": 0.25, "athird": 1 / 3, "half": 0.5, "twothirds": 2 / 3,
           "threequarters": 0.75, "all": 1.0, "everything": 1.0, "nothing": 0.0}  # fmt: skip
_EXAMPLES = (
    'it as "Germany buys no ships", "the Allies spend half on tanks", "Austria never attacks '
    'Italy", "Germany marches on Paris" or "the Central Powers avoid the revolution"'
)


def read_behaviours(setup: Setup, texts: Iterable[str]) -> Array:
    limits, r = np.zeros(1, LIMITS), setup.rules[0]
    limits["most"], limits["aim"] = 1, NOWHERE
    for text in texts:
        parse_behaviour(text, lambda name: _powers(r, name), _HANDLERS, _EXAMPLES, limits[0], r)
    return limits


def _powers(r: Record, name: str) -> Powers:
    powers: Powers = []
    for item in map(without_the, split_names(name)):
        if normalized(item) in ("everyone", "bothsides"):
            powers += range(len(POWERS))
        elif item in SIDES:
            powers += np.flatnonzero(r.side == SIDES.index(item)).tolist()
        elif item in POWERS:
            powers.append(POWERS.index(item))
        else:
            raise InputError(unknown_name("side or power", item, SIDES.names + POWERS.names))
    return powers


def _kinds(names: str) -> list[int]:
    groups = (_GROUPS.get(normalized(n)) or [KINDS.completed(n)] for n in split_names(names))
    return [kind for group in groups for kind in group]


def _places(r: Record, names: str) -> list[int]:
    """A power stands for its original territories, unless a place has that name."""
    places = []
    for name in map(without_the, split_names(names)):
        if name in POWERS and name not in PLACES:
            places += np.flatnonzero(r.owner == POWERS.index(name)).tolist()
        else:
            places.append(read_place(name))
    return places


def _share(words: str) -> float:
    if normalized(words) in _SHARES:
        return _SHARES[normalized(words)]
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:%|per ?cent)", words)
    if not match or float(match[1]) > 100:
        raise InputError(f"a share is half, a third, a quarter, or 0% to 100%; not {words!r}")
    return float(match[1]) / 100


def _buys_no(limits: Record, r: Record, powers: Powers, kinds: str) -> None:
    cells = np.ix_(powers, _kinds(kinds))
    limits.least[cells] = limits.most[cells] = 0


def _buys_only(limits: Record, r: Record, powers: Powers, kinds: str) -> None:
    chosen = _kinds(kinds)
    limits.least[powers] = limits.most[powers] = 0
    limits.most[np.ix_(powers, chosen)] = 1
    limits.least[np.ix_(powers, chosen)] = 1 / len(chosen)


def _spends(
    limits: Record, r: Record, powers: Powers, bound: str | None, share: str, kinds: str
) -> None:
    chosen, part = _kinds(kinds), _share(share)
    if len(chosen) > 1 and part > 0:
        raise InputError("give a share to one kind of unit at a time")
    cells = np.ix_(powers, chosen)
    if part == 0 or normalized(bound or "") == "atmost":
        limits.most[cells], limits.least[cells] = part, np.minimum(limits.least[cells], part)
    else:
        limits.least[cells], limits.most[cells] = part, 1


def _never_enters(limits: Record, r: Record, powers: Powers, names: str) -> None:
    limits.closed[np.ix_(powers, range(len(PLACES)), _places(r, names))] = True


def _never_leaves(limits: Record, r: Record, powers: Powers, names: str) -> None:
    inside = _places(r, names)
    outside = [place for place in range(len(PLACES)) if place not in inside]
    limits.closed[np.ix_(powers, inside, outside)] = True


def _never_moves(limits: Record, r: Record, powers: Powers, origin: str, target: str) -> None:
    limits.closed[np.ix_(powers, _places(r, origin), _places(r, target))] = True


def _never_crosses(limits: Record, r: Record, powers: Powers, one: str, other: str) -> None:
    _never_moves(limits, r, powers, one, other)
    _never_moves(limits, r, powers, other, one)


def _never_attacks(limits: Record, r: Record, powers: Powers, names: str) -> None:
    limits.spared[np.ix_(powers, _places(r, names))] = True


def _ships_no_troops(limits: Record, r: Record, powers: Powers) -> None:
    limits.closed[powers, :N_TERRITORIES, N_TERRITORIES:] = True


def _marches_on(limits: Record, r: Record, powers: Powers, name: str) -> None:
    limits.aim[powers] = read_place(without_the(name), TERRITORIES)


def _revolution(rank: int) -> Callable[..., None]:
    def handler(limits: Record, r: Record, powers: Powers) -> None:
        limits.revolution[powers] = limits.armistice[powers] = rank

    return handler


def _armistice(rank: int) -> Callable[..., None]:
    def handler(limits: Record, r: Record, powers: Powers) -> None:
        if CENTRAL not in r.side[powers]:
            raise InputError("only the Central Powers answer an armistice (rule R30)")
        limits.armistice[GERMANY] = rank

    return handler


def _raids(rank: int) -> Callable[..., None]:
    def handler(limits: Record, r: Record, powers: Powers) -> None:
        if GERMANY not in powers:
            raise InputError("only Germany declares submarine warfare")
        limits.raids[GERMANY] = rank

    return handler


_REVOLUTION = "(?:the |a )?(?:russian )?revolution"
_WARFARE = "declares? (?:unrestricted )?submarine warfare"
_HANDLERS: dict[str, Callable[..., None]] = {
    r"(?:(?:buy|build)s? no|never (?:buy|build)s?(?: any)?) (.+)": _buys_no,
    r"(?:(?:buy|build)s? (?:only|nothing but)|only (?:buy|build)s?) (.+)": _buys_only,
    r"spends? (at least |at most )?(.+?)(?: (?:of )?(?:its|their) money)? on (.+)": _spends,
    rf"(?:seeks?|provokes?|forces?) {_REVOLUTION}": _revolution(FORCED),
    rf"(?:avoids?|resists?|prevents?|never (?:seek|provoke)s?) {_REVOLUTION}": _revolution(
        FORBIDDEN
    ),
    r"accepts? (?:the |an )?armistice": _armistice(FORCED),
    r"(?:declines?|refuses?|never accepts?) (?:the |an )?armistice": _armistice(FORBIDDEN),
    _WARFARE: _raids(FORCED),
    rf"never {_WARFARE}": _raids(FORBIDDEN),
    r"(?:ships? no|never ships?) troops": _ships_no_troops,
    r"(?:never enters?|stays? out of|avoids?) (.+)": _never_enters,
    r"(?:never leaves?|stays? in) (.+)": _never_leaves,
    r"never (?:moves?|cross(?:es)?) from (.+) (?:to|into) (.+)": _never_moves,
    r"never (?:moves?|cross(?:es)?)(?: the border)? between (.+) and (.+)": _never_crosses,
    r"never (?:attacks?|invades?) (?:in )?(.+)": _never_attacks,
    r"(?:march(?:es)? on|makes? for) (.+)": _marches_on,
}
