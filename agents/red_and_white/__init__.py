"""The scripts, behaviours and settings of Red & White."""
