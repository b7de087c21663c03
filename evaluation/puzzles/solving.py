"""Having an agent play a puzzle's turn, and judging that turn by exact odds."""

import numpy as np

from petrograd.agents.registry import make_agent
from petrograd.envs.batch.players import Agent
from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.registry import new_game
from petrograd.envs.ww1.analysis.odds import Force, Odds, land_odds
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import CONTESTED, N_POWERS, Step
from petrograd.envs.ww1.rules.status import enemy_of
from petrograd.evaluation.puzzles.generator import Puzzle

MARGIN = 0.1  # a turn solves a puzzle if its chance is within this of the answer's


def is_solved(puzzle: Puzzle, agent: str, seed: int) -> bool:
    return chance_after(puzzle, make_agent(agent, "1914", seed), seed) >= puzzle.best - MARGIN


def chance_after(puzzle: Puzzle, agent: Agent, dice: int) -> float:
    """The chance that the agent's turn gives the puzzle's aim."""
    game, capital = new_game("1914", puzzle.scenario, seed=dice), PLACES.index(puzzle.capital)
    g, mover, chance = game.state, int(game.state.power), 0.0
    while not game.over and g.power == mover:
        if puzzle.aim != "hold" and g.step <= Step.DECLARATIONS:
            before_dice = game.copy()
        game.step(agent.choose(game))
    if puzzle.aim == "hold":
        return 1 - chance_to_fall(game, capital, mover)
    g = before_dice.state
    if (army := g.units[mover, capital] + g.arriving[capital]).any():
        odds = _odds(before_dice, army, mover, capital, g.arriving[capital])
        chance = odds.captured if puzzle.aim == "take" else 1 - odds.repelled
    return chance


def chance_to_fall(game: Game, capital: int, defender: int) -> float:
    """To the strongest enemy's units that are there, or next door and free to come (M3)."""
    g, r, chance = game.state, game.rules, 0.0
    free = [near for near in r.lands[capital, : r.n_lands[capital]] if g.control[near] != CONTESTED]
    for power in range(N_POWERS):
        army = g.units[power, [capital, *free]].sum(0, dtype=np.int32)
        if g.camp[power] == enemy_of(r, defender) and army.any():
            chance = max(chance, _odds(game, army, power, capital, 0 * army).captured)
    return chance


def _odds(game: Game, army: Array, power: int, place: int, landed: Array) -> Odds:
    r = game.rules
    defenders = game.state.camp_units[enemy_of(r, power), place]
    return land_odds(r, Force(army, r.usual_cost), Force(defenders, r.usual_cost), landed, 0 * army)
