"""What happened in games of Red & White, as sums and in words."""

import math
from collections import Counter
from typing import Any

from petrograd.agents.behaviours.stats import PlayStats, largest, mean, means
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.core.wording import join_words
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames

SIDES = ("Red", "White")
NEAR = 12.0  # inches: an enemy this near to an objective disputes it

_CELL = 3  # inches


class _JournalReader:
    """Follows the pieces through a game's journal. A loss is put down to the last attacker."""

    def __init__(self, setup: Setup) -> None:
        r, g = setup.rules[0], setup.state[0]
        pieces, profile = g.pieces[: r.units_from[2]], r.profiles[: r.units_from[2]]
        self.stats: PlayStats = Counter()
        self.sides, self.bases = profile["side"].tolist(), profile["base"].tolist()
        self.spots = list(zip(pieces["x"].tolist(), pieces["y"].tolist(), strict=True))
        self.present = {u for u, place in enumerate(pieces["place"]) if place == k.ON_TABLE}
        self.objectives = [(goal.x, goal.y) for goal in r.objectives[: r.n_objectives]]
        self.turn = int(g.round)
        self.foes: dict[int, int] = {}
        for u in self.present:
            self._approach(u)

    def see(self, kind: int, who: int, where: int, what: int, amount: int) -> None:
        if kind == events.PHASE:
            self.turn, self.foes = amount, {}
        elif kind == events.BOMBARDS:
            self.stats["bombardments", who] += 1
        elif kind == events.ATTACHES:
            self.stats["leaders joined", self.sides[where]] += 1
        elif kind == events.TAKES:
            self._take(who, where)
        elif 0 <= who < len(self.sides):
            self._see_unit(kind, who, where, what, amount)

    def _see_unit(self, kind: int, u: int, where: int, what: int, amount: int) -> None:
        if kind == events.MOVED:
            self.spots[u] = where / 100, what / 100
        if kind in (events.MOVED, events.ARRIVES):
            self.present.add(u)
            self._approach(u)
        elif kind in (events.ELIMINATED, events.EXITS):
            self.present.discard(u)
        elif kind == events.FIRES:
            self.foes = {where: u}
        elif kind == events.MELEE:
            self.foes = {where: u, u: where}
            self.stats["charges", self.sides[u]] += 1
        elif kind == events.LOSES:
            x, y = self.spots[u]
            self.stats["lost", int(x // _CELL), int(y // _CELL)] += amount
            if u in self.foes:  # in hundredths of a unit, so that sums are exact in any order
                self.stats["dealt", self.foes[u]] += 100 * amount // self.bases[u]

    def _approach(self, u: int) -> None:
        for n, objective in enumerate(self.objectives):
            if math.dist(self.spots[u], objective) <= NEAR:
                self.stats["neared", self.sides[u], n] = 1

    def _take(self, side: int, n: int) -> None:
        if self.stats["took", 0, n] or self.stats["took", 1, n]:
            return
        enemies = (self.spots[u] for u in self.present if self.sides[u] != side)
        disputed = any(math.dist(spot, self.objectives[n]) <= NEAR for spot in enemies)
        self.stats.update({("took", side, n): 1, ("took in", side, n): self.turn})
        self.stats["walked into", side, n] += not disputed


def game_stats(setup: Setup, journal: Array, g: Record) -> PlayStats:
    reader = _JournalReader(setup)
    for *event, _ in journal.tolist():
        reader.see(*event)
    stats, ending = reader.stats, "stopped by the round cap"
    if g.over:
        winner = "a draw" if g.winner == NO_WINNER else f"{SIDES[g.winner]} wins"
        ending = f"{winner} by {k.ENDINGS[g.ending]}"
        stats["ended by", int(g.ending)] += 1
        stats["won", int(g.winner), int(g.ending)] += 1
    stats.update(("held", int(g.holders[n]), n) for n in range(len(reader.objectives)))
    stats["ending", ending] += 1
    return stats


def chart_data(setup: Setup, stats: PlayStats) -> dict[str, Any]:
    places = [
        {"name": "", "x": _CELL * (i + 0.5), "y": _CELL * (j + 0.5), "losses": stands}
        for (i, j), stands in sorted(means(stats, "lost").items())
    ]
    return {"purchases": {}, "map": {"places": places}, "events": {}}


def damage(setup: Setup, stats: PlayStats, side: int) -> dict[int, float]:
    """Each unit's share of the losses that its side inflicts."""
    r = setup.rules[0]
    dealt = {u: stats["dealt", u] for u in range(r.units_from[side], r.units_from[side + 1])}
    return {u: amount / (sum(dealt.values()) or 1) for u, amount in dealt.items()}


def describe(setup: Setup, stats: PlayStats, side: int) -> list[str]:
    piece_names, shares, sentences = PieceNames(setup.document), damage(setup, stats, side), []
    if killers := [f"{piece_names[u]} ({shares[u]:.0%})" for u in largest(shares, 3)]:
        sentences.append(f"Its deadliest units are {join_words(killers)}.")
    taken = [
        f"{name} in {share:.0%} of games, about turn {mean(stats, 'took in', side, n) / share:.0f}"
        for n, name in enumerate(setup.document.get("objectives", {}))
        if (share := mean(stats, "took", side, n)) >= 0.1
    ]
    if taken:
        sentences.append(f"It takes {'; and '.join(taken)}.")
    for key, verb in (("charges", "charges home"), ("bombardments", "bombards")):
        if (times := mean(stats, key, side)) >= 0.1:
            sentences.append(f"It {verb} {times:.1f} times a game.")
    wins = means(stats, "won", side)
    if ways := [f"by {k.ENDINGS[way]} in {wins[way,]:.0%}" for (way,) in largest(wins, 2)]:
        sentences.append(f"It wins {join_words(ways)} of games.")
    return sentences
