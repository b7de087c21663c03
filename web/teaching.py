"""What a game provides so that the page can coach a player, and guide a first game."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from petrograd.envs.core.game import Game
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import Document


class Gain(NamedTuple):
    """Something that a side is glad of. `text` is a clause in the present tense."""

    text: str
    side: str
    weight: float


class Choice(NamedTuple):
    game: Game
    action: int


@dataclass(frozen=True)
class Coaching:
    closing_order: str = ""  # ends the step in play, and leaves all else as it is
    step_title: Callable[[Game], str] = lambda game: "Play"
    is_pass: Callable[[Game, int], bool] = lambda game, action: False  # a candidate that waits
    is_answer: Callable[[Game], bool] = lambda game: False  # a choice that cannot be planned
    is_moving: Callable[[Game], bool] = lambda game: False  # the last step in which to save a turn
    # Neighbours in a plan that have the same key are told as one order.
    order_key: Callable[[Game, int], Hashable] = lambda game, action: object()
    joined_order: Callable[[list[Choice]], str] = lambda choices: choices[0].game.describe(
        choices[0].action
    )
    gains: Callable[[Game, Game], list[Gain]] = lambda before, after: []


class Lesson(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True)
class FirstGame:
    """A short game for a newcomer. `seats` are the person's, and `easy` has the rest."""

    about: str
    scenario: str | Document
    seats: Sequence[str]


@dataclass(frozen=True)
class Guide:
    """A lesson follows from the position, so the player may do things in any order."""

    lesson: Callable[[Game], Lesson]
    tasks: Callable[[Game, list[LogLine]], dict[str, bool]]  # what to try, and whether it is done
