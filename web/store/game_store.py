"""The data folder: a file for each game, written after every change."""

import hashlib
import json
import os
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import BaseModel, Field

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.atomic_io import (
    WriteError,
    check_format,
    is_torn,
    make_folder,
    remove_temporary_files,
    roll_back,
    write_errors,
    write_lock,
    write_stored,
)
from petrograd.envs.core.io.documents import error_context, parse_document, read_bytes, validated
from petrograd.envs.core.io.recording import FORMAT, MAX_BYTES, SUFFIX, VERSION, Recording
from petrograd.envs.core.io.saves import is_save, read_save
from petrograd.envs.core.seeds import derive_seed
from petrograd.envs.core.spec import Document
from petrograd.envs.registry import game_spec
from petrograd.web.catalogue import Catalogue
from petrograd.web.play.computer import Computer
from petrograd.web.play.session import Session
from petrograd.web.schema import ID, Branch, PlayState, Settings
from petrograd.web.store import uploads
from petrograd.web.store.migration import open_session

_MOST_OPEN = 16
_LOCK_WAIT = 10  # seconds to wait for another program's write


class NoSuchGame(InputError):
    pass


class ChangedElsewhere(WriteError):
    """Another program has written the game since this one read it."""


class _Status(BaseModel):
    """What the list of games needs of a file's `play`."""

    status: str = Field("", alias="standing")
    over: bool = False


def data_folder(given: Path | None = None) -> Path:
    named = given or os.environ.get("PETROGRAD_DATA")
    return Path(named or user_data_path("petrograd", appauthor=False))


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass
class OpenGame:
    """A game in memory. `stamp` tells whether another process has since written its file."""

    id: str
    session: Session
    computer: Computer
    stamp: object = None


