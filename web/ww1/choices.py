"""What a person may do at this decision, as the page offers it."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from pydantic import Field

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.journal import events_since
from petrograd.envs.core.spec import Document
from petrograd.envs.ww1.analysis.forecast import sea_battle
from petrograd.envs.ww1.analysis.legality import in_plain_words, tried, why_not
from petrograd.envs.ww1.analysis.movable_units import movable_places, ship_detail
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS, kinds_of
from petrograd.envs.ww1.constants import (
    MAX_SHIPS,
    N_KINDS,
    N_POWERS,
    UNLIMITED,
    Act,
    EventKind,
    Question,
    Stage,
    Step,
)
from petrograd.envs.ww1.rules.deployment import room_in
from petrograd.envs.ww1.scenario.schema import Place
from petrograd.envs.ww1.text.descriptions import units_in_words
from petrograd.envs.ww1.text.executor import one_of_kind
from petrograd.web.ww1.automatic_choices import could_raid
from petrograd.web.ww1.combat import battle_view, battles_ahead, bombardments

_CAUSES = {Stage.STRIKE_LOSSES: "The artillery strike", Stage.AIR_LOSSES: "The air battle"}


def choices(game: Game, _: Document) -> Document:
    return {} if game.over else _CHOICES[Question(game.state.question)](game)


def _answer(game: Game, label: str, order: str) -> Document:
    """A button: its order, and why it is refused if it is."""
    outcome = tried(game, [order])
    refusal = in_plain_words(outcome) if isinstance(outcome, IllegalOrder) else None
    return {"label": label, "orders": [order], "refusal": refusal}


def _bid(game: Game) -> Document:
    g = game.state
    places = np.flatnonzero(g.force[g.side]).tolist()
    return {"left": int(g.bid[g.side]), "places": [PLACES[place] for place in places]}


class _BidPlace(Form):
    place: Place


def bids(game: Game, arguments: Document) -> list[Document]:
    """The units that the bid could add to a place."""
    name, kinds = validated(_BidPlace, arguments).place, kinds_of(game.rules)
    return [
        {
            "power": POWERS[power],
            "kind": kinds[kind],
            "orders": [f"bid 1 {kinds[kind]} for {POWERS[power]} in {name}"],
        }
        for power, kind in np.ndindex(N_POWERS, len(kinds))
        if not why_not(
            game, Act.BID, power=power, place=PLACES.index(name), units=one_of_kind(kind)
        )
    ]


def _purchase(game: Game) -> Document:
    kinds = enumerate(kinds_of(game.rules).names)
    return {
        "barred": {name: _why_not_buy(game, kind) for kind, name in kinds},
        "submarine_warfare": could_raid(game),
    }


def _why_not_buy(game: Game, kind: int) -> str | None:
    first = game.rules.first_round[game.state.power, kind]
    refusal = why_not(game, Act.BUY, units=one_of_kind(kind))
    return f"On sale from round {first}" if game.round < first < UNLIMITED else refusal


def _move(game: Game) -> Document:
    return {
        "movable": [PLACES[place] for place in movable_places(game)],
        "battles": battles_ahead(game),
        "unfinished": why_not(game, Act.DEFAULT),
    }


def _attacks(game: Game) -> Document:
    return {"battles": battles_ahead(game), "bombardments": bombardments(game)}


class _Declared(Form):
    orders: Annotated[list[str], Field(max_length=MAX_SHIPS)]


def battles(game: Game, arguments: Document) -> list[Document]:
    """The battles as they would be with these attacks and bombardments declared."""
    declared = tried(game, validated(_Declared, arguments).orders)
    if isinstance(declared, IllegalOrder):
        raise declared
    return battles_ahead(declared)


def _next_battle(game: Game) -> Document:
    ahead = battles_ahead(game)
    for battle in ahead:
        battle["refusal"] = why_not(game, Act.FIGHT, target=PLACES.index(battle["place"]))
    return {"battles": ahead}


def _engaged(game: Game) -> list[int]:
    """The deciding side's powers that have units in the place."""
    g = game.state
    return [p for p in range(N_POWERS) if g.camp[p] == g.side and g.strength[g.place, p]]


def _losses(game: Game, order: str) -> str:
    """What an order that takes all the hits would cost the deciding side."""
    g, after, lost = game.state, tried(game, [order]), [0] * N_KINDS
    for event in (
        [] if isinstance(after, IllegalOrder) else events_since(after.state, *game.journal_mark())
    ):
        if event.kind != EventKind.LOSE or g.camp[event.who] != g.side:
            break
        lost[event.what] += event.amount
    return units_in_words(game.rules, lost)


def _casualties(game: Game) -> Document:
    g, kinds = game.state, kinds_of(game.rules)
    singles = [
        _answer(game, "Lose 1", f"lose 1 {kinds[kind]} of {POWERS[power]}")
        | {"power": POWERS[power], "kind": kinds[kind], "count": int(count)}
        for power in _engaged(game)
        if g.side != game.rules.side[g.power] or power == g.power
        for kind, count in enumerate(g.units[power, g.place])
        if count
    ]
    powers = list(dict.fromkeys(single["power"] for single in singles))
    answers = [_answer(game, f"Lose the cheapest: {_losses(game, 'done')}", "done")] + [
        _answer(
            game,
            f"Lose the cheapest, from {POWER_TITLES[POWERS.index(power)]} first",
            f"lose the cheapest units, those of {power} first",
        )
        for power in (powers if len(powers) > 1 else [])
    ]
    cause = _CAUSES.get(Stage(g.battle.stage), "The enemy's fire")
    return {
        "hits": int(g.battle.hits[g.side]),
        "cause": cause,
        "pieces": singles,
        "answers": answers,
    }


