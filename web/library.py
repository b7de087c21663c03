"""The data folder: a file for each game, written after every change."""

import hashlib
import json
import os
import re
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.files import naming, parse_document, read_document, validated
from petrograd.envs.core.game import Game
from petrograd.envs.core.keeping import (
    NotWritten,
    check_format,
    make_folder,
    remove_drafts,
    sole_writer,
    write_stored,
    writing,
)
from petrograd.envs.core.recording import FORMAT, MAX_BYTES, SUFFIX, VERSION, Recording
from petrograd.envs.core.saves import is_save, read_save
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.web import uploads
from petrograd.web.catalogue import Catalogue, Offering
from petrograd.web.computer import Computer
from petrograd.web.forms import ID, Branch, Play, Settings
from petrograd.web.session import Session

_MOST_OPEN = 16
_PATIENCE = 10  # seconds to wait for another program's write


class NoSuchGame(InputError):
    pass


def data_folder(given: Path | None = None) -> Path:
    named = given or os.environ.get("PETROGRAD_DATA")
    return Path(named or user_data_path("petrograd", appauthor=False))


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class Open:
    """A game in memory. `stamp` tells whether another process has since written its file."""

    id: str
    session: Session
    computer: Computer
    stamp: object = None
    chances: dict[int, tuple[object, Document]] = field(default_factory=dict)  # advice.graph's


