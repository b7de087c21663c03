"""Agents, and the arena that plays them against each other."""

from petrograd.agents.network_agent import NetworkAgent
from petrograd.agents.policy_value import PolicyValue
from petrograd.agents.registry import list_agents, make_agent
from petrograd.envs.batch.players import Agent

__all__ = ["Agent", "NetworkAgent", "PolicyValue", "list_agents", "make_agent"]