def _ship_hits(game: Game) -> Document:
    g, kinds = game.state, kinds_of(game.rules)
    pieces: dict[tuple[object, ...], Document] = {}
    for index, ship in enumerate(g.ships[: g.n_ships]):
        if ship.zone != g.place or g.camp[ship.owner] != g.side or ship.sinking or ship.submerged:
            continue
        power, kind, detail = POWERS[ship.owner], kinds[ship.kind], ship_detail(game.rules, ship)
        if (power, kind, detail) not in pieces:
            offer = _answer(game, "Damage 1", f"damage ship {index + 1}")
            offer = _answer(game, "Lose 1", f"lose ship {index + 1}") if offer["refusal"] else offer
            details = {"power": power, "kind": kind, "detail": detail, "count": 0}
            pieces[power, kind, detail] = offer | details
        pieces[power, kind, detail]["count"] += 1
    return {
        "hits": int(g.battle.hits[g.side]),
        "cause": "The enemy's fire",
        "pieces": list(pieces.values()),
        "answers": [_answer(game, "Take the hits on the cheapest ships", "done")],
    }


def _submerge(game: Game) -> Document:
    g = game.state
    answers = [
        _answer(game, "Stay up and fight", "done"),
        _answer(game, "Submerge all", "submerge"),
    ]
    divers = g.units[:, g.place] * game.rules.submerges
    if divers[_engaged(game)].sum() > 1:
        singles = [
            _answer(
                game,
                f"Submerge one {name} of {POWER_TITLES[power]}",
                f"submerge 1 {name} of {POWERS[power]}",
            )
            for power in _engaged(game)
            for kind, name in enumerate(kinds_of(game.rules).names)
            if divers[power, kind]
        ]
        answers += [single for single in singles if not single["refusal"]]
    return {"answers": answers, "battles": [battle_view(game.rules, sea_battle(game, g.place))]}


def _press_on(game: Game) -> Document:
    return {
        "answers": [_answer(game, "Press on", "press on"), _answer(game, "Break off", "break off")],
        "battles": [battle_view(game.rules, sea_battle(game, game.state.place))],
    }


def _name(game: Game) -> Document:
    powers = sorted(range(N_POWERS), key=lambda power: power != game.state.decider)
    return {
        "answers": [
            {"label": POWER_TITLES[p], "orders": [f"name {POWERS[p]}"], "power": POWERS[p]}
            for p in powers
            if not why_not(game, Act.NAME, power=p)
        ]
    }


def _exchange(game: Game) -> Document:
    names = enumerate(kinds_of(game.rules).names)
    kinds = [
        name for kind, name in names if not why_not(game, Act.EXCHANGE, units=one_of_kind(kind))
    ]
    return {
        "answers": [_answer(game, f"Exchange 1 {kind}", f"exchange 1 {kind}") for kind in kinds]
    }


def _placement(game: Game) -> Document:
    """For each kind bought, where it may go: its default first.

    `room` is how many units each territory still takes, and `closing` ends the turn.
    """
    g, r = game.state, game.rules
    on_land = r.build_sites[g.power, : r.n_build_sites[g.power]]
    sites = [*on_land, *np.unique(r.bases["zone"][: r.n_bases])]
    after = tried(game, ["done"])
    assert isinstance(after, Game)
    usual = {
        e.what: e.where
        for e in events_since(after.state, *game.journal_mark())
        if e.kind == EventKind.PLACE
    }
    waits = g.step == Step.MOBILIZE and after.state.question == Question.PLACEMENT
    return {
        "sites": {
            kinds_of(r)[kind]: [
                PLACES[site]
                for site in sorted(sites, key=lambda site: site != usual.get(kind))
                if not why_not(game, Act.PLACE, target=site, units=one_of_kind(kind))
            ]
            for kind in np.flatnonzero(g.bought).tolist()
        },
        "room": {PLACES[site]: room_in(g, r, site) for site in on_land},
        "closing": ["done", "done"] if waits else ["done"],
    }


def _armistice(game: Game) -> Document:
    forfeit = ", and give up winning by the revolution" * bool(game.rules.revolution_wins)
    return {
        "answers": [
            _answer(game, "Accept the armistice", "accept armistice"),
            _answer(game, f"Decline the armistice{forfeit}", "decline armistice"),
        ]
    }


_CHOICES: dict[Question, Callable[[Game], Document]] = {
    Question.BID: _bid,
    Question.PURCHASE: _purchase,
    Question.MOVE: _move,
    Question.ATTACKS: _attacks,
    Question.NEXT_BATTLE: _next_battle,
    Question.CASUALTIES: _casualties,
    Question.SHIP_HITS: _ship_hits,
    Question.SUBMERGE: _submerge,
    Question.PRESS_ON: _press_on,
    Question.MINOR_OWNER: _name,
    Question.TAKER: _name,
    Question.EXCHANGE: _exchange,
    Question.PLACEMENT: _placement,
    Question.ARMISTICE: _armistice,
}