class Library:
    def __init__(self, folder: Path, catalogue: Catalogue | None = None) -> None:
        self.folder, self.shelf = folder / "games", folder / "scenarios"
        self.catalogue = catalogue or Catalogue()
        make_folder(self.folder)
        with suppress(NotWritten), sole_writer(self.folder):
            remove_drafts(self.folder)
        self._open: dict[str, Open] = {}
        self._summaries: dict[Path, tuple[object, Document]] = {}
        self._lock = threading.RLock()

    def __getitem__(self, key: str) -> Open:
        with self._lock:
            path = self._path(key)
            if (stamp := _stamp(path)) is None:
                raise NoSuchGame("there is no such game")
            found = self._open.pop(key, None)
            if found is None or found.stamp != stamp:
                recording = self._recording(read_document(path, MAX_BYTES))
                offering = self.catalogue[recording.spec.name]
                session = Session(offering, recording, _play(offering, recording))
                found = Open(key, session, Computer(session), stamp)
            return self._keep(found)

    def save(self, game: Open) -> None:
        """If this fails, the game goes back to what its file holds."""
        with self._lock:
            path = self._path(game.id)
            try:
                data = game.session.stored()
                with sole_writer(self.folder, _PATIENCE):
                    if game.stamp != _stamp(path):
                        raise NotWritten("another program has changed this game's file")
                    write_stored(path, data)
                    game.stamp = _stamp(path)
            except Exception:
                self.forget(game)
                raise

    def forget(self, game: Open) -> None:
        with self._lock:
            self._open.pop(game.id, None)

    def delete(self, key: str) -> None:
        with self._lock, sole_writer(self.folder, _PATIENCE), writing(self.folder):
            self._path(key).unlink(missing_ok=True)
            self._open.pop(key, None)

    def begin(
        self, key: str, game: Game, name: str, settings: Settings, seed: int | None = None
    ) -> Open:
        """`seed` fixes the agents' own chance."""
        offering = self.catalogue[game.name]
        recording = Recording.begin(game, name or offering.presenter.title)
        session = Session(offering, recording, Play(settings=settings), game)
        if seed is not None:
            session.agent_seed = derive_seed("agents", seed)
        return self._add(key, session)

    def latest(self, game: str, name: str, opponent: str | None) -> Open:
        """The unfinished game that was played last, with `opponent` in the computer's seats."""
        for summary in self.summaries():
            if summary["game"] == game and name in ("", summary["name"]) and not summary["over"]:
                found = self[summary["id"]]
                seats = found.session.play.settings.seats.values()
                if opponent and not any(seated.agent for seated in seats):
                    raise InputError("people play both sides of that game; leave --opponent out")
                for seated in seats:
                    seated.agent = seated.agent and (opponent or seated.agent)
                return found
        missing = f"there is no unfinished game of {game}{f' named {name!r}' * bool(name)}"
        faults = [summary["standing"] for summary in self.summaries() if not summary["game"]]
        raise InputError(". ".join([missing, *faults[:1]]))

    def branch(self, parent: Session, wanted: Branch) -> Open:
        """A new game from an earlier position. Its dice are its own."""
        recording = Recording.read(json.loads(parent.shareable()))
        recording.position(wanted.at)
        recording.cut(wanted.at - (wanted.at > 0 and recording.steps[wanted.at].by == "concession"))
        recording.name = wanted.name or f"{recording.name[:180]} (branch)"
        play = Play(settings=wanted.settings)
        play.ticks.through = len(recording.steps) - 1
        return self._add(wanted.id, Session(parent.offering, recording, play))

    def load(self, key: str, document: Document) -> Open:
        """Take in a recorded game or a save, as a new game. A record gets fresh dice."""
        game = None
        if is_save(document):
            offering = self.catalogue[str(document.get("game"))]
            game = Game(offering.spec, *read_save(offering.spec, document))
            recording = Recording.begin(game)
        else:
            recording = self._recording(document)
            offering = self.catalogue[recording.spec.name]
        recording.name = recording.name or offering.presenter.title
        play = Play(settings=_play(offering, recording).settings)
        play.ticks.through = len(recording.steps) - 1
        return self._add(key, Session(offering, recording, play, game))

    def load_file(self, path: Path) -> Open:
        """For the command line. The same file gives the same game, not another copy."""
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        with naming(path):
            return self.load(hashlib.sha256(data).hexdigest()[:16], uploads.read(data))

    def summaries(self) -> list[Document]:
        """The games, the latest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            if re.fullmatch(ID, path.name.removesuffix(SUFFIX)) and (stamp := _stamp(path)):
                if self._summaries.get(path, (None,))[0] != stamp:
                    self._summaries[path] = stamp, _summary(path, stamp[0] / 1e9)
                found.append(self._summaries[path][1])
        return sorted(found, key=lambda summary: -summary["saved"])

    def _recording(self, document: Document) -> Recording:
        check_format(document, FORMAT, VERSION)
        self.catalogue[str(document.get("game"))]  # imports the game, in its turn
        return Recording.read(document)

    def _add(self, key: str, session: Session) -> Open:
        session.play_routines()
        with self._lock:
            if self._path(key).exists():  # the same request again
                return self[key]
            session.recording.name = self._unused(session.recording.name)
            game = Open(key, session, Computer(session))
            self.save(game)
            return self._keep(game)

    def _unused(self, name: str) -> str:
        taken = {summary["name"] for summary in self.summaries()}
        names = chain([name], (f"{name[:190]} ({number})" for number in count(2)))
        return next(each for each in names if each not in taken)

    def _keep(self, game: Open) -> Open:
        self._open[game.id] = game
        if len(self._open) > _MOST_OPEN:
            del self._open[next(iter(self._open))]
        return game

    def _path(self, key: str) -> Path:
        if not re.fullmatch(ID, key):
            raise NoSuchGame("there is no such game")
        return self.folder / f"{key}{SUFFIX}"


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _play(offering: Offering, recording: Recording) -> Play:
    """A record made elsewhere names only its players. Whom it does not name is a person."""
    if recording.play:
        return validated(Play, recording.play)
    agents = {side: name[:200] for side, name in recording.players.items()}
    return Play(settings=offering.settings(agents))


def _summary(path: Path, saved: float) -> Document:
    summary: dict[str, Any] = {"id": path.name.removesuffix(SUFFIX), "saved": saved}
    try:
        with path.open("rb") as file:
            head = file.readline(MAX_BYTES).rstrip()  # as we write it, all but the steps
            rest = b"]}" if head.endswith(b'"steps": [') else file.read(MAX_BYTES + 1)
        document = parse_document(head + rest, path.name, MAX_BYTES)
        check_format(document, FORMAT, VERSION)
        play = validated(Play, document.get("play"))
    except (InputError, OSError) as error:
        return summary | {"name": path.name, "game": "", "standing": f"Unreadable: {error}"}
    names = {key: str(document.get(key)) for key in ("name", "game")}
    return summary | names | {"standing": play.standing, "over": play.over}
