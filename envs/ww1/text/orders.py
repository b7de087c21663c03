"""Orders as a person types them. docs/1914/reference.md lists them."""

import re
from collections.abc import Callable

from petrograd.envs.core.errors import IllegalOrder, InputError
from petrograd.envs.core.io.syntax import ARROW
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1.board import KINDS, SIDES
from petrograd.envs.ww1.constants import N_ARMY_KINDS, N_TERRITORIES, NOBODY, Act, Question, Step
from petrograd.envs.ww1.rules import refusals as no
from petrograd.envs.ww1.text.descriptions import default_answer
from petrograd.envs.ww1.text.executor import OrderExecutor, one_of_kind
from petrograd.envs.ww1.text.naval_orders import (
    bombard,
    damage_ships,
    free_to_go,
    hit_ships,
    hold_fire,
    load_units,
    offload_units,
    sail_numbered_ship,
    sail_ships,
    submerge,
)
from petrograd.envs.ww1.text.shorthand import is_a_move, longhand
from petrograd.envs.ww1.text.unit_lists import (
    SHIP,
    Group,
    counted,
    read_groups,
    read_place,
    read_power,
    read_units,
    tidied,
)


def _bid(executor: OrderExecutor, units: str, power: str, place: str) -> None:
    executor.expect(Question.BID)
    executor.give(
        Act.BID, power=read_power(power), place=read_place(place), units=read_units(units)
    )


def _declare_submarine_warfare(executor: OrderExecutor) -> None:
    executor.close_until(Step.PURCHASE)
    executor.give(Act.SUBMARINE_WARFARE)


def _buy(executor: OrderExecutor, units: str) -> None:
    executor.open_phase(Step.PURCHASE, Question.PURCHASE)
    executor.give(Act.BUY, units=read_units(units))


def _move(executor: OrderExecutor, units: str, origin: str, target: str, via: str | None) -> None:
    executor.open_phase(Step.MOVEMENT, Question.MOVE)
    start, end = _place_or_ship(executor, origin), _place_or_ship(executor, target)
    if start >= N_TERRITORIES and end >= N_TERRITORIES:
        if any(executor.numbered_ship(where) is not None for where in (origin, target)):
            raise InputError("ships sail from zone to zone, and cargo stays aboard")
        return sail_ships(executor, units, start, end, via)
    if via:
        raise InputError("only ships take a route: leave out 'via'")
    units = counted(units, free_to_go(executor, origin))
    if any(group.number and group.kind >= N_ARMY_KINDS for group in read_groups(units)):
        executor.refuse(no.SHIPS_STAY_AT_SEA)
    if end >= N_TERRITORIES:
        return load_units(executor, units, origin, target)
    if start >= N_TERRITORIES:
        return offload_units(executor, units, origin, target)
    return executor.give(Act.MARCH, place=start, target=end, units=read_units(units))


def _move_to(
    executor: OrderExecutor, units: str, target: str, origin: str, via: str | None
) -> None:
    _move(executor, units, origin, target, via)


def _place_or_ship(executor: OrderExecutor, text: str) -> int:
    ship = executor.numbered_ship(text)
    return read_place(text) if ship is None else int(executor.g.ships[ship].zone)


def _attack(executor: OrderExecutor, power: str | None, place: str) -> None:
    """Declared before Movement closes, so that a refusal tells nothing of the mines' dice."""
    if " with " in place.lower():
        raise InputError("move units in to attack: every one that is there fights")
    g, target = executor.g, read_place(place)
    named = read_power(power) if power and power not in SIDES else NOBODY
    if g.step > Step.DECLARATIONS:
        executor.refuse(no.DECLARED_TOO_LATE)
    executor.close_until(Step.MOVEMENT if g.step <= Step.MOVEMENT else Step.DECLARATIONS)
    executor.give(Act.ATTACK, target=target, power=named)
    if g.question == Question.MOVE:
        executor.give(Act.DEFAULT)


