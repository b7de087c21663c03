"""A folder for each game, with its presenter."""
