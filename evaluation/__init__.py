"""Matches with statistics, ladders, sweeps, probes, data sets and benchmarks."""

from petrograd.evaluation.datasets import record_games
from petrograd.evaluation.ladder import play_ladder
from petrograd.evaluation.match import play_match
from petrograd.evaluation.probe import run_probe
from petrograd.evaluation.sweep import play_panel, play_sweep

__all__ = ["play_ladder", "play_match", "play_panel", "play_sweep", "record_games", "run_probe"]
