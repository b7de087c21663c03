"""Compiled scripts: one package for each game, named as its folder in `envs`."""
