"""Compiling the rules to machine code, and the fixed-size records that they work on."""
