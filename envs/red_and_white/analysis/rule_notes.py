"""The unconfirmed rules, house rules and rulings of ours that decided a step."""

from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import RuleNote
from petrograd.envs.core.journal import Event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.rules.terrain import cell
from petrograd.envs.red_and_white.rules.units import is_ship

RULES = {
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
_TEST_RULINGS = {e.TO_FIRE: "Q5", e.UNDER_BOMBARDMENT: "Q15"}


def rule_notes(before: Game, after: Game, events: list[Event]) -> list[RuleNote]:
    rules = dict.fromkeys(rule for event in events for rule in _rules(before, event))
    return [RuleNote(rule=rule, standing=RULES[rule][0], text=RULES[rule][1]) for rule in rules]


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
            if r.terrain[cell(r, g.pieces[where].x, g.pieces[where].y)] == k.TRENCH:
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
        case e.BOARDS if is_ship(r, where):
            yield "V2"
        case e.BOMBARDS:
            yield "Q2"
        case e.ARMY_MORALE:
            yield "Y3"
        case e.ENDS if what == k.BY_CAPTURE:
            yield "H11"
