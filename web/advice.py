"""Hints, and the estimate of the position over the game."""

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.spec import Document
from petrograd.web.library import Open
from petrograd.web.session import Session


def hint(session: Session, at: int | None) -> Document:
    raise InputError("no trained agent is installed")


def graph(game: Open) -> list[Document]:
    raise InputError("no trained agent is installed")