def _fight(executor: OrderExecutor, place: str | None) -> None:
    g, target = executor.g, read_place(place) if place else None
    if g.step > Step.DECLARATIONS:
        executor.expect(Question.NEXT_BATTLE)
        executor.give(Act.FIGHT, target=g.place if target is None else target)
        return
    executor.close_until(Step.DECLARATIONS)
    landing = target is not None and target < N_TERRITORIES and g.arriving[target].any()
    if target is not None and not (g.declared[target] or landing):
        executor.refuse(no.NOT_DECLARED)
    executor.give(Act.DEFAULT)
    if g.question == Question.NEXT_BATTLE and (target is None or not g.fought[target]):
        _fight(executor, place)


def _lose(executor: OrderExecutor, units: str, power: str | None) -> None:
    executor.expect(Question.CASUALTIES, Question.SHIP_HITS)
    if executor.g.question == Question.SHIP_HITS:
        return hit_ships(executor, units, power)
    return executor.give(
        Act.LOSE, power=read_power(power) if power else executor.g.decider, units=read_units(units)
    )


def _lose_cheapest(executor: OrderExecutor, place: str | None, first: str | None) -> None:
    executor.expect(Question.CASUALTIES)
    if place and read_place(place) != executor.g.place:
        executor.refuse(no.NOT_IN_BATTLE)
    executor.give(Act.LOSE_FIRST, power=read_power(first) if first else NOBODY)


def _name(executor: OrderExecutor, power: str) -> None:
    executor.expect(Question.MINOR_OWNER, Question.TAKER)
    executor.give(Act.NAME, power=read_power(power))


def _exchange(executor: OrderExecutor, kind: str) -> None:
    executor.expect(Question.EXCHANGE)
    executor.give(Act.EXCHANGE, units=one_of_kind(KINDS.completed(kind)))


def _place(executor: OrderExecutor, units: str, place: str) -> None:
    target = read_place(place)
    bought = (
        Group(count, kind, None)
        for kind, count in enumerate(executor.g.bought.tolist())
        if (kind < N_ARMY_KINDS) == (target < N_TERRITORIES)
    )
    counts = read_units(counted(units, bought))
    # Judged before the battles too, so that a mistake is not refused only after their dice.
    if refusal := executor.refusal(Act.PLACE, target=target, units=counts):
        executor.refuse(refusal)
    executor.open_phase(Step.MOBILIZE, Question.PLACEMENT)
    executor.give(Act.PLACE, target=target, units=counts)


def _break_off(executor: OrderExecutor) -> None:
    executor.expect(Question.PRESS_ON)
    executor.give(Act.BREAK_OFF)


def _press_on(executor: OrderExecutor) -> None:
    executor.expect(Question.PRESS_ON)
    executor.give(Act.DEFAULT)


def _answer_armistice(executor: OrderExecutor, answer: str) -> None:
    if executor.g.question != Question.ARMISTICE:
        executor.refuse(no.NO_OFFER)
    executor.give(Act.ACCEPT if answer.lower() == "accept" else Act.DEFAULT)


def _done(executor: OrderExecutor) -> None:
    executor.expect(*(question for question in Question if question != Question.ARMISTICE))
    executor.give(Act.DEFAULT)


def _end_turn(executor: OrderExecutor) -> None:
    if executor.g.question == Question.ARMISTICE:
        executor.refuse(no.ARMISTICE_OFFERED)
    if executor.has_the_turn:
        executor.close_until(Step.END)
    else:  # in another power's turn there is only its question to answer
        executor.give(Act.DEFAULT)


# A default answer may be typed as it is described. These two have patterns of their own.
_MORE_THAN_DONE = ("end turn", "decline armistice")
_VIA = r"(?: via (.+))?"
_OF = r"(?: of (.+))?"
_INTO = r"(?:into|onto|to|in|on|at)"

