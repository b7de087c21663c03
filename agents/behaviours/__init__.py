"""What agents do, in words: recording it, and forcing or forbidding it."""

from petrograd.agents.behaviours.stats import PlayStats
from petrograd.agents.behaviours.steering import steer, summarize_play, watch

__all__ = ["PlayStats", "steer", "summarize_play", "watch"]
