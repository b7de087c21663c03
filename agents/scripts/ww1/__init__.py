"""The scripts of 1914: one way of judging candidates, and several plans that steer it."""

from petrograd.agents.scripts.ww1.judgement import choose
from petrograd.agents.scripts.ww1.plans import ABOUT, BEST, PLAN, PLANS

__all__ = ["ABOUT", "BEST", "PLAN", "PLANS", "choose"]
