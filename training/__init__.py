"""Cloning and PPO. This is the only package that imports torch or Stable-Baselines3."""

from petrograd.training.policy import CandidatePolicy, save_policy
from petrograd.training.run import train
from petrograd.training.vec_env import make_vec_env

__all__ = ["CandidatePolicy", "make_vec_env", "save_policy", "train"]
