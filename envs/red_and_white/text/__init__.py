"""The game in words: orders, the log and the position."""
