"""One match for each value of a scenario key, on shared seeds."""

from petrograd.evaluation.sweep.panel import play_panel
from petrograd.evaluation.sweep.run import play_sweep

__all__ = ["play_panel", "play_sweep"]
