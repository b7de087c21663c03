"""Positions of 1914 in which one turn wins or saves the war. No training meets them."""
