"""The command `train`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, say, score_text
from petrograd.cli.paths import path_option

_USEFUL_WORKERS = 4  # a batch of the default size keeps no more threads busy
_INTERRUPTED = 130
_LEAGUE_GENERATIONS, _LEAGUE_SCENARIOS = 12, 200


def train(
    game: options.GameName,
    minutes: Annotated[float | None, Option(help="Train this long, cloning included.")] = None,
    steps: Annotated[
        int | None,
        Option(help="Or train for this many steps of PPO, which repeats exactly on a CPU."),
    ] = None,
    out: Annotated[
        Path | None, path_option(metavar="DIR", help="The run's folder.  [default: runs/GAME-N]")
    ] = None,
    side: Annotated[str | None, Option(help="Learn only this side.  [default: both]")] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the run in --out; any budget given is extra.")
    ] = False,
    no_clone: Annotated[bool, Option("--no-clone", help="Start from random weights.")] = False,
    league: Annotated[
        bool, Option("--league", help="Also meet past selves and exploiters, on varied set-ups.")
    ] = False,
    start: Annotated[
        str | None, Option(metavar="CHECKPOINT", help="Start from these weights, or from ppo's.")
    ] = None,
    opponent: Annotated[
        list[str] | None,
        Option(metavar="AGENT", help="Repeat it for a mix.  [default: the scripts]"),
    ] = None,
    settings: Annotated[
        Path | None,
        path_option(metavar="FILE", help="A TOML file of settings; options override it."),
    ] = None,
    seed: Annotated[
        int | None, Option(help="Seeds the games and the weights.  [default: 0]")
    ] = None,
    workers: Annotated[int | None, options.workers_option(_USEFUL_WORKERS)] = None,
    scenario: options.Scenarios = None,
    changes: options.Changes = None,
    max_rounds: options.MaxRounds = None,
    device: Annotated[
        str | None, Option(help="cpu, cuda, ...  [default: a GPU, but with --steps the CPU]")
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Clone a script, then improve on it with PPO. Ctrl-C stops cleanly."""
    from petrograd.envs import InputError
    from petrograd.envs.core.names import merged
    from petrograd.envs.registry import game_spec

    spec = game_spec(game)
    name = spec.name
    if resume and out is None:
        raise InputError("--resume needs the run's folder, as --out DIR")
    chosen: dict[str, Any] = {"workers": min(options.cores(), _USEFUL_WORKERS)}
    if league:
        chosen["generations"] = _LEAGUE_GENERATIONS
        chosen |= {"varied": _LEAGUE_SCENARIOS} if spec.vary else {}
    if settings:
        from petrograd.training.settings import read_settings

        chosen |= read_settings(settings, spec)
    if minutes is not None or steps is not None:
        chosen |= {"minutes": minutes, "steps": steps}
    elif not (resume or chosen.get("minutes") or chosen.get("steps")):
        raise InputError("say how long to train, with --minutes M or --steps N")
    flags = {
        "side": side,
        "clone": False if no_clone else None,
        "start": start,
        "opponents": {agent: opponent.count(agent) for agent in opponent} if opponent else None,
        "seed": seed,
        "workers": workers,
        "scenario": scenario or None,
        "changes": merged(chosen.get("changes", {}), options.read_changes(changes)) or None,
        "max_rounds": max_rounds,
        "device": device,
    }
    chosen |= {key: value for key, value in flags.items() if value is not None}

    from petrograd.training import train as run

    out = out or _new_folder(name)
    with redirect_stdout(sys.stderr):
        metrics = run(name, out, resume=resume, say=say, **chosen)
    if as_json:
        print_json(metrics)
    else:
        _print_run(metrics)
    if metrics["interrupted"]:
        quoted = f'"{out}"' if " " in str(out) else out
        say(f"Stopped and saved. To go on: petrograd train {name} --out {quoted} --resume")
        raise Exit(_INTERRUPTED)


def _new_folder(game: str) -> Path:
    number = 1
    while (folder := Path("runs", f"{game}-{number}")).exists():
        number += 1
    return folder


def _print_run(metrics: dict[str, Any]) -> None:
    rows = [
        ("checkpoint", metrics["checkpoint"]),
        ("PPO", f"{metrics['steps']:,} steps, {metrics['steps_per_second']:,.0f} a second"),
    ]
    print_table(
        rows + [(key, score_text(metrics[key])) for key in ("clone", "best") if metrics[key]]
    )
    if metrics["best"]:
        print("The best was chosen on those games; `petrograd match` measures it on fresh ones.")
