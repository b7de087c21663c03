"""What a turn's orders lead to, over many throws of the dice."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from petrograd.agents.advice import DICE, Futures, futures
from petrograd.agents.registry import make_agent
from petrograd.agents.search.hooks import restart_dice
from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.game import Game
from petrograd.web.presenter import Presenter
from petrograd.web.teaching import Gain

_CLEAR = 2  # times in 10, by which two futures must differ to be worth a word


class Order(NamedTuple):
    moment: list[int]
    text: str


class Playout:
    """A seat gives its orders where they fit. `ppo` decides for the others, and gives all answers.

    Where it has no order the seat passes or, unless it `passes`, leaves that to `ppo` too.
    """

    def __init__(self, presenter: Presenter, start: Game, seat: str, passes: bool = True) -> None:
        self._presenter, self._start, self._seat, self._passes = presenter, start, seat, passes
        self._turn, self._policy = presenter.moment(start)[0], make_agent("ppo", start.name, 0)

    def futures(self, orders: Sequence[Order], until: int) -> Futures:
        """Each sample meets the dice that the same rollout of `advice.futures` meets."""
        game, left = self._up_to_the_dice(deque(orders))
        ends = [self._finished(game.copy(), left.copy(), seed) for seed in DICE.tolist()]
        return futures(ends, until)

    def _goes_on(self, game: Game) -> bool:
        return not game.over and self._presenter.moment(game)[0] == self._turn

    def _up_to_the_dice(self, left: deque[Order]) -> tuple[Game, deque[Order]]:
        game = self._start
        while self._goes_on(game):
            after, rest = game.copy(), left.copy()
            self._decide(after, rest)
            if after.journal_mark()[1] != game.journal_mark()[1]:
                break
            game, left = after, rest
        return game, left

    def _finished(self, game: Game, left: deque[Order], seed: int) -> Game:
        last = None
        while self._goes_on(game):
            if (moment := game.spec.engine.moment(game.state)) != last:
                restart_dice(game.state, seed, last := moment)
            self._decide(game, left)
        return game

    def _decide(self, game: Game, left: deque[Order]) -> None:
        presenter, now = self._presenter, self._presenter.moment(game)
        while left and left[0].moment < now:
            left.popleft()
        is_due = bool(left) and left[0].moment == now
        is_own = presenter.seat(game) == self._seat and not presenter.coaching.is_answer(game)
        if not (is_own and (is_due or self._passes)):
            return game.step(self._policy.choose(game))
        try:
            game.order(left.popleft().text if is_due else presenter.coaching.closing_order)
        except IllegalOrder:
            if not is_due:  # the rules demand a move
                game.step(self._policy.choose(game))


class Difference(NamedTuple):
    """Something that happens more often after one way of playing than after another."""

    gain: Gain
    better: int  # times in 10
    worse: int


def differences(
    presenter: Presenter, start: Game, side: str, better: Futures, worse: Futures
) -> list[Difference]:
    """Those that speak for `better` in the eyes of `side`, the weightiest first."""
    tallies = [
        Counter(gain for end in each.positions for gain in presenter.coaching.gains(start, end))
        for each in (better, worse)
    ]
    found = [
        Difference(gain, *(round(10 * tally[gain] / len(DICE)) for tally in tallies))
        for gain in sorted(tallies[0] | tallies[1])
    ]

    def lead(each: Difference) -> int:
        return (each.better - each.worse) * (1 if each.gain.side == side else -1)

    clear = (each for each in found if lead(each) >= _CLEAR)
    return sorted(clear, key=lambda each: -lead(each) * each.gain.weight)


def chance_of(side: str, found: Futures) -> float:
    first = float(found.chances.mean())
    return first if side == found.positions[0].spec.sides[0] else 1 - first


def times_in_ten(count: int) -> str:
    return {0: "hardly ever", 1: "once in 10", 10: "almost always"}.get(
        count, f"{count} times in 10"
    )
