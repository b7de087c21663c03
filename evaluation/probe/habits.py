"""What each habit of the best play is worth."""

from petrograd.agents.behaviours.stats import PlayStats
from petrograd.envs.core.wording import capitalized
from petrograd.evaluation.probe.findings import change_text
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import Runner, games_each

_NOTABLE = 0.1  # of a score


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
