"""Raids, a toy game. It shows that a game needs one folder and one line in the registry.

The sides take turns to pick one of up to four raids dealt by the dice. A raid wins its prize if a
die reaches its difficulty, and the first side to reach the goal wins. Both scripts ignore half of
that, so a learner can beat them.
"""

from petrograd.envs.registry import GAMES, GameParts
from petrograd.envs.tasks import register_envs

GAMES["raids"] = GameParts("Raids-v0", "tests.toy.spec:SPEC", "tests.toy.scripts")
register_envs()
