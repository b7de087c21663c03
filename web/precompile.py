"""Compile all that a game needs in the page: `python -m petrograd.web.precompile GAME`."""

import os
import sys

from petrograd.envs.core.compile_job import end_with_parent
from petrograd.web.catalogue import Offering

if __name__ == "__main__":
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # the game that is being played meanwhile comes first
    Offering(sys.argv[1]).warm()
