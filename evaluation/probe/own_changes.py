"""Which of a designer's changes to a base scenario matter, alone or together."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

import numpy as np

from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized, join_words
from petrograd.evaluation.key_text import key_words
from petrograd.evaluation.paired_difference import paired_difference
from petrograd.evaluation.probe.edits import Edit, is_rule
from petrograd.evaluation.probe.findings import change_text, smallest_effect
from petrograd.evaluation.probe.matchups import Matchup, Sample
from petrograd.evaluation.probe.runner import Runner, games_each
from petrograd.evaluation.probe.scenario_changes import (
    ABSENT,
    KeyPath,
    changes_between,
    walk,
    with_changes,
)

_LEAST_CHANGE = 0.05
_MOST = 8  # changes that are tested in full; of more, a race picks so many
_TOGETHER = "beside the other changes"


def try_own_changes(
    runner: Runner, base: Document, agents: Sequence[Matchup], allowance: float
) -> None:
    """Each change is made alone in the base, and taken out of the whole.

    In each of `agents`, one agent plays itself on the designer's scenario. The quickest is first.
    """
    mine = agents[0].document
    every = [path for path in changes_between(base, mine, runner.is_valid) if is_rule(path)]
    runner.searched["differences from the base"] = len(every)
    if not every:
        runner.add_finding("change", "", 0.0, "The scenario has the same rules as its base.")
        return
    without = {path: with_changes(mine, base, [path]) for path in every}
    paths = every
    if len(every) > _MOST:
        paths, allowance = _largest(runner, agents[0], without, allowance / 2), allowance / 2
    documents = [base, mine]
    if len(every) > 1:
        documents += [d for p in paths for d in (with_changes(base, mine, [p]), without[p])]
    games = games_each(allowance, len(documents) * len(agents), 20)
    played = runner.play([a.with_scenario(d) for d in documents for a in agents], games)
    samples = [played[n : n + len(agents)] for n in range(0, len(played), len(agents))]
    z = NormalDist().inv_cdf(1 - 0.025 / max(1, len(documents) - 2))  # 95% for all tests together
    idle = []
    for n, path in enumerate(paths, 1):
        key, tests, shown = ".".join(path), {}, []
        pairs = {"alone": (2 * n, 0), _TOGETHER: (1, 2 * n + 1)} if every[1:] else {"alone": (1, 0)}
        for how, (after, before) in pairs.items():
            if samples[after][0] and samples[before][0]:
                tests[how] = _change(samples[after], samples[before], z)
                runner.record_test("changes", f"{key_words(key)}, {how}", tests[how])
                changed = (agent.with_scenario(documents[after]) for agent in agents)
                if _is_clear(tests[how]) and any(
                    runner.came_into_play(m, documents[before]) for m in changed
                ):
                    shown.append(how)
        if shown:
            _report(runner, key, tests, shown, agents)
            runner.remedies.append(_undoing(base, mine, path))
        else:
            idle.append(key_words(key))
    if idle:
        keys, each_way = join_words(idle, "or"), games * len(agents)
        text = f"Nothing was shown to hang on {keys}, in {each_way:,} games each way."
        runner.add_finding("change", "", 0.0, text)


def _largest(
    runner: Runner, matchup: Matchup, without: dict[KeyPath, Document], allowance: float
) -> list[KeyPath]:
    (whole,) = runner.play([matchup], games_each(0.1 * allowance, 1, 20))
    entries = [(path, matchup.with_scenario(document)) for path, document in without.items()]
    raced = runner.race(
        entries, lambda _, s: abs(s.score() - whole.score()), 0.9 * allowance, _MOST
    )
    runner.caveats.append(
        f"Of {len(without)} differences, only the largest {len(raced)} were tested in full."
    )
    return [path for path, _ in raced]


def _change(after: Sequence[Sample], before: Sequence[Sample], z: float) -> dict[str, Any]:
    """Over all the agents. They share their seeds, so each seed counts once."""
    xs, ys = (np.column_stack([s.scores() for s in samples]) for samples in (after, before))
    found = paired_difference(xs.ravel().tolist(), ys.ravel().tolist(), len(after), z)
    return {**found, "agreed": bool(((xs - ys).mean(0) * found["difference"] >= 0).all())}


def _is_clear(test: dict[str, Any]) -> bool:
    return bool(
        test["agreed"] and smallest_effect(test) > 0 and abs(test["difference"]) >= _LEAST_CHANGE
    )


def _undoing(base: Document, mine: Document, path: KeyPath) -> Edit:
    old, new = (dict(walk(document)).get(path, ABSENT) for document in (mine, base))
    return Edit(mine, path, old, new)


def _report(
    runner: Runner,
    key: str,
    tests: dict[str, dict[str, Any]],
    shown: list[str],
    agents: Sequence[Matchup],
) -> None:
    verdict = (
        "matters" if "alone" in shown else "was shown to matter only together with other changes"
    )
    figures = " ".join(
        f"{capitalized(how)}, it moves the score of {runner.side_names[0]} by {change_text(test)}."
        for how, test in tests.items()
    )
    effect = max(abs(tests[how]["difference"]) for how in shown)
    names = join_words([strategy.name for agent in agents for strategy, _ in agent.mixes[0]])
    text = f"Over the games of {names}, the change to {key_words(key)} {verdict}. {figures}"
    runner.add_finding("change", key, effect, text)
