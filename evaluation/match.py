"""A match between two agents."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from petrograd.agents.arena import Pairing, Result
from petrograd.agents.behaviours import steer
from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.registry import AgentRegistry
from petrograd.agents.scores import summarize
from petrograd.envs.batch.games import round_cap
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.atomic_io import make_folder, write_lock
from petrograd.envs.core.io.inputs import Inputs
from petrograd.envs.core.io.scenarios import Scenario
from petrograd.envs.core.seeds import derive_seed
from petrograd.evaluation.match_file import MatchFile, inputs_path
from petrograd.evaluation.report.folder import MATCHES, safe_stem
from petrograd.evaluation.workers.scheduler import Workers

MAX_GAMES = 10_000_000


def play_match(
    game: str,
    a: object,
    b: object,
    games: int = 100,
    *,
    swap: bool = False,
    seed: int = 0,
    scenario: Scenario | Sequence[Scenario] = None,
    changes: Mapping[str, Any] | None = None,
    behaviours: Sequence[str] = (),
    max_rounds: int | None = None,
    workers: int = 1,
    cluster: str | None = None,
    csv: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play A against B, and return the metrics of `petrograd match --json`.

    :param a: an agent's name, or an agent. It plays the first side.
    :param swap: play each seed from both sides, `games` games in all.
    :param scenario: one, or a list to play in turn.
    :param changes: scenario keys by dotted path, such as `{"treasury.germany": 47}`.
    :param behaviours: to force or forbid, in words such as "Germany buys no ships".
    :param max_rounds: stop a game, as a draw, after this round; 0 never does.
    :param workers: the most processes to use. The result does not depend on it.
    :param cluster: a Dask scheduler's address, to play there instead. Nor does it depend on this.
    :param csv: a file for a row per game. The games that it holds are not played again.
    :param on_progress: called with the number of games finished.
    """
    check_games(games, swap)
    file = None if csv is None else Path(csv)
    archive = inputs_path(file) if file and file.exists() else None
    registry = PinnedRegistry(game, Inputs.from_archive(archive))
    a, b, scenario = registry.known_as([a, b, scenario])
    changes, spec = registry.known_changes(changes), registry.spec
    pairing = make_pairing(registry, a, b, swap, seed, scenario, changes, max_rounds, behaviours)
    with Workers(workers, cluster) as pool, write_lock(file) if file else nullcontext():
        if file and not file.exists() and registry.inputs.copies:
            registry.inputs.write_archive(inputs_path(file))
        (results,) = play_pairings(pool, [pairing], games, [csv], on_progress)
    settings = {"game": spec.name, "a": pairing.a.name, "b": pairing.b.name, "seed": seed}
    return {**settings, **summarize(spec, results)}


def check_games(games: int, swap: bool) -> None:
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"a match has 1 to {MAX_GAMES:,} games, not {games}")
    if swap and games % 2:
        raise InputError(f"swapping sides takes an even number of games, not {games}")


def play_pairings(
    pool: Workers,
    pairings: Sequence[Pairing],
    games: int,
    files: Sequence[str | os.PathLike[str] | None] | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> list[list[Result]]:
    """Games 1 to `games` of each pairing. Those that its file holds are not played again."""
    numbers = range(1, games + 1)
    opened = [
        None if file is None else MatchFile(Path(file), pairing)
        for pairing, file in zip(pairings, files or [None] * len(pairings), strict=True)
    ]
    found = [dict(match_file.results) if match_file else {} for match_file in opened]
    tasks = [
        (pairing.play, [number for number in numbers if number not in results])
        for pairing, results in zip(pairings, found, strict=True)
    ]
    held = sum(games - len(missing) for _, missing in tasks)
    for done, (index, number, result) in enumerate(pool.stream(tasks), held + 1):
        found[index][number] = result
        if match_file := opened[index]:
            match_file.add(result)
        if on_progress:
            on_progress(done)
    for match_file in filter(None, opened):
        match_file.rewrite()
    return [[results[number] for number in numbers] for results in found]


def make_pairing(
    game: str | AgentRegistry,
    a: object,
    b: object,
    swap: bool,
    seed: int,
    scenario: Scenario | Sequence[Scenario],
    changes: Mapping[str, Any] | None,
    max_rounds: int | None,
    behaviours: Sequence[str] = (),
) -> Pairing:
    registry = game if isinstance(game, AgentRegistry) else AgentRegistry(game)
    setups = registry.setups(scenario, changes)
    cap = round_cap(registry.spec, max_rounds, setups.values())
    pairing = Pairing(registry, registry.player(a), registry.player(b), setups, cap, seed, swap)
    return steer(pairing, behaviours)


def match_csv_path(folder: Path | None, label: str) -> Path | None:
    """Where one of a report's many matches keeps its rows."""
    return folder and make_folder(folder / MATCHES) / f"{unique_stem(label)}.csv"


def unique_stem(label: str) -> str:
    """Labels that differ only in case or punctuation get stems of their own."""
    return f"{safe_stem(label)}-{derive_seed(ascii(label)) % 16**8:08x}"
