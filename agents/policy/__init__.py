"""Playing a trained network, without torch."""
