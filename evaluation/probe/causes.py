"""Why a game goes as it does: each suspect is brought into line, and the game is played again.

Many changes would even out a lopsided game without being its cause. So the elements that stand out
from their peers are tried first, and once one is confirmed the search goes on in the scenario that
has it repaired, where the innocent no longer matter.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from petrograd.agents.behaviours.interface import ODD, Suspect
from petrograd.agents.scores import mean_interval
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import capitalized, change_text, smallest_effect
from petrograd.evaluation.probe.matchups import Matchup, Sample, Strategy
from petrograd.evaluation.probe.runner import MOST_GAMES, Runner, games_each, race_capacity
from petrograd.evaluation.probe.symptoms import explain_symptoms

LOPSIDED = 0.78  # the low end of the interval of a side's score
STALEMATE = 0.5  # the share of draws
_LARGE, _SURE = 0.12, 0.04  # a change in score: its estimate, and the near end of its interval
_MILD, _MANY = 0.08, 400  # the estimate that will do with this many games
_MOST_CAUSES, _MOST_ODD, _FINALISTS = 3, 8, 3


class Cause(NamedTuple):
    suspect: Suspect
    matchup: Matchup  # the equilibrium of the repaired scenario


def imbalance(sample: Sample) -> float:
    """From 0 to 0.5: how lopsided or how stalled the games are."""
    return max(abs(sample.score() - 0.5), float(sample.draws().mean()) / 2)


def is_unbalanced(sample: Sample) -> bool:
    surely = max(sample.metrics(side)["interval"][0] for side in range(2))
    return bool(surely >= LOPSIDED or sample.draws().mean() >= STALEMATE)


def find_causes(
    runner: Runner,
    table: CrossPlay,
    baseline: Sample,
    leads: Sequence[Suspect],
    allowance: float,
    ordinary: bool = True,
) -> list[Cause]:
    """`baseline` holds watched games of the table's equilibrium. `leads` are further suspects."""
    causes: list[Cause] = []
    matchup, worst, end = table.equilibrium(), imbalance(baseline), runner.budget.played + allowance
    as_given = matchup, runner.suspects(matchup.document, baseline.stats)
    while len(causes) < _MOST_CAUSES:
        suspects = [*leads, *runner.suspects(matchup.document, baseline.stats)]
        suspects.sort(key=lambda suspect: -suspect.oddness)
        odd = [suspect for suspect in suspects if suspect.oddness >= ODD][:_MOST_ODD]
        search = _CauseSearch(runner, table, matchup, baseline, causes)
        cause = search.among(odd, 0.65 * (end - runner.budget.played))
        unexplained = is_unbalanced(baseline) and imbalance(baseline) >= 0.8 * worst
        if not cause and unexplained and len(odd) > 1:
            cause = search.among(_pairs(runner, matchup, odd), 0.4 * (end - runner.budget.played))
        if not cause and unexplained and ordinary:
            cause = search.among(_ordinary(suspects, baseline), end - runner.budget.played)
            if not cause:
                runner.caveats.append("No one change that was tried accounts for the imbalance.")
        if not cause:
            break
        causes.append(cause)
        matchup, leads = cause.matchup, ()
        (baseline,) = runner.play([matchup], games_each(0.06 * allowance, 1, 40, 400), watched=True)
    explain_symptoms(runner, *as_given, 0.2 * allowance)
    return causes


def _pairs(runner: Runner, matchup: Matchup, odd: Sequence[Suspect]) -> list[Suspect]:
    """Two faults can each decide the game, so that repairing one alone shows nothing."""
    firsts, pairs = odd[:_FINALISTS], []
    samples = runner.play(
        [matchup.with_scenario(first.document) for first in firsts], 20, watched=True
    )
    for n, (first, sample) in enumerate(zip(firsts, samples, strict=True)):
        later = {suspect.subject for suspect in odd[n + 1 :]}
        for second in runner.suspects(first.document, sample.stats) if sample else ():
            if second.oddness >= ODD and second.subject in later:
                both = replace(
                    second,
                    subject=f"{first.subject}, together with {second.subject},",
                    evidence=f"of the first, {first.evidence}; of the second, {second.evidence}",
                    remedy=f"with both put right ({first.remedy}; {second.remedy})",
                    oddness=min(first.oddness, second.oddness),
                    about=(*first.about, *second.about),
                )
                pairs.append(both)
    return pairs


