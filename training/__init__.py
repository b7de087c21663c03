"""Cloning and PPO."""
