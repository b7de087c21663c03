"""Typical games, recorded for the replay viewer."""

from collections.abc import Sequence
from typing import NamedTuple

from petrograd.agents.arena import Pairing, Result
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.recording import SUFFIX, Recording
from petrograd.envs.core.spec import NO_WINNER, GameSpec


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
    for words, group in sorted(groups.items(), key=lambda entry: -len(entry[1]))[:most]:
        middle = sorted(group, key=lambda result: result.outcome.rounds)[len(group) // 2]
        caption = (
            f"{words} (as were {len(group) / len(results):.0%}), round {middle.outcome.rounds}"
        )
        caption = f"{label}: {caption}" if label else caption[0].upper() + caption[1:]
        games.append((caption, pairing, middle.number))
    return games


def recorded(stem: str, caption: str, pairing: Pairing, number: int) -> Replay:
    names = (player.name for player in pairing.fixture(number).players)
    players = dict(zip(pairing.registry.spec.sides, names, strict=True))
    recordings: list[Recording] = []

    def step(game: Game, action: int) -> None:
        if not recordings:
            recordings.append(Recording.begin(game, name=caption, players=players))
        recordings[0].step(game, action)

    game = pairing.replay(number, step)
    recording = (
        recordings[0] if recordings else Recording.begin(game, name=caption, players=players)
    )
    seats = ", ".join(f"{name} as {side}" for side, name in players.items())
    return Replay(stem + SUFFIX, caption, f"Game {number}: {seats}", recording.dumps())
