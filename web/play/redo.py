"""Playing again what followed an overruled throw: its decisions, its corrections and its dice."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Decision, Throw
from petrograd.web.play.dice_analysis import ThrowAnalysis
from petrograd.web.presenter import Presenter
from petrograd.web.schema import Redo, TakenBack


def taken_back(presenter: Presenter, game: Game, decision: Decision | None) -> TakenBack:
    """A decision that was made in `game`. None stands for the one that had yet to be made."""
    fields = decision.decision() if decision else {"by": "start"}
    return TakenBack(**fields, moment=presenter.moment(game), situation=_situation(presenter, game))


def _situation(presenter: Presenter, game: Game) -> str:
    return f"{presenter.seat(game)}: {presenter.prompt(game)}, piece {presenter.actor(game)}"


def next_decision(redo: Redo, presenter: Presenter, game: Game) -> TakenBack | None:
    """Take the decision to make again now, if any.

    Those that the game has passed by are dropped, but a correction never is.
    """
    now, decisions = (presenter.moment(game), _situation(presenter, game)), redo.decisions
    fitting = [n for n, each in enumerate(decisions) if (each.moment, each.situation) == now]
    for index in range(len(decisions)):
        first, fits = decisions[0], fitting[:1] == [index]
        is_correction = first.correction is not None
        if not (fitting or first.moment < now[0] or (is_correction and first.moment == now[0])):
            break
        del decisions[0]
        if is_correction or (fits and first.text):
            return first
        if fits:  # the game is back where it was
            redo.throws.clear()
            break
    return None


def is_over(redo: Redo, presenter: Presenter, game: Game) -> bool:
    return not (redo.decisions or redo.throws) or presenter.moment(game) > redo.until


def take_throw(redo: Redo, analysis: ThrowAnalysis) -> Throw | None:
    """The dice that this throw had before, if it is still the same throw."""
    for index, throw in enumerate(redo.throws):
        if (throw.side, throw.title) == (analysis.label.side, analysis.label.title):
            del redo.throws[index]
            # Hits that were entered without their dice hold only while the dice need the same.
            same = not throw.entered or throw.expected == analysis.throw().expected
            return throw if same and throw.faces == analysis.faces else None
    return None
