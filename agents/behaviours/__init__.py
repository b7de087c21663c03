"""What agents do, in words: recording it, and forcing or forbidding it."""

from petrograd.agents.behaviours.interface import Tally
from petrograd.agents.behaviours.steering import Steered, conduct, steer, watch

__all__ = ["Steered", "Tally", "conduct", "steer", "watch"]
