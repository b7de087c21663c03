"""What is stored with a game in play, and what a request may hold."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from petrograd.envs.core.dice import MAX_FORCED
from petrograd.envs.core.recording import Author, Die, Table
from petrograd.envs.core.spec import Document

ID = r"^[0-9a-f]{16}$"

Id = Annotated[str, StringConstraints(pattern=ID)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Dice = Annotated[list[Die], Field(max_length=MAX_FORCED)]
Word = Annotated[int, Field(ge=0, lt=2**32)]


class Seated(Table):
    agent: Annotated[str, StringConstraints(max_length=4096)] | None = None  # None for a person
    name: Name = ""


class Settings(Table):
    seats: dict[Name, Seated]
    automatic: list[Name] = Field(default_factory=list, max_length=100)
    table: bool = False
    real_dice: Literal["none", "people", "all"] = "none"  # whose dice are rolled at the table


class Pending(Table):
    """A move that waits for real dice. It is played from the position after step `at`."""

    at: Count
    by: Author
    text: str
    orders: list[str]
    dice: Dice = Field(default_factory=list)
    made_up: list[Count] = Field(default_factory=list)  # where throws begin that were given as hits
    overruling: bool = False


class Ticks(Table):
    """The checklist is done up to step `through`, and so are these later [step, item] pairs."""

    through: Count = 0
    items: list[tuple[Count, Count]] = Field(default_factory=list, max_length=5000)


class Secrets(Table):
    """What a download leaves out."""

    generator: tuple[Word, Word, Word, Word]
    forced: Dice
    agents: int


class Play(Table):
    """The key `play` of a recorded game."""

    settings: Settings
    revision: Count = 0  # rises with every change to the game, undo included
    standing: str = ""  # for the list of games
    over: bool = False
    pending: Pending | None = None
    ticks: Ticks = Field(default_factory=Ticks)
    secrets: Secrets | None = None


class NewGame(Table):
    id: Id  # chosen by the page, so that a repeated request makes no second game
    game: Name
    name: Name = ""
    scenario: Name | Document | None = None
    options: dict[Name, bool | int | Name] = Field(default_factory=dict, max_length=100)
    settings: Settings
    seed: int | None = Field(None, ge=0, lt=2**63)


class Branch(Table):
    id: Id
    at: Count
    name: Name = ""
    settings: Settings


class Change(Table):
    """A request that changes a game. It counts only if the page has seen the latest revision."""

    revision: Count


class Orders(Change):
    orders: list[str] = Field(min_length=1, max_length=200)


class Action(Change):
    action: Count


class Advance(Change):
    hurry: bool = False  # several steps in one answer


class Entry(Change):
    """Real dice, or only their score. With neither, the computer rolls."""

    dice: Dice | None = None
    score: Count | None = None


class Correction(Change):
    change: Document


class Concession(Change):
    side: Name


class Adjustment(Change):
    name: Name
    settings: Settings


class Question(Table):
    at: Count | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)


class Kept(Table):
    name: Name
    scenario: Document
    replace: bool = False
