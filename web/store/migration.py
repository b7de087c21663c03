"""Opening a recorded game as a session, whichever release wrote its `play`."""

from contextlib import suppress

from pydantic import Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.documents import error_context, validated
from petrograd.envs.core.io.recording import Recording, StrictModel
from petrograd.web.catalogue import CatalogueEntry
from petrograd.web.play.session import Session
from petrograd.web.presenter import Task
from petrograd.web.schema import Count, PendingMove, PlayState, ThrowAt


class _Version1Ticks(StrictModel):
    """The steps' checklists were done up to `through`, and so were these [step, item] pairs."""

    through: Count | None = None  # a download left it out
    items: list[tuple[Count, Count]] = Field(default_factory=list)


class _Version1Pending(PendingMove):
    """It was played from the position after step `at`, which an overrule set back."""

    at: Count
    overruling: bool = False


class _Version1(StrictModel):
    ticks: _Version1Ticks = Field(default_factory=_Version1Ticks)
    pending: _Version1Pending | None = None


def open_session(
    entry: CatalogueEntry, recording: Recording, game: Game | None = None, own_dice: bool = True
) -> Session:
    """A record made elsewhere names only its players. Whom it does not name is a person."""
    agents = {side: name[:200] for side, name in recording.players.items()}
    fields = dict(recording.play) or {"settings": entry.settings(agents)}
    keys = _Version1.model_fields if recording.version == 1 else ()
    with error_context("play"):
        old = validated(_Version1, {key: fields.pop(key) for key in keys if key in fields})
        play = validated(PlayState, fields if own_dice else fields | {"secrets": None})
    session = Session(entry, recording, play, game)
    if play.overruling:
        session.asked_throw()  # refuses one that is not there
    if play.settings.table and old.ticks.through is not None:
        _list_open_items(session, old.ticks)
    if old.pending:
        with suppress(InputError):  # the move is then made again
            _resume_pending(session, old.pending)
        session.update_checklist()
    return session


def _list_open_items(session: Session, ticks: _Version1Ticks) -> None:
    for at in range((ticks.through or 0) + 1, len(session.steps)):
        lines = enumerate(session.steps[at].checklist)
        session.checklist.add([Task(t, {}) for n, t in lines if (at, n) not in ticks.items], at)


def _resume_pending(session: Session, old: _Version1Pending) -> None:
    pending = PendingMove(**old.decision())
    if old.overruling:
        session.overrule(throw := ThrowAt(step=old.at + 1, throw=0))
        if not old.dice:
            return
        pending = session.take_back(throw)
    session.resume_with_dice(pending, old.dice, old.made_up)
