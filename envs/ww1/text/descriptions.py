"""Units, questions and candidates in the game's own words."""

from collections.abc import Iterable

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import NO_WINNER, Setup
from petrograd.envs.ww1.board import PLACES, POWER_TITLES, POWERS, SIDE_TITLES, kinds_of
from petrograd.envs.ww1.constants import HOLD_FIRE, N_PLACES, NOBODY, Act, MovePass, Question, Step

_QUESTIONS = {
    Question.BID: "spends its side's bid",
    Question.PURCHASE: "buys units",
    Question.MOVE: "moves",
    Question.ATTACKS: "declares attacks",
    Question.NEXT_BATTLE: "picks the next battle",
    Question.CASUALTIES: "picks the casualties of {hits} in {place}",
    Question.SHIP_HITS: "assigns {hits} in {place}",
    Question.SUBMERGE: "may submerge submarines in {place}",
    Question.PRESS_ON: "presses on or breaks off in {place}",
    Question.MINOR_OWNER: "names the power that owns the army of {place}",
    Question.TAKER: "names the power that takes {place}",
    Question.EXCHANGE: "exchanges a unit in {place} for an infantry",
    Question.PLACEMENT: "places its new units",
    Question.ARMISTICE: "accepts or declines the armistice",
}
_DEFAULTS = {
    Question.BID: "spend the rest of the bid on infantry in the capitals",
    Question.PURCHASE: "finish buying",
    Question.MOVE: "finish moving",
    Question.ATTACKS: "finish declaring attacks",
    Question.NEXT_BATTLE: "fight {place}",
    Question.CASUALTIES: "lose the cheapest units in {place}",
    Question.SHIP_HITS: "take the hits on the cheapest ships in {place}",
    Question.SUBMERGE: "keep the submarines in the battle",
    Question.PRESS_ON: "press on",
    Question.MINOR_OWNER: "name {power}",
    Question.TAKER: "name {power}",
    Question.EXCHANGE: "exchange the cheapest unit in {place}",
    Question.PLACEMENT: "place the new units in {place}",
    Question.ARMISTICE: "decline armistice",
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
    Act.SAIL: "move ship {ship} to {target}",
    Act.LOAD: "load {units} from {place} into ship {ship}",
    Act.OFFLOAD: "offload {units} from ship {ship} into {target}",
    Act.BOMBARD: "bombard {target} with ship {ship}",
    Act.FIGHT: "fight {target}",
    Act.LOSE: "lose {units} of {power}",
    Act.HIT_SHIP: "hit ship {ship}",
    Act.EXCHANGE: "exchange {units}",
    Act.OPEN_STEPS: "give another order, step by step",
    Act.CLOSE_STEPS: "go back to the short list",
    Act.MORE: "see more",
    Act.CANCEL: "cancel this move from {place}",
    Act.ADD: "make it {units} from {place} to {target}",
}
_PASSES = {
    MovePass.LOAD: "load nothing more in {place}",
    MovePass.LADEN: "keep the loaded transports in {place}",
    MovePass.EMPTY: "keep the empty transports in {place}",
    MovePass.RELOAD: "load nothing more in {place}",
    MovePass.LAND: "keep the cargo aboard in {place}",
    MovePass.WARSHIPS: "keep the warships in {place}",
    MovePass.SUBMARINES: "keep the submarines in {place}",
    MovePass.LONG_MARCH: "keep the faster units with the rest in {place}",
    MovePass.MARCH: "keep the remaining units in {place}",
    MovePass.FLY: "keep the fighters in {place}",
}
_ABILITIES = {
    "counts_as_infantry": "counts as infantry",
    "supports": "supports {}",
    "supported": "can be supported",
    "air_bonus": "gains by air supremacy",
    "strikes_landings": "strikes at landings",
    "flies": "flies",
    "absorbs_hit": "absorbs a hit",
    "carries": "carries {}",
    "submerges": "submerges",
    "bombards": "bombards",
}


