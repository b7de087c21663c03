"""Which units are worth buying: a side that buys one against a side that does not.

Each test is played from both sides, so a game that favours one side cannot pass for a good unit.
"""

from typing import Any, NamedTuple

import numpy as np

from petrograd.agents.behaviours.interface import Purchase
from petrograd.agents.scores import scored
from petrograd.envs.core.wording import capitalized, join_words
from petrograd.evaluation.probe.findings import score_text
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import MOST_GAMES, Runner, games_each

DOMINANT = 0.85  # the buyer's score
_WORTHLESS = 0.42
_FAIR = 0.72  # at a higher cost


class PurchaseTest(NamedTuple):
    purchase: Purchase
    amount: str  # one of the purchase's uses


def try_purchases(runner: Runner, base: Matchup, allowance: float) -> None:
    (baseline,) = runner.play([base], games_each(0.03 * allowance, 1, 10, 100), watched=True)
    assert runner.behaviours.purchases
    purchases = runner.behaviours.purchases(runner.setup(base.document), baseline.stats)
    tests = [PurchaseTest(purchase, amount) for purchase in purchases for amount in purchase.uses]
    screened = _play(
        runner, base, tests, games_each(0.5 * allowance, 2 * len(tests), 6, MOST_GAMES // 10)
    )
    runner.searched["kinds of unit to buy"] += len(purchases)
    for test, metrics in zip(tests, screened, strict=True):
        _record_test(runner, test, metrics)
    best: dict[str, tuple[PurchaseTest, float]] = {}
    for test, metrics in sorted(zip(tests, screened, strict=True), key=lambda d: -d[1]["score"]):
        best.setdefault(test.purchase.name, (test, metrics["score"]))
    strong = [test for test, score in best.values() if score >= DOMINANT - 0.08][:2]
    for test in strong:
        _confirm_dominant(runner, base, test, 0.4 * allowance / len(strong))
    weak = [test for test, score in best.values() if score <= _WORTHLESS]
    _confirm_worthless(runner, base, weak, (0.15 if strong else 0.4) * allowance)


def _play(
    runner: Runner, base: Matchup, tests: list[PurchaseTest], games: int
) -> list[dict[str, Any]]:
    """The buyer's metrics over both sides, with its score as each under `sides`."""
    matchups = [
        base.with_behaviours(purchase.uses[amount][side], purchase.abstains[1 - side])
        for purchase, amount in tests
        for side in range(2)
    ]
    samples = runner.play(matchups, games)
    return [
        scored(np.concatenate([first.scores(0), second.scores(1)]))
        | {"sides": [first.score(0), second.score(1)]}
        for first, second in zip(samples[::2], samples[1::2], strict=True)
    ]


def _record_test(
    runner: Runner, test: PurchaseTest, metrics: dict[str, Any], again: bool = False
) -> None:
    lead = {"difference": metrics["score"] - 0.5, "games": metrics["games"]}
    lead["interval"] = [bound - 0.5 for bound in metrics["interval"]]
    runner.record_test(
        "purchases", f"{capitalized(test.purchase.name)}: {test.amount}{', again' * again}", lead
    )


def _confirm_dominant(runner: Runner, base: Matchup, test: PurchaseTest, allowance: float) -> None:
    purchase, sides = test.purchase, runner.side_names
    (metrics,) = _play(runner, base, [test], games_each(0.5 * allowance, 2, 30, MOST_GAMES // 2))
    _record_test(runner, test, metrics, again=True)
    if metrics["score"] < DOMINANT or metrics["interval"][0] < DOMINANT - 0.07:
        return
    first, second = metrics["sides"]
    text = (
        f"Buying {purchase.name} ({purchase.values}) dominates, and is always worth it: a side "
        f"that spends {test.amount} so scores {score_text(metrics)} "
        f"against a side that {purchase.abstaining}: {first:.2f} as {sides[0]} and {second:.2f} "
        f"as {sides[1]}."
    )
    runner.add_finding("unit", purchase.name, metrics["score"] - 0.5, text)
    games = games_each(0.5 * allowance, 2 * len(purchase.dearer), 15, MOST_GAMES // 5)
    for cost, document in purchase.dearer.items():
        (dearer,) = _play(runner, base.with_scenario(document), [test], games)
        if dearer["score"] <= _FAIR:
            (dearer,) = _play(runner, base.with_scenario(document), [test], games)
            text += f" At a cost of {cost} it scores {score_text(dearer)}."
            runner.findings[-1] = runner.findings[-1]._replace(text=text)
            return


def _confirm_worthless(
    runner: Runner, base: Matchup, tests: list[PurchaseTest], allowance: float
) -> None:
    """Each is tested in the least amount, which does the least harm."""
    tests = [PurchaseTest(kind, list(kind.uses)[-1]) for kind, _ in tests if not kind.needed]
    names, clauses = [], []
    played = _play(runner, base, tests, games_each(allowance, 2 * len(tests), 15, MOST_GAMES // 2))
    for test, metrics in zip(tests, played, strict=True):
        _record_test(runner, test, metrics, again=True)
        purchase = test.purchase
        if metrics["interval"][1] < 0.47:
            names.append(purchase.name)
            spent = f"{test.amount} on {purchase.name}"
            clauses.append(f"{spent} scores {score_text(metrics)}")
    if names:
        text = (
            f"{capitalized(join_words(names))} never proved worth buying: against a side that "
            f"buys none, spending {'; '.join(clauses)}."
        )
        runner.add_finding("worthless", join_words(names), 0.0, text)