def _ordinary(suspects: Sequence[Suspect], baseline: Sample) -> list[Suspect]:
    """Those that could be helping the favoured side, taken from each family in turn."""
    weaker = int(baseline.score() > 0.5) if abs(baseline.score() - 0.5) > 0.2 else -1
    families: dict[str, list[Suspect]] = {}
    for suspect in suspects:
        if suspect.oddness < ODD and suspect.helps != weaker:
            families.setdefault(suspect.family, []).append(suspect)
    mixed = [suspect for row in zip_longest(*families.values()) for suspect in row if suspect]
    return sorted(mixed, key=lambda suspect: suspect.oddness < 1.4)


def _changes(suspect: Suspect, before: Sample, after: Sample) -> dict[str, float]:
    """In score, draws and length, on one scale."""
    longer = 1 if suspect.timed else after.rounds().mean() / before.rounds().mean()
    return {
        "score": abs(after.score() - before.score()),
        "draws": 0.5 * abs(after.draws().mean() - before.draws().mean()),
        "length": 0.25 * abs(math.log(longer)),
    }


class _CauseSearch:
    """One search for a cause: a race, then new equilibria for the finalists, then fresh seeds."""

    def __init__(
        self,
        runner: Runner,
        table: CrossPlay,
        matchup: Matchup,
        baseline: Sample,
        repaired: list[Cause],
    ) -> None:
        self.runner, self.table, self.matchup, self.baseline = runner, table, matchup, baseline
        self.repaired = repaired

    def among(self, suspects: Sequence[Suspect], allowance: float) -> Cause | None:
        runner, end = self.runner, self.runner.budget.played + allowance
        suspects = suspects[: race_capacity(0.45 * allowance)]
        runner.searched.update(f"changes to {suspect.family}" for suspect in suspects)
        entries = [(suspect, self.matchup.with_scenario(suspect.document)) for suspect in suspects]
        screening = min(0.45 * allowance, 0.1 * allowance * len(entries))
        raced = runner.race(entries, self._priority(overshoot=True), screening, _FINALISTS)
        finalists = [suspect for suspect, sample in raced if self._promises(suspect, sample)]
        causes = [self._adapted(suspect, 0.2 * allowance / len(finalists)) for suspect in finalists]
        if len(causes) > 1:
            entries_left = [(cause, cause.matchup) for cause in causes]
            priority = self._priority(overshoot=False)
            ranked = runner.race(
                entries_left, lambda c, s: priority(c.suspect, s), 0.12 * allowance, 2
            )
            causes = [cause for cause, _ in ranked]
        games = games_each(end - runner.budget.played, 3, 70)
        return next((cause for cause in causes if self._confirms(cause, games)), None)

    def _effect(self, suspect: Suspect, after: Sample, overshoot: bool) -> float:
        """Strategies that lean on an element may lose outright without it, hence `overshoot`."""
        if suspect.oddness >= ODD:
            return max(_changes(suspect, self.baseline, after).values())
        crossed = (self.baseline.score() - 0.5) * (after.score() - 0.5) < 0
        rest = after.draws().mean() / 2 if overshoot and crossed else imbalance(after)
        return float(imbalance(self.baseline) - rest)

    def _priority(self, overshoot: bool) -> Callable[[Suspect, Sample], float]:
        return lambda s, after: self._effect(s, after, overshoot) * min(s.oddness, 6) ** 0.7

    def _promises(self, suspect: Suspect, after: Sample) -> bool:
        return self._effect(suspect, after, overshoot=True) >= 0.7 * _MILD

    def _adapted(self, suspect: Suspect, allowance: float) -> Cause:
        """Both sides choose again, among their best strategies and the agents behind them."""
        table = CrossPlay(self.runner, suspect.document)
        rows, columns = self._choices(0), self._choices(1)
        table.add(rows, columns, max(allowance, 10 * len(rows) * len(columns)))
        return Cause(suspect, table.equilibrium())

    def _choices(self, side: int) -> list[Strategy]:
        best = [strategy for strategy, _ in self.matchup.mixes[side][:2]]
        origins = [s for s in self.table.strategies[side] if s.name == best[0].origin]
        return list(dict.fromkeys(best + origins))

    def _confirms(self, cause: Cause, games: int) -> bool:
        runner, suspect = self.runner, cause.suspect
        matchups = [self.matchup, cause.matchup, self.matchup.with_scenario(suspect.document)]
        before, after, unadapted = runner.play(matchups, games)
        side = int(before.score() < 0.5)
        gaps = after.rounds() - before.rounds()
        metrics = {
            "score": after.change_from(before, side),
            "draws": paired_difference(after.draws().tolist(), before.draws().tolist()),
            "length": {"difference": gaps.mean(), "interval": mean_interval(gaps.tolist())},
        }
        change = after.change_from(before)
        runner.record_test("causes", f"{suspect.subject}: {suspect.remedy}", change)
        changes = _changes(suspect, before, after)
        sure = {"score": _SURE, "draws": 2 * _SURE, "length": 0.2 * before.rounds().mean()}
        shown = [key for key in changes if changes[key] >= (_MILD if games >= _MANY else _LARGE)]
        shown = [key for key in shown if smallest_effect(metrics[key]) >= sure[key]]
        cured = imbalance(before) - imbalance(after) >= _LARGE
        if max(_changes(suspect, before, unadapted).values()) < _MILD:
            return False  # the change came from the strategies' choosing again, not from the repair
        swings = "score" in shown and after.score(side) < before.score(side)
        if not shown or (suspect.oddness < ODD and not (cured and shown != ["length"])):
            return False
        clauses = {
            "score": f"the score of {runner.side_names[side]} goes from {before.score(side):.2f} "
            f"to {after.score(side):.2f} ({change_text(metrics['score'])})",
            "draws": f"the share of draws goes from {before.draws().mean():.2f} to "
            f"{after.draws().mean():.2f} ({change_text(metrics['draws'])})",
            "length": f"a game's length goes from {before.rounds().mean():.1f} to "
            f"{after.rounds().mean():.1f} {runner.behaviours.round_name}s "
            f"({change_text(metrics['length'] | {'games': games}, 1)})",
        }
        verdict = self._verdict(suspect, imbalance(before) >= 0.2 and (cured or swings))
        text = (
            f"{verdict}: {suspect.evidence}. {capitalized(suspect.remedy)}, "
            f"{', and '.join(clauses[key] for key in shown[:2])}."
        )
        runner.add_cause(suspect, changes[shown[0]], text)
        return True

    def _verdict(self, suspect: Suspect, cures: bool) -> str:
        if suspect.oddness < ODD:
            text = f"of all that was tried, the imbalance rests most on {suspect.subject}"
        else:
            text = f"{suspect.subject} {'unbalances' if cures else 'sways'} the game"
        if self.repaired:
            text = f"once {self.repaired[-1].suspect.subject} is put right, {text}"
        return capitalized(text)


def recheck(runner: Runner, matchup: Matchup, cause: Cause, allowance: float) -> None:
    """Add to a cause's finding what the same repair does between stronger agents."""
    repaired = matchup.with_scenario(cause.suspect.document)
    before, after = runner.play([matchup, repaired], games_each(allowance, 2, 40, MOST_GAMES // 2))
    side = int(before.score() < 0.5)
    change = after.change_from(before, side)
    more = (
        f" Once networks join the scripts, the same change takes the score of "
        f"{runner.side_names[side]} from {before.score(side):.2f} to {after.score(side):.2f} "
        f"({change_text(change)})."
    )
    for n, finding in enumerate(runner.findings):
        if (finding.kind, finding.subject) == ("cause", cause.suspect.subject):
            runner.findings[n] = finding._replace(text=finding.text + more)
