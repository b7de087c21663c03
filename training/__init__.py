"""Cloning and PPO. This is the only package that imports torch or Stable-Baselines3."""

from petrograd.training.buffer import PackedRolloutBuffer
from petrograd.training.policy import CandidatePolicy, save_policy
from petrograd.training.run import train
from petrograd.training.settings import Settings
from petrograd.training.vec_env import make_vec_env

__all__ = [
    "CandidatePolicy",
    "PackedRolloutBuffer",
    "Settings",
    "make_vec_env",
    "save_policy",
    "train",
]
