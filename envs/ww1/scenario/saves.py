"""What a save holds of a 1914 state. Totals and candidates are worked out again on loading."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from petrograd.envs.core.io.state_codec import ByName, Choice, Draft, Fields, Flag, Listed, Number
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.ww1.board import PLACES, POWERS, SIDES, TERRITORIES, ZONES, kinds_of
from petrograd.envs.ww1.candidates.steps import blank_draft
from petrograd.envs.ww1.constants import (
    CONTESTED,
    HOLD_FIRE,
    MAX_MONEY,
    MAX_MOVE,
    MAX_SHIPS,
    MAX_STACK,
    N_PLACES,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    UNLIMITED,
    DraftStage,
    MovePass,
    Stage,
    Step,
)
from petrograd.envs.ww1.engine import RESUME, play
from petrograd.envs.ww1.rules.pieces import recount
from petrograd.envs.ww1.rules.sea_movement import find_mines
from petrograd.envs.ww1.scenario.checks import check_position, check_turn

_FLAG = Flag()
_COUNT = Number(0, MAX_STACK)
_POWER = Choice(POWERS.names)
_CONTROL = Choice(POWERS.names, {NOBODY: "nobody", CONTESTED: "contested"})
_ZONE = Choice(others=dict(enumerate(ZONES.names, N_TERRITORIES)))
_TERRITORY = Choice(TERRITORIES.names)


class _Bookmark:
    """How far an agent has gone through its moves or attacks. No rule depends on it.

    So one that this release cannot follow is no fault: the agent looks again from the start.
    """

    def dump(self, g: Any, key: Any) -> Any:
        move_pass, stop = divmod(int(g[key]), N_PLACES)
        if not g[key]:
            return None
        if g.step != Step.MOVEMENT:
            return ["attacks", "over" if move_pass else PLACES[stop]]
        # Stacks are visited from the largest down, and fleets zone by zone.
        return [
            MovePass(min(move_pass, MovePass.OVER)).name.lower(),
            stop if move_pass >= MovePass.LONG_MARCH else PLACES[stop],
        ]

    def load(self, g: Any, key: Any, data: Any, path: str) -> None:
        g[key] = 0
        match data:
            case ["attacks", str(stop)] if g.step == Step.DECLARATIONS:
                g[key] = PLACES.index(stop) if stop in PLACES.names else N_PLACES * (stop == "over")
            case [str(name), stop] if (
                g.step == Step.MOVEMENT and name.upper() in MovePass.__members__
            ):
                at = PLACES.index(stop) if stop in PLACES.names else stop
                if type(at) is int and 0 <= at < N_PLACES:
                    g[key] = MovePass[name.upper()] * N_PLACES + at


def _draft(force: ByName) -> Draft:
    place = Choice(PLACES.names, {NOWHERE: "none"})
    return Draft(
        blank_draft,
        stage=Choice.of(DraftStage),
        first_origin=Number(0, N_TERRITORIES + MAX_SHIPS),
        page=Number(0, 1000),
        order=Fields(place=place, target=place, ship=Number(-1, MAX_SHIPS - 1), units=force),
    )


def _ship(army: dict[int, str], ships: dict[int, str]) -> Fields:
    return Fields(
        owner=_POWER,
        kind=Choice(others=ships),
        zone=_ZONE,
        target=Choice(TERRITORIES.names, {NOWHERE: "none", HOLD_FIRE: "hold fire"}),
        damaged=_FLAG,
        stopped=_FLAG,
        submerged=_FLAG,
        sinking=_FLAG,
        route=Listed(_ZONE, "n_route"),
        cargo=Listed(
            Fields(
                owner=Choice(POWERS.names, {NOBODY: "nobody"}),
                kind=Choice(others=army),
                origin=Choice(TERRITORIES.names, {NOWHERE: "none"}),
                leg=Number(0, MAX_MOVE + 2),
                landing=_FLAG,
            ),
            "berths",
        ),
    )


@lru_cache(maxsize=64)
def _layout(kinds: Names, ship_kinds: tuple[int, ...]) -> Fields:
    ships = {kind: kinds[kind] for kind in ship_kinds}
    army = {kind: name for kind, name in enumerate(kinds.names) if kind not in ships}
    force = ByName(army.values(), _COUNT, rows=army)
    return Fields(
        round=Number(1, UNLIMITED),
        power=_POWER,
        step=Choice.of(Step),
        side=Choice(SIDES.names),
        over=_FLAG,
        winner=Choice(SIDES.names, {NO_WINNER: "nobody"}),
        cursor=_Bookmark(),
        draft=_draft(force),
        armistice=_FLAG,
        declined=_FLAG,
        submarine_warfare=_FLAG,
        bid=ByName(SIDES.names, Number(0, MAX_MONEY)),
        treasury=ByName(POWERS.names, Number(0, MAX_MONEY)),
        camp=ByName(POWERS.names, Choice((*SIDES.names, "neutral"))),
        captured=ByName(POWERS.names, _FLAG),
        control=ByName(TERRITORIES.names, _CONTROL),
        mobilized=ByName(TERRITORIES.names, _FLAG),
        shared=ByName(TERRITORIES.names, _FLAG),
        units=ByName(POWERS.names, ByName(TERRITORIES.names, force)),
        ships=Listed(_ship(army, ships), "n_ships"),
        bought=ByName(kinds.names, Number(0, MAX_MONEY)),
        placed=ByName(TERRITORIES.names, _COUNT),
        by_hand=_FLAG,
        start_control=ByName(TERRITORIES.names, _CONTROL),
        start_units=ByName(TERRITORIES.names, _COUNT),
        unmoved=ByName(TERRITORIES.names, force),
        landed=ByName(TERRITORIES.names, force),
        relied=ByName(TERRITORIES.names, _FLAG),
        declared=ByName(PLACES.names, _FLAG),
        fought=ByName(PLACES.names, _FLAG),
        flights=Listed(
            Fields(origin=_TERRITORY, target=_TERRITORY, kind=Choice(others=army), count=_COUNT),
            "n_flights",
        ),
        battle=Fields(
            place=Choice(PLACES.names),
            stage=Choice.of(Stage),
            hits=ByName(SIDES.names, _COUNT),
            held_hits=_COUNT,
        ),
    )


def _layout_of(r: Record) -> Fields:
    return _layout(kinds_of(r), tuple(r.ship_kinds[: r.n_ship_kinds].tolist()))


def _from_version_1(stored: Document) -> Document:
    """It knew one build site besides the capitals, one kind that flies, and two berths a ship."""
    state = {key: value for key, value in stored.items() if key not in ("depot_used", "barrage")}
    state["placed"], state["draft"] = {"India": stored["depot_used"]}, None
    with suppress(KeyError, TypeError):  # the layout says what is wrong
        state["flights"] = [flight | {"kind": "fighter"} for flight in state["flights"]]
        state["ships"] = [
            ship if ship["kind"] == "transport" else ship | {"cargo": []} for ship in state["ships"]
        ]
    return state


def store(setup: Setup, g: Record) -> Document:
    return _layout_of(setup.rules[0]).store(g)


def restore(setup: Setup, g: Record, stored: Document) -> None:
    r = setup.rules[0]
    g.ships["cargo"]["owner"], g.ships["cargo"]["landing"] = NOBODY, False
    is_version_1 = isinstance(stored, dict) and "depot_used" in stored
    _layout_of(r).restore(g, _from_version_1(stored) if is_version_1 else stored)
    g.journal.length, g.survey.detours_known = 0, False
    check_turn(g, r)
    recount(g, r)
    check_position(g, r)
    find_mines(g, r)


def resume(setup: Setup, g: Record) -> None:
    play(g, setup.rules[0], RESUME)
