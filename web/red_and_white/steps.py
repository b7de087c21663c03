"""What the page says of each step of a phase, and of the questions that interrupt one."""

from typing import NamedTuple

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.text.position import outcome

# The rulebook's seven steps. Melees and army morale need no decision.
PHASE = ("Leaders", "Fire", "Move", "Defensive fire", "Attacking fire", "Melee", "Army morale")


class Step(NamedTuple):
    """One of the engine's steps."""

    number: int  # in the rulebook
    doing: str
    orders: str  # "move", "fire" or "bombard"
    ending: str  # the button
    guide: str


STEPS = (
    Step(1, "begins", "", "", ""),
    Step(1, "moves leaders", "move", "Roll to activate",
         "Drag a leader to a new place, or onto a unit to join it. {leaving}"
         "Then your units roll to activate."),
    Step(2, "fires", "fire", "End fire",
         "Choose a target for each unit that is to fire. A unit that fires now cannot move."),
    Step(2, "may bombard", "bombard", "End bombardment",
         "Your guns may try to deny an area: nobody can fire through it, and a unit that moves in "
         "it must pass a morale test or be pinned. Click its centre. Trying costs them their "
         "defensive fire{spending} (rule B19)."),
    Step(3, "moves", "move", "End movement",
         "Drag a unit to where it should go, or onto an enemy to charge. "
         "The dice say how far it gets."),
    Step(4, "fires in defence", "fire", "End fire",
         "The enemy has moved. Units that fire now can still act in their own phase."),
    Step(5, "fires in attack", "fire", "End fire",
         "These units may fire although they moved. Melees follow."),
)  # fmt: skip

QUESTIONS = {
    k.SPECIAL_STAND: ("A special stand",
                      "{by} rolled a 10 against {on}. Choose the stand that it takes."),
    k.WITHDRAWAL: ("Charged",
                   "{by} has charged {on}, which may stand or try to withdraw in good order."),
    k.RETIREMENT: ("Charged", "{on} failed its test. It may stand against {by}, or retire and "
                              "count as falling back."),
}  # fmt: skip


def step_views(r: Record) -> Document:
    """The steps by name, with guides that follow the scenario's tables."""
    leaving = (
        "One that is with a unit must leave it first, and joins another a turn later (rule P2). "
    )
    spending = ", and success also costs their fire and their move in their next phase"
    clauses = {
        "leaving": "" if r.tables.leaders_hop else leaving,
        "spending": spending if r.tables.bombardment_spends_guns else "",
    }
    return {
        name: step._replace(guide=step.guide.format(**clauses))._asdict()
        for name, step in zip(k.STEPS, STEPS, strict=True)
    }


def prompt(game: Game) -> str:
    g = game.state
    if game.over:
        return outcome(g.winner, g.ending)
    doing = STEPS[g.step].doing
    if g.question != k.NO_QUESTION:
        doing = "picks a loss" if g.question == k.SPECIAL_STAND else "answers a charge"
    return f"Turn {game.round} of {game.rules.turns}: {game.side.title()} {doing}"
