"""What has changed between two positions: in sentences, and as each side's gains."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from petrograd.envs.core.game import Game
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.wording import capitalized, join_words
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, SIDE_TITLES, SIDES
from petrograd.envs.ww1.constants import CENTRAL, CONTESTED, N_POWERS, NOBODY
from petrograd.web.teaching import Gain

_NEWS = ("armistice", "decline", "entry", "submarine_warfare", "loot")  # kinds of line in the log
_GOAL, _VICTORY = 10, 40  # weights, beside a territory's IPCs


def _changed_hands(before: Game, after: Game) -> Iterator[tuple[int, int, int]]:
    """Each territory, who controlled it, and who does."""
    was, now = before.state.control, after.state.control
    for territory in np.flatnonzero(was != now).tolist():
        yield territory, int(was[territory]), int(now[territory])


def summary(before: Game, after: Game, log: list[LogLine]) -> list[str]:
    fought = dict.fromkeys(line.place for line in log if line.kind == "battle")
    places: dict[str, list[str]] = defaultdict(list)  # by their sentence, with a gap for them
    for territory, was, now in _changed_hands(before, after):
        name = PLACES[territory]
        places[_change_of_hands(was, now, name in fought)].append(name)
        fought.pop(name, None)
    if fought:
        places["nothing changes hands in the fighting in {}"] = list(fought)
    lines = [line.text for line in log if line.kind in _NEWS]
    lines += [words.format(join_words(names)) for words, names in places.items()]
    lines += [line.text for line in log if line.kind == "place"]
    lines += _armies(before, after)
    return [f"{capitalized(line)}." for line in lines]


def _change_of_hands(was: int, now: int, fought: bool) -> str:
    if now == CONTESTED:
        return f"invaders contest {{}} with {POWER_TITLES[was]}" if was >= 0 else "war comes to {}"
    if now == NOBODY:
        return "nobody is left in {}"
    loser = f" from {POWER_TITLES[was]}" if was >= 0 else ""
    return f"{POWER_TITLES[now]} takes {{}}{loser}{'' if fought else ' without a fight'}"


def _armies(before: Game, after: Game) -> list[str]:
    was, now = (game.state.count.sum(axis=1).tolist() for game in (before, after))
    counts = [
        f"{POWER_TITLES[power]} {now[power]} ({now[power] - was[power]:+})"
        for power in range(N_POWERS)
        if now[power] != was[power]
    ]
    return [f"units now: {', '.join(counts)}"] if counts else []


def gains(before: Game, after: Game) -> list[Gain]:
    r, found = before.rules, []
    for territory, was, now in _changed_hands(before, after):
        name, weight = PLACES[territory], r.value[territory] + _GOAL * r.goal[:, territory].any()
        if now >= 0 and not (was >= 0 and r.side[was] == r.side[now]):
            text = f"{POWER_TITLES[now]} takes {name}"
            found.append(Gain(text, SIDES[r.side[now]], 1 + weight))
        elif now == CONTESTED and was >= 0:
            found.append(Gain(f"{name} is invaded", SIDES[1 - r.side[was]], (1 + weight) / 2))
    if after.state.armistice and not before.state.armistice:
        found.append(Gain("the revolution comes", SIDES[CENTRAL], _GOAL))
    if after.winner:
        found.append(Gain(f"the {SIDE_TITLES[after.state.winner]} win", after.winner, _VICTORY))
    return found
