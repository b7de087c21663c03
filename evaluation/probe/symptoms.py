"""Elements that stop something from ever happening, whether or not that changes who wins."""

import math
from collections.abc import Sequence

from petrograd.agents.behaviours.interface import Suspect
from petrograd.agents.scores import interval
from petrograd.evaluation.probe.findings import capitalized, change_text
from petrograd.evaluation.probe.matchups import Matchup
from petrograd.evaluation.probe.runner import Runner, games_each

_MOST = 4
_SURE = 0.02  # the near end of the interval of the rise, from about nothing


def explain_symptoms(
    runner: Runner, matchup: Matchup, suspects: Sequence[Suspect], allowance: float
) -> None:
    """Report the first suspect without which the thing does happen."""
    told = {finding.subject for finding in runner.findings}
    suspects = [suspect for suspect in suspects if suspect.symptom][:_MOST]
    if any(suspect.subject in told for suspect in suspects):
        return
    for suspect in suspects:
        assert suspect.symptom
        key, event, urged = suspect.symptom
        games = games_each(allowance, 2 * len(suspects), 100, 400)
        trying = matchup.with_behaviours(urged)
        before, after = runner.play(
            [trying, trying.with_scenario(suspect.document)], games, watched=True
        )
        if not after:
            continue
        was, now = before.stats[key] / games, after.stats[key] / games
        low, high = _newcombe(was, now, games)
        if low >= _SURE:
            rise = {"difference": now - was, "interval": [low, high], "games": games}
            text = (
                f"{capitalized(suspect.subject)} bars the way: {suspect.evidence}. "
                f"{capitalized(suspect.remedy)}, and when {urged}, the share of games in which "
                f"{event} goes from "
                f"{was:.2f} to {now:.2f} ({change_text(rise)})."
            )
            runner.add_cause(suspect, (now - was) / 2, text)
            return


def _newcombe(was: float, now: float, games: int) -> list[float]:
    """The interval of a difference between two shares, from Wilson's for each."""
    (was_low, was_high), (now_low, now_high) = interval(was, games), interval(now, games)
    below = math.hypot(now - now_low, was_high - was)
    above = math.hypot(now_high - now, was - was_low)
    return [now - was - below, now - was + above]
