"""Suspects among the forces of 1914: unit types, treasuries and bids."""

import math
from collections.abc import Iterator

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Purchase, Suspect, join_words
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.ww1.behaviours.statistics import POWERS, SIDES, spending
from petrograd.agents.ww1.behaviours.suspects.armies import army_suspects
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import kinds_of
from petrograd.envs.ww1.constants import INFANTRY, TRANSPORT
from petrograd.envs.ww1.text.descriptions import kind_title

_NOTICEABLE = 1.25  # below this oddness there is nothing to bring into line
_MAINSTAY, _BOUGHT = 0.25, 0.02  # of the money spent


def unit_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    found = (*_unit_types(setup, stats), *_money(setup), *army_suspects(setup))
    return (suspect for suspect in found if suspect.oddness > _NOTICEABLE)


def purchases(setup: Setup, stats: PlayStats) -> list[Purchase]:
    """A kind that the agents buy of themselves is also tried in the amount that they like."""
    r, found = setup.rules[0], []
    spent = [spending(r, stats, side) for side in range(2)]
    for kind in range(len(kinds_of(r))):
        name = kind_title(r, kind, 2)
        shares, abstains, abstaining = [70, 25], f"buy no {name}", "buys none"
        if kind == INFANTRY:  # every other unit needs some beside it
            shares, abstaining = [100], "spends at most half on it"
            abstains = f"spend at most half on {name}"
        elif not r.is_land_unit[kind]:
            shares = [30, 10]
        uses = {f"{share}% of its money": _by_side(f"spend {share}% on {name}") for share in shares}
        if kind != INFANTRY and max(spent[0][kind], spent[1][kind]) >= _BOUGHT:
            uses.popitem()
            uses["what it likes"] = ("", "")
        costs = {min(1000, math.ceil(r.usual_cost[kind] * times)) for times in (1.5, 2, 3, 4, 6)}
        dearer = {cost: _retyped(setup, kind, {"cost": cost}) for cost in sorted(costs)}
        values = ", ".join(
            f"{key} {_figure(r, key, kind)}" for key in ("cost", "attack", "defence", "move")
        )
        needed = kind == INFANTRY
        found.append(Purchase(name, values, uses, _by_side(abstains), abstaining, dearer, needed))
    return found


def _figure(r: Record, key: str, kind: int) -> int:
    return int(r["usual_cost" if key == "cost" else key][kind])


def _by_side(description: str) -> tuple[str, str]:
    return f"{SIDES[0]} {description}", f"{SIDES[1]} {description}"


def _retyped(setup: Setup, kind: int, values: dict[str, int]) -> Document:
    return dict(merged(setup.document, {"unit_types": {kinds_of(setup.rules[0])[kind]: values}}))


def _unit_types(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    r = setup.rules[0]
    shares = [spending(r, stats, side) for side in range(2)]
    for kind in range(len(kinds_of(r))):
        share = (shares[0][kind] + shares[1][kind]) / 2
        lines = [
            n for n in _out_of_line(r, kind, share >= _MAINSTAY) if n[1] != _figure(r, n[0], kind)
        ]
        # Values that stand out together are repaired together, or each would mask the other.
        odd = [line for line in lines if line[2] >= ODD]
        for group in filter(None, [odd, *([line] for line in lines if line not in odd)]):
            usual = {key: value for key, value, _ in group}
            now = join_words([str(_figure(r, key, kind)) for key in usual])
            then = join_words([str(value) for value in usual.values()])
            yield Suspect(
                "unit types",
                f"the {' with the '.join(usual)} of {kind_title(r, kind, 2)}",
                f"it is {now}, where like units suggest {then}",
                f"at {then}",
                _retyped(setup, kind, usual),
                float(max(oddness for *_, oddness in group)),
            )


def _out_of_line(r: Record, kind: int, mainstay: bool) -> Iterator[tuple[str, int, float]]:
    """A key, the value that the other units of its element suggest, and the oddness."""
    element = np.flatnonzero(r.is_ship[: len(kinds_of(r))] == r.is_ship[kind]).tolist()
    peers = [other for other in element if other not in (kind, TRANSPORT)]
    cost, pips = r.usual_cost[kind], np.maximum(1, r.attack + r.defence)
    rates = r.usual_cost[peers] / pips[peers]
    fair = r.usual_cost[peers].min() if kind == TRANSPORT else rates.min() * pips[kind]
    dearest = int(r.usual_cost[peers].max())
    if kind in (INFANTRY, TRANSPORT):  # these are meant to be the cheapest
        yield "cost", max(1, round(fair)), max(fair / cost, 4 / 3 * cost / dearest)
    elif cost > dearest:  # by a wide margin, since it may be a peer that is too cheap
        yield "cost", dearest, 0.9 * cost / dearest
    else:
        yield "cost", max(1, round(fair)), fair / cost
    for key in ("attack", "defence") if kind != TRANSPORT else ():
        *_, second, best = sorted([0, *r[key][peers].tolist()])
        value = int(r[key][kind])
        usual = second if value <= best and best > second + 1 else best  # it may be the odd one
        yield key, usual, 1 + (abs(value - usual) if mainstay else value - best) / 2
    movers = np.flatnonzero(r.is_land_unit[: len(kinds_of(r))] == r.is_land_unit[kind])
    usual = int(np.median(r.move[movers]))
    yield "move", usual, max(r.move[kind] / usual, usual / r.move[kind])


def _money(setup: Setup) -> Iterator[Suspect]:
    g, r = setup.state[0], setup.rules[0]
    for power, (money, income) in enumerate(
        zip(g.treasury.tolist(), g.income.tolist(), strict=True)
    ):
        poorest = min(income, np.delete(g.treasury, power).min())
        oddness = max(money / max(1, income), poorest / (money + 2))
        yield Suspect(
            "treasuries",
            f"the treasury of {POWERS[power]}",
            f"it starts with {money} IPCs on an income of {income}",
            f"with {income} IPCs",
            merged(setup.document, {"treasury": {board.POWERS[power]: income}}),
            float(oddness),
            int(r.side[power]) ^ (money < income),
        )
    for side, bid in enumerate(g.bid.tolist()):
        usual = max(1, round(np.median(g.income)))
        yield Suspect(
            "treasuries",
            f"the bid of {SIDES[side]}",
            f"it is {bid} IPCs, where the middling power earns {usual} a turn",
            "without it",
            merged(setup.document, {"bid": {board.SIDES[side]: 0}}),
            1 + bid / usual,
            side,
        )
