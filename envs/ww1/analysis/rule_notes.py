"""The unconfirmed rules and our rulings that decided a step. docs/1914/rules.md has them all."""

from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import RuleNote
from petrograd.envs.core.journal import Event
from petrograd.envs.ww1.constants import (
    CONTESTED,
    ERRATA,
    N_ARMY_KINDS,
    N_TERRITORIES,
    NOBODY,
    EventKind,
    Step,
)

RULES = {
    "A7": (
        "doubtful",
        "The strike hits only units from the sea, and the guns fire again after it.",
    ),
    "A10": ("ours", "When their infantry never arrives, one of the other units becomes one."),
    "B3": ("unconfirmed", "At sea the attacker fires first, and the ships it hits still reply."),
    "B11": ("doubtful", "A defending submarine faces one volley before it can submerge."),
    "C4": ("unconfirmed", "All enemy powers defend together; the attacker's allies stand aside."),
    "C15": ("ours", "Minor land where nobody survives is unclaimed, and raises no second army."),
    "D3": ("unconfirmed", "New units may be placed in contested land, and no battle follows."),
    "D7": ("doubtful", "Units that have nowhere to be placed are refunded."),
    "E9": ("unconfirmed", "Submarines roll each time Britain or the US collects income."),
    "H1": ("ours", "A bid buys units at the usual prices, to join units of their own power."),
    "K10": ("doubtful", "A capital counts as captured until its own side controls it again."),
    "N8": ("ours", "A minor's army appears when movement is over, and cannot move that turn."),
    "P4": ("ours", "Repair needs one of the power's original bases, uncontested."),
    "R15": ("ours", "Russia's money is forfeit, its mines are harmless, and Moscow is no prize."),
    "R16": ("ours", "Only original Russian land with both Russian and Central units is shared."),
    "R21": ("ours", "As printed, the revolution can come even before round 4."),
    "R23": ("ours", "Russia's fleet goes, as do its units in allied and contested foreign land."),
    "R24": ("ours", "What Russia controls stays Russian and closed, even Serbia and Romania."),
    "S12": ("unconfirmed", "Cargo goes down with its transport."),
    "S16": ("doubtful", "Mines are rolled when all moves are final, along each ship's route."),
    "W3": ("unconfirmed", "The winners must control the capitals at once; contested will not do."),
    "W6": ("ours", "A game that reaches its last round without a winner is drawn."),
}
_GAMEBOOKS_FIRST_ROUND = 4  # for the revolution, even as printed
_ALWAYS = {
    EventKind.BID: ("H1",),
    EventKind.REPAIR: ("P4",),
    EventKind.MINES: ("S16",),
    EventKind.MOBILIZE: ("N8",),
    EventKind.STRIKE: ("A7",),
    EventKind.LEFT_ASHORE: ("S16",),
    EventKind.LOOT: ("K10",),
    EventKind.REFUND: ("D7",),
    EventKind.RAID: ("E9",),
}


def rule_notes(before: Game, after: Game, events: list[Event]) -> list[RuleNote]:
    rules = dict.fromkeys(rule for event in events for rule in _rules(before, after, event))
    return [RuleNote(rule=rule, standing=RULES[rule][0], text=RULES[rule][1]) for rule in rules]


def _rules(before: Game, after: Game, event: Event) -> Iterator[str]:
    g, r = before.state, before.rules
    kind, who, where = EventKind(event.kind), event.who, event.where
    on_land = 0 <= where < N_TERRITORIES
    yield from _ALWAYS.get(kind, ())
    if kind == EventKind.BATTLE and not on_land:
        yield "B3"
    elif kind == EventKind.BATTLE and (g.strength[where] > 0).sum() > 2:
        yield "C4"
    elif kind == EventKind.SUBMERGE and r.side[who] != r.side[g.power]:
        yield from ["B11"] * (not r.options.submerge_before_fire)
    elif kind == EventKind.PLACE and on_land and after.state.control[where] == CONTESTED:
        yield "D3"
    elif kind == EventKind.EXCHANGE and g.step < Step.MOBILIZE:
        yield "A10"
    elif kind == EventKind.LOSE and not on_land and event.what < N_ARMY_KINDS:
        yield "S12"
    elif kind == EventKind.CONTROL and who == NOBODY and after.state.armistice == g.armistice:
        yield "C15"
    elif kind == EventKind.ARMISTICE:
        yield from ("R15", "R16")
        if r.options.revolution != ERRATA:
            yield from (*["R21"] * (before.round < _GAMEBOOKS_FIRST_ROUND), "R23", "R24")
    elif kind == EventKind.VICTORY and after.winner is None:
        yield "W6"
    elif kind == EventKind.VICTORY and not r.revolution_wins and r.holds_out < 0:
        yield "W3"
