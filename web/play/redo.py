"""Playing again what followed an overruled throw: its decisions, its corrections and its dice."""

from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import Decision, Throw
from petrograd.web.play.dice_analysis import ThrowAnalysis
from petrograd.web.presenter import Presenter
from petrograd.web.schema import Redo, TakenBack


def taken_back(shown: Presenter, game: Game, decision: Decision | None) -> TakenBack:
    """A decision that was made in `game`. None stands for the one that had yet to be made."""
    fields = decision.decision() if decision else {"by": "start"}
    return TakenBack(**fields, moment=shown.moment(game), situation=_situation(shown, game))


def _situation(shown: Presenter, game: Game) -> str:
    return f"{shown.seat(game)}: {shown.situation(game)}"


def next_decision(redo: Redo, shown: Presenter, game: Game) -> TakenBack | None:
    """Take the decision to make again now, if any.

    Those that the game has passed by are dropped, but a correction never is.
    """
    now, decisions = (shown.moment(game), _situation(shown, game)), redo.decisions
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


def is_over(redo: Redo, shown: Presenter, game: Game) -> bool:
    return not (redo.decisions or redo.throws) or shown.moment(game) > redo.until


def take_throw(redo: Redo, probe: ThrowAnalysis) -> Throw | None:
    """The dice that this throw had before, if it is still the same throw."""
    for index, throw in enumerate(redo.throws):
        if (throw.side, throw.title) == (probe.roll.side, probe.roll.title):
            del redo.throws[index]
            # Hits that were entered without their dice hold only while the dice need the same.
            same = not throw.entered or throw.expected == probe.throw().expected
            return throw if same and throw.faces == probe.faces else None
    return None
