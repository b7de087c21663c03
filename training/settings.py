"""Every setting of a training run, with its default. A settings file holds any of these keys."""

import os
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from petrograd.agents.policy.network import MAX_WIDTH
from petrograd.envs.batch.arguments import MAX_THREADS
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import (
    error_context,
    pop_version,
    read_document,
    validated,
    warn_no_effect,
    warning_source,
)
from petrograd.envs.core.io.scenarios import game_names
from petrograd.envs.core.io.schema import ONE_OR_MORE, OR_NONE, Form, Number, Switch, Whole, one_of
from petrograd.envs.core.names import Names, quoted
from petrograd.envs.core.spec import Document, GameSpec

MAX_ROLLOUT = 2**21  # num_envs * n_steps: the steps that PPO holds in memory at once
MAX_GENERATIONS = 1000

_LEAGUE_KEYS = ("league_script_share", "league_self_share", "exploiter_share")
_CLONING_KEYS = ("teacher", "clone_share", "clone_learning_rate")


def _equal_weights(agents: Any) -> Any:
    agents = [agents] if isinstance(agents, str) else agents
    if isinstance(agents, list) and all(isinstance(agent, str) for agent in agents):
        return {agent: agents.count(agent) for agent in dict.fromkeys(agents)}
    return agents


Rate = Annotated[Number, Field(gt=0, le=10)]
Share = Annotated[Number, Field(ge=0, le=1)]
Weight = Annotated[Number, Field(ge=0, le=1_000_000)]
Width = Annotated[Whole, Field(ge=1, le=MAX_WIDTH)]
Batch = Annotated[Whole, Field(ge=1, le=MAX_ROLLOUT)]
Text = Annotated[str, Field(max_length=4096)]
Mix = Annotated[dict[Text, Weight], BeforeValidator(_equal_weights)]
Precision = Annotated[str, one_of(Names("precision", ("auto", "float32", "bfloat16")))]


