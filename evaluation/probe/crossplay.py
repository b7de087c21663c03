"""The table of scores between two sides' strategies, and its equilibrium."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Document
from petrograd.evaluation.probe.matchups import Matchup, Mix, Sample, Strategy, pure_mix
from petrograd.evaluation.probe.runner import MOST_GAMES, Runner, games_each

_LEAST_WEIGHT = 0.03


def maximin_mix(scores: Array) -> Array:
    """The mix of rows whose worst column is best, by linear programming."""
    from scipy.optimize import linprog  # slow to import, and workers do not need it

    rows, columns = scores.shape
    answer = linprog(
        c=[0] * rows + [-1],  # the last variable is the value
        A_ub=np.column_stack([-scores.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(None, None)],
    )
    return np.asarray(answer.x)[:rows]


class CrossPlay:
    """Rows are the first side's strategies, and scores are its."""

    def __init__(self, runner: Runner, document: Document) -> None:
        self.runner, self.document = runner, document
        self.strategies: tuple[list[Strategy], list[Strategy]] = ([], [])
        self.cells: dict[tuple[Strategy, Strategy], Sample] = {}

    def add(self, rows: Sequence[Strategy], columns: Sequence[Strategy], allowance: float) -> None:
        """Play the new cells. If the budget runs out, the table stays as it was."""
        first, second = [*self.strategies[0], *rows], [*self.strategies[1], *columns]
        self._play([pair for pair in product(first, second) if pair not in self.cells], allowance)
        self.strategies = first, second

    def refine(self, allowance: float) -> None:
        """More games between the strategies that score best against the equilibrium."""
        self._play(list(product(self.best(0, 3), self.best(1, 3))), allowance)

    def _play(self, pairs: list[tuple[Strategy, Strategy]], allowance: float) -> None:
        matchups = [Matchup(self.document, (pure_mix(a), pure_mix(b))) for a, b in pairs]
        samples = self.runner.play(matchups, games_each(allowance, len(pairs), 2, MOST_GAMES // 5))
        for pair, sample in zip(pairs, samples, strict=True):
            self.cells.setdefault(pair, Sample()).add(sample)

    def scores(self, side: int) -> Array:
        """A side's scores, with its strategies as rows.

        A cell with few games leans on its row's and column's means, or luck would set the mix.
        """
        rows, columns = self.strategies
        cells = [[self.cells[row, column] for column in columns] for row in rows]
        raw = np.array([[cell.score() for cell in row] for row in cells])
        games = np.array([[len(cell) for cell in row] for row in cells])
        expected = np.clip(raw.mean(1, keepdims=True) + raw.mean(0) - raw.mean(), 0, 1)
        table: Array = (games * raw + 20 * expected) / (games + 20)
        return 1 - table.T if side else table

    def weights(self, side: int) -> Array:
        scores = self.scores(side)
        # Where a side loses whatever it does, any mix is as good: lean to its best on average.
        weights = maximin_mix(scores + 0.01 * scores.mean(1, keepdims=True))
        weights[weights < min(_LEAST_WEIGHT, weights.max())] = 0
        return np.asarray(weights / weights.sum())

    def mix(self, side: int) -> Mix:
        pairs = zip(self.strategies[side], self.weights(side).tolist(), strict=True)
        return tuple(sorted((pair for pair in pairs if pair[1]), key=lambda pair: -pair[1]))

    def equilibrium(self) -> Matchup:
        return Matchup(self.document, (self.mix(0), self.mix(1)))

    def value(self, side: int) -> float:
        return float(self.weights(side) @ self.scores(side) @ self.weights(1 - side))

    def best(self, side: int, count: int) -> list[Strategy]:
        """By their score against the other side's mix, and then by their own weight."""
        priority = self.scores(side) @ self.weights(1 - side) + 0.02 * self.weights(side)
        return [self.strategies[side][n] for n in np.argsort(-priority, kind="stable")[:count]]

    def reply(self, side: int, strategy: Strategy) -> Strategy:
        """The other side's best answer to one of this side's strategies."""
        row = self.scores(side)[self.strategies[side].index(strategy)]
        return self.strategies[1 - side][int(row.argmin())]
