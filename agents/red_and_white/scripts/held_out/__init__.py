"""Scripts that no training may meet, so that they can stand for an unseen opponent."""
