"""Each side's strongest strategy in words, with its counter or a change that ends it."""

from typing import Any

from petrograd.agents.behaviours.interface import Habit
from petrograd.envs.core.wording import capitalized
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import change_text, score_text
from petrograd.evaluation.probe.matchups import Matchup, Sample, pairing_of
from petrograd.evaluation.probe.runner import Runner, games_each
from petrograd.evaluation.report.typical_games import typical_games

_UNANSWERED = 0.75  # against the best reply
_ESSENTIAL = 0.25  # the score that forbidding a habit costs


def tell_strategy(runner: Runner, table: CrossPlay, side: int, allowance: float) -> None:
    strongest, who = table.mix(side)[0][0], runner.side_names[side]
    reply = table.reply(side, strongest)
    matchup = table.equilibrium().with_strategy(side, strongest).with_strategy(1 - side, reply)
    (sample,) = runner.play([matchup], games_each(0.3 * allowance, 1, 40, 1000), watched=True)
    _keep_a_game(runner, matchup, sample, f"The strongest for {who}, against its best counter")
    conduct, counter = (
        " ".join(runner.describe(matchup.document, sample.stats, s)) for s in (side, 1 - side)
    )
    metrics = sample.metrics(side)
    against = f"{reply.name}, the best of {len(table.strategies[1 - side])} counters"
    told = f"The strongest, {strongest.name}, scores {score_text(metrics)} against {against}."
    told += f" {conduct}"
    if metrics["interval"][0] < _UNANSWERED - 0.05 or metrics["score"] < _UNANSWERED:
        doubt = ", though these games are too few to rule one out" * (
            metrics["interval"][1] >= _UNANSWERED
        )
        text = f"No strategy was found to dominate for {who}{doubt}. {told}"
        text += f" This is how the counter plays. {counter}"
        runner.add_finding("no strategy", who, 0.0, text)
        return
    habit, cost = _essential_habit(runner, matchup, side, sample, 0.35 * allowance)
    ending = _ending(runner, matchup, side, 0.35 * allowance)
    if habit:
        text = f"One strategy dominates for {who}: {habit.description}. {told}"
        text += f" Without that habit, its score changes by {change_text(cost)}. {ending}"
        runner.add_finding("strategy", habit.description, -cost["difference"], text)
    else:
        text = f"No counter was found to {who}, though the wins were not traced to one habit."
        text += f" {told} {ending}"
        runner.add_finding("no counter", who, 0.0, text)


def _keep_a_game(runner: Runner, matchup: Matchup, sample: Sample, label: str) -> None:
    pairing = pairing_of(runner.settings, matchup, matchup.mixes[0][0][0], matchup.mixes[1][0][0])
    runner.replays += typical_games(pairing, sample.results, 1, label)


def _essential_habit(
    runner: Runner, matchup: Matchup, side: int, sample: Sample, allowance: float
) -> tuple[Habit | None, dict[str, Any]]:
    """Once the imbalance has its cause, no unrelated habit is blamed for it a second time."""
    habits = [h for h in runner.habits(matchup.document, sample.stats, side) if not h.basic]
    if runner.remedies or any(finding.kind == "unit" for finding in runner.findings):
        habits = [h for h in habits if h.about and any(h.about in e.key for e in runner.remedies)]
    entries = [(habit, matchup.with_behaviours(habit.forbidden)) for habit in habits]
    runner.searched["behaviours forbidden"] += len(habits)
    for habit, _ in runner.race(entries, lambda _, s: -s.score(side), allowance / 2, 1):
        matchups = [matchup, matchup.with_behaviours(habit.forbidden)]
        before, after = runner.play(matchups, games_each(allowance / 2, 2, 50))
        cost = after.change_from(before, side)
        runner.record_test("behaviours", capitalized(habit.forbidden), cost)
        if cost["difference"] <= -_ESSENTIAL and cost["interval"][1] < -0.1:
            return habit, cost
    return None, {}


def _ending(runner: Runner, matchup: Matchup, side: int, allowance: float) -> str:
    """The least step towards a remedy that is enough, chosen on some seeds and told on others."""
    steps = [step for remedy in runner.remedies[:2] for step in remedy.steps()]
    matchups = [matchup.with_scenario(step.document) for step in steps]
    samples = runner.play(matchups, games_each(0.6 * allowance, len(steps), 20)) if steps else []
    for step, changed, sample in zip(steps, matchups, samples, strict=True):
        if sample and sample.metrics(side)["interval"][1] < _UNANSWERED:
            (fresh,) = runner.play([changed], games_each(0.4 * allowance, 1, 40))
            score = score_text(fresh.metrics(side))
            return f"This is the smallest change found to end it: {step.words}, it scores {score}."
    return "No change that was tried ends it."
