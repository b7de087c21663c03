"""Typed orders, the log and the position in words."""
