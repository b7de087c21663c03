"""From a scenario to a set-up and back, and saves."""
