"""A match on disk: a CSV row for each game, and beside it the settings that replay any of them."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.behaviours import steer
from petrograd.agents.custom import CustomAgent
from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.policy.checkpoint import read_as_stored
from petrograd.envs.batch.games import Outcome
from petrograd.envs.batch.players import NO_CAP, Player
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import write_atomically, write_errors, write_stored
from petrograd.envs.core.io.documents import error_context, read_stored, validated
from petrograd.envs.core.io.inputs import ARCHIVE, Inputs
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.io.schema import Form, Switch, Whole, between
from petrograd.envs.core.names import Names, quoted
from petrograd.envs.core.spec import NO_WINNER
from petrograd.evaluation.editable_csv import EditableCsv, Row, verbatim
from petrograd.evaluation.report.folder import MATCHES
from petrograd.evaluation.safe_csv import csv_bytes

FORMAT = "petrograd-match"
VERSION = 1

_LARGEST = 10**12  # of a number in a row
_NUMBER: TypeAdapter[int] = TypeAdapter(Annotated[Whole, between(1, _LARGEST)])
_COUNT: TypeAdapter[int] = TypeAdapter(Annotated[Whole, between(0, _LARGEST)])
_FLAG: TypeAdapter[bool] = TypeAdapter(Switch)
_NO_FRACTION = re.compile(r"[.,]00?$")
_CAUSES = {
    "digests": "an agent has changed",
    "env": "another release played it, and its games would now go differently",
}


class _MatchSettings(Form):
    format: str = FORMAT
    version: int = VERSION
    game: str
    env: str
    a: str
    b: str
    digests: tuple[str, str]  # of each agent
    scenarios: dict[str, dict[str, Any]] = Field(min_length=1)
    max_rounds: int = Field(ge=1, le=NO_CAP)
    seed: int
    swap: bool
    behaviours: tuple[str, ...] = ()


class MatchFile:
    """Opens a match's file, or starts it. `results` are the games that it holds."""

    def __init__(self, path: Path, pairing: Pairing) -> None:
        self._path = path
        self._pairing = pairing
        self._spec = pairing.registry.spec
        self._sides = Names("side", self._spec.sides)
        self._counts = ["rounds", *(f"{side}_decisions" for side in self._spec.sides)]
        outcome_columns = ["capped", *self._counts, *self._spec.tallies]
        self._columns = ["game", "scenario", "a_side", "winner", "score", *outcome_columns]
        self._needed = ["game", "winner", *outcome_columns]  # the others follow from these
        self._csv = EditableCsv(self._columns)
        self._added_cells: dict[int, list[str]] = {}  # a user's own cells, by game
        self._user_rows: list[Row] = []  # and a user's own rows
        self.results: dict[int, Result] = {}
        if path.exists():
            _refuse_other_settings(path, _read_settings(path), pairing)
            with error_context(path):
                self._read()
        else:
            _write_settings(path, pairing)
        self.rewrite()

    def add(self, result: Result) -> None:
        self.results[result.number] = result
        with write_errors(self._path), self._path.open("ab") as file:
            file.write(csv_bytes([self._row(result)]))

    def rewrite(self) -> None:
        """Put the rows in order, whichever worker finished first."""
        rows = [self._row(self.results[number]) for number in sorted(self.results)]
        rows += [verbatim([*row.cells.values(), *row.added]) for row in self._user_rows]
        write_atomically(self._path, self._csv.to_bytes(rows))

    def _row(self, result: Result) -> list[Any]:
        sides, outcome = self._spec.sides, result.outcome
        winner = "" if outcome.winner == NO_WINNER else sides[outcome.winner]
        return [
            *(result.number, result.scenario, sides[result.a_side], winner, result.score),
            *(int(outcome.capped), outcome.rounds, *outcome.decisions),
            *map(int, outcome.tallies.values()),
            *self._csv.added_cells(self._added_cells.get(result.number, ())),
        ]

    def _read(self) -> None:
        try:
            self._csv = EditableCsv(self._columns, self._path.read_bytes())
        except OSError as error:
            raise InputError(str(error.strerror)) from None
        if missing := [name for name in self._needed if name not in self._csv.header]:
            raise InputError(f"the column `{missing[0]}` is missing")
        for row in self._csv.rows:
            cells = {name: cell.strip() for name, cell in row.cells.items()}
            if not (cells["game"][:1].isdecimal() or cells["a_side"] in self._sides):
                self._user_rows.append(row)
                continue
            with error_context(f"line {row.line}"):
                result = self._result(cells)
                first = self.results.setdefault(result.number, result)
                added = self._added_cells.setdefault(result.number, row.added)
                if (first, added) != (result, row.added):
                    raise InputError(f"game {result.number} has another row already")

    def _result(self, cells: dict[str, str]) -> Result:
        def read(column: str, kind: TypeAdapter[Any], expected: str) -> Any:
            text = _NO_FRACTION.sub("", cells[column])
            try:
                # Beside semicolons a comma is a decimal point, so 12,000 is not twelve thousand.
                return kind.validate_python(
                    text.replace(",", ".") if self._csv.delimiter == ";" else text
                )
            except ValidationError:
                found = quoted(cells[column])
                raise InputError(f"`{column}` should be {expected}, not {found}") from None

        number = read("game", _NUMBER, "a game's number, from 1")
        rounds, first, second = (read(name, _COUNT, "a whole number") for name in self._counts)
        capped, *flags = (read(name, _FLAG, "0 or 1") for name in ("capped", *self._spec.tallies))
        with error_context("`winner`"):
            winner = self._sides.index(cells["winner"]) if cells["winner"] else NO_WINNER
        tallies = dict(zip(self._spec.tallies, flags, strict=True))
        fixture = self._pairing.fixture(number)
        outcome = Outcome(winner, capped, rounds, (first, second), tallies)
        return Result(number, list(self._pairing.setups)[fixture.scenario], fixture.a_side, outcome)


