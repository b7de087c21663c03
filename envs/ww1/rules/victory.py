"""W: victory."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    CENTRAL,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    RUSSIA,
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
def is_victory(r: Record, side: int, held: int, key: int) -> bool:
    """W1, W2: whether so many goals are enough."""
    return bool(held >= r.goals_needed[side] and key > 0)


@compiled
def check_victory(g: Record, r: Record) -> None:
    """W1, W2, W4, V4, H26: a side can win as its enemy's last turn of the round ends."""
    if r.revolution_wins and g.armistice:
        _end_game(g, CENTRAL)  # H21: at the end of Russia's turn
        return
    side, turns_left = enemy_of(r, g.power), 0
    for power in r.turn_order[r.turn_of[g.power] + 1 :]:
        if not (power == RUSSIA and g.armistice):
            if r.side[power] != side:
                return
            turns_left += 1
    held, key = goals_held(g, r, side)
    if is_victory(r, side, held, key) or side_income(g, side) >= r.income_needed[side]:
        _end_game(g, side)
    elif turns_left == 0 and g.round >= r.options.max_rounds:
        _end_game(g, r.holds_out)  # W6, H21


@compiled
def side_income(g: Record, side: int) -> int:
    """H28: the value of all that a side's powers at war control."""
    income = 0
    for power in range(N_POWERS):
        income += int(g.income[power]) * int(g.camp[power] == side)
    return income


@compiled
def _end_game(g: Record, winner: int) -> None:
    g.over, g.winner = True, winner
    log_event(g, EventKind.VICTORY, winner, NOWHERE, 0, 0)