class Settings(Form):
    """A run's settings. Give `minutes` or `steps`; only `steps` repeats exactly, on a CPU."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    key_aliases: ClassVar = {"lr": "learning_rate", "n_envs": "num_envs", "n_epochs": "epochs"}

    game: str
    minutes: Number | None = Field(None, gt=0, le=10**7)  # in all, cloning and evaluation included
    steps: Whole | None = Field(None, ge=1, le=10**15)  # of PPO; cloning's are on top
    seed: Whole = 0

    # What is played
    side: Text = "both"
    scenario: Annotated[list[Text], ONE_OR_MORE] = Field([])  # none: the game's training scenarios
    changes: dict[str, Any] = Field(default_factory=dict)  # scenario keys by dotted path
    max_rounds: Whole | None = Field(None, ge=0, le=100_000)
    opponents: Mix = Field(default_factory=dict)  # none: see `script_share`
    script_share: Share = 0.7  # of the default mix; the named scripts share the rest
    shaping: Weight = 1.0
    varied: Whole = Field(0, ge=0, le=2000)  # generated scenarios to play besides `scenario`
    varied_share: Share = 0.5  # of the games

    # The league
    generations: Whole = Field(0, ge=0, le=MAX_GENERATIONS)  # the league grows between two; 0: none
    league_script_share: Share = 0.2  # of the games
    league_self_share: Share = 0.7  # of the others, in which the learner plays both sides
    exploiter_share: Number = Field(0.15, ge=0, le=1 / 3)  # of PPO's steps

    # Where the policy starts
    start: Annotated[Text | None, OR_NONE] = None  # a checkpoint or `ppo`, in place of cloning
    clone: Switch = True
    teacher: Text = "script"
    clone_share: Share = 0.1  # of the budget
    clone_learning_rate: Rate = 3e-3
    clone_batch_size: Batch = 512  # also for fitting the value
    exploration: Weight = 0.7  # the least mean entropy, in nats, that PPO starts with
    value_share: Share = 0.02  # of the budget, to fit the value of the finished clone

    # PPO
    num_envs: Whole = Field(256, ge=2, le=16384)
    n_steps: Whole = Field(128, ge=1, le=4096)
    batch_size: Batch = 2048
    epochs: Whole = Field(2, ge=1, le=1000)
    gamma: Share = 0.997
    # A discount for each round. Unlike `gamma`, it gives a losing side no gain from idle moves.
    round_gamma: Share = 1.0
    gae_lambda: Share = 0.95
    learning_rate: Rate = 1e-3  # falls to 0 with the budget
    value_learning_rate: Rate = 1e-3
    clip_range: Rate = 0.2
    entropy: Weight = 0.01  # the weight of its bonus, which falls likewise
    # The weight, as a multiple of `entropy`, of a bonus for the candidates' mean log-probability.
    # Unlike the entropy, it goes on pulling at a candidate that the policy no longer tries.
    log_barrier: Weight = 0.0
    # Log odds for each unit of a candidate's column. They are added to the policy's scores before
    # PPO, and the entropy bonus draws the policy toward them in place of an even choice.
    prior: dict[Text, Annotated[Number, Field(ge=-1000, le=1000)]] = Field(default_factory=dict)
    widths: tuple[Width, Width, Width] = (64, 64, 32)  # with `start`, these two are its own
    value_widths: list[Width] = Field([128, 64], max_length=8)

    # Choosing the best checkpoint
    yardstick: Text = "script"
    evaluations: Whole = Field(5, ge=1, le=10_000)  # evenly spaced over PPO
    evaluation_games: Whole | None = Field(None, ge=2, le=1_000_000)  # none: by the budget

    # The machine
    workers: Whole = Field(1, ge=1, le=MAX_THREADS)  # they play games; no result depends on it
    device: Text = "auto"  # with `minutes`, a GPU if one works; with `steps`, the CPU
    precision: Precision = "auto"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if (self.minutes is None) == (self.steps is None):
            raise ValueError("give either minutes or steps")
        if self.clone_share + self.value_share > 1 / 3:
            raise ValueError("clone_share and value_share may add up to a third at most")
        if self.num_envs * self.n_steps > MAX_ROLLOUT:
            raise ValueError(f"num_envs times n_steps may be {MAX_ROLLOUT:,} at most")
        return self

    @property
    def cloning(self) -> bool:
        return self.clone and self.start is None


def read_settings(file: str | os.PathLike[str], spec: GameSpec) -> Document:
    """The settings that a file gives, and no defaults."""
    document = read_document(file)
    with error_context(file):
        pop_version(document)
        given = Settings.key_names().proper_keys(document)
        if (named := given.pop("game", spec.name)) not in game_names({spec.name: spec.env_id}):
            raise InputError(f"game: these settings are for {quoted(named)}, not {spec.name!r}")
        budget = {} if {"minutes", "steps"} & set(given) else {"steps": 1}
        checked = validated(Settings, {"game": spec.name, **budget, **given})
        with error_context("side"):
            spec.side_names.index(checked.side)
        with error_context("changes"):
            checked.changes = _dotted(checked.changes)
    return {key: getattr(checked, key) for key in given}


def _dotted(changes: Document) -> Document:
    """TOML reads an unquoted `treasury.germany = 47` as a table within a table."""
    flat: Document = {}
    for key, value in changes.items():
        leaves = {key: value}
        if isinstance(value, dict) and value:
            leaves = {f"{key}.{inner}": leaf for inner, leaf in _dotted(value).items()}
        if twice := leaves.keys() & flat.keys():
            raise InputError(f"{min(twice)} is given twice")
        flat |= leaves
    return flat


def warn_of_unused(settings: Settings, given: Iterable[str]) -> None:
    """Say which of the `given` settings the others leave without effect."""
    named = {Settings.key_names().proper(key) for key in given}
    with warning_source("settings"):
        for unused, keys, reason in (
            (settings.opponents, ["script_share"], "`opponents` gives the mix"),
            (not settings.varied, ["varied_share"], "`varied` is 0"),
            (not settings.generations, _LEAGUE_KEYS, "`generations` is 0"),
            (not settings.cloning, _CLONING_KEYS, "nothing is cloned"),
            (not (settings.cloning or settings.start), ["exploration"], "the weights start random"),
            (settings.start, ["widths", "value_widths"], "`start` has widths of its own"),
        ):
            for key in sorted(named.intersection(keys)) if unused else ():
                warn_no_effect(key, reason)
