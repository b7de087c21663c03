"""Whether one way of playing dominates: it beats every reply, and fails without one behaviour."""

from typing import NamedTuple

from petrograd.agents.behaviours.interface import Tally
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import Finding, change_text, opening, score_text
from petrograd.evaluation.probe.matchups import Matchup, Sample, Strategy
from petrograd.evaluation.probe.runner import Runner, capacity, each
from petrograd.evaluation.probe.script_responses import with_ploys
from petrograd.evaluation.statistics import paired_difference

_UNANSWERED = 0.75  # against the best reply
_ESSENTIAL = 0.25  # the score that forbidding a behaviour costs
_NOTABLE = 0.1


class Explanation(NamedTuple):
    doing: str
    trial: Matchup  # in which the side does not


def judge_dominance(lab: Runner, table: CrossPlay, allowance: float) -> None:
    side = int(table.value(0) < 0.5)
    champion, who = table.mix(side)[0][0], lab.words.SIDES[side]
    trial = table.equilibrium().seating(side, champion)
    trial = trial.seating(1 - side, table.reply(side, champion))
    (seen,) = lab.play([trial], each(0.2 * allowance, 1, 40, 1000), watched=True)
    figures = seen.figures(side)
    tried = f"the best of {len(table.strategies[1 - side])} replies"
    if figures["score"] >= _UNANSWERED:
        # What the search added comes first: any strategy would miss its ordinary habits.
        ploys = _ploys(lab, trial, side, champion)
        for ideas in filter(None, (ploys, _habits(lab, trial, side, seen.tally))):
            if _explain(lab, trial, side, seen, ideas, (0.4 if ploys else 0.8) * allowance):
                return
    if any(finding.kind in ("unit", "strategy") for finding in lab.findings):
        return
    text = (
        f"No strategy was found to dominate: the strongest for {who} ({champion.name}) "
        f"scores {score_text(figures)} against {tried}"
    )
    if figures["score"] >= _UNANSWERED:
        text += ", but its wins were not traced to one choice in its play"
    elif figures["interval"][1] >= _UNANSWERED:
        text += ", which is too few games to rule it out"
    lab.findings.append(Finding("no strategy", who, 0.0, f"{text}."))


def _ploys(lab: Runner, trial: Matchup, side: int, champion: Strategy) -> list[Explanation]:
    found = []
    for ploy in champion.ploys:
        if ploy.designed:
            rest = [other for other in champion.ploys if other is not ploy]
            without = with_ploys(lab, side, champion.origin, rest)
            found.append(Explanation(ploy.doing, trial.seating(side, without)))
    return found


def _habits(lab: Runner, trial: Matchup, side: int, tally: Tally) -> list[Explanation]:
    """Once the imbalance has its cause, no unrelated habit is blamed for it a second time."""
    habits = [h for h in lab.words.habits(lab.setup(trial.document), tally, side) if not h.basic]
    if causes := [found.subject for found in lab.findings if found.kind in ("cause", "unit")]:
        habits = [h for h in habits if h.about and any(h.about in cause for cause in causes)]
    return [Explanation(habit.doing, trial.under(habit.forbidden)) for habit in habits]


def _explain(
    lab: Runner, trial: Matchup, side: int, seen: Sample, ideas: list[Explanation], allowance: float
) -> bool:
    entries = [(idea, idea.trial) for idea in ideas]
    lab.searched["behaviours forbidden"] += min(len(ideas), capacity(0.5 * allowance))
    for idea, sample in lab.race(entries, lambda _, s: -s.score(side), 0.5 * allowance, 1):
        if seen.score(side) - sample.score(side) < 0.7 * _ESSENTIAL:
            continue
        before, after = lab.play([trial, idea.trial], each(0.5 * allowance, 2, 50))
        cost = paired_difference(after.scores(side).tolist(), before.scores(side).tolist())
        who = lab.words.SIDES[side]
        lab.note("behaviours", f"{opening(who)} without {idea.doing}", cost)
        unanswered = before.figures(side)["interval"][0] >= _UNANSWERED - 0.05
        if unanswered and cost["difference"] <= -_ESSENTIAL and cost["interval"][1] < -_NOTABLE:
            doings = " ".join(lab.words.describe(lab.setup(trial.document), seen.tally, side))
            text = (
                f"One strategy dominates for {who}: {idea.doing}. It scores "
                f"{score_text(before.figures(side))} against the best reply found, and "
                f"{after.score(side):.2f} without that ({change_text(cost)}). {doings}"
            )
            lab.findings.append(Finding("strategy", idea.doing, -cost["difference"], text))
            return True
    return False


def forbid_habits(lab: Runner, trial: Matchup, tally: Tally, allowance: float) -> None:
    """What each habit of the equilibrium is worth. All are chosen before these games."""
    setup = lab.setup(trial.document)
    habits = [(side, habit) for side in range(2) for habit in lab.words.habits(setup, tally, side)]
    habits.sort(key=lambda entry: not entry[1].notable)
    habits = habits[: max(1, int(allowance / 100) - 1)]
    trials = [trial, *(trial.under(habit.forbidden) for _, habit in habits)]
    before, *samples = lab.play(trials, each(allowance, len(trials), 40))
    lab.searched["behaviours forbidden"] += len(habits)
    for (side, habit), after in zip(habits, samples, strict=True):
        cost = paired_difference(after.scores(side).tolist(), before.scores(side).tolist())
        lab.note("behaviours", opening(habit.forbidden), cost)
        told = any(finding.subject == habit.doing for finding in lab.findings)
        low, high = cost["interval"]
        if habit.notable and not told and abs(cost["difference"]) >= _NOTABLE and low * high > 0:
            text = (
                f"{opening(habit.doing)} {'helps' if high < 0 else 'hurts'} "
                f"{lab.words.SIDES[side]}, among scripts: when {habit.forbidden}, "
                "the score goes from "
                f"{before.score(side):.2f} to {after.score(side):.2f} ({change_text(cost)})."
            )
            lab.findings.append(Finding("habit", habit.doing, abs(cost["difference"]), text))