def abilities_in_words(r: Record, kind: int) -> list[str]:
    return [words.format(r[key][kind]) for key, words in _ABILITIES.items() if r[key][kind]]


def units_in_words(r: Record, counts: Iterable[int], transports: str = "") -> str:
    """`transports` is a word, such as "empty", to put before the kinds that carry."""

    def phrase(kind: int, count: int) -> str:
        word = f"{transports} " if transports and r.is_transport[kind] else ""
        return f"{count} {word}{kind_title(r, kind, count)}"

    return ", ".join(phrase(kind, count) for kind, count in enumerate(counts) if count)


def kind_title(r: Record, kind: int, count: int = 1) -> str:
    """A name such as "cavalry" or "storm troops" is its own plural."""
    name = kinds_of(r)[kind].replace("_", " ")
    return name if count == 1 or name.endswith(("ry", "s")) else f"{name}s"


def awaited(g: Record) -> str:
    """What the game is waiting for."""
    if g.over:
        return "a draw" if g.winner == NO_WINNER else f"the {SIDE_TITLES[g.winner]} have won"
    hits = int(g.battle.hits[g.side])
    question = "ends its turn" if _only_the_end_is_left(g) else _QUESTIONS[Question(g.question)]
    words = question.format(hits=f"{hits} hit{'s' * (hits != 1)}", place=PLACES[g.place])
    return f"{POWER_TITLES[g.decider]} {words}"


def _only_the_end_is_left(g: Record) -> bool:
    return bool(g.question == Question.PLACEMENT and g.step == Step.AFTER_MOBILIZE)


def _default(setup: Setup, g: Record) -> tuple[str, dict[str, str]]:
    place = setup.rules[0].capital[g.power] if g.question == Question.PLACEMENT else g.place
    words = "end turn" if _only_the_end_is_left(g) else _DEFAULTS[Question(g.question)]
    return words, {"place": PLACES[place], "power": POWERS[g.decider]}


def default_answer(setup: Setup, g: Record) -> str:
    """What `done` does at this decision."""
    words, fields = _default(setup, g)
    return words.format(**fields)


def _candidate(setup: Setup, g: Record, action: int) -> tuple[str, dict[str, str]]:
    """A template, and its fields."""
    order, move_pass = g.candidates[action], g.cursor // N_PLACES
    load = "" if order.act != Act.CONVOY else "empty" if move_pass == MovePass.EMPTY else "loaded"
    units = units_in_words(setup.rules[0], order.units, load)
    if order.act == Act.DEFAULT:
        return _default(setup, g)
    if order.act == Act.PASS:
        words = (
            _PASSES[MovePass(move_pass)] if g.question == Question.MOVE else "do not attack {place}"
        )
    else:
        words = _special_wording(order) or _ORDERS[Act(order.act)]
    places = {"place": PLACES[order.place], "target": PLACES[order.target]}
    return words, {
        "units": units,
        "power": POWERS[order.power],
        "ship": str(order.ship + 1),
        **places,
    }


def _special_wording(order: Record) -> str | None:
    if order.act == Act.PICK and order.ship >= 0:
        return "choose ship {ship} in {place}"
    if order.act == Act.PICK:
        return "choose the units in {place}" if order.target < 0 else "send some to {target}"
    if order.act == Act.BOMBARD and order.target == HOLD_FIRE:
        return "hold fire with ship {ship}"
    if order.act == Act.SUBMERGE and order.ship >= 0:
        return "submerge ship {ship}"
    if order.act == Act.ATTACK and order.power != NOBODY:
        return "attack {power} in {target}"
    return None


def describe(setup: Setup, g: Record, action: int) -> str:
    words, fields = _candidate(setup, g, action)
    return words.format(**fields)


def places_concerned(setup: Setup, g: Record, action: int) -> list[str]:
    """Where a candidate acts: one place, or where from and where to, or none."""
    words, fields = _candidate(setup, g, action)
    return [fields[key] for key in ("place", "target") if f"{{{key}}}" in words]
