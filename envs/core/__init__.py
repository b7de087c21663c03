"""What every game is built from. Nothing here knows a game by name."""
