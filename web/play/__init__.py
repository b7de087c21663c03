"""A game in play, on a screen or at a real table."""
