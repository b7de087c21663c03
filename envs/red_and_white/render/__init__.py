"""The position as a picture."""
