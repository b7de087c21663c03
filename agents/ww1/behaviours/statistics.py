"""What happened in games of 1914, as sums and in words."""

from collections import Counter
from typing import Any

import numpy as np

from petrograd.agents.behaviours.stats import GAMES_WATCHED, PlayStats, largest, mean, means
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.core.wording import join_words
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import PLACES, kinds_of
from petrograd.envs.ww1.constants import (
    CENTRAL,
    N_KINDS,
    N_TERRITORIES,
    RUSSIA,
    EventKind,
)
from petrograd.envs.ww1.rules.victory import side_income
from petrograd.envs.ww1.text.descriptions import kind_title

SIDES = ("the Central Powers", "the Allies")
POWERS = ("Austria", "Russia", "Germany", "France", "Britain", "the Ottoman Empire", "Italy",
          "the United States")  # fmt: skip


def game_stats(setup: Setup, journal: Array, g: Record) -> PlayStats:
    r, kinds = setup.rules[0], journal["kind"]
    stats: PlayStats = Counter()
    rounds = np.maximum.accumulate(np.where(kinds == EventKind.TURN, journal["amount"], 1))

    def noted(*notes: EventKind) -> list[tuple[int, ...]]:
        """Rows of who, where, what, amount, the round, and where the note before it was."""
        rows = np.flatnonzero(np.isin(kinds, notes))
        columns = [journal[field][rows] for field in ("who", "where", "what", "amount")]
        columns += [rounds[rows], _origins(journal)[rows]]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    sides, costs = r.side.tolist(), r.usual_cost.tolist()
    for power, _, kind, count, when, _ in noted(EventKind.BUY):
        stats["bought", sides[power], kind, when] += count
    for _, place, kind, count, _, _ in noted(EventKind.LOSE):
        stats["lost", place] += count * costs[kind]
    for power, place, _, _, when, _ in noted(EventKind.BATTLE):
        if not stats["attacks", sides[power], place]:
            stats["attacked", sides[power], place] += 1
            stats["first attack", sides[power], place] += when
        stats["attacks", sides[power], place] += 1
    for power, target, kind, count, _, origin in noted(
        EventKind.MOVE, EventKind.LOAD, EventKind.OFFLOAD
    ):
        if not r.flies[kind]:
            stats["moved", sides[power], origin, target] += count
    for *_, when, _ in noted(EventKind.ARMISTICE):
        stats["revolution", when] += 1
        stats["revolution", "winner", int(g.winner) if g.over else NO_WINNER] += 1
    stats["raids",] += len(noted(EventKind.SUBMARINE_WARFARE))
    _add_ending(stats, g, r)
    return stats


def _origins(journal: Array) -> Array:
    marks = np.where(journal["kind"] == EventKind.MOVE_FROM, np.arange(len(journal)), 0)
    origins: Array = journal["where"][np.maximum.accumulate(marks)]
    return origins


def _add_ending(stats: PlayStats, g: Record, r: Record) -> None:
    side, ending = int(g.winner), "stopped by the round cap"
    if g.over:
        ours = (g.control >= 0) & (g.camp[g.control] == side)
        ours[r.capital[RUSSIA]] &= not g.armistice  # R14
        held = np.flatnonzero(ours & (r.goal[side] > 0)).tolist()
        if r.revolution_wins and g.armistice:
            how, ending = "revolution", f"{SIDES[side]} win by the revolution"
        elif len(held) >= r.goals_needed[side] and r.key_goal[side, held].any():
            how, ending = "goals", f"{SIDES[side]} hold {join_words([PLACES[t] for t in held])}"
            stats.update(("won with", side, territory) for territory in held)
            stats.update({("won", side): 1, ("won in", side): int(g.round)})
        elif side != NO_WINNER and side_income(g, side) >= r.income_needed[side]:
            how, ending = "income", f"{SIDES[side]} win by income"
        else:
            how = "limit"
            ending = "the rounds run out" if side == NO_WINNER else f"{SIDES[side]} hold out"
        stats["ended by", how] += 1
    stats["ending", ending] += 1


def revolutions(stats: PlayStats) -> dict[int, int]:
    """How many came in each round."""
    return {key[1]: n for key, n in stats.items() if key[0] == "revolution" and len(key) == 2}


def spending(r: Record, stats: PlayStats, side: int) -> dict[int, float]:
    """Each kind's share of the money that a side spent."""
    spent = np.zeros(N_KINDS)
    for (kind, _), count in sorted(means(stats, "bought", side).items()):
        spent[kind] += count * r.usual_cost[kind]
    return dict(enumerate((spent / (spent.sum() or 1)).tolist()))


def chart_data(setup: Setup, stats: PlayStats) -> dict[str, Any]:
    last = max((key[-1] for key in means(stats, "bought")), default=0)
    purchases = {
        name: {
            kinds_of(setup.rules[0])[kind]: [
                mean(stats, "bought", side, kind, when) for when in range(1, last + 1)
            ]
            for kind in range(N_KINDS)
            if means(stats, "bought", side, kind)
        }
        for side, name in enumerate(board.SIDES.names)
    }
    losses = sorted(means(stats, "lost").items())
    places = [{"name": PLACES[place], "losses": lost} for (place,), lost in losses]
    came, events = revolutions(stats), {}
    if games := sum(came.values()):
        won, drawn = (stats["revolution", "winner", side] for side in (CENTRAL, NO_WINNER))
        by_round = [came.get(when, 0) for when in range(1, max(came) + 1)]
        score = (won + drawn / 2) / games
        events["revolution"] = {"games": games, "by_round": by_round, "score": score}
    return {"purchases": purchases, "map": {"places": places}, "events": events}


def describe(setup: Setup, stats: PlayStats, side: int) -> list[str]:
    r, sentences = setup.rules[0], []
    shares = spending(r, stats, side)
    if bought := [
        f"{shares[k]:.0%} on {kind_title(r, k, 2)}" for k in largest(shares, 4) if shares[k] > 0.02
    ]:
        sentences.append(f"It spends {join_words(bought)}.")
    if fronts := [_front(stats, side, place) for place in most_attacked(stats, side, 3)]:
        sentences.append(f"It attacks most in {join_words(fronts)}.")
    if came := revolutions(stats):
        count = sum(came.values())
        when = sum(when * games for when, games in came.items()) / count
        sentences.append(
            f"The revolution comes in {count / stats[GAMES_WATCHED]:.0%} of its games, "
            f"about round {when:.0f}."
        )
    if wins := stats["won", side]:
        goals = means(stats, "won with", side)
        held = [PLACES[goal] for (goal,) in largest(goals, int(r.goals_needed[side]))]
        when = stats["won in", side] / wins
        sentences.append(f"It wins most often with {join_words(held)}, about round {when:.0f}.")
    return sentences


def most_attacked(stats: PlayStats, side: int, count: int) -> list[int]:
    attacks = means(stats, "attacks", side)
    return largest({place: n for (place,), n in attacks.items() if place < N_TERRITORIES}, count)


def _front(stats: PlayStats, side: int, place: int) -> str:
    first = stats["first attack", side, place] / stats["attacked", side, place]
    return f"{PLACES[place]} (from round {first:.0f})"
