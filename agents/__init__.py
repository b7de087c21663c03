"""Agents, and the arena that plays them against each other."""

from petrograd.agents.registry import list_agents, make_agent
from petrograd.envs.batch.players import Agent

__all__ = ["Agent", "list_agents", "make_agent"]