class GameStore:
    def __init__(self, folder: Path, catalogue: Catalogue | None = None) -> None:
        self.folder, self.scenario_folder = folder / "games", folder / "scenarios"
        self.catalogue = catalogue or Catalogue()
        for own in (self.folder, self.scenario_folder):
            make_folder(own)
            with suppress(OSError):  # some file systems have no modes
                own.chmod(0o700)
        with suppress(WriteError), write_lock(self.folder):
            remove_temporary_files(self.folder)
        self._open: dict[str, OpenGame] = {}
        self._summaries: dict[Path, tuple[object, Document]] = {}
        self._lock = threading.RLock()

    def __getitem__(self, key: str) -> OpenGame:
        with self._lock:
            path = self._path(key)
            if (stamp := _stamp(path)) is None:
                raise NoSuchGame("there is no such game")
            found = self._open.pop(key, None)
            if found is None or found.stamp != stamp:
                data, stamp = self._read(path)
                recording = self._recording(parse_document(data, str(path), MAX_BYTES))
                session = open_session(self.catalogue[recording.spec.name], recording)
                found = OpenGame(key, session, Computer(session), stamp)
            return self._hold_open(found)

    def commit(self, game: OpenGame, change: Callable[[Session], None]) -> None:
        """Change a game, and have it on disk before the player hears of it."""
        session = game.session
        with session.lock:
            session.unchanged_steps, session.notice = len(session.steps), None
            try:
                change(session)
                session.update_checklist()
            except Exception as error:
                if (
                    not isinstance(error, InputError)
                    or len(session.steps) != session.unchanged_steps
                ):
                    self.forget(game)  # it may be half changed, and its file is whole
                raise
            session.play.revision += 1
            self.save(game)

    def save(self, game: OpenGame) -> None:
        """If this fails, the game goes back to what its file holds."""
        with self._lock:
            path = self._path(game.id)
            try:
                kept, data = game.session.recording.unwritten(game.session.stored_play())
                with write_lock(self.folder, _LOCK_WAIT):
                    roll_back(path)
                    if game.stamp != _stamp(path):
                        raise ChangedElsewhere("another program has changed this game's file")
                    write_stored(path, data, kept)
                    game.stamp = _stamp(path)
            except Exception:
                self.forget(game)
                raise

    def forget(self, game: OpenGame) -> None:
        with self._lock:
            self._open.pop(game.id, None)

    def delete(self, key: str) -> None:
        with self._lock, write_lock(self.folder, _LOCK_WAIT), write_errors(self.folder):
            self._path(key).unlink(missing_ok=True)
            roll_back(self._path(key))
            self._open.pop(key, None)

    def begin(
        self, key: str, game: Game, name: str, settings: Settings, seed: int | None = None
    ) -> OpenGame:
        """`seed` fixes the agents' own chance."""
        entry = self.catalogue[game.name]
        recording = Recording.begin(game, name or entry.lobby.title)
        session = Session(entry, recording, PlayState(settings=settings), game)
        if seed is not None:
            session.agent_seed = derive_seed("agents", seed)
        return self._add(key, session)

    def latest(self, game: str, name: str, opponent: str | None) -> OpenGame:
        """The unfinished game that was played last, with `opponent` in the computer's seats."""
        for summary in self.summaries():
            if summary["game"] == game and name in ("", summary["name"]) and not summary["over"]:
                found = self[summary["id"]]
                seats = found.session.play.settings.seats.values()
                if opponent and not any(occupant.agent for occupant in seats):
                    raise InputError("people play both sides of that game; leave --opponent out")
                for occupant in seats:
                    occupant.agent = occupant.agent and (opponent or occupant.agent)
                return found
        missing = f"there is no unfinished game of {game}{f' named {name!r}' * bool(name)}"
        faults = [summary["status"] for summary in self.summaries() if not summary["game"]]
        raise InputError(". ".join([missing, *faults[:1]]))

    def branch(self, parent: Session, wanted: Branch) -> OpenGame:
        """A new game from an earlier position. Its dice are its own."""
        recording = Recording.read(json.loads(parent.file_without_secrets()), game_spec)
        recording.position(wanted.at)
        recording.cut(wanted.at - (wanted.at > 0 and recording.steps[wanted.at].by == "concession"))
        recording.name = wanted.name or f"{recording.name[:180]} (branch)"
        session = Session(parent.entry, recording, PlayState(settings=wanted.settings))
        if wanted.settings.table:
            session.ask_to_set_up()
        return self._add(wanted.id, session)

    def load(self, key: str, document: Document) -> OpenGame:
        """Take in a recorded game or a save, as a new game. A record gets fresh dice."""
        game = None
        if is_save(document):
            entry = self.catalogue[str(document.get("game"))]
            game = Game(entry.spec, *read_save(entry.spec, document))
            recording = Recording.begin(game)
        else:
            recording = self._recording(document)
            entry = self.catalogue[recording.spec.name]
        recording.name = recording.name or entry.lobby.title
        session = open_session(entry, recording, game, own_dice=False)
        if session.play.settings.table and recording.version == 1:  # it kept no open items
            session.ask_to_set_up()
        return self._add(key, session)

    def load_file(self, path: Path) -> OpenGame:
        """For the command line. The same file gives the same game, not another copy."""
        data = read_bytes(path, MAX_BYTES)
        with error_context(path):
            return self.load(hashlib.sha256(data).hexdigest()[:16], uploads.read(data))

    def summaries(self) -> list[Document]:
        """The games, the latest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            if re.fullmatch(ID, path.name.removesuffix(SUFFIX)) and (stamp := _stamp(path)):
                if self._summaries.get(path, (None,))[0] != stamp:
                    self._summaries[path] = stamp, self._summary(path, stamp[0] / 1e9)
                found.append(self._summaries[path][1])
        return sorted(found, key=lambda summary: -summary["saved"])

    def _read(self, path: Path) -> tuple[bytes, tuple[int, int, int] | None]:
        """A file's contents and stamp, at a time when nobody is replacing its end."""
        while True:
            if is_torn(path):
                with write_lock(self.folder, _LOCK_WAIT):
                    roll_back(path)
            stamp, data = _stamp(path), read_bytes(path, MAX_BYTES)
            if stamp == _stamp(path) and not is_torn(path):
                return data, stamp

    def _summary(self, path: Path, saved: float) -> Document:
        summary: dict[str, Any] = {"id": path.name.removesuffix(SUFFIX), "saved": saved}
        try:
            data = self._read(path)[0].rstrip()
            head, tail = data.partition(b"\n")[0], data.rpartition(b"\n")[2]
            if head.endswith(b'"steps": [') and tail.startswith(b"]"):  # as we write it
                data = head + tail
            document = parse_document(data, path.name, MAX_BYTES)
            check_format(document, FORMAT, VERSION)
            play = validated(_Status, document.get("play"))
        except InputError as error:
            return summary | {"name": path.name, "game": "", "status": f"Unreadable: {error}"}
        return summary | {key: str(document.get(key)) for key in ("name", "game")} | dict(play)

    def _recording(self, document: Document) -> Recording:
        check_format(document, FORMAT, VERSION)
        self.catalogue.use(str(document.get("game")))  # imports the game, in its turn
        return Recording.read(document, game_spec)

    def _add(self, key: str, session: Session) -> OpenGame:
        session.make_automatic_moves()
        session.update_checklist()
        with self._lock:
            if self._path(key).exists():  # the same request again
                return self[key]
            session.recording.name = self._unused_name(session.recording.name)
            game = OpenGame(key, session, Computer(session))
            self.save(game)
            return self._hold_open(game)

    def _unused_name(self, name: str) -> str:
        taken = {summary["name"] for summary in self.summaries()}
        names = chain([name], (f"{name[:190]} ({number})" for number in count(2)))
        return next(each for each in names if each not in taken)

    def _hold_open(self, game: OpenGame) -> OpenGame:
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
