"""What a lopsided game rests on: a race among changes to every key, and then fresh seeds."""

from collections.abc import Sequence

from petrograd.envs.core.wording import capitalized
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.probe.balance import Balance
from petrograd.evaluation.probe.edits import Edit
from petrograd.evaluation.probe.findings import change_text, smallest_effect
from petrograd.evaluation.probe.matchups import Matchup, Sample
from petrograd.evaluation.probe.runner import Runner, games_each, race_capacity

_LOPSIDED = 0.6  # the low end of the interval of a side's score
_STALEMATE = 0.5  # the share of draws
_ENOUGH = 0.7  # of the imbalance; a change that takes away more is no better for it
_LEAST_GAIN = 0.08
_FINALISTS = 3


def imbalance(sample: Sample) -> float:
    """From 0 to 0.5: how lopsided or how stalled the games are."""
    return max(abs(sample.score() - 0.5), float(sample.draws().mean()) / 2)


def is_unbalanced(sample: Sample) -> bool:
    surely = max(sample.metrics(side)["interval"][0] for side in range(2))
    return bool(surely >= _LOPSIDED or sample.draws().mean() >= _STALEMATE)


def screen_edits(
    runner: Runner, balance: Balance, edits: Sequence[Edit], allowance: float
) -> list[Edit]:
    """Those that do most to even the game."""
    before = imbalance(balance.sample)
    tried = edits[: race_capacity(allowance)]
    runner.searched["changes to the scenario's keys"] += len(tried)
    if len(tried) < len(edits):
        runner.caveats.append(f"The budget left {len(edits) - len(tried):,} changes untried.")

    def priority(edit: Edit, after: Sample) -> float:
        gain = before - imbalance(after)
        return edit.weight * (min(gain, _ENOUGH * before) + 0.1 * gain)

    entries = [(edit, balance.matchup.with_scenario(edit.document)) for edit in tried]
    best: dict[str, Edit] = {}
    for edit, _ in runner.race(entries, priority, allowance, 2 * _FINALISTS):
        best.setdefault(edit.key, edit)
    return list(best.values())[:_FINALISTS]


def confirm_edits(
    runner: Runner, matchup: Matchup, edits: Sequence[Edit], allowance: float
) -> None:
    matchups = [matchup, *(matchup.with_scenario(edit.document) for edit in edits)]
    before, *samples = runner.play(matchups, games_each(allowance, len(matchups), 60))
    side = int(before.score() < 0.5)
    for edit, after in zip(edits, samples, strict=True):
        runner.record_test("causes", capitalized(edit.words), after.change_from(before))
        if before.draws().mean() >= _STALEMATE:
            what, old, new = "share of draws", before.draws(), after.draws()
        else:
            what, old, new = (
                f"score of {runner.side_names[side]}",
                before.scores(side),
                after.scores(side),
            )
        change, gain = (
            paired_difference(new.tolist(), old.tolist()),
            imbalance(before) - imbalance(after),
        )
        if (
            gain >= _LEAST_GAIN
            and smallest_effect(change) > 0
            and runner.came_into_play(matchup, edit.document)
        ):
            text = (
                f"{capitalized(edit.words)}, the {what} goes from {old.mean():.2f} to "
                f"{new.mean():.2f} ({change_text(change)}). Of all that was tried, few changes do "
                "as much to even the game, though that need not make this key a fault."
            )
            runner.add_finding("cause", edit.key, abs(change["difference"]), text)
            runner.remedies.append(edit)
    if not runner.remedies:
        runner.caveats.append("No one change that was tried accounts for the imbalance.")
