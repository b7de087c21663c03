from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled, entry
from petrograd.envs.core.jit.structs import record
from petrograd.envs.core.journal import log_event
from petrograd.envs.core.spec import HEADER, NO_WINNER, whole_record

MAX_RAIDS = 4
STATE = record(
    *HEADER,
    ("loot", "i4", (2,)),
    ("prize", "i4", (MAX_RAIDS,)),
    ("difficulty", "i4", (MAX_RAIDS,)),
    ("jackpot", "?"),
)
RULES = record(("goal", "i4"))
WHOLE = whole_record(MAX_RAIDS, ("board", "f4", (2, 1)))


@compiled
def _deal(g):
    g.n_candidates = roll(g.dice, MAX_RAIDS)
    for raid in range(MAX_RAIDS):
        g.prize[raid], g.difficulty[raid] = roll(g.dice, 6), roll(g.dice, 6)


@entry
def begin(g, r):
    g.round, g.winner = 1, NO_WINNER
    _deal(g)


@entry
def play(g, r, action):
    won = g.prize[action] if roll(g.dice, 6) >= g.difficulty[action] else 0
    g.loot[g.side] += won
    g.jackpot |= won == 6 and g.difficulty[action] == 6
    log_event(g, 0, g.side, 0, 0, won)
    if g.loot[g.side] >= r.goal:
        g.over, g.winner, g.n_candidates = True, g.side, 0
        return
    g.round += g.side
    g.side = 1 - g.side
    _deal(g)


@entry
def observe(g, r, side, summary, candidates):
    summary[0] = min(1, g.loot[side] / r.goal)
    summary[1] = min(1, g.loot[1 - side] / r.goal)
    for raid in range(g.n_candidates):
        candidates[raid, 0] = g.prize[raid] / 6
        candidates[raid, 1] = g.difficulty[raid] / 6


@entry
def observe_details(g, r, side, summary, candidates):
    pass


@entry
def observe_board(g, r, side, whole, anew):
    whole.targets.fill(-1)
    for row in range(2):
        whole.board[row, 0] = min(1, g.loot[side ^ row] / r.goal)


@entry
def advantage(g, r):
    return (min(g.loot[0], r.goal) - min(g.loot[1], r.goal)) / r.goal


@compiled
def turn_number(g):
    return int(g.round) * 2 + int(g.side)


@compiled
def moment(g):
    return (turn_number(g) * 256 + int(g.side)) * 256 + int(g.side)
