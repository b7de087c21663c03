"""A sweep's differences in words. Each sentence says no more than its verdict."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from petrograd.envs.core.names import normalized
from petrograd.evaluation.key_text import BEHAVIOUR, setting_words, value_text
from petrograd.evaluation.sweep.verdicts import (
    EFFECT,
    NO_EFFECT,
    NOT_USED,
    UNCLEAR,
    is_clear,
    is_stalled,
    joint_verdict,
)

Metrics = Mapping[str, Any]

_MOST_SENTENCES = 8
_ORDER = (EFFECT, NOT_USED, UNCLEAR, NO_EFFECT)


def interval_text(metrics: Metrics, key: str = "score", form: str = ".3f") -> str:
    low, high = metrics["interval"]
    return f"{metrics[key]:{form}} ({low:{form}} to {high:{form}})"


def difference_text(keys: Sequence[str], difference: Metrics) -> str:
    """Such as `tank cost 5 in place of 6`."""
    key, n = difference["key"], keys.index(difference["key"])
    new, old = (difference[end] if keys[1:] else [difference[end]] for end in ("value", "against"))
    before = setting_words(key, old[n]) if normalized(key) == BEHAVIOUR else value_text(old[n])
    held = f" (at {setting_words(keys[1 - n], new[1 - n])})" if keys[1:] else ""
    return f"{setting_words(key, new[n])} in place of {before}{held}"


def scored_name(metrics: Metrics) -> str:
    """Whose the scores are."""
    return str(metrics["a"] if metrics["swap"] else metrics["sides"][0])


def verdict_sentences(metrics: Metrics) -> Iterator[str]:
    """Against each key's first value: the effects, largest first, and then the rest."""
    compared = [d for d in metrics["differences"] if d["from_first"]]
    compared.sort(key=lambda d: (_ORDER.index(d["verdict"]), -abs(d["difference"])))
    for d in compared[:_MOST_SENTENCES]:
        what = difference_text(metrics["keys"], d)
        yield _of_panel(metrics, d, what) if "by_agent" in d else _of_pair(metrics, d, what)
        yield from map(_of_forcing, d["forced"])
    if more := len(compared[_MOST_SENTENCES:]):
        yield f"The table of differences has {more} more."


def _change(d: Metrics) -> str:
    low, high = d["interval"]
    return f"{d['difference']:+.3f} ({low:+.3f} to {high:+.3f}; {d['games']:,} pairs of games)"


def _use(d: Metrics) -> str:
    use = d["in_play"]
    count = round((use["value"] + use["against"]) * use["games"])
    return f"came into play in {count or 'none'} of {2 * use['games']} games replayed"


def _of_pair(metrics: Metrics, d: Metrics, what: str) -> str:
    agents, who = " and ".join(dict.fromkeys((metrics["a"], metrics["b"]))), scored_name(metrics)
    if d["verdict"] == EFFECT:
        verb = "raises" if d["difference"] > 0 else "lowers"
        return f"With {agents}, {what} {verb} the score of {who}: {_change(d)}. It {_use(d)}."
    if d["verdict"] == UNCLEAR and is_stalled(d):
        return f"Nothing sure was learnt about {what}: the round cap stopped most games."
    if d["identical"]:
        return f"Every game ended exactly as before with {what}. It {_use(d)}."
    if is_clear(d):
        return (
            f"With {what}, the score of {who} changes by {_change(d)}, but the change {_use(d)}. "
            f"That difference is a reaction of {agents}, and says nothing sure about the rule."
        )
    if d["verdict"] == NOT_USED:
        return f"Nothing was learnt about {what}: with {agents} it {_use(d)}."
    if d["verdict"] == NO_EFFECT:
        return (
            f"With {agents}, {what} changes the score of {who} little: {_change(d)}. It {_use(d)}."
        )
    return f"There were too few games to judge {what}: the score of {who} changes by {_change(d)}."


def _of_panel(metrics: Metrics, d: Metrics, what: str) -> str:
    who, members = scored_name(metrics), d["by_agent"]
    if d["verdict"] == NOT_USED:
        return f"Nothing was learnt about {what}: it came into play for none of the agents."
    figures = "; ".join(
        f"{name}, not used" if m["verdict"] == NOT_USED else f"{name} {_change(m)}"
        for name, m in members.items()
    )
    if d["verdict"] == EFFECT:
        verb = "raises" if d["difference"] > 0 else "lowers"
        return f"Every agent finds that {what} {verb} the score of {who}: {figures}."
    if d["verdict"] == NO_EFFECT:
        return f"No agent finds that {what} changes the score of {who} by much: {figures}."
    settled = [m for m in members.values() if m["verdict"] != UNCLEAR]
    disagree = joint_verdict(settled) == UNCLEAR
    why = "The agents disagree on" if disagree else "There were too few games to judge"
    if any(map(is_stalled, members.values())):
        why = "The round cap stopped too many games to judge"
    return f"{why} {what}. The score of {who} changes so: {figures}."


def _of_forcing(forced: Metrics) -> str:
    if not is_clear(forced):
        moral = "which does not show whether it was wise to do without"
    elif forced["difference"] < 0:
        moral = "so it was right to do without, at least in that measure"
    else:
        moral = "so the agents are missing something"
    return f'Made to play "{forced["behaviour"]}", that side gains {_change(forced)}, {moral}.'
