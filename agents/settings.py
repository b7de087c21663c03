"""How the shipped agents play one game: `settings.toml`, in its folder of agents."""

import math
from functools import cache

from pydantic import Field

from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.registry import game_settings


class Search(Form):
    """The shape of a search."""

    rollouts: int = 200  # the most in one turn
    share: float = 0.2  # the most of them for one decision
    turns: int = 2  # how far each is played
    rivals: int = 3  # the most actions tried against the favourite, at this many `rollouts`
    strays: bool = False  # whether actions that the prior passes over fill the field
    caution: float = 1.0  # the standard errors by which a rival has to be ahead
    trust: float = 0.0  # the worth that a rival forfeits for each point of the prior's doubt
    doubt: float = 12.0  # an action that the prior doubts more than this gets no rollout
    # Flags of the summary that mark lesser decisions, and the part of `share` that those get.
    lesser: dict[str, float] = Field(default_factory=dict)


class Skill(Form):
    """How well a policy plays."""

    temperature: float = 0.0  # at 1 it chooses by its probabilities, and at 0 always the likeliest
    reach: float = math.inf  # how far below the best score a choice may be
    opening: float = 1.0  # multiplies those two in the first round, so that openings vary
    book: float = 0.0  # how far below its own choice a move of the opening book may score
    overlooks: tuple[str, ...] = ()  # candidates' figures that it takes for average; * is wild


_CAREFUL = Skill(temperature=0.25, reach=0.75, opening=4)


class AgentSettings(Form):
    lookahead: Search = Search()
    # How `lookahead` judges a position: the tanh of these weights of the summary's figures.
    # A name with `own_` stands for that figure less the enemy's. With none, by the advantage.
    judgement: dict[str, float] = Field(default_factory=dict)
    champion: Search = Search()
    ppo: Skill = _CAREFUL
    hard: Skill = _CAREFUL
    normal: Skill = Skill(temperature=1.5, reach=3)
    easy: Skill = Skill(temperature=3, reach=5)


@cache
def agent_settings(game: str) -> AgentSettings:
    return validated(AgentSettings, game_settings(game, "settings.toml"))
