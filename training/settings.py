"""Every setting of a training run, with its default. A settings file holds any of these keys."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from petrograd.agents.network import MAX_WIDTH
from petrograd.envs.core.files import read_document
from petrograd.envs.core.forms import Form
from petrograd.envs.core.spec import Document, GameSpec

Positive = Annotated[float, Field(gt=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Width = Annotated[int, Field(ge=1, le=MAX_WIDTH)]


class Settings(Form):
    """A run's settings. Give `minutes` or `steps`; only `steps` repeats exactly."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    game: str
    minutes: Positive | None = None  # in all, cloning and evaluation included
    steps: int | None = Field(None, ge=1)  # of PPO; cloning's are on top
    seed: int = 0

    # What is played
    side: str = "both"
    scenario: list[str] = Field(default_factory=list)  # none: the game's training scenarios
    changes: dict[str, Any] = Field(default_factory=dict)  # scenario keys by dotted path
    max_rounds: int | None = Field(None, ge=0)
    opponents: dict[str, float] = Field(default_factory=dict)  # none: see `script_share`
    script_share: Share = 0.7  # of the default mix; the named scripts share the rest
    shaping: float = Field(1.0, ge=0)
    varied: int = Field(0, ge=0, le=2000)  # generated scenarios to play besides `scenario`
    varied_share: Share = 0.5  # of the games

    # The league
    generations: int = Field(0, ge=0, le=1000)  # each adds a past self and an exploiter; 0: none
    league_script_share: Share = 0.7  # of the games; docs/strength.md says why so many
    league_self_share: Share = 0.4  # of the others, against the policy as it lately was
    exploiter_share: float = Field(0.15, ge=0, le=1 / 3)  # of PPO's steps

    # Where the policy starts
    start: str | None = None  # a checkpoint or `ppo`, in place of cloning
    clone: bool = True
    teacher: str = "script"
    clone_share: Share = 0.1  # of the budget
    clone_learning_rate: Positive = 3e-3
    clone_batch_size: int = Field(512, ge=1)
    exploration: float = Field(0.7, ge=0)  # the least mean entropy, in nats, that PPO starts with
    value_share: Share = 0.02  # of the budget, to fit the value of the finished clone

    # PPO
    num_envs: int = Field(256, ge=2, le=16384)
    n_steps: int = Field(128, ge=1, le=4096)
    batch_size: int = Field(2048, ge=1)
    epochs: int = Field(2, ge=1)
    gamma: Share = 0.997
    gae_lambda: Share = 0.95
    learning_rate: Positive = 1e-3  # falls to 0 with the budget
    value_learning_rate: Positive = 1e-3
    clip_range: Positive = 0.2
    entropy: float = Field(0.01, ge=0)  # the weight of its bonus, which falls likewise
    widths: tuple[Width, Width, Width] = (64, 64, 32)  # with `start`, these two are its own
    value_widths: list[Width] = Field([128, 64], max_length=8)

    # Choosing the best checkpoint
    yardstick: str = "script"
    evaluations: int = Field(5, ge=1)  # evenly spaced over PPO
    evaluation_games: int | None = Field(None, ge=2)  # none: as many as the budget affords

    # The machine
    workers: int = Field(1, ge=1, le=1024)  # threads that play games; no result depends on it
    device: str = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    @field_validator("scenario", mode="before")
    @classmethod
    def _listed(cls, scenario: Any) -> Any:
        return [scenario] if isinstance(scenario, str) else scenario

    @field_validator("changes", mode="after")
    @classmethod
    def _dotted(cls, changes: dict[str, Any]) -> dict[str, Any]:
        """TOML reads an unquoted `treasury.germany = 47` as a table within a table."""
        flat: dict[str, Any] = {}
        for key, value in changes.items():
            if isinstance(value, dict) and value:
                flat |= {f"{key}.{inner}": leaf for inner, leaf in cls._dotted(value).items()}
            else:
                flat[key] = value
        return flat

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.minutes is None) == (self.steps is None):
            raise ValueError("give either minutes or steps")
        if self.clone_share + self.value_share > 1 / 3:
            raise ValueError("clone_share and value_share may add up to a third at most")
        return self

    @property
    def cloning(self) -> bool:
        return self.clone and self.start is None


def game_defaults(spec: GameSpec) -> Document:
    """The defaults that a game changes, in a file `training.toml` beside its scenarios' folder."""
    file = spec.scenario_folder.with_name("training.toml")
    return read_document(file) if file.exists() else {}
