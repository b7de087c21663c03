"""Sharing games and other jobs among processes, or a cluster."""
