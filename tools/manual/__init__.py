"""Generates the parts of the manual that follow from the code and from stored measurements."""
