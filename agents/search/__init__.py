"""Choosing an action by rollouts."""
