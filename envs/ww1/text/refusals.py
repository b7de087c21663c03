"""A refused order in words, with what the rules would allow in its place."""

import numpy as np

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import UNLIMITED, Act
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.rules.deployment import room_in
from petrograd.envs.ww1.text.descriptions import awaited, kind_title, units_in_words

_WHILE_NEUTRAL = (no.STILL_NEUTRAL, no.NEUTRAL_STAYS_HOME, no.NEUTRAL_NO_CARGO)


def refused(g: Record, r: Record, refusal: int, order: Record | None = None) -> IllegalOrder:
    rule, reason = no.REASONS[refusal]
    if refusal == no.WRONG_TIME:
        return IllegalOrder(f"{reason}: {awaited(g)}", rule)
    allowed = None if order is None else _allowed(g, r, refusal, order)
    return IllegalOrder(f"{reason}; {allowed}" if allowed else reason, rule)


def _allowed(g: Record, r: Record, refusal: int, order: Record) -> str | None:
    power, kinds = g.power, np.flatnonzero(order.units).tolist()
    if refusal in _WHILE_NEUTRAL and r.entry_round[power] < UNLIMITED:
        return f"it joins the war by round {r.entry_round[power]}"
    match refusal:
        case no.NOT_YET_ON_SALE:
            kind = max(kinds, key=lambda kind: r.first_round[power, kind])
            return f"{kind_title(r, kind, 2)} are on sale from round {r.first_round[power, kind]}"
        case no.TOO_DEAR:
            return f"it costs {r.cost[power] @ order.units} IPCs, of {g.treasury[power]} in hand"
        case no.BID_TOO_SMALL:
            return f"the bid has {g.bid[g.side]} left"
        case no.NO_SUCH_UNITS if order.act == Act.MARCH:
            return f"it has {units_in_words(r, g.units[power, order.place]) or 'none'}"
        case no.ALREADY_MOVED | no.HAS_OFFLOADED:
            return "they can move again in the next turn"
        case no.TOO_FAR:
            near = r.lands[order.place, : r.n_lands[order.place]]
            return f"{PLACES[order.place]} borders {', '.join(PLACES[t] for t in near) or 'none'}"
        case no.OUT_OF_RANGE:
            return f"their move is {max(r.move[kinds])}"
        case no.NO_ROUTE if order.ship >= 0:
            return f"its move is {r.move[g.ships[order.ship].kind]}"
        case no.NOT_A_BUILD_SITE:
            sites = r.build_sites[power, : r.n_build_sites[power]]
            return f"those are {' and '.join(PLACES[site] for site in sites)}"
        case no.BUILD_SITE_FULL:
            return f"it has room for {room_in(g, r, order.target)} more"
    return None
