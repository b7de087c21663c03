"""Suspects among the rules of 1914: options and victory conditions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Suspect, join_words
from petrograd.agents.behaviours.stats import GAMES_WATCHED, ROUNDS_WATCHED, PlayStats, mean
from petrograd.agents.ww1.behaviours.statistics import SIDES, revolutions
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import RUSSIA, TANK, USA
from petrograd.envs.ww1.scenario.schema import Options

_SUBJECTS = {
    "revolution": "the revolution",
    "revolution_earliest_round": "the revolution's earliest round",
    "revolution_neighbours": "the number of Moscow's neighbours that the revolution needs",
    "revolution_others": "the number of other territories that the revolution needs",
    "max_rounds": "the round limit",
    "us_entry_round": "the round in which the United States enters the war",
    "tank_round": "the round from which tanks can be bought",
    "sub_submerge": "the moment at which submarines submerge",
    "india_limit": "the limit on units raised in India",
    "tournament_setup": "the tournament set-up",
    "tournament_mines": "the tournament rule for mines",
    "tournament_victory": "the tournament victory condition",
    "tournament_movement": "the tournament rule for movement",
}
_EVENTS = {
    "armistice": "Russia out of the war",
    "us_at_war": "the United States at war",
    "submarine_warfare": "submarine warfare declared",
}


def rule_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    yield from _odd_options(setup, stats)
    yield from _politics(setup)
    yield from _limit(setup, stats)
    for side in range(2):
        yield from _victory(setup, stats, side)
    yield from rule_changes(setup, stats)


def rule_changes(setup: Setup, stats: PlayStats) -> list[Suspect]:
    """Each option at its other settings, or a step either way."""
    options = Options.model_validate(setup.document.get("options", {}))
    earliest = int(setup.rules[0].options.revolution_earliest_round)
    choices: dict[str, Any] = {
        "revolution": ("printed", "errata", "off"),
        "us_entry_round": (max(1, options.us_entry_round - 3), options.us_entry_round + 3),
        "tank_round": (max(1, options.tank_round - 3), options.tank_round + 3),
        "sub_submerge": ("after_fire", "before_fire"),
        "india_limit": (4,) if options.india_limit is None else ("none",),
        **{key: (False, True) for key in _SUBJECTS if key.startswith("tournament")},
    }
    if options.revolution != "off":
        neighbours, others = options.revolution_neighbours, options.revolution_others
        choices["revolution_neighbours"] = (max(1, neighbours - 1), neighbours + 1)
        choices["revolution_others"] = (others // 2, others + 1)
        choices["revolution_earliest_round"] = (1, earliest + 3)
    now = options.model_dump() | {"revolution_earliest_round": earliest}
    return [
        _option(setup, key, value, f"it is {_shown(now[key])}", 1.0)
        for key, values in choices.items()
        for value in values
        if value != now[key]
    ]


def _shown(value: object) -> str:
    return ("off", "on")[value] if isinstance(value, bool) else str(value).lower()


def _option(setup: Setup, key: str, value: object, evidence: str, oddness: float) -> Suspect:
    document = merged(setup.document, {"options": {key: value}})
    subject = f"{_SUBJECTS[key]} (options.{key})"
    return Suspect(
        "rule options", subject, evidence, f"with it set to {_shown(value)}", document, oddness
    )


def _odd_options(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    """Rules that come into play at once, too late for these games, or too easily."""
    r, length = setup.rules[0], mean(stats, *ROUNDS_WATCHED)
    early = max(1, round(length / 4))
    rounds = {
        "us_entry_round": int(r.entry_round[USA]),
        "tank_round": int(r.first_round[:, TANK].min()),
        "revolution_earliest_round": int(r.options.revolution_earliest_round),
    }
    for key, when in rounds.items():
        evidence = f"it is round {when}, in games of {length:.0f} rounds"
        if when > 0.4 * length and when > 1:
            yield _option(setup, key, early, evidence, min(3 * when / length, 4))
        elif when == 1 and early > 2 and key != "revolution_earliest_round":  # that has a trigger
            yield _option(setup, key, early, f"{evidence}, so it delays nothing", ODD)
    ring, needed = int(r.n_lands[r.capital[RUSSIA]]), int(r.options.revolution_neighbours)
    came, majority = revolutions(stats), ring // 2 + 1
    if needed != majority:
        count = sum(came.values())
        evidence = f"it is {needed} of {ring}, and the revolution comes in "
        evidence += f"{count / stats[GAMES_WATCHED]:.0%} of games"
        if count:
            evidence += f", about round {sum(n * games for n, games in came.items()) / count:.0f}"
        oddness = max(majority / needed, needed / majority) ** 1.4
        yield _option(setup, "revolution_neighbours", majority, evidence, oddness)


def _politics(setup: Setup) -> Iterator[Suspect]:
    """What should come about in play, and has already happened when the war begins."""
    for key, event in _EVENTS.items():
        if setup.document.get(key):
            yield Suspect(
                "politics",
                f"starting with {event} ({key})",
                f"it has happened before play begins in round {setup.state[0].round}",
                "without it",
                setup.document | {key: False},
                1.5 * ODD if setup.state[0].round == 1 else 1.5,
            )


def _limit(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    r = setup.rules[0]
    if share := mean(stats, "ended by", "limit"):
        evidence = f"{share:.0%} of games reach round {r.options.max_rounds}"
        change: dict[str, Any] = {"options": {"max_rounds": "none"}}
        if r.holds_out != NO_WINNER:
            evidence += f", when {SIDES[r.holds_out]} win by holding out"
            change["victory"] = {board.SIDES[r.holds_out]: {"by_holding_out": False}}
        subject, document = "the round limit (options.max_rounds)", merged(setup.document, change)
        oddness = 1 + 3 * share
        yield Suspect("victory", subject, evidence, "without it", document, oddness, timed=True)
    if share := mean(stats, "ended by", "revolution"):
        document = merged(setup.document, {"victory": {"central": {"by_revolution": False}}})
        subject, evidence = "victory by the revolution", f"it ends {share:.0%} of games"
        yield Suspect("victory", subject, evidence, "without it", document, 1 + 3 * share, 0)


def _victory(setup: Setup, stats: PlayStats, side: int) -> Iterator[Suspect]:
    """A side's goals beside the enemy's capitals, and its count beside the other side's."""
    r = setup.rules[0]
    goals, keys = (np.flatnonzero(flags[side]).tolist() for flags in (r.goal, r.key_goal))
    capitals = r.capital[r.side != side].tolist()
    count, theirs = (int(r.goals_needed[s]) for s in (side, 1 - side))
    evidence = f"they need {count} of {_names(goals, 'and')}"
    if keys != goals:
        evidence += f", with {_names(keys, 'or')} among them"
    if wins := stats["won", side]:
        evidence += f", and win about round {stats['won in', side] / wins:.0f}"

    def suspect(goals: list[int], keys: list[int], count: int, oddness: float) -> Suspect:
        keys = [goal for goal in keys if goal in goals] or goals
        given = {"territories": [PLACES[t] for t in goals], "one_of": [PLACES[t] for t in keys]}
        document = merged(
            setup.document, {"victory": {board.SIDES[side]: given | {"count": count}}}
        )
        remedy = f"needing {count} of {_names(goals, 'and')}"
        remedy += f", with {_names(keys, 'or')} among them" * (set(keys) != set(goals))
        subject = f"the victory condition of {SIDES[side]}"
        return Suspect("victory", subject, evidence, remedy, document, oddness)

    if set(goals) != set(capitals):
        yield suspect(capitals, keys, min(len(capitals), max(count, theirs)), 1.5 * ODD)
    for other in (count - 1, count + 1):
        if 1 <= other <= len(goals):
            towards = abs(other - theirs) < abs(count - theirs)
            extreme = count == 1 or count == len(goals) or count > theirs + 1
            yield suspect(goals, keys, other, 1.5 * ODD if towards and extreme else 1.0)
    if keys != goals:
        unreached = not any(r.distance[key, r.capital[r.side == side]].min() < 10 for key in keys)
        yield suspect(goals, goals, count, ODD if unreached else 1.0)


def _names(territories: list[int], last: str) -> str:
    return join_words([PLACES[territory] for territory in territories], last)
