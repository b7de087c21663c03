"""W: victory."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    CENTRAL,
    N_TERRITORIES,
    NOWHERE,
    OTTOMAN,
    RUSSIA,
    USA,
    EventKind,
)
from petrograd.envs.ww1.rules.status import camp_holding, enemy_of


@compiled
def is_prize(g: Record, r: Record, territory: int) -> bool:
    """R14, R15: after the armistice, Moscow counts for neither side."""
    return not (g.armistice and territory == r.capital[RUSSIA])


@compiled
def goals_held(g: Record, r: Record, side: int) -> tuple[int, int]:
    """W3: how many of its goals a side controls, and how many of its key ones."""
    held = key = 0
    for territory in range(N_TERRITORIES):
        if not r.goal[side, territory] or camp_holding(g, territory) != side:
            continue  # Russia is in neither camp after the armistice (R15)
        if is_prize(g, r, territory):
            held += 1
            key += int(r.key_goal[side, territory])
    return held, key


@compiled
def check_victory(g: Record, r: Record) -> None:
    """W1, W2, W4, V4: at the end of the Ottoman turn and of the American one."""
    if r.revolution_wins and g.armistice:
        _end_game(g, CENTRAL)  # H21: at the end of Russia's turn
        return
    if g.power != OTTOMAN and g.power != USA:
        return
    side = enemy_of(r, g.power)
    held, key = goals_held(g, r, side)
    if held >= r.goals_needed[side] and key > 0:
        _end_game(g, side)
    elif g.power == USA and g.round >= r.options.max_rounds:
        _end_game(g, r.holds_out)  # W6, H21


@compiled
def _end_game(g: Record, winner: int) -> None:
    g.over, g.winner = True, winner
    log_event(g, EventKind.VICTORY, winner, NOWHERE, 0, 0)
