"""Typical games, recorded for the replay viewer."""

from collections.abc import Sequence
from typing import NamedTuple

from petrograd.agents.arena import Pairing, Result
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import SUFFIX, Recording
from petrograd.envs.core.spec import NO_WINNER, GameSpec
from petrograd.envs.core.wording import capitalized


class Replay(NamedTuple):
    file: str  # within the report's folder
    caption: str
    seats: str
    content: bytes


def ending(spec: GameSpec, result: Result) -> str:
    outcome = result.outcome
    if outcome.winner == NO_WINNER:
        return "stopped by the round cap" if outcome.capped else "drawn"
    return f"won by {spec.sides[outcome.winner]}"


def typical_games(
    pairing: Pairing, results: Sequence[Result], most: int = 2, label: str = ""
) -> list[tuple[str, Pairing, int]]:
    """For each of the commonest endings, the game of middling length."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(ending(pairing.registry.spec, result), []).append(result)
    games = []
    for outcome, group in sorted(groups.items(), key=lambda entry: -len(entry[1]))[:most]:
        middle = sorted(group, key=lambda result: result.outcome.rounds)[len(group) // 2]
        share = len(group) / len(results)
        caption = f"{outcome} (as were {share:.0%}), round {middle.outcome.rounds}"
        caption = f"{label}: {caption}" if label else capitalized(caption)
        games.append((caption, pairing, middle.number))
    return games


def record_game(stem: str, caption: str, pairing: Pairing, number: int) -> Replay:
    scenario, _, seated, dice, _ = pairing.fixture(number)
    names = (player.name for player in seated)
    players = dict(zip(pairing.registry.spec.sides, names, strict=True))
    start = Game.start(pairing.registry.spec, list(pairing.setups.values())[scenario], dice)
    recording = Recording.begin(start, name=caption, players=players)
    pairing.replay(number, recording.step)
    seats = ", ".join(f"{name} as {side}" for side, name in players.items())
    return Replay(stem + SUFFIX, caption, f"Game {number}: {seats}", recording.dumps())
