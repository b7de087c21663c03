"""From a move's outcome to the step that is kept."""

from collections.abc import Sequence
from dataclasses import asdict

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import RuleNote, Step, logged
from petrograd.web.play.dice_analysis import analyse_throws
from petrograd.web.play.moves import CORRECTED, Move, Outcome
from petrograd.web.presenter import Presenter


def build_step(
    shown: Presenter, before: Game, move: Move, outcome: Outcome, made_up: Sequence[int] = ()
) -> Step:
    """`made_up` tells where in the move's dice each throw begins that was given only as hits."""
    before, after = before.with_fresh_dice(), outcome.game.with_fresh_dice()
    remarks = shown.remarks(before.copy(), after, outcome.events)
    throws = analyse_throws(shown, before, move, outcome)
    log = logged(before, outcome.events)["log"]
    return Step(
        **move.decision.model_copy(update={"seat": shown.seat(before)}).decision(),
        log=[f"  {CORRECTED}"] * (move.position is not None) + log,
        dice=outcome.dice,
        throws=[probe.throw(len(probe.earlier) in made_up) for probe in throws],
        notes=[RuleNote(**asdict(note)) for note in remarks.notes],
        marks=remarks.marks,
    )
