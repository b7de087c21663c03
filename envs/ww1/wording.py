"""Units, questions and candidates in the game's own words."""

from collections.abc import Iterable

from petrograd.envs.core.records import Record
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.ww1.board import KINDS, PLACES, POWER_TITLES, POWERS, SIDE_TITLES
from petrograd.envs.ww1.terms import ARTILLERY, N_PLACES, Act, Ask, Step, Tour

_QUESTIONS = {
    Ask.BID: "spends its side's bid",
    Ask.PURCHASE: "buys units",
    Ask.MOVE: "moves",
    Ask.ATTACKS: "declares attacks",
    Ask.NEXT_BATTLE: "picks the next battle",
    Ask.CASUALTIES: "picks the casualties of {hits} in {place}",
    Ask.SHIP_HITS: "assigns {hits} in {place}",
    Ask.SUBMERGE: "may submerge submarines in {place}",
    Ask.PRESS_ON: "presses on or breaks off in {place}",
    Ask.MINOR_OWNER: "names the power that owns the army of {place}",
    Ask.TAKER: "names the power that takes {place}",
    Ask.EXCHANGE: "exchanges a unit in {place} for an infantry",
    Ask.PLACEMENT: "places its new units",
    Ask.ARMISTICE: "accepts or declines the armistice",
}
_DEFAULTS = {
    Ask.BID: "spend the rest of the bid on infantry in the capitals",
    Ask.PURCHASE: "finish buying",
    Ask.MOVE: "finish moving",
    Ask.ATTACKS: "finish declaring attacks",
    Ask.NEXT_BATTLE: "fight {place}",
    Ask.CASUALTIES: "lose the cheapest units in {place}",
    Ask.SHIP_HITS: "take the hits on the cheapest ships in {place}",
    Ask.SUBMERGE: "keep the submarines in the battle",
    Ask.PRESS_ON: "press on",
    Ask.MINOR_OWNER: "name {power}",
    Ask.TAKER: "name {power}",
    Ask.EXCHANGE: "exchange the cheapest unit in {place}",
    Ask.PLACEMENT: "place the new units in {place}",
    Ask.ARMISTICE: "decline armistice",
}
_ORDERS = {
    Act.BID: "bid {units} for {power} in {place}",
    Act.SUBMARINE_WARFARE: "declare submarine warfare",
    Act.BUY: "buy {units}",
    Act.MARCH: "move {units} from {place} to {target}",
    Act.CONVOY: "move {units} from {place} to {target}",
    Act.EMBARK: "load {units} from {place} into {target}",
    Act.DISEMBARK: "offload {units} from {place} into {target}",
    Act.ATTACK: "attack {target}",
    Act.LOSE_FIRST: "lose the cheapest units in {place}, those of {power} first",
    Act.SUBMERGE: "submerge",
    Act.BREAK_OFF: "break off",
    Act.NAME: "name {power}",
    Act.PLACE: "place {units} in {target}",
    Act.ACCEPT: "accept armistice",
}
_PASSES = {
    Tour.LOAD: "load nothing more in {place}",
    Tour.LADEN: "keep the loaded transports in {place}",
    Tour.EMPTY: "keep the empty transports in {place}",
    Tour.RELOAD: "load nothing more in {place}",
    Tour.LAND: "keep the cargo aboard in {place}",
    Tour.WARSHIPS: "keep the warships in {place}",
    Tour.SUBMARINES: "keep the submarines in {place}",
    Tour.MARCH: "keep the remaining units in {place}",
    Tour.FLY: "keep the fighters in {place}",
}


def units_in_words(counts: Iterable[int]) -> str:
    return ", ".join(
        f"{count} {KINDS[kind]}{'s' * bool(count != 1 and kind > ARTILLERY)}"
        for kind, count in enumerate(counts)
        if count
    )


def awaited(g: Record) -> str:
    """What the game is waiting for."""
    if g.over:
        return "a draw" if g.winner == NO_WINNER else f"the {SIDE_TITLES[g.winner]} have won"
    hits = int(g.battle.hits[g.side])
    question = "ends its turn" if _only_the_end_is_left(g) else _QUESTIONS[Ask(g.question)]
    words = question.format(hits=f"{hits} hit{'s' * (hits != 1)}", place=PLACES[g.place])
    return f"{POWER_TITLES[g.decider]} {words}"


def _only_the_end_is_left(g: Record) -> bool:
    return bool(g.question == Ask.PLACEMENT and g.step == Step.AFTER_MOBILIZE)


def default_answer(setup: Setup, g: Record) -> str:
    """What `done` does at this decision."""
    place = setup.rules[0].capital[g.power] if g.question == Ask.PLACEMENT else g.place
    words = "end turn" if _only_the_end_is_left(g) else _DEFAULTS[Ask(g.question)]
    return words.format(place=PLACES[place], power=POWERS[g.decider])


def describe(setup: Setup, g: Record, action: int) -> str:
    order, tour = g.candidates[action], g.cursor // N_PLACES
    units = units_in_words(order.units)
    if order.act == Act.DEFAULT:
        return default_answer(setup, g)
    if order.act == Act.PASS:
        words = _PASSES[Tour(tour)] if g.question == Ask.MOVE else "do not attack {place}"
    else:
        words = _ORDERS[Act(order.act)]
    if order.act == Act.CONVOY:
        units = units.replace(
            "transport", "empty transport" if tour == Tour.EMPTY else "loaded transport"
        )
    return words.format(
        units=units,
        power=POWERS[order.power],
        place=PLACES[order.place],
        target=PLACES[order.target],
    )
