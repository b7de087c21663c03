"""Gymnasium's and PettingZoo's interfaces. They only translate."""
