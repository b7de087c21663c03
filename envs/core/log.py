"""A game's log: the journal's events in words, with their fields."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Die = Annotated[int, Field(ge=1, le=100)]


class LogLine(BaseModel, extra="forbid"):
    """Its dice stand between `text` and `ending`. Without an ending, they are in brackets."""

    kind: str = ""  # the game's name for this kind of event
    depth: Literal[0, 1, 2] = 1  # 0 begins a turn or ends the game; 2 is a detail of a battle
    who: str = ""  # a side, a power or a unit
    place: str = ""
    text: str
    dice: list[Die] = []
    ending: str = ""

    def sentence(self, dice: str) -> str:
        """The line, with these words in place of its dice."""
        if not dice:
            return self.text + self.ending
        return f"{self.text} {dice}{self.ending}" if self.ending else f"{self.text} [{dice}]"

    def __str__(self) -> str:
        return "  " * self.depth + self.sentence(" ".join(map(str, self.dice)))
