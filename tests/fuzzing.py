"""Fuzz tests that fail if every input is refused. `PETROGRAD_FUZZ=50` tries fifty times as many."""

import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

EFFORT = int(os.environ.get("PETROGRAD_FUZZ", 1))


def check_shares(outcomes, accepted):
    """At least this share of the inputs was accepted, and at least one was refused."""
    count = sum(outcomes)
    assert accepted * len(outcomes) <= count < len(outcomes), f"{count} of {len(outcomes)} accepted"


def fuzz(*strategies, accepted, cases=100):
    """Make a test of a function that tries a value of each strategy, and says if it passed."""

    def decorate(attempt):
        def test():
            outcomes = []

            @settings(
                max_examples=cases * EFFORT,
                derandomize=True,
                database=None,
                deadline=None,
                suppress_health_check=list(HealthCheck),
            )
            @given(st.tuples(*strategies))
            def check(values):
                outcomes.append(attempt(*values))

            check()
            check_shares(outcomes, accepted)

        return test

    return decorate
