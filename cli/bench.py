"""The command `bench`."""

from typing import Annotated

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, say

_MEASURES = {
    "peer": "OpenSpiel's backgammon",
    "scripted": "script against script",
    "single": "one env, through gym.make",
    "batch": "batch of 256",
    "assessed": "batch of 256, assessed actions",
    "self_play": "self-play, 256 games in elementary steps",
    "batch_without_board": "batch of 256, without the board",
    "batch_two_cores": "batch of 256, on two cores",
    "large_batch": "batch of 4,096",
    "cartpole": "SB3's PPO on CartPole",
    "ppo": "our PPO phase",
}


def bench(
    games: Annotated[list[str] | None, Argument(metavar="[GAME]...", help="[default: all]")] = None,
    seconds: Annotated[float, Option(min=0.01, max=600, help="For each measure.")] = 3,
    training: Annotated[bool, Option(help="Measure PPO too.")] = True,
    as_json: options.AsJson = False,
) -> None:
    """Measure the speed of the environments and of training, beside the peers."""
    from petrograd.envs.registry import GAMES
    from petrograd.evaluation.speed import RATIOS, measure_speeds

    if options.cores() < 2:
        say("This process may use only one core, so two threads will gain nothing.")
    metrics = measure_speeds(games or GAMES, seconds, training, say)
    if as_json:
        print_json(metrics)
        return
    for game, found in metrics["games"].items():
        against = {
            RATIOS[name][0]: f"{ratio:.2f} x {_MEASURES[RATIOS[name][1]]}"
            for name, ratio in found["ratios"].items()
        }
        whole = {name: f"{speed:11,.1f}" for name, speed in found["games_per_second"].items()}
        rows = [
            (_MEASURES[name], f"{speed:11,.0f}", whole.get(name, ""), against.get(name, ""))
            for name, speed in found["per_second"].items()
        ]
        print_table([(game, "steps a sec", "games a sec", ""), *rows])
        print()
