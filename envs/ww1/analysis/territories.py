"""What each territory is to the rules just now: its status, and what it counts towards."""

import numpy as np

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.ww1.constants import CENTRAL, CONTESTED, N_PLACES, N_TERRITORIES, NOBODY, RUSSIA
from petrograd.envs.ww1.rules.revolution import is_lost
from petrograd.envs.ww1.rules.status import aligned_to, camp_holding, is_unmobilized
from petrograd.envs.ww1.rules.victory import is_prize, is_victory
from petrograd.envs.ww1.scenario.position import controllers


def statuses(g: Record, r: Record) -> list[str]:
    """A word for each territory."""
    words = []
    impassable, shared = r.impassable.tolist(), g.shared.tolist()
    closed = RUSSIA if g.armistice else None  # R9
    for territory, control in enumerate(controllers(g).tolist()):
        if impassable[territory] or shared[territory]:
            words.append("impassable" if impassable[territory] else "shared")
        elif control != NOBODY:
            words.append({CONTESTED: "contested", closed: "closed"}.get(control, "held"))
        elif is_unmobilized(g, r, territory):
            words.append("neutral" if aligned_to(g, r, territory) == NOBODY else "aligned")
        else:
            words.append("unclaimed")
    return words


def goals(g: Record, r: Record, side: int) -> dict[int, bool]:
    """W3: a side's goals that still count, and whether it holds each as the pieces stand."""
    control = controllers(g)
    return {
        goal: bool(control[goal] != CONTESTED and camp_holding(g, goal) == side)
        for goal in np.flatnonzero(r.goal[side]).tolist()
        if is_prize(g, r, goal)
    }


def revolution_territories(g: Record, r: Record) -> tuple[dict[int, bool], list[int]]:
    """Moscow's neighbours, with whether each counts for R2; and the territories that count for R3.

    Any neighbours may be the ones that R5 does not count twice. Here they are the first.
    """
    moscow = r.capital[RUSSIA]
    near = sorted(r.lands[moscow, : r.n_lands[moscow]].tolist())
    neighbours = {territory: camp_holding(g, territory) == CENTRAL for territory in near}
    counted = [moscow, *[t for t in near if neighbours[t]][: r.options.revolution_neighbours]]
    russian = np.flatnonzero(r.owner == RUSSIA).tolist()
    return neighbours, [t for t in russian if t not in counted and is_lost(g, t)]


def can_win_by_goals(opening: Record, r: Record, side: int) -> bool:
    """Whether enough of a side's goals lie where its units could go, by land or in its ships."""
    powers = r.side == side
    passable = np.append(
        r.impassable[:N_TERRITORIES] == 0, np.zeros(N_PLACES - N_TERRITORIES, bool)
    )
    passable[N_TERRITORIES:] = opening.treasury[powers].any() or bool(opening.n_ships)
    reached = opening.units[powers].any(axis=(0, 2))
    reached[r.capital[powers & (opening.treasury + opening.income > 0)]] = True
    while (more := r.adjacent[reached].any(axis=0) & passable & ~reached).any():
        reached |= more
    near = reached[:N_TERRITORIES]
    counts = (int((table[side, :N_TERRITORIES] & near).sum()) for table in (r.goal, r.key_goal))
    return is_victory(r, side, *counts)
