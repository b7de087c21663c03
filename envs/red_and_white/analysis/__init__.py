"""Odds and forecasts, for people."""
