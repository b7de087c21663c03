"""Whether one way of playing dominates: it beats every reply, and fails without one behaviour."""

from typing import NamedTuple

from petrograd.agents.behaviours.stats import PlayStats
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import capitalized, change_text, score_text
from petrograd.evaluation.probe.matchups import Matchup, Sample, Strategy
from petrograd.evaluation.probe.runner import Runner, games_each, race_capacity
from petrograd.evaluation.probe.script_responses import with_variants

_UNANSWERED = 0.75  # against the best reply
_ESSENTIAL = 0.25  # the score that forbidding a behaviour costs
_NOTABLE = 0.1


class Hypothesis(NamedTuple):
    description: str
    matchup: Matchup  # in which the side does not


def check_dominance(runner: Runner, table: CrossPlay, allowance: float) -> None:
    side = int(table.value(0) < 0.5)
    strongest, who = table.mix(side)[0][0], runner.side_names[side]
    matchup = table.equilibrium().with_strategy(side, strongest)
    matchup = matchup.with_strategy(1 - side, table.reply(side, strongest))
    (baseline,) = runner.play([matchup], games_each(0.2 * allowance, 1, 40, 1000), watched=True)
    metrics = baseline.metrics(side)
    tried = f"the best of {len(table.strategies[1 - side])} replies"
    if metrics["score"] >= _UNANSWERED:
        # What the search added comes first: any strategy would miss its ordinary habits.
        variants = _variants(runner, matchup, side, strongest)
        for hypotheses in filter(None, (variants, _habits(runner, matchup, side, baseline.stats))):
            share = 0.4 if variants else 0.8
            if _explain(runner, matchup, side, baseline, hypotheses, share * allowance):
                return
    if any(finding.kind in ("unit", "strategy") for finding in runner.findings):
        return
    text = (
        f"No strategy was found to dominate: the strongest for {who} ({strongest.name}) "
        f"scores {score_text(metrics)} against {tried}"
    )
    if metrics["score"] >= _UNANSWERED:
        text += ", but its wins were not traced to one choice in its play"
    elif metrics["interval"][1] >= _UNANSWERED:
        text += ", which is too few games to rule it out"
    runner.add_finding("no strategy", who, 0.0, f"{text}.")


def _variants(runner: Runner, matchup: Matchup, side: int, strongest: Strategy) -> list[Hypothesis]:
    found = []
    for variant in strongest.variants:
        if variant.designed:
            rest = [other for other in strongest.variants if other is not variant]
            without = with_variants(runner, side, strongest.origin, rest)
            found.append(Hypothesis(variant.description, matchup.with_strategy(side, without)))
    return found


def _habits(runner: Runner, matchup: Matchup, side: int, stats: PlayStats) -> list[Hypothesis]:
    """Once the imbalance has its cause, no unrelated habit is blamed for it a second time."""
    habits = [h for h in runner.habits(matchup.document, stats, side) if not h.basic]
    if any(finding.kind in ("cause", "unit") for finding in runner.findings):
        habits = [habit for habit in habits if habit.about in runner.blamed]
    return [Hypothesis(h.description, matchup.with_behaviours(h.forbidden)) for h in habits]


def _explain(
    runner: Runner,
    matchup: Matchup,
    side: int,
    baseline: Sample,
    hypotheses: list[Hypothesis],
    allowance: float,
) -> bool:
    entries, half = [(each, each.matchup) for each in hypotheses], 0.5 * allowance
    runner.searched["behaviours forbidden"] += min(len(hypotheses), race_capacity(half))
    for hypothesis, sample in runner.race(entries, lambda _, s: -s.score(side), half, 1):
        if baseline.score(side) - sample.score(side) < 0.7 * _ESSENTIAL:
            continue
        before, after = runner.play([matchup, hypothesis.matchup], games_each(half, 2, 50))
        cost = after.change_from(before, side)
        who = runner.side_names[side]
        runner.record_test(
            "behaviours", f"{capitalized(who)} without {hypothesis.description}", cost
        )
        unanswered = before.metrics(side)["interval"][0] >= _UNANSWERED - 0.05
        if unanswered and cost["difference"] <= -_ESSENTIAL and cost["interval"][1] < -_NOTABLE:
            habits = " ".join(runner.describe(matchup.document, baseline.stats, side))
            text = (
                f"One strategy dominates for {who}: {hypothesis.description}. It scores "
                f"{score_text(before.metrics(side))} against the best reply found, and "
                f"{after.score(side):.2f} without that ({change_text(cost)}). {habits}"
            )
            runner.add_finding("strategy", hypothesis.description, -cost["difference"], text)
            return True
    return False


def forbid_habits(runner: Runner, matchup: Matchup, stats: PlayStats, allowance: float) -> None:
    """What each habit of the equilibrium is worth. All are chosen before these games."""
    habits = [(side, h) for side in range(2) for h in runner.habits(matchup.document, stats, side)]
    habits.sort(key=lambda entry: not entry[1].notable)
    habits = habits[: max(1, int(allowance / 100) - 1)]
    matchups = [matchup, *(matchup.with_behaviours(habit.forbidden) for _, habit in habits)]
    before, *samples = runner.play(matchups, games_each(allowance, len(matchups), 40))
    runner.searched["behaviours forbidden"] += len(habits)
    for (side, habit), after in zip(habits, samples, strict=True):
        cost = after.change_from(before, side)
        runner.record_test("behaviours", capitalized(habit.forbidden), cost)
        told = any(finding.subject == habit.description for finding in runner.findings)
        low, high = cost["interval"]
        if habit.notable and not told and abs(cost["difference"]) >= _NOTABLE and low * high > 0:
            text = (
                f"{capitalized(habit.description)} {'helps' if high < 0 else 'hurts'} "
                f"{runner.side_names[side]}, among scripts: when {habit.forbidden}, "
                "the score goes from "
                f"{before.score(side):.2f} to {after.score(side):.2f} ({change_text(cost)})."
            )
            runner.add_finding("habit", habit.description, abs(cost["difference"]), text)