# The pattern, what carries it out, and an example for messages.
_ORDERS: tuple[tuple[str, Callable[..., None], str], ...] = (
    (r"bid (.+?) for (.+?) in (.+)", _bid, "bid 2 infantry for Germany in Alsace"),
    (
        r"declare (?:unrestricted )?(?:sub|submarine|u-?boat) warfare",
        _declare_submarine_warfare,
        "declare submarine warfare",
    ),
    (r"buy (.+)", _buy, "buy 4 infantry, 2 artillery"),
    (rf"move ({SHIP}) (?:to|into) (.+?){_VIA}", sail_numbered_ship, "move ship 3 to SZ 8"),
    (
        rf"move (.+?) from (.+?) (?:to|into) (.+?){_VIA}",
        _move,
        "move 6 infantry from Galicia to Ukraine",
    ),
    (
        rf"move (.+?) (?:to|into) (.+?) from (.+?){_VIA}",
        _move_to,
        "move 6 infantry to Ukraine from Galicia",
    ),
    (rf"load (.+?) from (.+?) {_INTO} (.+)", load_units, "load 2 infantry from London into SZ 9"),
    (
        rf"offload (.+?) from (.+?) {_INTO} (.+)",
        offload_units,
        "offload 2 infantry from SZ 9 into Picardy",
    ),
    (r"attack (?:in |(?:the )?(.+?) in )?(.+)", _attack, "attack Poland"),
    (r"bombard (.+?) with (.+?) from (.+)", bombard, "bombard Smyrna with 1 battleship from SZ 19"),
    (r"hold fire in (.+)", hold_fire, "hold fire in SZ 19"),
    (r"fight(?: (?:in )?(.+))?", _fight, "fight Poland"),
    (
        r"lose the cheapest units(?: in ([^,]+))?(?:, those of (.+) first)?",
        _lose_cheapest,
        "lose the cheapest units",
    ),
    (rf"lose (.+?){_OF}", _lose, "lose 2 infantry of France"),
    (rf"damage (.+?){_OF}", damage_ships, "damage 1 battleship"),
    (rf"submerge(?: (?!of )(.+?))?{_OF}", submerge, "submerge 2 submarines"),
    (r"press on", _press_on, "press on"),
    (r"break off", _break_off, "break off"),
    (r"name (.+)", _name, "name France"),
    (r"exchange (?:(?:1|an?|one) )?(.+)", _exchange, "exchange 1 artillery"),
    (rf"place (.+?) {_INTO} (.+)", _place, "place 4 infantry in India"),
    (r"(accept|decline)(?: (?:the )?armistice)?", _answer_armistice, "accept armistice"),
    (r"done", _done, "done"),
    (r"end (?:the |my |of )?turn", _end_turn, "end turn"),
)

# The first example of each verb, for messages.
_EXAMPLES = {example.split()[0]: example for _, _, example in reversed(_ORDERS)} | {
    "move": "move 6 infantry from Galicia to Ukraine",
    "decline": "decline armistice",
}
_VERBS = Names(
    "order",
    sorted(_EXAMPLES),
    {
        **dict.fromkeys(("purchase", "build"), "buy"),
        **dict.fromkeys(("march", "sail", "fly", "send"), "move"),
        **dict.fromkeys(("unload", "land", "disembark"), "offload"),
        **dict.fromkeys(("deploy", "mobilize"), "place"),
        **dict.fromkeys(("refuse", "reject"), "decline"),
        **{"embark": "load", "dive": "submerge"},
    },
)


def _verb_and_rest(typed: str) -> tuple[str, str]:
    words = " ".join(ARROW.sub(" to ", typed).split())
    first, _, rest = words.partition(" ")
    if first not in _VERBS and (ARROW.search(typed) or is_a_move(words)):
        first, rest = "move", words
    verb = _VERBS.proper(first)
    return verb, longhand(rest) if verb in ("move", "load", "offload") else rest


def give_order(setup: Setup, g: Record, text: str, seated: bool = False) -> None:
    typed, default, executor = (
        tidied(text),
        default_answer(setup, g),
        OrderExecutor(setup, g, seated),
    )
    try:
        if typed.casefold() == default.casefold() and default not in _MORE_THAN_DONE:
            return _done(executor)
        if not typed:
            raise InputError("this is no order; an example is 'end turn'")
        verb, rest = _verb_and_rest(typed)
        for pattern, handler, _ in _ORDERS:
            if match := re.fullmatch(pattern, f"{verb} {rest}".strip(), re.IGNORECASE):
                return handler(executor, *match.groups())
        raise InputError(f"write it as in {_EXAMPLES[verb]!r}")
    except InputError as error:
        refusal = error if isinstance(error, IllegalOrder) else IllegalOrder(str(error))
        raise IllegalOrder(refusal.reason, refusal.rule, typed) from None
