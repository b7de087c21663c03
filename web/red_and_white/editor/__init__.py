"""The server's side of the scenario editor."""
