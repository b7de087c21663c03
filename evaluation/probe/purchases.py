"""Which units are worth buying: a side that buys one against a side that does not.

Each duel is played from both sides, so a game that favours one side cannot pass for a good unit.
"""

from typing import Any, NamedTuple

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Purchase, StrategyVariant, Suspect, listed
from petrograd.agents.scores import scored
from petrograd.evaluation.probe.findings import Finding, opening, score_text
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import MOST_GAMES, Runner, each

DOMINANT = 0.85  # the buyer's score
_WORTHLESS = 0.42
_FAIR = 0.72  # at a higher cost
_LEADS = 3  # a side


class Duel(NamedTuple):
    purchase: Purchase
    amount: str  # one of the purchase's uses


class Verdict(NamedTuple):
    leads: list[list[StrategyVariant]]  # by side, for the search
    suspects: list[Suspect]  # costs that are too low


def try_purchases(lab: Runner, base: Matchup, allowance: float) -> Verdict:
    (seen,) = lab.play([base], each(0.03 * allowance, 1, 10, 100), watched=True)
    verdict, purchases = (
        Verdict([[], []], []),
        lab.words.purchases(lab.setup(base.document), seen.tally),
    )
    duels = [Duel(purchase, amount) for purchase in purchases for amount in purchase.uses]
    screened = _play(lab, base, duels, each(0.5 * allowance, 2 * len(duels), 6, MOST_GAMES // 10))
    lab.searched["kinds of unit to buy"] += len(purchases)
    for duel, figures in zip(duels, screened, strict=True):
        _note(lab, duel, figures)
    for side in range(2):
        ranked = sorted(zip(duels, screened, strict=True), key=lambda d: -d[1]["sides"][side])
        forced = [duel for duel, _ in ranked if duel.purchase.uses[duel.amount][side]]
        for purchase, amount in forced[:_LEADS]:
            doing = f"spending {amount} on {purchase.name}"
            verdict.leads[side].append(StrategyVariant(doing, (purchase.uses[amount][side],)))
    best: dict[str, tuple[Duel, float]] = {}
    for duel, figures in sorted(zip(duels, screened, strict=True), key=lambda d: -d[1]["score"]):
        best.setdefault(duel.purchase.name, (duel, figures["score"]))
    strong = [duel for duel, score in best.values() if score >= DOMINANT - 0.08][:2]
    for duel in strong:
        _confirm_dominant(lab, base, duel, 0.4 * allowance / len(strong), verdict.suspects)
    weak = [duel for duel, score in best.values() if score <= _WORTHLESS]
    _confirm_worthless(lab, base, weak, (0.15 if strong else 0.4) * allowance)
    return verdict


def _play(lab: Runner, base: Matchup, duels: list[Duel], games: int) -> list[dict[str, Any]]:
    """The buyer's figures over both sides, with its score as each under `sides`."""
    trials = [
        base.under(purchase.uses[amount][side], purchase.abstains[1 - side])
        for purchase, amount in duels
        for side in range(2)
    ]
    samples = lab.play(trials, games)
    return [
        scored(np.concatenate([first.scores(0), second.scores(1)]))
        | {"sides": [first.score(0), second.score(1)]}
        for first, second in zip(samples[::2], samples[1::2], strict=True)
    ]


def _note(lab: Runner, duel: Duel, figures: dict[str, Any], again: bool = False) -> None:
    lead = {"difference": figures["score"] - 0.5, "games": figures["games"]}
    lead["interval"] = [bound - 0.5 for bound in figures["interval"]]
    lab.note("purchases", f"{opening(duel.purchase.name)}: {duel.amount}{', again' * again}", lead)


def _confirm_dominant(
    lab: Runner, base: Matchup, duel: Duel, allowance: float, suspects: list[Suspect]
) -> None:
    purchase, sides = duel.purchase, lab.words.SIDES
    (figures,) = _play(lab, base, [duel], each(0.5 * allowance, 2, 30, MOST_GAMES // 2))
    _note(lab, duel, figures, again=True)
    if figures["score"] < DOMINANT or figures["interval"][0] < DOMINANT - 0.07:
        return
    first, second = figures["sides"]
    text = (
        f"Buying {purchase.name} ({purchase.values}) dominates, and is always worth it: a side "
        f"that spends {duel.amount} so scores {score_text(figures)} "
        f"against a side that {purchase.abstaining}: {first:.2f} as {sides[0]} and {second:.2f} "
        f"as {sides[1]}."
    )
    lab.findings.append(Finding("unit", purchase.name, figures["score"] - 0.5, text))
    games = each(0.5 * allowance, 2 * len(purchase.dearer), 15, MOST_GAMES // 5)
    for cost, document in purchase.dearer.items():
        (dearer,) = _play(lab, base.on(document), [duel], games)
        if dearer["score"] <= _FAIR:
            (dearer,) = _play(lab, base.on(document), [duel], games)
            text += f" At a cost of {cost} it scores {score_text(dearer)}."
            lab.findings[-1] = lab.findings[-1]._replace(text=text)
            subject, evidence = f"the cost of {purchase.name}", "buying them wins from either side"
            suspects.append(
                Suspect("unit types", subject, evidence, f"at {cost}", document, 2 * ODD)
            )
            return


def _confirm_worthless(lab: Runner, base: Matchup, duels: list[Duel], allowance: float) -> None:
    """Each is tested in the least amount, which does the least harm."""
    duels = [
        Duel(purchase, list(purchase.uses)[-1]) for purchase, _ in duels if not purchase.needed
    ]
    names, figures_in_words = [], []
    played = _play(lab, base, duels, each(allowance, 2 * len(duels), 15, MOST_GAMES // 2))
    for duel, figures in zip(duels, played, strict=True):
        _note(lab, duel, figures, again=True)
        purchase = duel.purchase
        if figures["interval"][1] < 0.47:
            names.append(purchase.name)
            spent = f"{duel.amount} on {purchase.name}"
            figures_in_words.append(f"{spent} scores {score_text(figures)}")
    if names:
        text = (
            f"{opening(listed(names))} never proved worth buying: against a side that buys none, "
            f"spending {'; '.join(figures_in_words)}."
        )
        lab.findings.append(Finding("worthless", listed(names), 0.0, text))
