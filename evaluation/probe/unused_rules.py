"""Which rules never matter."""

from typing import Any

from petrograd.agents.behaviours.interface import ODD, Suspect, Tally
from petrograd.evaluation.probe.findings import Figures, Finding, change_text, opening
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import Runner, each
from petrograd.evaluation.statistics import paired_difference

_NEGLIGIBLE = 0.05  # the whole interval lies within this
_LEAST_GAMES = 20


def try_rules(lab: Runner, trial: Matchup, tally: Tally, repaired: bool, allowance: float) -> None:
    """A rule is negligible only if every setting tried is."""
    rules = lab.words.rules(lab.setup(trial.document), tally)
    if 0.5 * allowance < _LEAST_GAMES * (len(rules) + 1):
        lab.caveats.append("The budget was too small to look for rules that never matter.")
        return
    screened = _test(lab, trial, rules, 0.5 * allowance)
    lab.searched["settings of rules"] += len(screened)
    worst: dict[str, float] = {}
    for rule, figures in screened:
        lab.note("rules", f"{opening(rule.subject)}, {rule.remedy}", figures)
        worst[rule.subject] = max(worst.get(rule.subject, 0.0), _reach(figures))
    odd = {rule.subject for rule in rules if rule.oddness >= ODD}
    quiet = sorted(worst, key=lambda subject: (subject not in odd, worst[subject]))[:3]
    confirmed = _test(
        lab, trial, [rule for rule in rules if rule.subject in quiet], 0.5 * allowance
    )
    for subject in quiet:
        own = [(rule, figures) for rule, figures in confirmed if rule.subject == subject]
        if own and all(_reach(figures) <= _NEGLIGIBLE for _, figures in own):
            rule, figures = max(own, key=lambda entry: _reach(entry[1]))
            text = (
                f"{opening(subject)} hardly matters to the scripts"
                f"{', even in the repaired game' * repaired}"
                f"{f': {rule.evidence}' * (subject in odd)}. {opening(rule.remedy)}, "
                f"the score of {lab.words.SIDES[0]} stays much the same ({change_text(figures)})."
            )
            lab.findings.append(Finding("rule", subject, 0.0, text))


def _reach(figures: Figures) -> float:
    return float(max(map(abs, figures["interval"])))


def _test(
    lab: Runner, trial: Matchup, rules: list[Suspect], allowance: float
) -> list[tuple[Suspect, dict[str, Any]]]:
    trials = [trial, *(trial.on(rule.document) for rule in rules)]
    before, *samples = lab.play(trials, each(allowance, len(trials), _LEAST_GAMES))
    return [
        (rule, paired_difference(after.scores().tolist(), before.scores().tolist()))
        for rule, after in zip(rules, samples, strict=True)
        if after
    ]
