"""Whether an agent of 1914 plays with good sense, as JSON for docs/results.md.

`puzzles` is the share of generated positions that it solves. `habits` counts, in games against
itself on `standard`, the moves that a player would find foolish. Neither reads the assessments.
"""

import argparse
import json
from collections import Counter
from itertools import islice

import numpy as np

from petrograd.agents.registry import make_agent
from petrograd.agents.scores import interval
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.registry import new_game
from petrograd.envs.ww1.board import KINDS, PLACES
from petrograd.envs.ww1.constants import N_POWERS, N_TERRITORIES, Act
from petrograd.evaluation.puzzles.generator import puzzles
from petrograd.evaluation.puzzles.solving import chance_to_fall, is_solved

SEED = 1917  # used by nothing that trains, tunes or selects
OPENING_ARMY = 3  # units; a smaller attack makes no new opening


def solve(agent, count):
    solved, kinds = Counter(), Counter()
    for number, puzzle in enumerate(islice(puzzles(SEED), count)):
        kinds[puzzle.kind] += 1
        solved[puzzle.kind] += is_solved(puzzle, agent, number)
    return {
        "games": count,
        "score": solved.total() / count,
        "interval": interval(solved.total() / count, count),
        "by_kind": {kind: solved[kind] / kinds[kind] for kind in kinds},
    }


class Habits:
    """Watches the orders of games, turn by turn."""

    def __init__(self):
        self.counts, self.openings, self.purchases = Counter(), Counter(), Counter()

    def watch(self, agent, seed):
        game = new_game("1914", seed=seed, actions="detailed")
        player, g, idle = make_agent(agent, "1914", seed), game.state, {}
        while not game.over and game.round <= 40:
            power, turn, orders = int(g.power), game.spec.engine.turn_number(g), []
            while not game.over and game.spec.engine.turn_number(g) == turn:
                action = player.choose(game)
                order = g.candidates[action : action + 1].copy()[0]
                if order.act in (Act.MARCH, Act.CONVOY, Act.DISEMBARK, Act.EMBARK, Act.BUY):
                    orders.append((order, is_idle(game, order)))
                    self.counts["worthless landings"] += is_worthless_landing(game, order)
                game.step(action)
            idle[power] = self.note_turn(game, power, turn, orders, idle.get(power, set()))

    def note_turn(self, game, power, turn, orders, idle_before):
        """Returns the turn's moves that were made with no enemy near and no cargo."""
        moves = [(order, idle) for order, idle in orders if order.act != Act.BUY]
        idle = {(int(order.place), int(order.target)) for order, idle in moves if idle}
        loaded = {int(order.target) for order, _ in moves if order.act == Act.EMBARK}
        self.counts["moves"] += len(moves)
        self.counts["moves undone"] += sum(
            (target, place) in idle_before and target not in loaded for place, target in idle
        )
        self.counts["capitals given away"] += gave_away(game, power, [order for order, _ in moves])
        for order in (order for order, _ in orders if order.act == Act.BUY):
            self.purchases.update(dict(zip(KINDS.names, order.units.tolist(), strict=False)))
        if turn == N_POWERS:
            self.openings[opening(game, power, [order for order, _ in moves])] += 1
        return idle


def is_idle(game, order):
    g, r = game.state, game.rules
    if order.act not in (Act.MARCH, Act.CONVOY):
        return False
    cargo = (g.ships["cargo"]["owner"] >= 0).any(1) & (g.ships["berths"] > 0)
    if (cargo & (g.ships["zone"] == order.place))[: g.n_ships].any():
        return False
    near = (r.distance[order.place] <= 2) | (r.distance[order.target] <= 2)
    return not g.force[1 - g.side, near].any()


def is_worthless_landing(game, order):
    """On an island that pays nothing."""
    r, target = game.rules, order.target
    return bool(order.act == Act.DISEMBARK and r.value[target] == 0 == r.n_lands[target])


def gave_away(game, power, moves):
    """Whether a capital of its side will probably fall, and was safe with the units that left."""
    g, r = game.state, game.rules
    for owner in range(N_POWERS):
        capital = int(r.capital[owner])
        gone = sum(order.units for order in moves if order.place == capital)
        if game.over or g.captured[owner] or g.camp[owner] != g.camp[power] or not np.any(gone):
            continue
        stayed = game.copy()
        stayed.state.camp_units[g.camp[power], capital] += gone
        if (
            chance_to_fall(game, capital, power) >= 0.5
            and chance_to_fall(stayed, capital, power) <= 0.1
        ):
            return True
    return False


def opening(game, power, moves):
    """The foreign territories that the first power attacks."""
    sizes, friends = Counter(), np.flatnonzero(game.rules.side == game.rules.side[power])
    for order in moves:
        if order.target < N_TERRITORIES and game.rules.owner[order.target] not in friends:
            sizes[PLACES[order.target]] += int(order.units.sum())
    return ", ".join(sorted(place for place, size in sizes.items() if size >= OPENING_ARMY))


def habits(agent, games):
    found = Habits()
    for number in range(games):
        found.watch(agent, derive_seed(SEED, number))
    return {
        "games": games,
        "each_game": {name: count / games for name, count in found.counts.items()},
        "openings": dict(found.openings.most_common()),
        "purchases": {kind: count / games for kind, count in found.purchases.items()},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("puzzles", "habits"))
    parser.add_argument("agent")
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    measure = solve if arguments.measure == "puzzles" else habits
    print(json.dumps(measure(arguments.agent, arguments.count)))