def read_pairing(path: Path) -> Pairing:
    """The pairing whose games a CSV file holds."""
    settings = _read_settings(path)
    archive, folder = inputs_path(path), path.absolute().parent
    if not archive.exists() and folder.name == MATCHES:  # of a report
        archive = folder.with_name(ARCHIVE)
    inputs = Inputs.from_archive(archive)
    with error_context(_settings_path(path)):
        registry = PinnedRegistry(settings.game, inputs)
        setups = {name: load_setup(registry.spec, s) for name, s in settings.scenarios.items()}
    a, b = registry.player(settings.a), registry.player(settings.b)
    pairing = Pairing(registry, a, b, setups, settings.max_rounds, settings.seed, settings.swap)
    pairing = steer(pairing, settings.behaviours)
    _refuse_other_settings(path, settings, pairing)
    return pairing


def _settings_of(pairing: Pairing) -> _MatchSettings:
    return _MatchSettings(
        game=pairing.registry.spec.name,
        env=pairing.registry.spec.env_id,
        a=pairing.a.name,
        b=pairing.b.name,
        digests=(agent_digest(pairing.a), agent_digest(pairing.b)),
        scenarios={name: setup.document for name, setup in pairing.setups.items()},
        max_rounds=pairing.cap,
        seed=pairing.seed,
        swap=pairing.swap,
        behaviours=getattr(pairing, "behaviours", ()),
    )


def agent_digest(player: Player) -> str:
    """Changes with an agent's plans, its weights, or a user's own code."""
    found = hashlib.sha256(b"" if player.weights is None else player.weights.tobytes())
    if isinstance(player.make, CustomAgent):
        found.update(player.make.fingerprint)
    if player.weights is None and player.checkpoint:  # a new score on its card changes no agent
        for _, tensor in sorted(read_as_stored(player.checkpoint).tensors.items()):
            found.update(tensor.tobytes())
    for plan in player.plans or ():
        for field in plan.dtype.names or ():
            found.update(plan[field].tobytes())
    return found.hexdigest()[:16]


def inputs_path(path: Path) -> Path:
    """Where a match by itself keeps the user's files."""
    return Path(f"{path}.{ARCHIVE}")


def _settings_path(path: Path) -> Path:
    return Path(f"{path}.json")


def _write_settings(path: Path, pairing: Pairing) -> None:
    if _settings_path(path).exists():
        try:
            _read_settings(path)  # those of a match whose rows are gone are of no more use
        except InputError:
            raise InputError(
                f"{path} would replace {_settings_path(path)}; choose another name"
            ) from None
    write_stored(_settings_path(path), _settings_of(pairing).model_dump_json(indent=1).encode())


def _read_settings(path: Path) -> _MatchSettings:
    if not _settings_path(path).is_file():
        raise InputError(f"{path} is not the file of a match: {_settings_path(path)} is missing")
    document = read_stored(_settings_path(path), FORMAT, VERSION)
    with error_context(_settings_path(path)):
        return validated(_MatchSettings, document)


def _refuse_other_settings(path: Path, stored: _MatchSettings, pairing: Pairing) -> None:
    wanted = json.loads(_settings_of(pairing).model_dump_json())
    for seat in ("a", "b"):  # a policy is known by its weights: a tuned one moves with its folder
        if getattr(pairing, seat).weights is not None and Path(wanted[seat]).is_absolute():
            wanted[seat] = getattr(stored, seat)
    for key, value in stored.model_dump(mode="json").items():
        if value != wanted[key]:
            raise InputError(f"{path} holds another match: {_CAUSES.get(key, f'`{key}` differs')}")
    if list(stored.scenarios) != list(pairing.setups):
        raise InputError(f"{path} holds another match: its scenarios are in another order")
