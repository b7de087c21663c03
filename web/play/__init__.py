"""A game in play, whether in the page, at a real table or in a terminal."""
