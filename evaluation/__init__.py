"""Matches with statistics, and benchmarks."""

from petrograd.evaluation.match import play_match

__all__ = ["play_match"]
