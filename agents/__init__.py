"""Players: random, scripts and trained policies, and the arena in which they meet."""
