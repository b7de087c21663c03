"""The commands `match` and `replay`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, score_text
from petrograd.cli.paths import path_option
from petrograd.cli.progress import playing

if TYPE_CHECKING:
    from petrograd.agents.arena import Pairing

_AGENT = "A name from `petrograd agents`, a checkpoint, or FILE.py:NAME."


def match(
    game: options.GameName,
    a: Annotated[str, Argument(metavar="A", help=f"Plays the first side. {_AGENT}")],
    b: Annotated[str, Argument(metavar="B", help="Its opponent.")],
    games: Annotated[int, Option(help="How many games in all.")] = 100,
    swap: options.Swap = False,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    behaviours: options.Behaviours = None,
    max_rounds: options.MaxRounds = None,
    csv: Annotated[
        Path | None, path_option(metavar="FILE", help="Write a row per game, or resume from them.")
    ] = None,
    log: Annotated[
        int | None, Option(min=1, metavar="N", help="Only play game N, and print its log.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play one agent against another, and give A's score with its interval."""
    from petrograd.envs.registry import game_spec
    from petrograd.evaluation.match import make_pairing, play_match

    settings: dict[str, Any] = {"swap": swap, "seed": seed, "scenario": scenario}
    settings |= {"changes": options.read_changes(changes), "max_rounds": max_rounds}
    settings |= {"behaviours": behaviours or ()}
    if log is not None and csv:
        raise BadParameter("--log plays one game, and writes no --csv")
    if log is not None:
        _print_game(make_pairing(game, a, b, **settings), log, None, as_json)
        return
    settings |= {"workers": workers or options.cores(), "cluster": cluster, "csv": csv}
    with playing("--csv FILE", csv) as advance:
        metrics = play_match(game, a, b, games, on_progress=lambda n: advance(n, games), **settings)
    if as_json:
        print_json(metrics)
    else:
        _print_match(metrics, list(game_spec(game).tallies))


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="Written by `match --csv`.")],
    number: Annotated[int, Argument(min=1, metavar="N", help="From its column `game`.")],
    save: Annotated[
        Path | None, path_option(metavar="FILE", help="Also save the final position.")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play one game of a match again, and print its log with every die."""
    from petrograd.envs import InputError
    from petrograd.evaluation.match_file import read_pairing

    if save and save.exists():
        raise InputError(f"{save} exists already; choose another name")
    _print_game(read_pairing(file), number, save, as_json)


def _print_match(metrics: dict[str, Any], tallies: list[str]) -> None:
    print(f"{metrics['a']} against {metrics['b']}")
    rows = [("score", score_text(metrics))]
    for key, word in (("by_side", "as"), ("by_scenario", "on")):
        if len(metrics[key]) > 1:
            rows += [(f"  {word} {name}", score_text(part)) for name, part in metrics[key].items()]
    rows += [
        ("wins", ", ".join(f"{side} {count}" for side, count in metrics["wins"].items())),
        ("draws", f"{metrics['draws']}, of which {metrics['capped']} stopped by the round cap"),
        ("length", f"{metrics['rounds']:.1f} rounds, {metrics['decisions']:.0f} decisions"),
        *((name, metrics[name]) for name in tallies),
    ]
    print_table(rows)


def _print_game(pairing: "Pairing", number: int, save: Path | None, as_json: bool) -> None:
    with redirect_stdout(sys.stderr):
        game = pairing.replay(number)
    if save:
        game.save(save)
    if as_json:
        ending = {"winner": game.winner, "capped": not game.over}
        print_json({**ending, "log": game.log(), "position": game.position()})
        return
    seats = zip(pairing.registry.spec.sides, pairing.fixture(number).players, strict=True)
    print(", ".join(f"{side}: {player.name}" for side, player in seats))
    print(*game.log(), "", game, sep="\n")
    if not game.over:
        print(f"Stopped by the round cap, after round {pairing.cap}.")
