"""What a difference may be said to show."""

from collections.abc import Mapping, Sequence
from typing import Any

from petrograd.agents.scores import interval

EFFECT, NO_EFFECT, NOT_USED, UNCLEAR = "effect", "no effect", "not used", "unclear"
SMALL = 0.08  # of a score


def is_clear(difference: Mapping[str, Any]) -> bool:
    low, high = difference["interval"]
    return not low <= 0 <= high


def is_stalled(difference: Mapping[str, Any]) -> bool:
    """Games that the round cap stops score a half under any rule, and so hide a difference."""
    return bool(difference["capped"] > 0.5 and not is_clear(difference))


def verdict_of(difference: Mapping[str, Any]) -> str:
    """For one pair of agents. A rule cannot move the score by more than its share of the games."""
    use, (low, high) = difference["in_play"], difference["interval"]
    share = min(1.0, use["value"] + use["against"])
    if share == 0:
        return NOT_USED
    if is_clear(difference):
        return EFFECT if min(abs(low), abs(high)) <= interval(share, use["games"])[1] else UNCLEAR
    return NO_EFFECT if max(-low, high) <= SMALL and not is_stalled(difference) else UNCLEAR


def joint_verdict(differences: Sequence[Mapping[str, Any]]) -> str:
    """For a panel, which must agree."""
    verdicts = {difference["verdict"] for difference in differences}
    if verdicts == {EFFECT}:
        return EFFECT if len({d["difference"] > 0 for d in differences}) == 1 else UNCLEAR
    if verdicts == {NOT_USED}:
        return NOT_USED
    return NO_EFFECT if verdicts <= {NO_EFFECT, NOT_USED} else UNCLEAR
