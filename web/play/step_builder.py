"""From a move's outcome to the step that is kept."""

from collections.abc import Sequence

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Step, without_made_up_dice
from petrograd.envs.core.log import LogLine
from petrograd.web.play.dice_analysis import analyse_throws
from petrograd.web.play.moves import CORRECTED, Move, Outcome
from petrograd.web.presenter import Presenter


def build_step(
    presenter: Presenter, before: Game, move: Move, outcome: Outcome, made_up: Sequence[int] = ()
) -> Step:
    """`made_up` tells where in the move's dice each throw begins that was given only as hits."""
    before, after = before.with_fresh_dice(), outcome.game.with_fresh_dice()
    analyses = analyse_throws(presenter, before, move, outcome)
    throws = [analysis.throw(len(analysis.earlier) in made_up) for analysis in analyses]
    lines = without_made_up_dice(before.spec.narrate(before.setup, outcome.events), throws)
    return Step(
        **move.decision.model_copy(update={"seat": presenter.seat(before)}).decision(),
        lines=[LogLine(kind="correction", text=CORRECTED)] * (move.position is not None) + lines,
        dice=outcome.dice,
        throws=throws,
        notes=presenter.rule_notes(before, after, outcome.events),
        marks=presenter.marks(before, outcome.events),
    )
