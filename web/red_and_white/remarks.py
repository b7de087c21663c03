"""What the page says of a step: marks for the board, doubtful rules, and whose dice fell."""

from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.web.presenter import Note, Roll
from petrograd.web.red_and_white.bench import Json
from petrograd.web.red_and_white.wording import spot

_NOTES = {
    "C4": ("unconfirmed", "Firing at a charger anywhere on its path comes from an excerpt."),
    "C6": ("unconfirmed", "The melee modifiers, and what befalls the loser, come from an excerpt."),
    "C9": ("unconfirmed", "The excerpt breaks off at a clause about defenders in trenches."),
    "C12": ("unconfirmed", "That a withdrawal is one normal move comes from an excerpt."),
    "V2": ("unconfirmed", "What a ship carries comes from an excerpt."),
    "F3": ("house", "The fire chart and the saves are ours, unless the scenario has its own."),
    "R1": ("house", "The morale test is ours: the published one was not available."),
    "Y3": ("house", "Army morale is ours: the published rule was not available."),
    "Q2": ("ours", "The 12 that a bombardment needs is summed over all of its sections."),
    "Q5": ("ours", "A shaken unit halves its rifles, guns and mortars separately."),
    "Q8": ("ours", "Cavalry activates at -2 after a melee; the printed modifier is garbled."),
    "Q11": ("ours", 'A silenced gun fires only directly, in step 4, within 6".'),
    "Q15": ("ours", "A unit tests once a move under bombardment; passing halves what is left."),
    "Q16": ("ours", "Only unsaved hits roll for a special stand, which replaces an ordinary loss."),
    "H9": ("ours", "A unit that withdraws turns away, so it is caught in the rear."),
    "H11": ("ours", "A prize is captured only by eliminating it in melee."),
}
_TESTS = ("rally", "morale to fire", "morale after losses", "morale under bombardment",
          "morale to withdraw")  # fmt: skip
_TEST_RULINGS = {e.TO_FIRE: "Q5", e.UNDER_BOMBARDMENT: "Q15"}


def notes(before: Game, events: list[Event]) -> list[Note]:
    rules = dict.fromkeys(rule for event in events for rule in _rules(before, event))
    return [Note(rule, *_NOTES[rule]) for rule in rules]


def _rules(before: Game, event: Event) -> Iterator[str]:
    g, r = before.state, before.rules
    kind, who, where, what, amount, _ = event
    match kind:
        case e.FIRES:
            yield "F3"
            if g.step == k.DEFENSIVE_FIRE and g.pieces[where].defender != k.NONE:
                yield "C4"
        case e.MELEE:
            yield "C6"
            x, y = g.pieces[where].x, g.pieces[where].y
            if r.terrain[min(int(x), r.width - 1), min(int(y), r.depth - 1)] == k.TRENCH:
                yield "C9"
        case e.MORALE:
            yield "R1"
            if where in _TEST_RULINGS:
                yield _TEST_RULINGS[where]
        case e.MOVED if amount == k.WITHDRAWING:
            yield from ("C12", "H9")
        case e.ACTIVATION if g.pieces[who].after_melee:
            yield "Q8"
        case e.CONTACT_ROLL if amount:
            yield "Q11"
        case e.SPECIAL_ROLL if amount:
            yield "Q16"
        case e.BOARDS if r.profiles[where].type in (k.GUNBOAT, k.STEAMER):
            yield "V2"
        case e.BOMBARDS:
            yield "Q2"
        case e.ARMY_MORALE:
            yield "Y3"
        case e.ENDS if what == k.BY_CAPTURE:
            yield "H11"


def marks(before: Game, events: list[Event]) -> list[Json]:
    """Trails, shots and losses, for the board to draw."""
    at = [spot(x, y) for x, y in before.state.pieces[["x", "y"]].tolist()]
    found: list[Json] = []
    for kind, who, where, what, amount, _ in events:
        if kind == e.MOVED:
            start, at[who] = at[who], [where / 100, what / 100]
            manner = {k.CHARGING: "charge", k.FALLING_BACK: "retreat"}.get(amount, "move")
            found.append({"kind": manner, "piece": who, "from": start, "at": at[who]})
        elif kind in (e.FIRES, e.MELEE):
            name = "melee" if kind == e.MELEE else "shell" if what else "shot"
            found.append({"kind": name, "piece": who, "from": at[who], "at": at[where]})
        elif kind in (e.LOSES, e.ELIMINATED):
            lost = amount if kind == e.LOSES else None
            found.append({"kind": "loss", "piece": who, "at": at[who], "stands": lost})
        elif kind == e.BOMBARDS and amount < COMES_DOWN_ON:
            found.append({"kind": "dud", "at": [where / 100, what / 100]})
    return found


def roll(game: Game, event: Event) -> Roll:
    kind, who, where, what, amount, _ = event
    if kind == e.BOMBARDS:
        return Roll(k.SIDES[who], f"{k.SIDES[who].title()}'s bombardment")
    if kind == e.ARMY_MORALE:
        return Roll(k.SIDES[who], f"{k.SIDES[who].title()}'s army morale", what, "tests passed")
    piece_names = PieceNames(game.setup.document)
    side, name = k.SIDES[game.rules.profiles[who].side], piece_names[who]
    match kind:
        case e.ACTIVATION:
            return Roll(side, f"{name}: activation", what, "activations")
        case e.MORALE:
            return Roll(side, f"{name}: {_TESTS[where]}", what, "tests passed")
        case e.REPAIR:
            return Roll(side, f"{name}: repair", what, "repairs")
        case e.CONTACT_ROLL:
            return Roll(side, f"{name}: contact with the observer", what, "contacts")
        case e.FIRES:
            return Roll(side, f"{name}: fire at {piece_names[where]}", amount, "hits")
        case e.SAVES:
            return Roll(side, f"{name}: saves", amount, "saves")
        case e.SPECIAL_ROLL:
            return Roll(side, f"{name}: special stands of {piece_names[where]}", amount, "tens")
        case e.MOVE_ROLL:
            return Roll(side, f"{name}: distance")
        case e.MELEE:
            return Roll(None, f"Melee: a die for {name}, then one for {piece_names[where]}")
    return Roll(None, "This turn's arrivals")
