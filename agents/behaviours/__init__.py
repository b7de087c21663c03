"""What agents do, in words: recording it, and forcing or forbidding it."""

from petrograd.agents.behaviours.steering import Steered, conduct, steer, watch
from petrograd.agents.behaviours.terms import Tally

__all__ = ["Steered", "Tally", "conduct", "steer", "watch"]
