"""Axis & Allies WWI 1914."""
