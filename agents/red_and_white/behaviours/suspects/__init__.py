"""The parts of a scenario that the probe tries changing."""
