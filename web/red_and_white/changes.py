"""What has changed between two positions: in sentences, and as each side's gains."""

from collections import defaultdict
from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.wording import join_words
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.units import is_vehicle
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.text.position import counted
from petrograd.web.teaching import Gain

_ELIMINATION, _RETREAT, _LOSSES, _POINT, _VICTORY = 4, 2, 1, 2, 40  # weights
_NEWS = ("melee", "bombards", "army_morale")  # kinds of line in the log
_PLACES = {k.ELIMINATED: "is eliminated", k.EXITED: "leaves the table", k.ABOARD: "goes aboard"}


def _objectives_taken(before: Game, after: Game) -> Iterator[tuple[int, str, str]]:
    for n, name in enumerate(before.setup.document.get("objectives", ())):
        if (holder := after.state.holders[n]) not in (before.state.holders[n], k.NONE):
            yield n, name, k.SIDES[holder]


def summary(before: Game, after: Game, log: list[LogLine]) -> list[str]:
    lines = [f"{side.title()} takes {name}" for _, name, side in _objectives_taken(before, after)]
    movers: dict[str, list[str]] = defaultdict(list)
    for p, name in enumerate(PieceNames(before.setup.document).names):
        was, now = before.state.pieces[p], after.state.pieces[p]
        if fate := list(_fate(was, now, is_vehicle(before.rules, p))):
            lines.append(f"{name} {join_words(fate)}")
        elif (was.x, was.y) != (now.x, now.y) and now.carrier == k.NONE:
            movers[k.SIDES[before.rules.profiles[p].side]].append(name)
    lines += [line.text for line in log if line.kind in _NEWS]
    lines += [f"{side.title()} moves {join_words(names)}" for side, names in movers.items()]
    return [f"{line}." for line in lines]


def _fate(was: Record, now: Record, vehicle: bool) -> Iterator[str]:
    if was.place != now.place:
        yield _PLACES.get(now.place, "lands" if was.place == k.ABOARD else "arrives")
    if now.place == k.ELIMINATED:
        return
    if (lost := int(was.stands - now.stands)) > 0:
        yield (
            f"takes {counted(lost, 'point')} of damage"
            if vehicle
            else f"loses {counted(lost, 'stand')}"
        )
    for special, name in enumerate(k.SPECIALS):
        if now.attached[special] < was.attached[special] and special != k.HERO:
            yield f"loses its {name}"
    if now.falling_back and not was.falling_back:
        yield "falls back"
    if now.pinned and not was.pinned:
        yield "is pinned"


def gains(before: Game, after: Game) -> list[Gain]:
    r = before.rules
    found = [
        Gain(f"{side.title()} takes {name}", side, _POINT * int(r.objectives[n].value))
        for n, name, side in _objectives_taken(before, after)
    ]
    for p, name in enumerate(PieceNames(before.setup.document).names):
        was, now, enemy = (
            before.state.pieces[p],
            after.state.pieces[p],
            k.SIDES[1 - r.profiles[p].side],
        )
        if now.place == k.ELIMINATED != was.place:
            found.append(Gain(f"{name} is eliminated", enemy, _ELIMINATION))
        elif now.falling_back and not was.falling_back:
            found.append(Gain(f"{name} falls back", enemy, _RETREAT))
        if now.stands < was.stands:
            found.append(Gain(f"{name} takes losses", enemy, _LOSSES))
    if after.winner:
        found.append(Gain(f"{after.winner.title()} wins", after.winner, _VICTORY))
    return found
