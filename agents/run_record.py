"""What a training run's record has in common for the trainer and for those who compare runs."""

from typing import Annotated

from pydantic import BaseModel, Field

RUN_RECORD, RUN_FORMAT, RUN_VERSION = "run.json", "petrograd-run", 1
RUN_STATE = "last.safetensors"

Count = Annotated[int, Field(ge=0, le=10**15, strict=True)]
Seconds = Annotated[float, Field(ge=0, le=1e12, strict=True)]
Score = Annotated[float, Field(ge=0, le=1, strict=True)]


class Evaluation(BaseModel):
    """The figures that every evaluation has. It may have more."""

    steps: Count
    score: Score
    interval: tuple[Score, Score]
    games: Count
