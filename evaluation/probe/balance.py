"""Which side the game favours, when both play the equilibrium of the strategies found."""

from typing import NamedTuple

from petrograd.agents.scores import scored
from petrograd.evaluation.probe.crossplay import CrossPlay
from petrograd.evaluation.probe.findings import Finding, score_text
from petrograd.evaluation.probe.matchups import MatchSettings, Matchup, Sample
from petrograd.evaluation.probe.runner import Runner, games_each

_FAVOURED = 0.55
_EVEN = 0.6  # the whole interval lies this near to a half
_MANY_DRAWS = 0.3


class Balance(NamedTuple):
    among: str
    matchup: Matchup
    settings: MatchSettings
    sample: Sample  # watched, on seeds that chose nothing


def measure_balance(runner: Runner, table: CrossPlay, among: str, allowance: float) -> Balance:
    matchup = table.equilibrium()
    (sample,) = runner.play([matchup], games_each(allowance, 1, 30), watched=True)
    return Balance(among, matchup, runner.settings, sample)


def balance_findings(runner: Runner, balances: list[Balance]) -> list[Finding]:
    """The last balance has the strongest agents, and leads."""
    if not balances:
        text = "The evidence is too thin to say which side is favoured: the budget ran out first."
        return [Finding("balance", "", 0.0, text)]
    *earlier, (among, _, _, sample) = balances
    side = int(sample.score() < 0.5)
    metrics, who = sample.metrics(side), runner.side_names[side]
    low, high = metrics["interval"]
    if metrics["score"] >= _FAVOURED and low > 0.5:
        verdict = f"The game favours {who}"
    elif high <= _EVEN:
        verdict = "The game is about even"
    else:
        verdict = "The evidence is too thin to say which side is favoured"
    text = (
        f"{verdict}: when both sides play the best found among {among}, the score of {who} is "
        f"{score_text(metrics)}."
    )
    for other in earlier:
        before = other.sample.metrics(side)
        text += f" Among {other.among} alone it is {score_text(before)}"
        text += ", so this depends on who plays." if before["interval"][1] < 0.5 < low else "."
    found = [Finding("balance", who, metrics["score"] - 0.5, text)]
    if (draws := scored(sample.draws()))["interval"][0] >= _MANY_DRAWS:
        share = score_text(draws, ".0%")
        text = f"The game often has no winner: {share} are drawn or reach the round cap."
        found.append(Finding("balance", "draws", draws["score"] / 2, text))
    return found
