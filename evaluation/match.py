"""A match between two agents."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from petrograd.agents.arena import Pairing
from petrograd.agents.roster import Roster
from petrograd.agents.scores import summarize
from petrograd.envs.batch.games import round_cap
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.scenarios import Scenario, load_setups
from petrograd.evaluation.ledger import Ledger
from petrograd.evaluation.workers import play_shared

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
    max_rounds: int | None = None,
    workers: int = 1,
    csv: str | os.PathLike[str] | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> dict[str, Any]:
    """Play A against B, and return the figures of `petrograd match --json`.

    :param a: an agent's name, or an agent. It plays the first side.
    :param swap: play each deal of the dice from both sides, `games` games in all.
    :param scenario: one, or a list to play in turn.
    :param changes: scenario keys by dotted path, such as `{"treasury.germany": 47}`.
    :param max_rounds: stop a game, as a draw, after this round; 0 never does.
    :param workers: the most processes to use. The result does not depend on it.
    :param csv: a file for a row per game. The games that it holds are not played again.
    :param on_progress: called with the number of games finished.
    """
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"a match has 1 to {MAX_GAMES:,} games, not {games}")
    if swap and games % 2:
        raise InputError(f"swapping sides takes an even number of games, not {games}")
    pairing = make_pairing(game, a, b, swap, seed, scenario, changes, max_rounds)
    spec = pairing.roster.spec
    ledger = None if csv is None else Ledger(Path(csv), pairing)
    results = {n: r for n, r in ledger.results.items() if 1 <= n <= games} if ledger else {}
    numbers = [number for number in range(1, games + 1) if number not in results]
    for result in play_shared(pairing, numbers, workers):
        results[result.number] = result
        if ledger:
            ledger.add(result)
        if on_progress:
            on_progress(len(results))
    if ledger:
        ledger.rewrite()
    figures = summarize(spec, [results[number] for number in sorted(results)])
    terms = {"game": spec.name, "a": pairing.a.name, "b": pairing.b.name, "seed": seed}
    return {**terms, **figures}


def make_pairing(
    game: str,
    a: object,
    b: object,
    swap: bool,
    seed: int,
    scenario: Scenario | Sequence[Scenario],
    changes: Mapping[str, Any] | None,
    max_rounds: int | None,
) -> Pairing:
    roster = Roster(game)
    setups = load_setups(roster.spec, scenario, changes)
    cap = round_cap(roster.spec, max_rounds)
    return Pairing(roster, roster.player(a), roster.player(b), setups, cap, seed, swap)
