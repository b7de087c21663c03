"""What is stored with a game in play, and what a request may hold."""

from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from petrograd.envs.core.io.recording import Decision, StrictModel, Throw
from petrograd.envs.core.log import Die
from petrograd.envs.core.spec import Document

ID = r"^[0-9a-f]{16}$"

Id = Annotated[str, StringConstraints(pattern=ID)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Dice = list[Die]
Word = Annotated[int, Field(ge=0, lt=2**32)]


class Occupant(StrictModel):
    agent: Annotated[str, StringConstraints(max_length=4096)] | None = None  # None for a person
    name: Name = ""


class Settings(StrictModel):
    seats: dict[Name, Occupant]
    automatic: list[Name] = Field(default_factory=list, max_length=100)
    table: bool = False
    real_dice: Literal["none", "people", "all"] = "none"  # whose dice are rolled at the table
    guided: bool = False  # with the lessons of a first game


class PendingMove(Decision):
    """A move that waits for real dice."""

    dice: Dice = Field(default_factory=list)
    made_up: list[Count] = Field(default_factory=list)  # where throws begin that were given as hits
    overruled: bool = False


class ThrowAt(StrictModel):
    """A throw of a step. The move that waits for dice counts as the next step."""

    step: Count
    throw: Count


class TakenBack(Decision):
    """A decision that an overrule took back, and where the game stood when it was made."""

    moment: list[int]
    situation: str


class Redo(StrictModel):
    """What followed an overruled throw, to be played again as far as it still fits."""

    at: Count  # the last step that the overrule left alone
    until: list[int]  # the moment that the game had reached
    decisions: list[TakenBack] = Field(default_factory=list)
    throws: list[Throw] = Field(default_factory=list)


class UnfinishedOrders(StrictModel):
    """A person's orders, which go on once the other seats have made their own decisions."""

    seat: Name
    turn: int
    orders: list[str]


class ChecklistItem(StrictModel):
    """A line of the checklist. It changes each fact by a number, or [from, to]."""

    id: Count
    step: Count
    text: str
    changes: dict[str, int | tuple[Any, Any]] = Field(default_factory=dict)
    done: bool = False


class Ticks(StrictModel):
    items: list[Count] = Field(max_length=100_000)
    done: bool = True


class DiceSecrets(StrictModel):
    """What a download leaves out."""

    generator: tuple[Word, Word, Word, Word]
    forced: Dice
    agents: int


class PlayState(StrictModel):
    """The key `play` of a recorded game."""

    settings: Settings
    revision: Count = 0  # rises with every change to the game, undo included
    standing: str = ""  # the game's status, for the list of games
    over: bool = False
    pending: PendingMove | None = None
    unfinished_orders: UnfinishedOrders | None = None
    overruling: ThrowAt | None = None  # the throw that is being asked for again
    redo: Redo | None = None
    checklist: list[ChecklistItem] = Field(default_factory=list)
    items_listed: Count = 0  # so far; each has its number as its id
    secrets: DiceSecrets | None = None


class NewGame(StrictModel):
    id: Id  # chosen by the page, so that a repeated request makes no second game
    game: Name
    name: Name = ""
    scenario: Name | Document | None = None
    options: dict[Name, bool | int | Name] = Field(default_factory=dict, max_length=100)
    settings: Settings
    seed: int | None = Field(None, ge=0, lt=2**63)


class Branch(StrictModel):
    id: Id
    at: Count
    name: Name = ""
    settings: Settings


class Change(StrictModel):
    """A request that changes a game. It counts only if the page has seen the latest revision."""

    revision: Count


class Orders(Change):
    orders: list[str] = Field(min_length=1, max_length=200)


class Action(Change):
    action: Count


class Advance(Change):
    hurry: bool = False  # several steps in one answer


class DiceEntry(Change):
    """Real dice, or only their score. With neither, the computer rolls."""

    dice: Dice | None = None
    score: Count | None = None


class Overrule(Change, ThrowAt):
    pass


class Correction(Change):
    change: Document


class Concession(Change):
    side: Name


class SettingsChange(Change):
    name: Name
    settings: Settings


class Query(StrictModel):
    at: Count | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)


class SavedScenario(StrictModel):
    name: Name
    scenario: Document | str  # a text is TOML, and is kept with its comments
    replace: bool = False


class ScenarioName(StrictModel):
    name: Name


class ScenarioRename(ScenarioName):
    to: Name
