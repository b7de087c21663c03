"""The search for what dominates a game, and why. docs/designers/guide.md gives the method."""

from petrograd.evaluation.probe.run import run_probe

__all__ = ["run_probe"]
