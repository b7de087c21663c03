"""Gymnasium's and PettingZoo's interfaces. They only translate."""

from petrograd.envs.adapters.conversion import register_conversions

register_conversions()
