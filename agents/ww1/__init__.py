"""The scripts, behaviours and settings of 1914."""
