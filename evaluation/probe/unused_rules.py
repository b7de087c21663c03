"""Which rules never matter."""

from typing import Any

from petrograd.agents.behaviours.interface import ODD, Suspect
from petrograd.agents.behaviours.stats import PlayStats
from petrograd.evaluation.probe.findings import Metrics, capitalized, change_text
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import Runner, games_each

_NEGLIGIBLE = 0.05  # the whole interval lies within this
_LEAST_GAMES = 20


def try_rules(
    runner: Runner, matchup: Matchup, stats: PlayStats, repaired: bool, allowance: float
) -> None:
    """A rule is negligible only if every setting tried is."""
    rules = runner.behaviours.rule_changes(runner.setup(matchup.document), stats)
    if 0.5 * allowance < _LEAST_GAMES * (len(rules) + 1):
        runner.caveats.append("The budget was too small to look for rules that never matter.")
        return
    screened = _test(runner, matchup, rules, 0.5 * allowance)
    runner.searched["settings of rules"] += len(screened)
    worst: dict[str, float] = {}
    for rule, metrics in screened:
        runner.record_test("rules", f"{capitalized(rule.subject)}, {rule.remedy}", metrics)
        worst[rule.subject] = max(worst.get(rule.subject, 0.0), _reach(metrics))
    odd = {rule.subject for rule in rules if rule.oddness >= ODD}
    quiet = sorted(worst, key=lambda subject: (subject not in odd, worst[subject]))[:3]
    confirmed = _test(
        runner, matchup, [rule for rule in rules if rule.subject in quiet], 0.5 * allowance
    )
    for subject in quiet:
        own = [(rule, metrics) for rule, metrics in confirmed if rule.subject == subject]
        if own and all(_reach(metrics) <= _NEGLIGIBLE for _, metrics in own):
            rule, metrics = max(own, key=lambda entry: _reach(entry[1]))
            text = (
                f"{capitalized(subject)} hardly matters to the scripts"
                f"{', even in the repaired game' * repaired}"
                f"{f': {rule.evidence}' * (subject in odd)}. {capitalized(rule.remedy)}, "
                f"the score of {runner.side_names[0]} stays much the same ({change_text(metrics)})."
            )
            runner.add_finding("rule", subject, 0.0, text)


def _reach(metrics: Metrics) -> float:
    return float(max(map(abs, metrics["interval"])))


def _test(
    runner: Runner, matchup: Matchup, rules: list[Suspect], allowance: float
) -> list[tuple[Suspect, dict[str, Any]]]:
    matchups = [matchup, *(matchup.with_scenario(rule.document) for rule in rules)]
    before, *samples = runner.play(matchups, games_each(allowance, len(matchups), _LEAST_GAMES))
    return [
        (rule, after.change_from(before))
        for rule, after in zip(rules, samples, strict=True)
        if after
    ]
